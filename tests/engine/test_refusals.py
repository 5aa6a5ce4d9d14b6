"""Bad input gets one clear message, before the model has run."""

import httpx2
import numpy as np
import pytest
import torch
import transformers
from huggingface_hub.errors import GatedRepoError

import semlenia as sl
from tests import tiny


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sigma": 0}, "sigma: must be greater than 0"),
        ({"sigma": [0.1, -0.1]}, r"sigma: .*got -0\.1"),
        ({"mu": float("nan")}, "mu: .*nan"),
        ({"alpha": np.array([1, np.nan])}, "alpha: must be a finite number"),
        ({"mu": 49}, "mu: must be less than or equal to 1"),
        ({"mu": []}, "mu: .*at least 1 item"),
        ({"alpha": "15"}, "alpha: must be a valid number"),
        ({"seed": 1.5}, "seed: must be a valid integer"),
        ({"temperature": -1}, "temperature: must be greater than or equal to 0"),
        ({"top_p": 0}, "top_p: must be greater than 0"),
        ({"top_k": 1.5}, "top_k: must be a valid integer"),
        ({"rule": "gauss"}, "rule: must be 'dose', 'lenia'"),
        ({"field": "cosine"}, "field: must be a callable"),
        ({"seed": range(10**30)}, "at most 1,000,000 cells"),
        ({"mu": np.arange(2e6)}, "at most 1,000,000 cells"),
        ({"mu": np.arange(2, 9e5)}, r"^mu: must be less than or equal to 1 \(got 2.0\)$"),
        ({"max_new_tokens": 0}, "max_new_tokens: must be greater than 0"),
        ({"max_new_tokens": 251}, "6 tokens and max_new_tokens=251 exceed the context .* 256 tokens"),
        ({"rule": "linear"}, "takes no mu"),
        ({"rule": "linear", "mu": None, "sigma": None, "alpha": None}, "needs alpha"),
        ({"mu": None, "sigma": -1}, "sigma: must be greater than 0"),
        ({"strength": 2}, "strength has nothing to set"),
        ({"decay": "yes"}, "decay: must be a valid boolean"),
        ({"seed": range(10**12)}, "at most 1,000,000 cells"),
        ({"seed": range(10**5)}, "past the limit"),
        ({"memory_gb": -1}, "memory_gb must be a positive number"),
    ],
)
def test_bad_settings(llama, change, message):
    llama.model.register_forward_pre_hook(lambda *_: pytest.fail("the model ran"))
    with pytest.raises(ValueError, match=message) as caught:
        tiny.sweep(llama, **change)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("prompt", ["", " \n", []])
def test_empty_prompt(llama, prompt):
    with pytest.raises(ValueError, match="prompt is empty"):
        sl.generate(llama, prompt, llama.kernel(tiny.WORDS), rule="none")


def test_lists_are_for_sweeps(llama):
    with pytest.raises(ValueError, match="alpha must be one number"):
        sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), rule="linear", alpha=[1, 2])


def test_another_models_kernel(llama):
    with pytest.raises(ValueError, match="another model"):
        sl.generate(llama, tiny.PROMPT, tiny.substrate(seed=1).kernel(tiny.WORDS), rule="none")


def test_a_budget_below_one_run(llama):
    with pytest.raises(ValueError, match="One run needs"):
        tiny.sweep(llama, memory_gb=1e-9)


def test_overflowing_scores(llama):
    llama.head.register_forward_hook(lambda _, __, logits: logits * torch.inf)
    with pytest.raises(FloatingPointError, match="not finite"):
        tiny.sweep(llama)


def test_missing_model(tmp_path):
    with pytest.raises(OSError, match="was not found"):
        sl.Substrate.load(tmp_path / "nothing")


def test_gated_model(monkeypatch):
    def refuse(*_, **__):
        raise GatedRepoError("401", response=httpx2.Response(401, request=httpx2.Request("GET", "http://localhost")))

    monkeypatch.setattr(transformers.utils.hub, "hf_hub_download", refuse)
    with pytest.raises(OSError, match="is gated: accept its licence"):
        sl.Substrate.load("someone/gated")


@pytest.mark.parametrize("kind", ["bert", "t5", "vit", "distilbert"])
def test_non_causal_model_is_refused_from_its_config_alone(kind, tmp_path):
    transformers.AutoConfig.for_model(kind).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="not a causal language model"):
        sl.Substrate.load(tmp_path)


def test_a_loaded_model_without_a_head(llama):
    with pytest.raises(ValueError, match="not a causal language model"):
        sl.Substrate(llama.model.model, llama.tokenizer)
