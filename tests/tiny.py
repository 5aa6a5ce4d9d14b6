"""Tiny random models of many families, and a word-level tokenizer for them. Nothing is downloaded."""

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

import semlenia as sl

PROMPT = "the secret to a happy life"
WORDS = ["computer", "device", "memory"]
VOCABULARY = ["<pad>", "<eos>", "<unk>", *PROMPT.split(), *WORDS, *(f"w{n}" for n in range(48))]

_COMMON = {
    "vocab_size": 64,  # four rows more than the tokenizer has tokens
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 256,
    "initializer_range": 0.15,
    "pad_token_id": 0,
    "bos_token_id": None,
    "eos_token_id": 1,
}
_GROUPED = {"intermediate_size": 64, "num_key_value_heads": 2}
FAMILIES = {
    "llama": _GROUPED | {"tie_word_embeddings": True},
    "gpt2": {},  # learned positions, Conv1D layers, dropout
    "gpt_neox": {"intermediate_size": 64},
    "phi": {"intermediate_size": 64},  # a head with a bias
    "mistral": _GROUPED | {"sliding_window": 4},
    "gemma2": _GROUPED
    | {"sliding_window": 4, "head_dim": 8, "final_logit_softcapping": 2.0, "attn_logit_softcapping": None},
    "cohere": _GROUPED | {"logit_scale": 0.5},
    "granite": _GROUPED | {"logits_scaling": 2.0},
    "bloom": {},  # ALiBi, no position ids
    "lfm2": _GROUPED | {"layer_types": ["conv", "full_attention"]},  # a hybrid cache
    "mamba": {"state_size": 4},  # no attention at all
    "openai-gpt": {},  # no cache at all
}


def tokenizer():
    words = Tokenizer(models.WordLevel({word: index for index, word in enumerate(VOCABULARY)}, "<unk>"))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    special = {"pad_token": "<pad>", "eos_token": "<eos>", "unk_token": "<unk>"}
    return PreTrainedTokenizerFast(tokenizer_object=words, padding_side="left", **special)


def model(family="llama", seed=0, **overrides):
    torch.manual_seed(seed)
    config = AutoConfig.for_model(family, **_COMMON | FAMILIES[family] | overrides)
    return AutoModelForCausalLM.from_config(config).eval()


def substrate(family="llama", seed=0, **overrides):
    return sl.Substrate(model(family, seed, **overrides), tokenizer())


def sweep(substrate, geometry="whitened", **overrides):
    grid = {"mu": [0.45, 0.55, 0.65], "sigma": [0.03, 0.1], "alpha": [3, 8], "seed": [1, 42], "max_new_tokens": 14}
    return sl.sweep(substrate, PROMPT, substrate.kernel(WORDS, geometry), **grid | overrides, progress=False)
