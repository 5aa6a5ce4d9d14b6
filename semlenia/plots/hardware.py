"""Where texts diverge between numeric back ends (Figure 4)."""

import pandas as pd
from matplotlib.figure import Figure

from .phenotypes import legend, phenotype_panel
from .style import INK, panels, styled


@styled
def figure_4(cells: pd.DataFrame, comparisons: dict[str, pd.DataFrame], title: str) -> Figure:
    """Each comparison's diverging cells, over the reference sweep's phenotypes."""
    rows = -(-len(comparisons) // 2)
    figure, axes = panels(rows, 2, (8.6, 1.2 + 2.5 * rows))
    figure.suptitle(f"{title}\nA dot marks a text that differs. The darker it is, the sooner the texts part.")
    last = cells["length"].max()
    for (name, compared), panel in zip(comparisons.items(), axes.flat, strict=False):
        differing = compared[compared["differ"]]
        phenotype_panel(panel, cells, "default", f"{name}: {len(differing)} of {len(compared)} differ")
        panel.collections[0].set_alpha(0.55)
        shade = {"c": differing["step"], "cmap": "gray", "vmin": 1, "vmax": last}
        dots = panel.scatter(differing["mu"], differing["sigma"], s=24, edgecolors=INK, linewidths=0.6, **shade)
    for panel in axes.flat[len(comparisons) :]:
        panel.set_visible(False)
    figure.colorbar(dots, ax=axes, label="first token that differs", shrink=0.7, pad=0.02)
    legend(figure)
    return figure
