"""Released names that have moved. Each still imports from its old place, and is looked up in its new one when used."""

import importlib
import sys
from collections.abc import Callable
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from typing import Any

_LENIA, _SRT, _RELEASED = "compendium.lenia.", "compendium.srt.", "compendium.released."

# An old module, and the modules that now hold its names. The first that has a name gives it.
MOVED: dict[str, list[str]] = {
    "semlenia.analysis.costs": [_LENIA + "speed.costs"],
    "semlenia.analysis.floor": [_LENIA + "speed.floor"],
    "semlenia.analysis.published": ["semlenia.phenotypes.published"],
    "semlenia.analysis.shapes": [_LENIA + "speed.shapes"],
    "semlenia.analysis.speed": [_LENIA + "speed.rivals"],
    "semlenia.benchmark": [],
    "semlenia.benchmark.arena": [_LENIA + "benchmark.arena"],
    "semlenia.benchmark.contest": [_LENIA + "benchmark.contest"],
    "semlenia.benchmark.methods": [_LENIA + "benchmark.methods"],
    "semlenia.benchmark.pairs": [_LENIA + "benchmark.pairs"],
    "semlenia.benchmark.scoring": [_LENIA + "benchmark.scoring"],
    "semlenia.calibration": ["semlenia.engine.calibration"],
    "semlenia.claims": [],
    "semlenia.claims.architecture": [_SRT + "modules"],
    "semlenia.claims.dynamics": [_LENIA + name for name in ("orbits", "hardware", "scaling", "lifespan")],
    "semlenia.claims.falsification": [
        *(_SRT + name for name in ("writing", "bifurcation", "iconic", "language", "ablation_verdicts")),
        "compendium.claims",
    ],
    "semlenia.claims.phases": [_LENIA + "sweeps", _LENIA + "phenotypes", _RELEASED + "lenia"],
    "semlenia.claims.report": ["compendium.claims"],
    "semlenia.claims.steering": [_LENIA + "benchmark.claims"],
    "semlenia.claims.verdicts": ["compendium.verdicts"],
    "semlenia.pipeline": [],
    "semlenia.pipeline.__main__": ["compendium.__main__"],
    "semlenia.pipeline.contest": [_RELEASED + "lenia"],
    "semlenia.pipeline.execute": ["compendium.execute"],
    "semlenia.pipeline.experiments": [_RELEASED + "lenia"],
    "semlenia.pipeline.figures": [_RELEASED + "lenia"],
    "semlenia.pipeline.gpu": ["compendium.record"],
    "semlenia.pipeline.labelling": [_RELEASED + "lenia"],
    "semlenia.pipeline.prose": ["compendium.prose"],
    "semlenia.pipeline.public": ["compendium.public", _LENIA + "published", _RELEASED + "srt"],
    "semlenia.pipeline.settings": ["compendium.settings"],
    "semlenia.pipeline.srt_ablations": [_RELEASED + "srt"],
    "semlenia.pipeline.srt_corpus": [_RELEASED + "srt"],
    "semlenia.pipeline.srt_evaluation": [_RELEASED + "srt", _SRT + "annotated", _SRT + "systems"],
    "semlenia.pipeline.srt_language": [_RELEASED + "srt"],
    "semlenia.pipeline.srt_models": [_RELEASED + "srt"],
    "semlenia.pipeline.srt_tables": [_SRT + "losses", _SRT + "planted"],
    "semlenia.pipeline.study": ["compendium.study"],
    "semlenia.pipeline.sweeps": [_RELEASED + "lenia"],
    "semlenia.pipeline.tables": [
        _RELEASED + "lenia",
        *(_LENIA + n for n in ("phenotypes", "orbits", "scaling", "lifespan")),
    ],
    "semlenia.pipeline.together": [_SRT + "together", _RELEASED + "srt"],
    "semlenia.plots.benchmark": [_LENIA + "benchmark.plots"],
    "semlenia.plots.evaluation": [_SRT + "scores", _SRT + "bifurcation"],
    "semlenia.plots.hardware": [_LENIA + "hardware"],
    "semlenia.plots.phase": [_LENIA + "sweeps"],  # these two modules remain, and each lost one name
    "semlenia.plots.phenotypes": [_LENIA + "phenotypes"],
    "semlenia.plots.scaling": [_LENIA + "scaling"],
    "semlenia.plots.training": [_SRT + "training", _SRT + "simulator", _SRT + "signs"],
    "srt.data.planted": [_SRT + "planted"],
    "srt.data.seed": [_SRT + "seed"],
    "srt.data.speeches": [_SRT + "speeches"],
    "srt.evaluation.ablations": [_SRT + "ablations"],
    "srt.evaluation.datasets": [_SRT + "datasets"],
    "srt.evaluation.history": [_SRT + "history"],
    "srt.files": ["srt.common.files"],
}
_STAND_IN = """
from srt.common.moved import forwarder as _forwarder
__getattr__ = _forwarder({0!r})
if __name__ == "__main__":
    __getattr__("main")()
"""


def forwarder(old: str) -> Callable[[str], Any]:
    """A module's `__getattr__`, which finds each name in its new home."""

    def find(name: str) -> Any:
        for new in () if name.startswith("__") else MOVED[old]:
            if name in vars(module := importlib.import_module(new)):
                return vars(module)[name]
        raise AttributeError(f"module {old!r} has no attribute {name!r}")

    return find


class _OldModules(MetaPathFinder, InspectLoader):
    """Asked last, so it supplies only modules that no longer have a file. They also run under `python -m`."""

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=not MOVED[name]) if name in MOVED else None

    def get_source(self, name: str) -> str:
        return _STAND_IN.format(name)


def install() -> None:
    """Let the old modules be imported."""
    sys.meta_path.append(_OldModules())
