"""The papers' models with random weights. They show time and memory, and never a finding."""

from itertools import islice, product
from string import ascii_lowercase
from typing import Any

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast

from semlenia.engine.substrate import Substrate

_SIZES = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads", "num_key_value_heads")
SHAPES = {
    "meta-llama/Llama-3.1-8B": ((4096, 14336, 32, 32, 8), 128_256),
    "meta-llama/Llama-3.1-70B": ((8192, 28672, 80, 64, 8), 128_256),
    "meta-llama/Llama-2-7b-hf": ((4096, 11008, 32, 32, 32), 32_000),
}


def random_substrate(name: str, dtype: str, quantization: str | None, text: str, device: str) -> Substrate:
    """A model of that shape, and a tokenizer whose words are those of `text` and then filler."""
    if name not in SHAPES:
        raise ValueError(f"The shape of {name!r} is not known: choose from {', '.join(SHAPES)}.")
    sizes, vocabulary = SHAPES[name]
    config = LlamaConfig(**dict(zip(_SIZES, sizes, strict=True)), vocab_size=vocabulary, eos_token_id=None)
    config.name_or_path = f"{name}, random weights"
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config, dtype=getattr(torch, dtype))
    torch.manual_seed(0)
    for block in model.model.layers:  # one at a time, since 70B fits only once it is quantized
        _fill(block, config.initializer_range, device)
        if quantization:
            _quantize(block)
    for part in (model.model.embed_tokens, model.model.norm, model.lm_head):
        _fill(part, config.initializer_range, device)
    model.model.rotary_emb = type(model.model.rotary_emb)(config).to(device)
    return Substrate(model.eval(), _tokenizer(text, vocabulary))


def _fill(part: torch.nn.Module, spread: float, device: str) -> None:
    for weight in part.to_empty(device=device).parameters():
        weight.data.normal_(0, spread) if weight.ndim > 1 else weight.data.fill_(1)


def _quantize(block: torch.nn.Module) -> None:
    """NF4 with doubly quantized scales, as `Substrate.load` asks for."""
    from bitsandbytes.nn import Linear4bit

    for name, layer in list(block.named_modules()):
        if type(layer) is torch.nn.Linear:
            weight = layer.weight.data
            small = Linear4bit(*weight.shape[::-1], False, weight.dtype, quant_type="nf4", device="meta")
            small.weight = type(small.weight)(weight, False, quant_type="nf4", module=small).to(weight.device)
            block.set_submodule(name, small)


def _tokenizer(text: str, size: int) -> Any:
    filler = map("".join, islice(product(ascii_lowercase, repeat=4), size))
    words = list(dict.fromkeys(["<unk>", *text.split(), *filler]))[:size]
    made = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, "<unk>"))
    made.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(tokenizer_object=made, unk_token="<unk>")
