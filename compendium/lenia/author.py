"""The author's own data (Kayama, CC BY 4.0), the only evidence at 8B and 70B, and the claims that it decides."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from semlenia.analysis import intervals
from semlenia.analysis.orbits import Points, angular_velocity, radii, winding
from semlenia.analysis.reach import widening
from semlenia.engine.text import CRYSTAL_VARIANCE
from semlenia.method.growth import half_width
from semlenia.phenotypes import PHENOTYPES, table1_rule
from semlenia.phenotypes.published import read_published
from semlenia.phenotypes.rule import RUPTURE_PERPLEXITY

from ..public import NO_DATA, public_file
from ..study import Study
from ..verdicts import AUTHOR, BUILT_IN, EXACT, LATER, Claim, Tables, estimate, every, holds, within

LIGHT, HEAVY = "Llama-3.1-8B, α = 15", "Llama-3.1-70B, α = 30"
SWEEPS = {LIGHT: "sweep_computer_llama8b_a15.csv", HEAVY: "sweep_computer_llama70b_a30.csv"}  # of Happy→Computer
SOLITON = "turing_soliton_70b_mu_0-49_sigma_0-03.json"
_BOTH, _LARGE = "Llama-3.1-8B and 70B", "Llama-3.1-70B"
_WHOLE_RUN = "It is not met, but the paper means the steady-state variance, and only the whole run's is published."

RIDGE = Claim(
    "L01",
    "lenia 4.2",
    "A V-shaped ridge of raised potential widens with σ.",
    "in every sweep",
    "in each published sweep, the number of cells with more than the median U rises with σ (Spearman above 0.8). "
    "The growth function alone predicts this, so it says nothing about meaning.",
)
LITERAL = Claim(
    "L02",
    "lenia 3.4",
    "Eq. 1-5, as written, bring the concept into the text.",
    "yes, on Llama-3.1-8B",
    "on that model, over 10% of the cells are published as solitons or hijacks. Notebook 05 has our models." + LATER,
)
SIX = Claim(
    "L04", "lenia 4.3", "The sweeps hold six phenotypes.", "6", "each of the six is among the published labels." + LATER
)
OWN_RULE = Claim(
    "L06",
    "lenia 4.3",
    "Table 1's rule gives the published labels.",
    "implied",
    "over 80% of each sweep's labels match (leaps as drift, no rupture test).",
)
OWN_THRESHOLD = Claim(
    "L08",
    "lenia 4.3",
    "The threshold of 10 can be recovered from the published sweeps.",
    "10.0",
    "the best cut on the published variance is within a factor of 3 of 10.",
)
BARRIER = Claim(
    "L09",
    "lenia 4.7",
    "At α = 30 the 70B model deflects steering, but for one small basin.",
    "2 soliton cells are named",
    "by the published labels, over half of the cells are baseline drift and under 2% are solitons.",
)
ROTATION = Claim(
    "L12",
    "lenia 4.5",
    "A soliton's angular velocity shows rotation about the concept.",
    "ω = 1.29 rad a step",
    "the net winding of the published soliton is beyond what 95% of its shuffled orders give, and is at least a "
    "quarter of the unsigned ω. For a true orbit the two are equal. It is one run." + LATER,
)
PLANE = Claim(
    "L15",
    "lenia 4.5",
    "Table 2's radii are distances in the plane of two principal components.",
    "1.35 to 1.42",
    "the published soliton's radius in its plane is between 1.3 and 1.5." + LATER,
)
SIZE = Claim(
    "L21",
    "lenia 4.7",
    "Larger models need a larger α.",
    "15 at 8B, 30 to 50 at 70B",
    "at twice the α, the 70B model leaves at least as many cells in baseline drift as the 8B. Each is one seed."
    + LATER,
)
TABLE_2 = Claim(
    "L34",
    "lenia 4.5",
    "A soliton keeps Table 2's radius, with its variance.",
    "1.3936 and 0.00036",
    "in the full space, the published soliton's radius is nearer to that than to the table's unsteered 1.4033, and its "
    "variance within a quarter of that. It is one run, at another cell and α." + LATER,
)


class Soliton(NamedTuple):
    path: Points  # in the plane of two principal components
    target: Points
    potential: Points


def _file(study: Study, name: str) -> Path | None:
    """If it is out of reach, a stage stops, and a trial goes on without it and says so."""
    try:
        return public_file(study, name)
    except ConnectionError as error:
        if study.stage:
            raise
        print(f"The author's data is left out. {error}")
        return None


def published(study: Study) -> dict[str, pd.DataFrame]:
    """The sweeps, by title."""
    return {title: read_published(path) for title, name in SWEEPS.items() if (path := _file(study, name))}


def published_soliton(study: Study) -> Soliton | None:
    """The 70B soliton of Table 1, a token at a time."""
    if not (path := _file(study, SOLITON)):
        return None
    run = json.loads(path.read_bytes())
    steps, target = pd.DataFrame(run["trajectory"]), run["target_centroid"]
    return Soliton(steps[["x", "y"]].to_numpy(), np.array([target["x"], target["y"]]), steps["u"].to_numpy())


def outcomes(cells: pd.DataFrame) -> pd.Series:
    """The published files hold no tokens. Rows with the same three metrics are taken as one trajectory."""
    return cells.groupby(["mean_u", "ppl_var", "ppl_max"]).ngroup()


def published_ridge(sweeps: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Whether the ridge widens, and the share of cells with the concept: of all, and of those in the dead zone."""
    rows = []
    for title, cells in sweeps.items():
        concept = cells["phenotype"].isin(["soliton", "hijack"])
        dead = cells["mean_u"] < cells["mu"] - half_width(cells["sigma"])
        row = widening(cells) | intervals.mean(concept, outcomes(cells)).columns("concept")
        rows.append({"sweep": title} | row | {"concept_in_dead_zone": concept[dead].mean()})
    return pd.DataFrame(rows, columns=None if rows else ["sweep"])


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


