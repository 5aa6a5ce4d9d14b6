"""This process's place among those that a launcher started."""

from typing import Any

from accelerate import PartialState
from accelerate.utils import parse_flag_from_env


def processes(**options: Any) -> PartialState:
    """Its `device` is this process's own. Left to itself, it would ignore ACCELERATE_USE_CPU, which training obeys."""
    return PartialState(cpu=parse_flag_from_env("ACCELERATE_USE_CPU"), **options)
