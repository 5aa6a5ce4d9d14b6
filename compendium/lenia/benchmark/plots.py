"""Steering methods compared, and phase diagrams over seeds."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.reach import LOOP_DIST3, VARIED_DIST3
from semlenia.engine.results import Sweep
from semlenia.plots.lifespan import survival_panel
from semlenia.plots.phase import paint
from semlenia.plots.style import INK, SERIES, panels, styled

from .scoring import MENTIONS


def _errors(row: Any, name: str) -> list[list[float]]:
    return [[max(row[name] - row[f"{name}_low"], 0)], [max(row[f"{name}_high"] - row[name], 0)]]


@styled
def tradeoffs(table: pd.DataFrame) -> Figure:
    """For each model: concept presence against fluency and against repetition, and the share of blends."""
    models = table.groupby("role", sort=False)
    figure, axes = panels(len(models), 3, (9.6, 0.9 + 2.9 * len(models)))
    for (_, part), (fluency, variety, blends) in zip(models, axes, strict=True):
        for place, (row, colour, marker) in enumerate(
            zip(part.to_dict("records"), [*SERIES[:0:-1], INK, SERIES[0]], "os^vDP*X", strict=False)
        ):
            style = {"color": colour, "fmt": marker, "elinewidth": 0.8, "label": row["method"]}
            for panel, name in ((fluency, "excess_loss"), (variety, "dist3")):
                panel.errorbar(row[name], row["presence"], _errors(row, "presence"), _errors(row, name), **style)
            blends.errorbar(place, row["blend"], _errors(row, "blend"), **style)
        fluency.set(
            xlabel="loss above unsteered text (nats)", ylabel="concept presence (cosine)", title=part["model"].iloc[0]
        )
        variety.set(xlabel="Dist-3 (1: no repetition)", ylabel="concept presence (cosine)")
        blends.set(xticks=[], xlabel="method", ylabel="share of blends", ylim=(-0.04, 1.04))
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


@styled
def probabilities(sweeps: dict[str, Sweep], title: str) -> Figure:
    """For each cell, the share of seeds whose text blends the concept in, misses it, or loops."""
    figure, axes = panels(len(sweeps), 3, (9.6, 0.7 + 2.3 * len(sweeps)), sharex=True, sharey=True)
    figure.suptitle(title)
    for (name, sweep), row in zip(sweeps.items(), axes, strict=True):
        cells = sweep.to_frame()
        outcomes = {
            "present and varied": cells["mentions"].between(*MENTIONS) & (cells["dist3"] >= VARIED_DIST3),
            "absent": cells["mentions"] == 0,
            "in a loop": cells["dist3"] < LOOP_DIST3,
        }
        for (outcome, hits), panel in zip(outcomes.items(), row, strict=True):
            mesh = paint(panel, cells.assign(hit=hits), "hit", cmap="magma", vmin=0, vmax=1)
            panel.set_title(f"{name}: {outcome} ({hits.mean():.0%})")
            panel.label_outer()
    figure.colorbar(mesh, ax=axes, label=f"share of {cells['seed'].nunique()} seeds", pad=0.02)
    return figure


@styled
def survival(runs: pd.DataFrame) -> Figure:
    """The share of each method's long runs that are not yet in a loop."""
    figure, axes = panels(1, 1, (8.6, 3.2))
    survival_panel(axes[0, 0], runs)
    axes[0, 0].set_title(f"{runs['model'].iloc[0]}: one run for each unseen prompt and concept")
    return figure
