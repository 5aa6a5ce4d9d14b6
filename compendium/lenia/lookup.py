"""Finding a stored phase diagram by its model and task."""

from pathlib import Path
from typing import Any

from ..runs import stored
from ..study import Study


def sweep_of(study: Study, model: Any, task: dict[str, Any], geometry: str, **more: Any) -> Path:
    """The stored run of run/sweep.ipynb for a model and a task, which has a `prompt`, `words` and `alpha`."""
    own = {"prompt": task["prompt"], "concept": task["words"], "alpha": task["alpha"]}
    return stored(study, "sweep", model=model, **own, geometry=geometry, **more)
