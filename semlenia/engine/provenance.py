"""Where a result came from."""

import hashlib
import platform
from functools import cache
from importlib import metadata
from typing import Any

import torch

from ..version import VERSION
from .substrate import Substrate

_version = cache(metadata.version)


def describe(substrate: Substrate) -> dict[str, Any]:
    """The model, the machine and the libraries, as plain JSON values."""
    model, device = substrate.model, substrate.model.device
    quantization = getattr(model.config, "quantization_config", None)
    libraries = ["torch", "transformers", "tokenizers", "numpy"]
    if quantization is not None and (kind := _quantization(quantization)) in ("nf4", "fp4"):
        libraries.append("bitsandbytes")
    return {
        "model": substrate.name,
        "revision": substrate.revision,
        "weights": _digest(model),
        "dtype": str(model.dtype).removeprefix("torch."),
        "quantization": None if quantization is None else kind,
        "attention": model.config._attn_implementation,
        "device": str(device),
        "hardware": hardware(substrate),
        "stop_ids": substrate.stop_ids,
        "versions": {"python": platform.python_version(), "semlenia": VERSION}
        | {name: _version(name) for name in libraries},
    }


def _digest(model: Any) -> str:
    """A hash of the configuration and a sample of each weight, since a fine-tuned model keeps its old name."""
    digest = hashlib.sha256(model.config.to_json_string().encode())
    for weight in model.parameters():
        if weight.is_floating_point() and not weight.is_meta:  # quantized weights get repacked in use
            values = weight.data.flatten()
            digest.update(values[:: len(values) // 4093 + 1].float().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def _quantization(config: Any) -> str:
    settings = config if isinstance(config, dict) else config.to_dict()
    method = settings["bnb_4bit_quant_type" if settings.get("load_in_4bit") else "quant_method"]
    return str(getattr(method, "value", method))


def hardware(substrate: Substrate) -> str:
    device = substrate.model.device
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{platform.machine()} {device.type.upper()}, {torch.backends.cpu.get_cpu_capability()}"
