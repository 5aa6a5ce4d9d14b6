"""Notebook 09: the claims about the SRT's size (section 4 and the appendix)."""

from collections.abc import Iterator

from ..verdicts import EXACT, Claim, Tables, holds

_WITHIN = "at the 7B shape, the added parameters are within a factor of 1.5 of that share. Some widths are our choice."
_OVERHEADS = {
    0.083: Claim("S01", "srt 4.1", "The semiotic modules add 8.3% to a 7B model.", "8.3%", _WITHIN),
    0.016: Claim("S02", "srt appendix", "The semiotic modules add 1.6% to a 7B model.", "1.6% (114M)", _WITHIN),
}


def overhead_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S01 and S02."""
    row = tables["srt_parameters"].set_index("model").loc["7B from scratch"]  # the paper's SEL has its own tables
    measured = f"{row['overhead']:.2%}, which is {row['added'] / 1e6:.0f}M parameters"
    for share, claim in _OVERHEADS.items():
        yield claim.found(
            holds(share / 1.5 <= row["overhead"] <= share * 1.5), measured, "Llama 2 7B's shape, from scratch", EXACT
        )
