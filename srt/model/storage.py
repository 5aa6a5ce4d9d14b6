"""A saved SRT: `srt_config.json`, the weights file that it names, and the tokenizer."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file
from safetensors.torch import save as serialize

from _semlenia_shared.files import Place, fingerprint, locked, public_name, put_in_place, staging
from _semlenia_shared.models.loading import load_model

from ..modules.semiotic import Semiotic
from . import adapters
from .backbone import sample_of, shape_of
from .config import Shape, SRTConfig
from .earlier import Earlier

FORMAT_VERSION = 4
CONFIG = "srt_config.json"


def save(
    folder: Place,
    backbone: Any,
    tokenizer: Any,
    config: SRTConfig,
    semiotic: Semiotic,
    revision: str | None,
) -> None:
    """The weights are named by their hash and the config is replaced last, so a failed save leaves the old model."""
    folder, scratch = Path(folder).expanduser(), semiotic.sel.scratch
    tensors = {f"semiotic.{name}": tensor for name, tensor in semiotic.state_dict().items()}
    if scratch:  # its backbone is new too
        tensors |= {f"backbone.{name}": tensor.clone() for name, tensor in backbone.state_dict().items()}
    else:
        tensors |= {f"backbone.{name}": weight.detach() for name, weight in adapters.weights_of(backbone).items()}
        tensors["sample"] = sample_of(backbone)
    name = backbone.config.name_or_path
    local = name != public_name(name) or (name and Path(name).is_dir())
    about = {
        "name": f"./{public_name(name)}" if local else name,
        "revision": revision,
    }  # a whole path may name a person
    about |= {"family": backbone.config.model_type, "shape": vars(semiotic.shape)}
    whole = json.loads(backbone.config.to_json_string(use_diff=False)) | {"_name_or_path": public_name(name)}
    about |= {"config": whole if scratch else None}
    config = config.model_copy(update={"vision_model": config.vision_model and public_name(config.vision_model)})

    with locked(folder), staging(folder, folder) as stage:
        (stage / "weights").write_bytes(serialize({key: _smallest(tensor) for key, tensor in tensors.items()}))
        digest = _sha256(stage / "weights")
        weights = (stage / "weights").rename(stage / f"srt-{digest[:12]}.safetensors")
        header = {"format": "srt", "version": FORMAT_VERSION, "backbone": about, "srt": config.model_dump()}
        if isinstance(semiotic, Earlier):
            header |= {"srt": config.model_dump() | {"tilt": semiotic.rank}}
        header |= {"sights": semiotic.sights, "weights": weights.name, "sha256": digest}
        tokenizer.save_pretrained(stage)
        header["tokenizer"] = fingerprint(tokenizer.get_vocab())
        (stage / CONFIG).write_text(json.dumps(header, indent=2), encoding="utf-8")
        for path in sorted(stage.iterdir(), key=lambda path: path.name == CONFIG):
            if path.is_dir():
                shutil.copytree(path, folder / path.name, dirs_exist_ok=True)
            else:
                put_in_place(path, folder / path.name)
        for old in set(folder.glob(f"srt-{'?' * 12}.safetensors")) - {folder / weights.name}:
            old.unlink()


def load(folder: Place, backbone: Any) -> tuple[Any, ...]:
    """The arguments of `SRT`, and the stored weights of its backbone."""
    with locked(folder := Path(folder).expanduser()):
        header, config, shape = _header(folder)
        about, weights = header["backbone"], folder / Path(str(header["weights"])).name
        if not weights.is_file() or _sha256(weights) != header["sha256"]:
            raise ValueError(f"{weights} is missing or damaged: it does not match the checksum in {CONFIG}.")
        tensors, scratch, tokenizer = load_file(weights), about["config"] is not None, _tokenizer(folder, header)
    try:
        parts = config, shape, header["sights"] and tuple(header["sights"]), scratch
        semiotic = Earlier(*parts, header["tilt"]) if header["earlier"] else Semiotic(*parts)
        if header["version"] == 3:
            tensors["semiotic.ben.direct"] = semiotic.ben.direct
        semiotic.load_state_dict(_under("semiotic.", tensors))
    except (RuntimeError, TypeError, LookupError) as error:
        raise ValueError(f"The files in {folder} are damaged, or do not belong together: {error}") from None
    if not scratch:
        backbone = _fetch(about, folder) if backbone is None else backbone
        _require_same(backbone, about, shape, tensors["sample"].float())
    elif backbone is not None:
        raise ValueError("This SRT was trained from scratch, and brings its own backbone.")
    else:
        backbone = transformers.AutoModelForCausalLM.from_config(transformers.AutoConfig.for_model(**about["config"]))
    return backbone, tokenizer, config, semiotic, about["revision"], _under("backbone.", tensors)


def _tokenizer(folder: Path, header: dict[str, Any]) -> Any:
    """Without its files, transformers may make an empty tokenizer and say nothing."""
    if not any(path for pattern in ("tokenizer.json", "*.model", "vocab.*") for path in folder.glob(pattern)):
        raise FileNotFoundError(f"{folder} has lost its tokenizer.json. Copy it in from the backbone's own files.")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise ValueError(f"The tokenizer files in {folder} are missing or damaged: {error}") from None
    if header["tokenizer"] not in (None, fingerprint(tokenizer.get_vocab())):
        raise ValueError(f"The tokenizer in {folder} is damaged, or is not the one that this SRT was saved with.")
    return tokenizer


def _header(folder: Path) -> tuple[dict[str, Any], SRTConfig, Shape]:
    path = folder / CONFIG
    if not path.is_file():
        raise FileNotFoundError(f"{folder} holds no saved SRT: it has no {CONFIG}.")
    try:
        header = json.loads(path.read_text(encoding="utf-8-sig"))
        if header["version"] <= FORMAT_VERSION:
            whole = {name: header[name] for name in ("version", "backbone", "sights", "weights", "sha256")}
            whole["earlier"] = header["version"] < 3 or "tilt" in header["srt"]
            whole["tilt"] = header["srt"].pop("tilt", None)
            whole["backbone"] = {name: header["backbone"][name] for name in ("name", "revision", "family", "config")}
            return (
                whole | {"tokenizer": header.get("tokenizer")},
                SRTConfig(**header["srt"] if header["version"] > 3 else _migrated(header["srt"])),
                Shape(**header["backbone"]["shape"]),
            )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} is damaged: {type(error).__name__}: {error}") from None
    raise ValueError(
        f"{path} has format version {header['version']}; this release reads up to {FORMAT_VERSION}. Upgrade semlenia."
    )


def _migrated(config: dict[str, Any]) -> dict[str, Any]:
    """Settings of formats 1 to 3, as format 4 has them. What were the default thresholds become the calibrated ones."""
    defaults = ("alert_threshold", 0.2), ("csd_threshold", 1.5)
    r_check = config.pop("r_check", None)
    return config | {
        "adapted": "attention" if config.get("adapter_rank") else "all",
        "gains": {"r": r_check} if r_check else {},
        "calm": {name: peaks for name, peaks in config.get("calm", {}).items() if name != "contested"},
        "mode": dict(item for item in config.get("mode", {}).items() if item not in defaults),
    }


def _fetch(about: dict[str, Any], folder: Path) -> Any:
    """A backbone from a folder is looked for beside the SRT's own, and then in the current one."""
    hint = "Load it yourself, and pass it as SRT.from_pretrained(folder, backbone=...)."
    if not about["name"]:
        raise ValueError(f"This SRT's backbone was made in memory, and has no name to load it by. {hint}")
    name = about["name"]
    if name.startswith("./"):
        if not (found := [home / name for home in (folder.resolve().parent, Path.cwd()) if (home / name).is_dir()]):
            raise FileNotFoundError(
                f"This SRT's backbone is a folder called {name[2:]}, which is not beside it. {hint}"
            )
        name = str(found[0])
    try:
        return load_model(name, "float32", "auto" if torch.cuda.is_available() else "cpu", None, about["revision"])
    except OSError as error:
        raise OSError(f"{error} {hint}") from None


def _require_same(backbone: Any, about: dict[str, Any], shape: Shape, saved: torch.Tensor) -> None:
    alike = shape_of(backbone) == shape and backbone.config.model_type == about["family"]
    sample = sample_of(backbone)
    if not (alike and sample.shape == saved.shape and torch.allclose(sample, saved, rtol=0.01, atol=1e-5)):
        raise ValueError(
            f"Wrong backbone: this SRT was made for {about['name'] or about['family']!r} (revision "
            f"{about['revision']}), and the one given has {'other weights' if alike else 'another architecture'}."
        )


def _smallest(tensor: torch.Tensor) -> torch.Tensor:
    """In half precision, if that loses nothing."""
    fits = tensor.dtype == torch.float32 and torch.equal(tensor.half().float(), tensor)
    return (tensor.half() if fits else tensor).contiguous()


def _under(prefix: str, tensors: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
