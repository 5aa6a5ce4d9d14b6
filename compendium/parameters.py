"""Between a profile's settings and a notebook's parameters, in which a model goes by its name alone."""

import json
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from typing import Any

from pydantic import BaseModel

from .settings import Model, Settings, Source, Substrates
from .stages import inside

_UNPINNED = {"revision": "main", "dtype": "float32", "quantization": None}


def at(settings: Settings, setting: str) -> Any:
    """The value of a setting such as sampling.seed."""
    value: Any = settings
    for key in setting.split("."):
        if key not in dict(value):
            raise ValueError(f"The profile has no setting {setting}: {key!r} is not one of {', '.join(dict(value))}.")
        value = dict(value)[key]
    return value


def changed(settings: Settings, setting: str, typed: Any, usual: Settings) -> Settings:
    """With one setting as a reader typed it. The `usual` settings pin the models that it names."""
    *sections, key = setting.split(".")
    values = settings.model_dump()
    reduce(dict.__getitem__, sections, values)[key] = _whole(usual, at(settings, setting), plain(typed))
    return Settings.of(values)


def brief(usual: Settings, value: Any) -> Any:
    """A setting as a reader would type it."""
    if isinstance(value, Source):
        known = pinned(usual, value.name, type(value))
        unusual = {key: own for key, own in value if own != getattr(known, key)}
        return {"name": value.name} | unusual if unusual else value.name
    if isinstance(value, BaseModel):
        return {key: brief(usual, part) for key, part in value}
    return [brief(usual, part) for part in value] if isinstance(value, list) else value


def pinned(settings: Settings, model: str | Mapping[str, Any], kind: type[Source] = Model) -> Any:
    """A model from its name, or from a dict with a name. What is left out is as the profile has it for that name."""
    given = dict(model) if isinstance(model, Mapping) else {"name": model}
    known = next((one.model_dump() for one in _sources(settings) if one.name == given.get("name")), {})
    usual = _UNPINNED | known | {"quantization": None}
    return kind.of({key: value for key, value in usual.items() if key in kind.model_fields} | given)


def plain(value: Any) -> Any:
    """As JSON values. A range or an array becomes a list, and a section of the settings a dict."""
    return json.loads(json.dumps(value, default=_plainer))


def values_in(settings: Settings, names: Collection[str]) -> dict[str, Any]:
    """Each single value in some settings or sections, by its dotted name."""
    leaves = (leaf for key, part in settings.model_dump().items() for leaf in _leaves(part, key))
    return {name: value for name, value in leaves if any(inside(name, one) for one in names)}


def _leaves(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, f"{name}.{key}")
    else:
        yield name, value


def _sources(value: Any) -> Iterator[Source]:
    if isinstance(value, Source):
        yield value
    elif isinstance(value, BaseModel | list):
        for part in dict(value).values() if isinstance(value, BaseModel) else value:
            yield from _sources(part)


def _whole(settings: Settings, like: Any, value: Any) -> Any:
    if isinstance(like, Source):
        return pinned(settings, value, type(like)).model_dump()
    if isinstance(like, Substrates) and isinstance(value, dict):
        return {key: _whole(settings, like.first, part) for key, part in value.items()}
    if isinstance(like, list) and isinstance(value, list):
        return [_whole(settings, like[0], part) for part in value]
    return value


def _plainer(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if isinstance(value, range) or hasattr(value, "tolist"):
        return list(value) if isinstance(value, range) else value.tolist()
    raise ValueError(f"{value!r} is not a plain value")