def published_orbit(soliton: Soliton | None) -> pd.DataFrame:
    """Table 2's measures. Two unit vectors at potential U are 2√(1 − U) apart, which gives the full space's radius."""
    if not soliton:
        return pd.DataFrame(columns=["steps"])
    path, target, potential = soliton
    row: dict[str, float] = {"steps": len(path)}
    for space, radius in {"full": 2 * np.sqrt(1 - potential), "plane": radii(path, target)}.items():
        row |= {f"radius_{space}": radius.mean(), f"radius_var_{space}": radius.var()}
    row["omega_plane"], row["omega_shuffled_plane"] = angular_velocity(path, target)
    row["winding"] = winding(path, target)
    chance = intervals.shuffled(lambda order: winding(path[order], target), len(path), 999)
    return pd.DataFrame([row | chance.columns("winding_shuffled")])


def ridge_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L01 and L02."""
    if len(table := tables["published_ridge"]) < 2:
        yield from (claim.not_run(NO_DATA) for claim in (RIDGE, LITERAL))
        return
    measured = "A Spearman of {:.2f} at 8B, and {:.2f} at 70B".format(*table["ridge_spearman"])
    controls = {"the cells in 199 shuffled orders": holds((table["ridge_shuffled_high"] > 0.8).any())}
    yield RIDGE.found(holds((table["ridge_spearman"] > 0.8).all()), measured, _BOTH, controls, basis=AUTHOR)

    share, dead = estimate(table.iloc[0], "concept"), table["concept_in_dead_zone"].iloc[0]
    measured = f"{share:.0%} of the cells, and {dead:.0%} of those whose mean U is too low for any force"
    controls = {"those cells": holds(dead > 0.1)}
    yield LITERAL.found(within(share, low=0.1), measured, "Llama-3.1-8B", controls, basis=AUTHOR)


def label_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L04, L06, L08 and L09."""
    rule, cart = tables["published_rule"], tables["cart"]
    if len(rule) < 2:
        yield from (claim.not_run(NO_DATA) for claim in (SIX, OWN_RULE, OWN_THRESHOLD, BARRIER))
        return
    counts = rule[list(PHENOTYPES)].sum()
    measured = "Cells: " + ", ".join(f"{count} {name}" for name, count in counts.items())
    yield SIX.found(holds(counts.min()), measured, _BOTH, EXACT, basis=AUTHOR)

    shares = [estimate(row, "match_share") for _, row in rule.iterrows()]
    cuts = [estimate(row, "threshold") for _, row in cart[cart["labels"].isin(rule["sweep"])].iterrows()]
    tests = {
        OWN_RULE: (shares, (0.8, 1), "{:.0%} of the labels match at 8B, and {:.0%} at 70B"),
        OWN_THRESHOLD: (cuts, (10 / 3, 30), "The best cut is {} at 8B, and {} at 70B"),
    }
    for claim, (found, bounds, words) in tests.items():
        if every(within(one, *bounds) for one in found) == "reproduced":
            yield claim.found("reproduced", words.format(*found), _BOTH, EXACT, basis=AUTHOR)
        else:
            yield claim.undecided(_WHOLE_RUN, words.format(*found), _BOTH, AUTHOR)

    heavy = rule.iloc[-1]
    verdict = holds(heavy["drift"] > heavy["cells"] / 2 and heavy["soliton"] < 0.02 * heavy["cells"])
    measured = f"{heavy['drift']} drift and {heavy['soliton']} solitons in {heavy['cells']} cells"
    yield BARRIER.found(verdict, measured, _LARGE, EXACT, basis=AUTHOR)


