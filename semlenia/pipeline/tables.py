"""The result tables of notebooks 02 to 06, put together from stored runs."""

from typing import Any

import numpy as np
import pandas as pd

from ..analysis import divergence, inertia, intervals, lifespan, orbits
from ..analysis.reach import model_name
from ..engine.results import Sweep
from ..phenotypes import PHENOTYPES, table1_rule
from ..phenotypes.rule import CRYSTAL_VARIANCE, RUPTURE_PERPLEXITY
from .labelling import labelled
from .study import Study
from .sweeps import load


def taxonomy(cells: pd.DataFrame) -> pd.DataFrame:
    """Table 1: each phenotype's count and median metrics, and its commonest text."""
    medians = ["mean_u", "ppl_var", "ppl_var_steady", "ppl_max", "dist3", "mentions"]
    parts = {title: cells[cells["default"] == name] for name, title in PHENOTYPES.items()}
    return pd.DataFrame(
        {"phenotype": title, "cells": len(part), "texts": part["text"].nunique()}
        | part[medians].median().to_dict()
        | {"excerpt": part["text"].mode().get(0)}
        for title, part in parts.items()
    )


def outcomes(cells: pd.DataFrame) -> pd.Series:
    """The published files hold no tokens. Rows with the same three metrics are taken as one trajectory."""
    return cells.groupby(["mean_u", "ppl_var", "ppl_max"]).ngroup()


def published_rule(sweeps: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Table 1's rule on the author's own columns, against the author's own labels. Leaps count as drift."""
    rows = []
    for title, cells in sweeps.items():
        labels = cells["phenotype"].replace("leap", "drift")
        matches = table1_rule(cells, "ppl_var", rupture=False) == labels
        rows.append(
            {"sweep": title, "cells": len(cells), "outcomes": outcomes(cells).nunique(), "matches": matches.sum()}
            | intervals.mean(matches, outcomes(cells)).columns("match_share")
            | {
                "commonest_share": labels.value_counts(normalize=True).max(),
                "matches_with_rupture": (table1_rule(cells, "ppl_var") == labels).sum(),
                "variance_below_10": (cells["ppl_var"] < CRYSTAL_VARIANCE).sum(),
                "peak_above_1000": (cells["ppl_max"] > RUPTURE_PERPLEXITY).sum(),
            }
            | {name: (cells["phenotype"] == name).sum() for name in PHENOTYPES}
        )
    return pd.DataFrame(rows, columns=None if rows else ["sweep"])


def orbit_runs(study: Study, grid: Sweep, unsteered: Sweep, linear: Sweep) -> tuple[pd.DataFrame, orbits.Points]:
    """A few distinct runs of each kind with their `path` and metrics, and the kernel."""
    substrate, about = load(study.settings.substrates.first), grid.provenance
    kernel = substrate.kernel(about["words"], about["geometry"])
    target = kernel.vector.cpu().numpy()
    cells = pd.concat(
        [
            unsteered.to_frame().assign(kind="unsteered", run=list(unsteered)),
            linear.to_frame().assign(kind="linear", run=list(linear)),
            labelled(study, grid, unsteered).rename(columns={"default": "kind"}).assign(run=list(grid)),
        ]
    )
    cells = cells.drop_duplicates(["kind", "text"]).sample(frac=1, random_state=0)
    order = {kind: rank for rank, kind in enumerate(["unsteered", "linear", *PHENOTYPES])}
    cells = cells.groupby("kind").head(study.settings.orbits.runs)
    cells = cells.sort_values("kind", key=lambda kinds: kinds.map(order), kind="stable", ignore_index=True)
    paths = [orbits.states_of(substrate, kernel, run) for run in cells["run"]]
    return cells.assign(path=paths).join(pd.DataFrame(orbits.measure(path, target) for path in paths)), target


def orbit_summary(runs: pd.DataFrame) -> pd.DataFrame:
    """Table 2: means over runs, with intervals."""
    runs = runs.assign(omega_excess=runs["omega_plane"] - runs["omega_shuffled_plane"])
    names = ["length", "dist3", *runs.filter(regex="^(radius|omega)").columns, "winding", "rebound"]
    rows = []
    for kind, part in runs.groupby("kind", sort=False):
        row: dict[str, Any] = {"kind": kind, "runs": len(part)}
        for name in names:
            row |= intervals.mean(part[name]).columns(name)
        rows.append(row | intervals.share(part["rebound_p"].dropna() <= 0.05).columns("cyclic"))
    return pd.DataFrame(rows)


def backend_row(study: Study, reference: tuple[Sweep, Sweep], other: tuple[Sweep, Sweep]) -> dict[str, Any]:
    """How one back end's sweep and unsteered runs differ from the reference's."""
    cells, axes = divergence.compare(reference[0], other[0]), ["mu", "sigma", "alpha", "seed"]
    for name, pair in (("label", reference), ("label_other", other)):
        cells = cells.merge(labelled(study, *pair)[[*axes, "default"]].rename(columns={"default": name}), on=axes)
    edge, differ = divergence.on_boundary(cells, cells["label"]).to_numpy(), cells["differ"].to_numpy()
    first, second = cells["label"].to_numpy(), cells["label_other"].to_numpy()

    def edge_excess(rows: Any) -> float:
        on, off = differ[rows][edge[rows]], differ[rows][~edge[rows]]
        return on.mean() - off.mean() if on.size and off.size else np.nan

    shift = intervals.bootstrap(lambda rows: divergence.share_shift(first[rows], second[rows]), cells["text"])
    return (
        {"cells": len(cells), "differing": differ.sum(), "median_step": cells["step"].median()}
        | intervals.mean(differ, cells["text"]).columns("share")
        | intervals.share(divergence.compare(reference[1], other[1])["differ"]).columns("unsteered_share")
        | intervals.bootstrap(edge_excess, cells["text"]).columns("edge_excess")
        | {"relabelled": (first != second).sum()}
        | shift.columns("share_shift")
    )


def critical_alphas(sweeps: list[Sweep]) -> pd.DataFrame:
    rows = []
    for sweep in sweeps:
        about, captured = sweep.provenance, inertia.captures(sweep)
        rows.append(
            {"model": model_name(about), "parameters": about["parameters"], "prompt": about["prompt"]}
            | {"concept": about["words"][0], "entropy": about["prompt_entropy"]}
            | {"captured_at_lowest_alpha": captured.iloc[:, 0].mean()}
            | inertia.critical_alpha(captured).columns("critical_alpha")
        )
    return pd.DataFrame(rows)


def table_3(study: Study, pairs: list[tuple[Sweep, Sweep]]) -> pd.DataFrame:
    wanted = pd.DataFrame(cell.model_dump() for cell in study.settings.heavy.table_cells)
    cells = pd.concat(
        labelled(study, *pair).merge(wanted).assign(model=model_name(pair[0].provenance)) for pair in pairs
    )
    cells = cells.rename(columns={"default": "phenotype"})
    return cells[["model", "alpha", "mu", "sigma", "phenotype", "mentions", "dist3", "text"]]


def long_runs(lenia: Sweep, linear: Sweep) -> pd.DataFrame:
    """Each long run with its `method`, and the step at which it crystallized by either sign."""
    runs = lenia.to_frame()
    runs["method"] = np.where(runs["alpha"] == 0, "unsteered", "Lenia")
    runs = pd.concat(
        [runs.sort_values("alpha", kind="stable"), linear.to_frame().assign(method="linear")], ignore_index=True
    )
    return runs.assign(
        loop_step=runs["token_ids"].map(lifespan.loop_step), quiet_step=runs["perplexity"].map(lifespan.quiet_step)
    )
