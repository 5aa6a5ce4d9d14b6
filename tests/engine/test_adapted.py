"""Models that have been adapted, patched or converted give the texts of a plain loop over them."""

import copy
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import Barrier

import peft
import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM
from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS
from transformers.models.llama import modeling_llama as llama

import semlenia as sl
import srt
from tests import oracle, tiny, tiny_srt
from tests.engine.test_oracle import ids

FEW = {"seed": 1, "alpha": 8, "sigma": 0.1}


@pytest.mark.parametrize("dora", [False, True])
def test_an_adapter_on_the_head_gives_the_merged_models_text(dora):
    config = peft.LoraConfig(target_modules=["lm_head"], init_lora_weights=False, use_dora=dora, lora_dropout=0.5)
    adapted = peft.get_peft_model(tiny.model(tie_word_embeddings=False), config)
    merged = copy.deepcopy(adapted).merge_and_unload()
    first, second = (tiny.sweep(sl.Substrate(model, tiny.tokenizer())) for model in (adapted, merged))
    assert ids(first) == ids(second)


@pytest.mark.parametrize("memory_gb", [None, 5e-5])
def test_longrope_across_its_original_length(memory_gb):
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 4, "long_factor": [9.0] * 4}
    sizes = tiny._COMMON | tiny._GROUPED | {"original_max_position_embeddings": 12, "rope_parameters": rope}
    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model("phi3", **sizes)).eval()
    substrate = sl.Substrate(model, tiny.tokenizer())
    oracle.check(tiny.sweep(substrate, max_new_tokens=24, memory_gb=memory_gb, **FEW), substrate)


@pytest.mark.parametrize("change", ["global hook", "act_fn", "class", "linear", "rotation"])
def test_a_changed_llama_is_not_run_the_lean_way(change, monkeypatch, request):
    substrate = tiny.substrate()
    before = ids(tiny.sweep(substrate, **FEW))
    if change == "global hook":
        hook = torch.nn.modules.module.register_module_forward_hook(
            lambda part, _, out: -out if isinstance(part, llama.LlamaMLP) else None
        )
        request.addfinalizer(hook.remove)
    elif change == "act_fn":
        substrate.model.model.layers[1].mlp.act_fn = torch.nn.Tanh()
    elif change == "rotation":
        monkeypatch.setattr(llama, "apply_rotary_pos_emb", lambda queries, keys, *_: (queries, keys))
    else:
        kind = llama.LlamaMLP if change == "class" else torch.nn.Linear
        stock = kind.forward
        monkeypatch.setattr(kind, "forward", wraps(stock)(lambda self, inputs: 1.5 * stock(self, inputs)))
    sweep = tiny.sweep(substrate, **FEW)
    assert ids(sweep) != before
    oracle.check(sweep, substrate)


def test_a_folder_with_only_an_adapter_is_named(tmp_path):
    peft.get_peft_model(tiny.model(), peft.LoraConfig(target_modules=["q_proj"])).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="only a PEFT adapter"):
        sl.Substrate.load(tmp_path)


def test_a_model_that_is_widened_after_a_sweep(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: True)
    substrate, many = sl.Substrate(tiny.model().bfloat16(), tiny.tokenizer()), {"seed": range(40)}
    tiny.sweep(substrate, **FEW | many)
    substrate.model.float()
    fresh = sl.Substrate(tiny.model().bfloat16().float(), tiny.tokenizer())
    assert ids(tiny.sweep(substrate, **FEW | many)) == ids(tiny.sweep(fresh, **FEW | many))


def test_two_threads_with_a_model_each():
    substrates, both, stock = (
        [tiny.substrate(seed=seed) for seed in (0, 1)],
        Barrier(2),
        ALL_ATTENTION_FUNCTIONS["sdpa"],
    )

    def rule(potential, mu, sigma):
        both.wait(30)
        return sl.growth(potential, mu, sigma)

    in_step = FEW | {"suppress_eos": True}
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda one: ids(tiny.sweep(one, rule=rule, **in_step)), substrates))
    assert found == [ids(tiny.sweep(one, **in_step)) for one in substrates]
    assert ALL_ATTENTION_FUNCTIONS["sdpa"] is stock


@pytest.mark.parametrize("missing", ["linear_prepack_fp16", "linear_dynamic_fp16"])
def test_without_fbgemms_operators(missing, monkeypatch):
    substrate = sl.Substrate(tiny.model().half().float(), tiny.tokenizer())
    kept = {name: getattr(torch.ops.quantized, name) for name in ("linear_prepack_fp16", "linear_dynamic_fp16")}
    monkeypatch.setattr(torch.ops, "quantized", type("Operators", (), {n: kept[n] for n in kept if n != missing}))
    oracle.check(tiny.sweep(substrate, **FEW), substrate)


@pytest.mark.parametrize("option", [{"assistant_early_exit": 1}, {"guidance_scale": 2.0}])
def test_an_srt_refuses_decoding_that_it_cannot_follow(option):
    model = tiny_srt.fresh()
    before = model(tiny_srt.tokens(1)).logits
    with pytest.raises(ValueError, match="RRM's state cannot follow"):
        model.generate(tiny_srt.tokens(1), max_new_tokens=4, **option)
    assert torch.equal(model(tiny_srt.tokens(1)).logits, before)


def test_a_dict_is_scored_by_its_texts_and_repeats_do_not_calibrate():
    model = tiny_srt.open_gates(tiny_srt.fresh())
    by_key, listed = (srt.score(model, texts, progress=False) for texts in ({"post1": "w1 w2 w3"}, ["w1 w2 w3"]))
    assert by_key.equals(listed.set_axis(["post1"]))
    with pytest.raises(ValueError, match="20 different calm texts, and has 5"):
        srt.calibrate(model, [f"w{n} w9 w10" for n in range(5)] * 8, progress=False)
