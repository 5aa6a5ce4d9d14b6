"""Figures that need less than their notebook does, and so have stages of their own."""

from matplotlib.figure import Figure

from ..analysis.reach import model_name
from ..engine.results import Sweep
from ..plots import phase, phenotypes
from .experiments import heavy
from .labelling import labelled
from .public import published
from .study import Study
from .sweeps import phase_sweep


def heading(sweep: Sweep) -> str:
    about = sweep.provenance
    return f"{model_name(about)}, {about['geometry']}, α = {about['settings']['alpha'][0]:g}"


def diagram(study: Study) -> Figure:
    return phase.diagram(phase_sweep(study, "first", "computer", "whitened")[0])


def figure2(study: Study) -> Figure:
    panes = []
    for geometry in ("whitened", "paper"):
        for role in ("first", "second"):
            sweep, unsteered = phase_sweep(study, role, "computer", geometry)
            panes.append((heading(sweep), labelled(study, sweep, unsteered).loc[phase.plane(sweep).index], "default"))
    panes += [(f"{title}: the author's labels", cells, "phenotype") for title, cells in published(study).items()]
    return phenotypes.maps(f"Phenotypes of {study.settings.tasks.computer.title}", panes)


def figure5(study: Study) -> Figure:
    (sweep, unsteered), _ = heavy(study)
    rows = [(heading(sweep), labelled(study, sweep, unsteered), "default")]
    rows += [(f"{title}: the author's data", cells, "phenotype") for title, cells in published(study).items()]
    return phenotypes.potential_and_phenotypes(f"{study.settings.tasks.computer.title} in NF4", rows)
