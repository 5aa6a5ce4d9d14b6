"""An analysis as HTML."""

from html import escape

import pandas as pd

_UNDERLINES = {"near-critical": "2px dotted #d99a00", "supercritical": "2px solid #c0392b"}


def html(text: str, words: pd.DataFrame, communities: list[str], caveat: str) -> str:
    """The text, shaded by divergence and underlined by regime, above its most divergent words."""
    pieces, position, largest = [], 0, words["divergence"].max() or 1.0
    for word in words.itertuples():
        hint = f"divergence {word.divergence:.3g}, r̂ {word.r_hat:.2f}, {word.regime}"
        style = f"background:rgba(110,80,200,{0.55 * word.divergence / largest:.2f});"
        style += f"border-bottom:{_UNDERLINES.get(word.regime, 'none')}"
        mark = f'<sup title="{", ".join(word.alerts)}">!</sup>' if word.alerts else ""
        pieces += [
            escape(text[position : word.start]),
            f'<span title="{hint}" style="{style}">{escape(word.word)}</span>{mark}',
        ]
        position = word.end
    top = words.nlargest(8, "divergence").drop(columns=["start", "end"])
    top = top.map(lambda cell: " · ".join(cell) if isinstance(cell, list) else cell)
    legend = (
        f"Shade: divergence between {escape(' and '.join(communities))}, up to {words['divergence'].max():.3g}. "
        "Dotted: near-critical. Solid: supercritical. !: an alert."
    )
    warning = f"<p><b>{caveat}</b></p>" if caveat else ""
    pieces.append(escape(text[position:]))
    return (  # those classes keep Jupyter from reading `$…$` as mathematics
        f'<div class="tex2jax_ignore mathjax_ignore">{warning}'
        f'<p style="white-space:pre-wrap;line-height:1.9;font-size:1.15em">{"".join(pieces)}</p>'
        f"<p><small>{legend}</small></p>{top.to_html(index=False, float_format='{:.3g}'.format, na_rep='')}</div>"
    )
