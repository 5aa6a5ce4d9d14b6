"""One look for every figure."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any, ParamSpec

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure

ATTRACT, REPEL, INK, MUTED = "#1b7f5c", "#c0392b", "#222222", "#8a8a8a"
SERIES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555"]  # colour-blind safe

_STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "figure.titlesize": 11,
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=SERIES),
    "legend.frameon": False,
    "text.parse_math": False,  # a "$" in a prompt or a token stays a dollar sign
}

P = ParamSpec("P")


class Plot(Figure):
    """A figure that a notebook can show without pyplot."""

    def _repr_png_(self) -> bytes:

        self.savefig(image := BytesIO(), format="png", dpi=100)
        return image.getvalue()


def styled(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    @wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with mpl.rc_context(_STYLE):
            return draw(*args, **kwargs)

    return wrapper


def panels(rows: int, columns: int, size: tuple[float, float], **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, always as a two-dimensional array."""
    figure = Plot(figsize=size)
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def log_axis(axis: Any) -> None:
    """A logarithmic axis whose labels need no TeX."""
    getattr(axis.axes, f"set_{axis.axis_name}scale")("log")
    axis.set_major_formatter(lambda value, _: f"{value:g}")
    axis.set_minor_formatter(lambda *_: "")
