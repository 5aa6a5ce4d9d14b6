"""Notebook 09: a drawing of the architecture, and the claims about its size (section 4 and the appendix)."""

from collections.abc import Iterator

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from semlenia.plots.style import INK, WIDTH, captioned, panels, styled

from ..verdicts import EXACT, Claim, Tables, holds

_BACKBONE, _MODULE = "#e6e6e6", "#cfe6f5"
_BOXES = [  # the left edge, the bottom, the width, the fill and the words
    (0.9, 4, 1.5, _BACKBONE, "embedding"),
    (2.9, 4, 4.2, _BACKBONE, "the backbone's layers"),
    (7.7, 4, 1.4, _BACKBONE, "output head"),
    (0.7, 2, 1.9, _MODULE, "SEL\neach token as a\ncommunity reads it"),
    (3.1, 2, 1.8, _MODULE, "MAH\nhow far the\nreadings diverge"),
    (5.3, 2, 1.8, _MODULE, "RRM\na memory of\nthat divergence"),
    (7.5, 2, 1.8, _MODULE, "BEN\nestimates\npolarization"),
]
_ARROWS = [  # the places through which each runs, its words, and where they stand
    ([(0.5, 4.6), (0.9, 4.6)], "tokens", (-0.3, 4.6)),
    ([(2.4, 4.6), (2.9, 4.6)], "", (0, 0)),
    ([(7.1, 4.6), (7.7, 4.6)], "", (0, 0)),
    ([(9.1, 4.6), (9.6, 4.6)], "logits", (9.65, 4.6)),
    ([(0.3, 2.6), (0.7, 2.6)], "community", (-0.45, 2.95)),
    ([(1.2, 4), (1.2, 3.2)], "", (0, 0)),
    ([(1.9, 3.2), (1.9, 4)], "added", (2.0, 3.6)),
    ([(3.7, 4), (3.7, 3.2)], "states", (3.8, 3.6)),
    ([(2.6, 2.6), (3.1, 2.6)], "", (0, 0)),
    ([(4.9, 2.6), (5.3, 2.6)], "", (0, 0)),
    ([(5.7, 3.2), (5.7, 4)], "injection", (5.8, 3.6)),
    ([(7.1, 2.6), (7.5, 2.6)], "", (0, 0)),
    ([(7.3, 4.6), (7.3, 3.6), (7.7, 3.6), (7.7, 3.2)], "", (0, 0)),
    ([(8.3, 3.2), (8.3, 4)], "modulation", (8.4, 3.6)),
    ([(9.3, 2.6), (9.7, 2.6)], "r̂", (9.8, 2.6)),
    ([(1.65, 2), (1.65, 1.4), (8.4, 1.4), (8.4, 2)], "how far the communities' readings are apart", (3, 1.15)),
]

_WITHIN = "at the 7B shape, the added parameters are within a factor of 1.5 of that share. Some widths are our choice."
_OVERHEADS = {
    0.083: Claim("S01", "srt 4.1", "The semiotic modules add 8.3% to a 7B model.", "8.3%", _WITHIN),
    0.016: Claim("S02", "srt appendix", "The semiotic modules add 1.6% to a 7B model.", "1.6% (114M)", _WITHIN),
}


@styled
def architecture() -> Figure:
    """The backbone above, and the four modules below it."""
    figure, ((axis,),) = panels(1, 1, (WIDTH, 3.1))
    axis.set(xlim=(-0.5, 10.4), ylim=(0.9, 5.3))
    axis.axis("off")
    for left, bottom, width, fill, words in _BOXES:
        axis.add_patch(FancyBboxPatch((left, bottom), width, 1.2, "round,pad=0,rounding_size=0.1", fc=fill, ec=INK))
        axis.text(left + width / 2, bottom + 0.6, words, ha="center", va="center", fontsize=8)
    for places, words, place in _ARROWS:
        axis.plot(*zip(*places[:-1], strict=True), color=INK, linewidth=1)
        axis.annotate(
            "", places[-1], places[-2], arrowprops={"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "color": INK}
        )
        axis.text(*place, words, va="center", fontsize=8)
    return captioned(
        figure,
        "The SRT is four small modules (blue) beside a language model (grey). They read its states, and write back "
        "into its embedding, its layers and its logits.",
    )


def overhead_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S01 and S02."""
    row = tables["srt_parameters"].set_index("model").loc["7B from scratch"]  # the paper's SEL has its own tables
    measured = f"{row['overhead']:.2%}, which is {row['added'] / 1e6:.0f}M parameters"
    for share, claim in _OVERHEADS.items():
        yield claim.found(
            holds(share / 1.5 <= row["overhead"] <= share * 1.5), measured, "Llama 2 7B's shape, from scratch", EXACT
        )
