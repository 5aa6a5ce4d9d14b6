"""One look for every figure."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from string import ascii_lowercase
from textwrap import fill
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.figure import Figure

from _semlenia_shared.plot import Plot

_STYLE = mpl.rc_params_from_file(Path(__file__).with_name("semlenia.mplstyle"), use_default_template=False)
ATTRACT, REPEL, INK, MUTED = "#009e73", "#d55e00", "#222222", "#8a8a8a"
SERIES = _STYLE["axes.prop_cycle"].by_key()["color"]
WIDTH = 7.0  # of a figure for print, in inches

P = ParamSpec("P")


def styled(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    @wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with mpl.rc_context(_STYLE):
            return draw(*args, **kwargs)

    return wrapper


def panels(rows: int, columns: int, size: tuple[float, float], **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, always as a two-dimensional array."""
    with mpl.rc_context(_STYLE):
        figure = Plot(figsize=size)
        return figure, figure.subplots(rows, columns, squeeze=False, **options)


def wrapped(
    count: int, columns: int, width: float, heights: tuple[float, float], **options: Any
) -> tuple[Figure, list[Any]]:
    """A figure with `count` axes, in rows of `columns`. Its `heights` are those of its margin and of one row."""
    rows = -(-count // columns)
    figure, axes = panels(rows, columns, (width, heights[0] + rows * heights[1]), **options)
    for unused in axes.flat[count:]:
        unused.remove()
    return figure, list(axes.flat[:count])


def lettered(axes: Any) -> None:
    """Put (a), (b) and so on before the panels' titles."""
    for letter, panel in zip(ascii_lowercase, axes, strict=False):
        panel.set_title(f"({letter}) {panel.get_title('left')}", loc="left", fontsize=8.5)


def captioned(figure: Figure, caption: str) -> Figure:
    """Write a caption above a figure, in place of its title."""
    lines = (fill(line, int(15.5 * figure.get_figwidth())) for line in caption.splitlines())
    figure.suptitle("\n".join(lines), x=0.01, ha="left", fontsize=8.5, parse_math=False)
    return figure


def log_axis(axis: Any) -> None:
    """A logarithmic axis whose labels need no TeX."""
    getattr(axis.axes, f"set_{axis.axis_name}scale")("log")
    axis.set_major_formatter(lambda value, _: f"{value:g}")
    axis.set_minor_formatter(lambda *_: "")
