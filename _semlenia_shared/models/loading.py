"""Loading a model by name, with the reason when it cannot be done."""

import copy
import gc
import importlib.util
import shutil
import warnings
from pathlib import Path
from typing import Any

import psutil
import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from huggingface_hub.errors import GatedRepoError, HFValidationError

from .arithmetic import attention_for, import_bitsandbytes, leave_fast_nf4

DTYPES = {"float32": torch.float32, "float16": torch.float16, "bfloat16": torch.bfloat16}
_MAPS = ("auto", "balanced", "balanced_low_0", "sequential")
_USED = 0.9  # transformers leaves a tenth of a lone GPU unused, and a tenth of what remains under NF4
_NF4_BYTES = 4.127 / 8  # four bits a weight, and its share of the doubly quantized scales


def load_config(name: str, revision: str | None = None) -> Any:
    """Fetch only the configuration, so that a wrong name fails before any weights are downloaded."""
    folder = Path(name)
    if (folder / "adapter_config.json").is_file() and not (folder / "config.json").is_file():
        raise ValueError(
            f"{name!r} holds only a PEFT adapter. Load it onto its base model with "
            "peft.AutoPeftModelForCausalLM.from_pretrained, and pass that model and its tokenizer."
        )
    try:
        return transformers.AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False)
    except (OSError, ValueError) as error:
        if isinstance(error.__cause__, GatedRepoError):
            raise OSError(
                f"The model {name!r} is gated: accept its licence at https://huggingface.co/{name}, "
                "then run `hf auth login` or set HF_TOKEN."
            ) from None
        raise OSError(
            f"The model {name!r} was not found or cannot be read. Check its name or folder, its revision "
            f"and your connection. ({str(error).splitlines()[0]})"
        ) from None


def require_causal(name: str, config: Any, generates: bool) -> None:
    """Refuse encoders and encoder-decoders. transformers would load BERT as a 'causal' model that looks ahead."""
    masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
    if masked or config.is_encoder_decoder or not generates:
        raise ValueError(
            f"{name!r} ({config.model_type}) is not a causal language model with an output head. "
            "Use one that loads with AutoModelForCausalLM, such as HuggingFaceTB/SmolLM2-135M."
        )


def load_model(
    name: str,
    dtype: str | torch.dtype | None,
    device: str | torch.device | dict[str, Any] | None,
    quantization: str | None,
    revision: str | None,
) -> Any:
    """A causal language model. The arguments are those of `Substrate.load`."""
    if dtype is not None and dtype not in (*DTYPES, *DTYPES.values()):
        raise ValueError(f"dtype must be one of {', '.join(DTYPES)}, not {dtype!r}.")
    if quantization not in (None, "nf4"):
        raise ValueError(f"quantization must be 'nf4' or None, not {quantization!r}.")
    if quantization and importlib.util.find_spec("bitsandbytes") is None:
        raise ImportError("NF4 needs bitsandbytes: install it with `pip install bitsandbytes`.")
    if _is_gpu(device) and not torch.cuda.is_available():
        raise ValueError(f"device={device!r} was asked for, but PyTorch sees no GPU.")
    config = load_config(name, revision)
    require_causal(name, config, type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING)

    device = _best_device() if device is None else device
    precision = DTYPES[dtype] if isinstance(dtype, str) else dtype or _usual_dtype(config, device)
    options: dict[str, Any] = {"dtype": precision, "device_map": device} | attention_for(config)
    gc.collect()  # a model that was laid over several devices refers to itself, and so outlives its last name
    if getattr(config, "quantization_config", None) is None:  # one that is stored quantized has a size of its own
        _require_memory(name, weight_bytes(config, precision, quantization), device, quantization)
    if quantization or getattr(config, "quantization_config", None):
        import_bitsandbytes()
    if quantization:
        options["quantization_config"] = transformers.BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",  # the library's default is FP4
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=precision,
        )
    source = {"revision": revision, "trust_remote_code": False}
    model = transformers.AutoModelForCausalLM.from_pretrained(name, use_safetensors=True, **source, **options)
    leave_fast_nf4(model)
    return model


def cached_commit(name: str, revision: str | None) -> str | None:
    """The commit of a model that was just loaded from the hub. A folder has none."""
    try:
        config = None if Path(name).exists() else try_to_load_from_cache(name, "config.json", revision=revision)
    except HFValidationError:  # a name of the user's own, or a folder that has moved
        return None
    return Path(config).parent.name if isinstance(config, str) else None


def weight_bytes(config: Any, dtype: torch.dtype, quantization: str | None) -> float:
    """What a model's weights will take, from its configuration alone."""
    with torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(copy.deepcopy(config))
    total = model.num_parameters()
    tables = {layer.weight for layer in (model.get_input_embeddings(), model.get_output_embeddings())}
    quantized = total - sum(table.numel() for table in tables) if quantization else 0
    return (total - quantized) * dtype.itemsize + quantized * _NF4_BYTES


def _require_memory(name: str, needed: float, device: Any, quantization: str | None) -> None:
    """Refuse only what cannot load. accelerate's own maps fill the GPUs, then the CPU, and leave the rest on disk."""
    if isinstance(device, dict):  # the caller has placed each layer, perhaps on disk
        return
    in_memory, spills = psutil.virtual_memory().available, False
    if device in _MAPS:
        gpus = list(map(free_on_gpu, range(torch.cuda.device_count()))) if torch.cuda.is_available() else []
        usable = sum(gpus) * (_USED if len(gpus) == 1 and device != "sequential" else 1)
        spills = not quantization  # NF4 layers can go neither from a GPU to the CPU, nor to disk
        free = usable + in_memory if spills else _USED * (usable or in_memory)
    elif _is_gpu(device):
        free = free_on_gpu(device)
    elif str(device).startswith(("cpu", "mps")):
        free = in_memory + psutil.swap_memory().free
    else:
        return
    sizes = f"The weights of {name!r} need {needed / 2**30:.1f} GiB, and {device} has room for {free / 2**30:.1f}."
    if needed > free and spills:
        warnings.warn(f"{sizes} The rest will be read from disk at every step, which is slow.", stacklevel=4)
    elif needed > free:
        raise MemoryError(f"{sizes} Use more GPUs, a smaller model, a 16-bit dtype or quantization='nf4'.")


def _is_gpu(device: Any) -> bool:
    return isinstance(device, int) or str(device).startswith("cuda")


def _usual_dtype(config: Any, device: Any) -> torch.dtype:
    """On a GPU, the 16-bit type that the model was published in. Otherwise float32."""
    places = device.values() if isinstance(device, dict) else [device]
    on_gpu = any(map(_is_gpu, places)) or (device in _MAPS and torch.cuda.is_available())
    return config.dtype if on_gpu and config.dtype in (torch.float16, torch.bfloat16) else torch.float32


def free_on_gpu(device: Any) -> int:
    """What PyTorch has set aside and is not using counts too. Asking takes some memory on that GPU."""
    return torch.cuda.mem_get_info(device)[0] + torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)


def _best_device() -> str:
    if torch.cuda.is_available():
        return "auto"
    if torch.version.cuda and shutil.which("nvidia-smi"):
        warnings.warn(
            f"This machine has an NVIDIA driver, but PyTorch's build for CUDA {torch.version.cuda} cannot use it, so "
            "the model will run on the CPU. Update the driver, or install a build of PyTorch for an older CUDA.",
            stacklevel=4,
        )
    return "mps" if torch.backends.mps.is_available() else "cpu"
