"""Between a profile's settings and a notebook's parameters, in which a model goes by its name alone."""

import json
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from pydantic import BaseModel

from .notebooks import ENTRY, PLUMBING, Notebook
from .settings import Model, Settings, Source, Substrates

_UNPINNED = {"revision": "main", "dtype": "float32", "quantization": None}


def filled(notebook: Notebook, settings: Settings, entry: Mapping[str, str] = ENTRY) -> dict[str, Any]:
    """A notebook's parameters, as a profile sets them."""
    return {
        name: default if setting is None else _brief(settings, _at(settings, setting.format(**entry)))
        for name, (default, setting) in notebook.parameters.items()
        if name not in PLUMBING
    }


def checked(notebook: Notebook, settings: Settings, given: Mapping[str, Any]) -> dict[str, Any]:
    """Its parameters as plain JSON values, with every model pinned. Each must fit the setting that it stands for."""
    values = {}
    for name, (default, setting) in notebook.parameters.items():
        if name in PLUMBING:
            continue
        try:
            values[name] = json.loads(json.dumps(given.get(name, default), default=_listed))
            if setting:
                setting = setting.format(**ENTRY)
                values[name] = _whole(settings, _at(settings, setting), values[name])
                *sections, key = setting.split(".")
                changed = settings.model_dump()
                reduce(dict.__getitem__, sections, changed)[key] = values[name]
                Settings.of(changed)
        except (ValueError, TypeError) as error:
            raise ValueError(f"The parameter `{name}` of {notebook.path.name}: {error}") from None
    return values


def pinned(settings: Settings, model: str | Mapping[str, Any], kind: type[Source] = Model) -> Any:
    """A model from its name, or from a dict with a name. What is left out is as the profile has it for that name."""
    given = dict(model) if isinstance(model, Mapping) else {"name": model}
    known = next((one.model_dump() for one in _sources(settings) if one.name == given.get("name")), {})
    usual = _UNPINNED | known | {"quantization": None}
    return kind.of({key: value for key, value in usual.items() if key in kind.model_fields} | given)


def _at(settings: Settings, setting: str) -> Any:
    value: Any = settings
    for key in setting.split("."):
        if key not in dict(value):
            raise ValueError(f"The profile has no setting {setting}: {key!r} is not one of {', '.join(dict(value))}.")
        value = dict(value)[key]
    return value


def _sources(value: Any) -> Iterator[Source]:
    if isinstance(value, Source):
        yield value
    elif isinstance(value, BaseModel | list):
        for part in dict(value).values() if isinstance(value, BaseModel) else value:
            yield from _sources(part)


def _brief(settings: Settings, value: Any) -> Any:
    if isinstance(value, Source):
        usual = pinned(settings, value.name, type(value))
        unusual = {key: own for key, own in value if own != getattr(usual, key)}
        return {"name": value.name} | unusual if unusual else value.name
    if isinstance(value, BaseModel):
        return {key: _brief(settings, part) for key, part in value}
    return [_brief(settings, part) for part in value] if isinstance(value, list) else value


def _whole(settings: Settings, like: Any, value: Any) -> Any:
    if isinstance(like, Source):
        return pinned(settings, value, type(like)).model_dump()
    if isinstance(like, Substrates) and isinstance(value, dict):
        return {key: _whole(settings, like.first, part) for key, part in value.items()}
    if isinstance(like, list) and isinstance(value, list):
        return [_whole(settings, like[0], part) for part in value]
    return value


def _listed(value: Any) -> Any:
    if isinstance(value, range) or hasattr(value, "tolist"):
        return list(value) if isinstance(value, range) else value.tolist()
    raise TypeError(f"{value!r} is not a plain value")
