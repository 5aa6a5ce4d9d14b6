"""The settings: those of params.yaml, a profile's changes to them, and a reader's. OmegaConf merges and checks them."""

import json
from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import make_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from ruamel.yaml import YAML, YAMLError

Settings = dict[str, Any]

DEFAULT_PROFILE = "laptop"  # its settings are those of params.yaml, so it needs no file of its own
_OPEN = ("tasks", "substrates", "judges", "pairs", "settings")  # sections that may hold entries of any name
_UNPINNED = {"revision": "main", "dtype": "float32", "quantization": None}


def read_yaml(path: Path) -> Settings:
    """YAML 1.2, as DVC reads it: `1e-4` is a number, `no` is a word and a repeated key is an error."""
    try:
        return deepcopy(_parsed(path.read_text(encoding="utf-8")))
    except YAMLError as error:
        raise ValueError(f"{path.name}: {error}") from None


@cache
def _parsed(text: str) -> Settings:
    return YAML(typ="safe").load(text) or {}


def read(root: Path, profile: str) -> Settings:
    """params.yaml, with what params/<profile>.yaml changes."""
    files = {path.stem: path for path in sorted(root.glob("params/*.yaml"))}
    if profile not in (known := [DEFAULT_PROFILE, *files]):
        raise ValueError(f"There is no profile {profile!r}: choose from {', '.join(known)}.")
    layers = [read_yaml(path) for path in (root / "params.yaml", files.get(profile)) if path]
    return deepcopy(_profile(profile, json.dumps(layers)))


@cache
def _profile(name: str, written: str) -> Settings:
    layers = json.loads(written)
    return merged(f"The {name} profile", layers[0], *layers)


def merged(source: str, like: Settings, *layers: Settings) -> Settings:
    """Each layer over the last. Together they must have the names and the types that `like` has."""
    try:
        whole = OmegaConf.merge(OmegaConf.structured(_type_of(like)), *layers)
        return OmegaConf.to_container(whole, throw_on_missing=True)  # type: ignore[return-value]
    except OmegaConfBaseException as error:
        raise ValueError(f"{source}: {error.full_key}: {str(error).splitlines()[0]}") from None


def _type_of(value: Any, name: str = "settings of this section") -> Any:
    if isinstance(value, list):
        return list[_type_of(value[0], name) if value else Any]  # type: ignore[misc]
    if isinstance(value, dict) and name in _OPEN:
        return dict[str, _type_of(next(iter(value.values())))]  # type: ignore[misc]
    if isinstance(value, dict):
        return make_dataclass(name, [(key, _type_of(part, key)) for key, part in value.items()])
    return Any if value is None else str | None if isinstance(value, str) else type(value)


def at(settings: Settings, setting: str) -> Any:
    """The value of a setting such as sampling.seed."""
    value = settings
    for key in setting.split("."):
        if key not in value:
            raise ValueError(f"There is no setting {setting}: {key!r} is not one of {', '.join(value)}.")
        value = value[key]
    return value


def changed(settings: Settings, setting: str, typed: Any, usual: Settings) -> Settings:
    """With one setting as a reader typed it. The `usual` settings pin the models that it names."""
    section, _, key = setting.rpartition(".")
    values = deepcopy(settings)
    (at(values, section) if section else values)[key] = _whole(usual, at(usual, setting), plain(typed))
    return merged("it does not fit", usual, values)


def _whole(usual: Settings, like: Any, typed: Any) -> Any:
    if _is_model(like):
        return {key: own for key, own in pinned(usual, typed).items() if key in like or key not in _UNPINNED}
    if isinstance(like, list) and isinstance(typed, list) and like:
        return [_whole(usual, like[0], part) for part in typed]
    if isinstance(like, dict) and isinstance(typed, dict) and _is_model(like.get("first")):
        return {role: _whole(usual, like["first"], part) for role, part in typed.items()}
    return typed


def brief(usual: Settings, value: Any) -> Any:
    """A setting as a reader would type it, with each model by its name alone where that is enough."""
    if _is_model(value):
        unusual = {key: own for key, own in value.items() if own != pinned(usual, value["name"])[key]}
        return {"name": value["name"]} | unusual if unusual else value["name"]
    if isinstance(value, dict):
        return {key: brief(usual, part) for key, part in value.items()}
    return [brief(usual, part) for part in value] if isinstance(value, list) else value


def pinned(settings: Settings, model: Any) -> Settings:
    """A model from its name, or from a dict with a name. What is left out is as the settings have it for that name."""
    given = dict(model) if isinstance(model, Mapping) else {"name": model}
    if not isinstance(given.get("name"), str):
        raise ValueError(f"a model is a name, or a dict with one, and not {model!r}")
    known = next((one for one in models_in(settings) if one["name"] == given["name"]), {})
    return _UNPINNED | known | {"quantization": None} | given


def models_in(value: Any) -> Iterator[Settings]:
    """Each model that some settings pin."""
    if _is_model(value):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from models_in(part)


def _is_model(value: Any) -> bool:
    return isinstance(value, dict) and "revision" in value


def plain(value: Any) -> Any:
    """As JSON values. A range or an array becomes a list."""
    return json.loads(json.dumps(value, default=_listed))


def _listed(value: Any) -> Any:
    if isinstance(value, range) or hasattr(value, "tolist"):
        return list(value) if isinstance(value, range) else value.tolist()
    raise ValueError(f"{value!r} is not a plain value")


def values_in(settings: Settings, names: Collection[str], above: str = "") -> Settings:
    """Each single value in some settings or sections, by its dotted name."""
    found: Settings = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            found |= values_in(value, names, f"{above}{key}.")
        elif any(inside(above + key, name) for name in names):
            found[above + key] = value
    return found


def inside(name: str, whole: str, separator: str = ".") -> bool:
    """Whether a setting is a section or lies in it. With "/", the same for a path and a folder."""
    return f"{name}{separator}".startswith(f"{whole}{separator}")
