"""Spending more cells where a diagram's labels change."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial import Delaunay, KDTree

from ..engine.request import OTHER_AXES, PLANE
from ..engine.results import Sweep, in_order
from ..engine.substrate import Substrate
from ..engine.sweeps import sweep as sweep_anew

_PLAIN = ("max_new_tokens", "temperature", "top_k", "top_p", "suppress_eos", "device_noise", "strength")


def refine(
    substrate: Substrate,
    sweep: Sweep,
    labels: pd.Series,
    budget: int = 200,
    *,
    step: tuple[float, float] | None = None,
    **options: Any,
) -> Sweep:
    """Add cells half way between neighbours whose labels differ. Label the result and call this again to go finer.

    Args:
        substrate: the model that made the sweep.
        sweep: one prompt's, over μ and σ. Each new cell is run at all of its α and seeds.
        labels: one for each run.
        budget: the most pairs of (μ, σ) to add.
        step: new cells lie on a grid with these steps of μ and σ.
        options: for `sweep`. A stored sweep only names a `rule`, `decay` or `kernel` of your own, so give those again.

    Returns:
        The sweep, with the new runs after the old.
    """
    cells, about = sweep.to_frame(), sweep.provenance
    if {*OTHER_AXES} & {*cells} or cells[PLANE].nunique().min() < 2:
        raise ValueError("refine needs several values of mu and sigma, and one of prompt, strength and temperature.")
    if not isinstance(budget, int | np.integer) or budget < 1:
        raise ValueError(f"budget must be a whole number of cells, at least 1, not {budget!r}.")
    new = next_cells(cells, in_order(labels, len(sweep)), budget, step)
    if new.empty:
        return sweep
    settings: dict[str, Any] = {name: about["settings"].get(name) for name in _PLAIN}
    settings |= {name: cells[name].unique() for name in ("alpha", "seed")}
    settings["decay"] = bool(about["settings"].get("decay"))
    if "kernel" not in options:
        loops = about.get("loops", [{"role": "concept", "weights": about["words"], "geometry": about["geometry"]}])
        for role, name in (("concept", "kernel"), ("avoid", "avoid")):
            settings[name] = [substrate.kernel(one["weights"], one["geometry"]) for one in loops if one["role"] == role]
    known = cells.loc[[cells["growth"].map(lambda growth: abs(growth).sum()).idxmax()]]  # run again, as a check
    more = sweep_anew(substrate, about["prompt"], cells=pd.concat([known[PLANE], new]), **settings | options)
    _require_same(sweep, more, known.iloc[0])
    fresh = more._cells[(more._cells[PLANE] != known[PLANE].iloc[0]).any(axis=1)]
    both = pd.concat([sweep._cells, fresh], ignore_index=True)
    spent = {name: about.get(name, 0) + more.provenance[name] for name in ("seconds", "prefixes")}
    axes = {name: sorted(both[name].unique().tolist()) for name in PLANE}
    return Sweep(both, about | spent | {"settings": about["settings"] | axes})


def next_cells(cells: pd.DataFrame, labels: pd.Series, budget: int, step: tuple[float, float] | None) -> pd.DataFrame:
    """The middles of the longest edges between unlike neighbours. With several seeds, their shares are compared."""
    shares = pd.get_dummies(labels).groupby([cells[axis] for axis in PLANE]).mean()
    places, mixes = shares.index.to_frame().to_numpy(), shares.to_numpy()
    low, span = places.min(0), np.ptp(places, axis=0)
    corners = Delaunay((places - low) / span).simplices
    a, b = np.unique(np.sort(np.vstack([corners[:, pair] for pair in combinations(range(3), 2)])), axis=0).T
    worth = np.linalg.norm((places[a] - places[b]) / span, axis=1) * abs(mixes[a] - mixes[b]).sum(1)
    middles = (places[a] + places[b]) / 2
    middles = middles if step is None else low + np.round((middles - low) / step) * step
    new = pd.DataFrame(middles.round(9), columns=PLANE).assign(worth=worth.round(9))
    new = new[(worth > 0) & (KDTree(places).query(middles)[0] > 1e-8)]
    return new.sort_values("worth", ascending=False, kind="stable").drop_duplicates(PLANE).head(budget)[PLANE]


def nearest(cells: pd.DataFrame, places: NDArray) -> NDArray:
    """For each (μ, σ), the position of the nearest of the cells."""
    known = cells[PLANE].to_numpy()
    span = np.ptp(known, axis=0).clip(min=1e-12)
    return np.asarray(KDTree(known / span).query(places / span)[1])


def _require_same(sweep: Sweep, more: Sweep, cell: pd.Series) -> None:
    """Only the first few tokens are compared, since half precision may part two runs of one cell later on."""
    old, again = (one.run(**cell[["mu", "sigma", "alpha", "seed"]]) for one in (sweep, more))
    unlike = [
        name for name in ("weights", "prompt_ids") if old.provenance.get(name) not in (None, again.provenance[name])
    ]
    own, theirs = old.provenance["settings"], again.provenance["settings"]
    unlike += [name for name in ("rule", "decay", "potential", "field", "schedule") if own.get(name) != theirs[name]]
    if unlike or not np.isclose(old.potential[0], again.potential[0], atol=2e-3):
        raise ValueError(
            f"The new cells would not belong with the old, since they differ in their {', '.join(unlike) or 'kernel'}. "
            "Give `refine` the same model, and whatever else you gave `sweep`."
        )
