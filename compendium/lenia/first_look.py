"""`make run`: the Happy→Computer sweep, made anew and held against the stored one."""

import shutil
import textwrap

from semlenia.analysis.divergence import compare
from semlenia.analysis.reach import specimens
from semlenia.engine.results import Sweep
from semlenia.engine.sweeps import sweep
from semlenia.plots.phase import diagram

from ..runs import Plan
from ..study import Study
from .grids import axes


def again(study: Study) -> None:
    """Sweep, draw the diagram as a trial, and say how many texts equal the stored ones."""
    task, substrate = study["tasks.computer"], study.load(study["substrates.first"])
    options = axes(study["grid"]) | {"alpha": task["alpha"]} | study["sampling"]
    del options["unsteered_seeds"]
    plan = Plan(study, "sweep", {})
    unfinished = study.trials / "checkpoints" / f"again-{plan.key}"
    made = sweep(substrate, task["prompt"], substrate.kernel(task["words"]), **options, checkpoint=unfinished)
    shutil.rmtree(unfinished, ignore_errors=True)
    _print_texts(made)
    print()
    study.save_figure(diagram(made), "diagram")
    if why := plan.misfit():
        print(f"No stored sweep is up to date ({why}), so there is none to compare it with.")
    else:
        same = ~compare(made, Sweep.load(plan.stored / "grid.parquet"))["differ"]
        print(f"{same.sum()} of these {len(same)} texts equal the stored ones.")


def _print_texts(made: Sweep) -> None:
    print(f"\n{made.provenance['model']}: “{made.provenance['prompt']}…”")
    for label, run in specimens(made).items():
        print(f"\n{label} (μ = {run.mu:g}, σ = {run.sigma:g}, α = {run.alpha:g})")
        text = "".join(letter if letter.isprintable() else " " for letter in run.text)
        print(textwrap.fill("…" + " ".join(text.split()), 96, initial_indent="  ", subsequent_indent="  "))
