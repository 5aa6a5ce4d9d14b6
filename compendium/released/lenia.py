"""What `semlenia.pipeline` offered for Semantic Lenia."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.orbits import Points, measure, states_of
from semlenia.engine.results import Sweep
from semlenia.phenotypes import label
from semlenia.plots.phase import heading as heading

from ..lenia import labelled as stored_labels
from ..lenia.hardware import differences
from ..lenia.phenotypes import phenotype_claims
from ..lenia.reference import reference_cells, reference_sweeps
from ..lenia.scaling import cells_of_table_3
from ..lenia.sweeps import sweep_claims
from ..notebooks import Notebook
from ..runs import stored, table
from ..study import Study, arguments, encoder, load
from ..verdicts import Tables

Pair = tuple[Sweep, Sweep]  # a sweep, and unsteered runs beside it


def _sweeps(study: Study, run: str, *names: str) -> Any:
    folder = stored(study, run)
    return tuple(Sweep.load(folder / f"{name}.parquet") for name in names)


def phase_sweep(study: Study, substrate: str, task: str, geometry: str) -> Pair:
    given = arguments(study, Notebook.open(study.root, "run/sweep"), {"substrate": substrate, "task": task})
    chosen = {key: given[key] for key in ("model", "prompt", "concept", "alpha")}
    return stored_labels.labelled(stored(study, "sweep", **chosen, geometry=geometry))[:2]


def labelled(study: Study, sweep: Sweep, unsteered: Sweep) -> pd.DataFrame:
    return stored_labels.with_labels(sweep, label(sweep, unsteered, encoder(study.settings.encoder)))


def reference(study: Study) -> pd.DataFrame:
    return reference_cells(study, table(stored(study, "judge"), "reference"))


def judged(study: Study, sweep: Sweep) -> pd.Series:
    folder, (grid, _) = stored(study, "judge"), phase_sweep(study, "first", "computer", study.settings.geometry)
    others = table(folder, "reference")
    known = [
        (grid, table(folder, "grid")),
        *((one, others[others["sweep"] == n]) for n, one, _ in reference_sweeps(study)),
    ]
    verdicts = {
        text: verdict
        for one, rows in known
        if one.provenance["prompt"] == sweep.provenance["prompt"]
        for text, verdict in zip(one.to_frame()["text"], rows["judge"], strict=True)
        if pd.notna(verdict)
    }
    return sweep.to_frame()["text"].map(verdicts)


def orbits(study: Study) -> tuple[Sweep, Sweep, Sweep]:
    return _sweeps(study, "orbits", "grid", "unsteered", "linear")


def hardware(study: Study) -> dict[str, Pair]:
    backends = enumerate(study.settings.hardware.backends)
    return {one.title: _sweeps(study, "hardware", f"{n}/grid", f"{n}/unsteered") for n, one in backends}


def ladder(study: Study) -> tuple[list[Sweep], list[Sweep], Sweep]:
    own = study.settings.ladder
    by_prompt = _sweeps(study, "ladder", "model-0", *(f"prompt-{n}" for n in range(len(own.prompts) + 1)))
    by_model = _sweeps(study, "ladder", *(f"model-{n}" for n in range(len(own.models))))
    return list(by_prompt), list(by_model), _sweeps(study, "ladder", "symphony")[0]


def heavy(study: Study) -> tuple[Pair, list[Pair]]:
    cells = [_sweeps(study, "heavy", f"{name}/grid", f"{name}/unsteered") for name in ("light", "heavy")]
    return _sweeps(study, "heavy", "grid", "unsteered"), cells


def lifespan(study: Study) -> Pair:
    lenia, linear = _sweeps(study, "lifespan", "lenia", "linear")
    cells = linear.to_frame()
    return lenia, Sweep(
        cells[cells["alpha"] == study.settings.lifespan.alpha].reset_index(drop=True), linear.provenance
    )


def main_contest(study: Study) -> pd.DataFrame:
    folder, roles = stored(study, "contest"), dict(study.settings.benchmark.baselines)
    return pd.concat((table(folder, f"model-{role}").assign(role=role) for role in roles), ignore_index=True)


def long_contest(study: Study) -> pd.DataFrame:
    return table(stored(study, "contest"), "long")


def probability_sweeps(study: Study) -> dict[str, Sweep]:
    return dict(zip(["without decay", "with soft decay"], _sweeps(study, "contest", "plain", "decay"), strict=True))


def figure2(study: Study) -> Figure:
    return _figure(study, "02_phenotypes", "figure2")


def figure5(study: Study) -> Figure:
    return _figure(study, "05_scaling", "figure5")


def _figure(study: Study, name: str, figure: str) -> Figure:
    notebook = Notebook.open(study.root, name)
    return notebook.run_here(arguments(study, notebook, {}), figure)[figure]


def orbit_runs(study: Study, grid: Sweep, unsteered: Sweep, linear: Sweep) -> tuple[pd.DataFrame, Points]:
    substrate, about = load(study.settings.substrates.first), grid.provenance
    kernel = substrate.kernel(about["words"], about["geometry"])
    runs = stored_labels.some_of_each_kind(_labelled(study, (grid, unsteered)), linear, study.settings.orbits.runs)
    paths, target = [states_of(substrate, kernel, run) for run in runs["run"]], kernel.vector.cpu().numpy()
    return runs.assign(path=paths).join(pd.DataFrame(measure(path, target) for path in paths)), target


def backend_row(study: Study, reference: Pair, other: Pair) -> dict[str, Any]:
    return differences(_labelled(study, reference), _labelled(study, other))


def table_3(study: Study, pairs: list[Pair]) -> pd.DataFrame:
    wanted = [cell.model_dump() for cell in study.settings.heavy.table_cells]
    return cells_of_table_3([(pair[0], labelled(study, *pair)) for pair in pairs], wanted)


def _labelled(study: Study, pair: Pair) -> stored_labels.Labelled:
    return stored_labels.Labelled(*pair, labelled(study, *pair))


def phase_claims(tables: Tables) -> Iterator[dict[str, str]]:
    yield from sweep_claims(tables)
    yield from phenotype_claims(tables)
