"""The key-value cache of a Hugging Face model, under whichever name its family and version give it."""

from collections.abc import Container, Mapping
from typing import Any

_NAMES = ("cache", "past_key_values", "cache_params")  # transformers 5.27 renamed the last two


def cache_name(accepted: Container[str]) -> str:
    """The name of the cache among a `forward`'s parameters, or "" if it takes none."""
    return next((name for name in _NAMES if name in accepted), "")


def cache_argument(values: Mapping[str, Any]) -> dict[str, Any]:
    """The cache among a call's arguments or outputs, as a keyword for the next call. Empty if there is none."""
    # A model's output warns if it is asked for an old name, so go through the names that it has.
    return next(({name: value} for name, value in values.items() if name in _NAMES and value is not None), {})


def cache_in(values: Mapping[str, Any]) -> Any:
    """That cache itself, or None."""
    return next(iter(cache_argument(values).values()), None)
