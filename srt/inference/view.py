"""An analysis as HTML."""

from collections.abc import Iterator
from html import escape

import pandas as pd

_UNDERLINES = {"near-critical": "2px dotted #d99a00", "supercritical": "2px solid #c0392b"}
_COLOURS = ["0,114,178", "213,94,0", "0,158,115", "204,121,167"]
_FULL_SHADE = 1.0  # nats


def html(text: str, words: pd.DataFrame, communities: list[str], caveat: str, commentary: str | None) -> str:
    """The text as each community reads it, above a table of its most divergent words, in the order of the text."""
    losses = words.filter([f"loss_{name}" for name in communities])
    lines = _readings(text, words, communities, losses)
    legend = "Shade: words that this community finds likelier than the rest do. Point at one for what it expects next."
    if words["r_hat"].notna().any():
        legend += " Underlined: r̂ is near 0 (dotted) or above 0.2 (solid)."
    said = f'<p style="white-space:pre-wrap">{escape(commentary)}</p>' if commentary else ""
    top = words.nlargest(8, "divergence").sort_index().drop(columns=["start", "end"])
    top = top.map(lambda cell: (" · ".join(cell) or None) if isinstance(cell, list) else cell)
    top = top.dropna(axis="columns", how="all").set_index("word").rename_axis(None)
    table = top.map(lambda cell: "" if pd.isna(cell) else f"{cell:.3g}" if isinstance(cell, float) else cell).T
    return (  # those classes keep Jupyter from reading `$…$` as mathematics
        f'<div class="tex2jax_ignore mathjax_ignore">{"".join(lines)}<p><small>{legend} <b>{caveat}</b></small></p>'
        f'{said}<div style="overflow-x:auto;max-width:100%">{table.to_html()}</div></div>'
    )


def _readings(text: str, words: pd.DataFrame, communities: list[str], losses: pd.DataFrame) -> Iterator[str]:
    for number, name in enumerate(communities):
        lead = (losses.drop(columns=f"loss_{name}").mean(axis=1) - losses[f"loss_{name}"]).fillna(0)
        notes = [f"; expects next: {', '.join(own)}" for own in words[f"expects_{name}"]]
        heading = f"<b>As {escape(name)}</b> <small>({losses[f'loss_{name}'].sum():.1f} nats of surprise)</small>"
        shades = (lead / _FULL_SHADE).clip(0, 1)
        yield f"<div>{heading}</div>{_line(text, words, shades, _COLOURS[number % len(_COLOURS)], notes)}"


def _line(text: str, words: pd.DataFrame, shades: pd.Series, colour: str, notes: list[str]) -> str:
    pieces, position = [], 0
    for word, shade, note in zip(words.itertuples(), shades, notes, strict=True):
        hint = f"divergence {word.divergence:.3g}" + ("" if pd.isna(word.r_hat) else f", r̂ {word.r_hat:.2f}")
        hint += "".join(f", {alert}" for alert in word.alerts) + note
        style = f"background:rgba({colour},{0.55 * shade:.2f});border-bottom:{_UNDERLINES.get(word.regime, 'none')}"
        span = f'<span title="{escape(hint)}" style="{style}">{escape(word.word)}</span>'
        pieces += [escape(text[position : word.start]), span]
        position = word.end
    pieces.append(escape(text[position:]))
    return f'<p style="white-space:pre-wrap;line-height:1.9;font-size:1.15em;margin-top:0">{"".join(pieces)}</p>'