def soliton_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L12, L15 and L34."""
    if (table := tables["published_orbit"]).empty:
        yield from (claim.not_run(NO_DATA) for claim in (ROTATION, PLANE, TABLE_2))
        return
    run = table.iloc[0]
    chance = estimate(run, "winding_shuffled")
    measured = f"A winding of {run['winding']:.2f}, and {chance:.2f} shuffled. "
    measured += f"ω is {run['omega_plane']:.2f}, and {run['omega_shuffled_plane']:.2f} shuffled"
    verdict = holds(run["winding"] > max(chance.high, run["omega_plane"] / 4))
    yield ROTATION.found(verdict, measured, _LARGE, BUILT_IN, basis=AUTHOR)

    measured = f"{run['radius_plane']:.2f} in the plane, and {run['radius_full']:.2f} in the full space"
    yield PLANE.found(holds(1.3 < run["radius_plane"] < 1.5), measured, _LARGE, EXACT, basis=AUTHOR)

    near = abs(run["radius_full"] - 1.3936) < abs(run["radius_full"] - 1.4033)
    verdict = holds(near and abs(run["radius_var_full"] / 0.00036 - 1) < 0.25)
    measured = f"{run['radius_full']:.4f} and {run['radius_var_full']:.5f}"
    yield TABLE_2.found(verdict, measured, _LARGE, EXACT, basis=AUTHOR)


def size_claim(tables: Tables) -> dict[str, str]:
    """L21, with what our own models show beside it. Its control, both models at one α, is not published."""
    if len(rule := tables["published_rule"]) < 2:
        return SIZE.not_run(NO_DATA)
    light, heavy = rule["drift"]
    ours = estimate(tables["inertia_fits"].set_index("fit").loc["size"], "value")
    measured = f"{light} cells drift at 8B, and {heavy} at 70B. On our smaller models and variant, "
    measured += f"the α that is needed grows as their size to the power {ours:.2f}"
    return SIZE.found(holds(heavy >= light), measured, _BOTH, basis=AUTHOR)
