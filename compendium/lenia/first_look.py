"""`make run`: the Happy→Computer sweep, made anew and held against the stored one."""

import shutil
import textwrap
from typing import Any

from semlenia.analysis.divergence import compare
from semlenia.analysis.reach import specimens
from semlenia.engine.results import Sweep
from semlenia.engine.sweeps import sweep
from semlenia.plots.phase import diagram

from ..runs import Plan
from ..study import Study, load


def again(study: Study) -> None:
    """Sweep, draw the diagram as a trial, and say how many texts equal the stored ones."""
    settings, task = study.settings, study.settings.tasks.computer
    substrate, sampling = load(settings.substrates.first), settings.sampling.model_dump(exclude={"unsteered_seeds"})
    cells: dict[str, Any] = settings.grid.axes() | {"alpha": task.alpha}
    plan = Plan(study, "sweep", {})
    unfinished = study.trials / "checkpoints" / f"again-{plan.key}"
    made = sweep(substrate, task.prompt, substrate.kernel(task.words), **cells, **sampling, checkpoint=unfinished)
    shutil.rmtree(unfinished, ignore_errors=True)
    _print_texts(made)
    print()
    study.save_figure(diagram(made), "diagram")
    if faults := plan.faults():
        print(f"No stored sweep is up to date ({faults[0]}), so there is none to compare it with.")
    else:
        same = ~compare(made, Sweep.load(plan.stored / "grid.parquet"))["differ"]
        print(f"{same.sum()} of these {len(same)} texts equal the stored ones.")


def _print_texts(made: Sweep) -> None:
    print(f"\n{made.provenance['model']}: “{made.provenance['prompt']}…”")
    for label, run in specimens(made).items():
        print(f"\n{label} (μ = {run.mu:g}, σ = {run.sigma:g}, α = {run.alpha:g})")
        text = "".join(letter if letter.isprintable() else " " for letter in run.text)
        print(textwrap.fill("…" + " ".join(text.split()), 96, initial_indent="  ", subsequent_indent="  "))
