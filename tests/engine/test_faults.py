"""The faults that users of steering libraries report, each over many model families."""

import logging
import warnings

import numpy as np
import pytest
import torch

import semlenia as sl
from tests import oracle, tiny

CELL = {"mu": 0.55, "sigma": 0.1, "alpha": 6}
ATTENTION = ["llama", "gpt2", "gpt_neox", "phi", "mistral", "gemma2", "cohere"]


def generate(substrate, prompts, steering=CELL, **options):
    inputs = substrate.tokenizer(prompts, return_tensors="pt", padding=True, return_token_type_ids=False)
    with sl.steering(substrate, substrate.kernel(tiny.WORDS), **steering) as processor:
        output = substrate.model.generate(
            **inputs, logits_processor=[processor], return_dict_in_generate=True, **{"max_new_tokens": 10} | options
        )
    return output, output.sequences[:, inputs["input_ids"].shape[1] :], processor


def is_untouched(model):
    return not any(module._forward_pre_hooks or "forward" in vars(module) for module in model.modules())


def test_at_zero_alpha_scores_are_the_models_own_logits(family):
    output, _, _ = generate(
        tiny.substrate(family), [tiny.PROMPT], CELL | {"alpha": 0}, output_scores=True, output_logits=True
    )
    assert torch.equal(torch.stack(output.scores), torch.stack(output.logits))


def test_steering_in_generate_is_the_oracle_once_top_k_is_off(family):
    substrate = tiny.substrate(family)
    expected = oracle.run(
        substrate.model, substrate.tokenizer, tiny.PROMPT, tiny.WORDS, "whitened", *CELL.values(), 7, 10
    )
    torch.manual_seed(7)
    _, new, processor = generate(substrate, [tiny.PROMPT], do_sample=True, temperature=0.8, top_k=0)
    assert new[0].tolist() == expected["token_ids"]
    np.testing.assert_allclose(processor.potential[0], expected["potential"], rtol=1e-4)


def test_a_sweep_does_not_truncate_to_the_top_50(family):
    substrate = tiny.substrate(family)
    flat = {"rule": "none", "temperature": 100, "max_new_tokens": 1, "seed": range(400), "progress": False}
    runs = sl.sweep(substrate, tiny.PROMPT, substrate.kernel(tiny.WORDS), **flat)
    assert len({run.token_ids[0] for run in runs}) > 50


def test_hooks_are_removed_on_exit_and_on_error(family):
    substrate = tiny.substrate(family)
    _, _, processor = generate(substrate, [tiny.PROMPT])
    with pytest.raises(ZeroDivisionError), sl.steering(substrate, substrate.kernel(tiny.WORDS), **CELL):
        raise ZeroDivisionError
    with substrate.head.register_forward_hook(lambda *_: 1 / 0), pytest.raises(ZeroDivisionError):
        tiny.sweep(substrate)
    assert is_untouched(substrate.model)
    with pytest.raises(RuntimeError, match="inside its `with` block"):
        substrate.model.generate(torch.tensor([[3, 4]]), logits_processor=[processor], max_new_tokens=1)


def test_weights_mode_and_global_seed_are_left_alone(family):
    substrate = tiny.substrate(family)
    expected = [run.token_ids for run in tiny.sweep(substrate)]
    substrate.model.train()
    weights, seed = ({name: t.clone() for name, t in substrate.model.state_dict().items()}, torch.get_rng_state())
    tiny.sweep(substrate, "paper")
    assert [run.token_ids for run in tiny.sweep(substrate)] == expected  # no dropout
    assert torch.equal(seed, torch.get_rng_state())
    assert all(module.training for module in substrate.model.modules())
    torch.testing.assert_close(dict(substrate.model.state_dict()), weights, rtol=0, atol=0)


@pytest.mark.parametrize("stops", [9, [9, 10, 11], None])
def test_end_of_sequence(family, stops):
    substrate = tiny.substrate(family)
    substrate.model.generation_config.eos_token_id = stops
    result = tiny.sweep(substrate, mu=0.55, sigma=0.1, seed=[1, 2, 3])
    oracle.check(result, substrate)
    frame = result.to_frame()
    assert (frame["length"] < 14).any() == (stops is not None)
    assert frame["mean_u"].tolist() == pytest.approx([run.potential.mean() for run in result])
    assert tiny.sweep(substrate, suppress_eos=True).to_frame()["length"].eq(14).all()


@pytest.mark.parametrize("family", [*ATTENTION, "granite", "bloom", "lfm2"])
def test_left_padding_changes_nothing_and_ended_rows_are_blank(family):
    substrate, prompts = tiny.substrate(family), [tiny.PROMPT, "happy life", "w1"]
    substrate.model.generation_config.eos_token_id = generate(substrate, prompts[:1])[1][0, 2].item()
    _, together, batch = generate(substrate, prompts)
    for row, prompt in enumerate(prompts):
        _, alone, single = generate(substrate, [prompt])
        steps = alone.shape[1]
        assert together[row, :steps].tolist() == alone[0].tolist()
        np.testing.assert_allclose(batch.potential[row, :steps], single.potential[0], rtol=1e-4)
        assert np.isnan(batch.potential[row, steps:]).all()


def test_one_processor_serves_several_calls(llama):
    with sl.steering(llama, llama.kernel(tiny.WORDS), **CELL) as processor:
        for batch, steps in [(2, 5), (1, 3)]:
            llama.model.generate(
                torch.full((batch, 4), 5), logits_processor=[processor], min_new_tokens=steps, max_new_tokens=steps
            )
            assert processor.growth.shape == (batch, steps)


@pytest.mark.parametrize("family", ATTENTION)
def test_nf4_is_nf4(family, tmp_path):
    for part in (tiny.model(family, hidden_size=64), tiny.tokenizer()):
        part.save_pretrained(tmp_path)
    substrate = sl.Substrate.load(tmp_path, quantization="nf4", device="cpu")
    states = [weight.quant_state for weight in substrate.model.parameters() if hasattr(weight, "quant_state")]
    assert {(state.quant_type, state.nested) for state in states} == {("nf4", True)}
    result = tiny.sweep(substrate, mu=0.55, sigma=0.1, max_new_tokens=4)
    assert result.provenance["quantization"] == "nf4"
    with substrate.running():
        oracle.check(result, substrate)


@pytest.mark.parametrize("family", ATTENTION)
def test_a_quantized_head_is_read_back_or_refused(family):
    from bitsandbytes.nn import Linear4bit, Params4bit

    substrate = tiny.substrate(family, hidden_size=64)
    expected, weight = substrate.kernel(tiny.WORDS, "paper").field, substrate.head.weight.data
    head = Linear4bit(64, 64, bias=False, quant_type="nf4")
    head.weight = Params4bit(weight.clone(), requires_grad=False, quant_type="nf4").to("cpu")
    substrate.model.set_output_embeddings(head)
    assert substrate.head.weight.dtype == torch.uint8
    for _ in range(2):
        torch.testing.assert_close(substrate.kernel(tiny.WORDS, "paper").field, expected, atol=0.1, rtol=0)
        head.eval()(torch.ones(1, 64))  # on some CPUs the first use repacks the weight
    head.weight = torch.nn.Parameter(weight.to(torch.int8), requires_grad=False)
    with pytest.raises(ValueError, match="head is quantized"):
        substrate.kernel(tiny.WORDS)


@pytest.mark.parametrize("family", ATTENTION)
def test_a_device_map_that_offloads_the_head(family, tmp_path):
    from accelerate import dispatch_model

    plain, model = (tiny.substrate(family, tie_word_embeddings=False), tiny.model(family, tie_word_embeddings=False))
    places = {
        name: "disk" if child is model.get_output_embeddings() else "cpu" for name, child in model.named_children()
    }
    mapped = sl.Substrate(dispatch_model(model, places, main_device="cpu", offload_dir=tmp_path), tiny.tokenizer())
    assert mapped.head.weight.is_meta
    oracle.check(tiny.sweep(mapped, seed=1, checkpoint=tmp_path), plain)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision(family, dtype):
    full, half = tiny.substrate(family), sl.Substrate(tiny.model(family).to(dtype), tiny.tokenizer())
    first = [next(iter(tiny.sweep(substrate, seed=1))).potential[0] for substrate in (full, half)]
    assert first[0] == pytest.approx(first[1], abs=0.02)


def test_device_noise_is_multinomial_in_the_models_dtype():
    substrate = sl.Substrate(tiny.model().bfloat16(), tiny.tokenizer())
    p = (substrate.model(torch.tensor([substrate.encode(tiny.PROMPT)])).logits[0, -1] / 0.8).softmax(-1)
    options = {"rule": "none", "seed": range(50), "max_new_tokens": 1, "device_noise": True}
    for run in sl.sweep(substrate, tiny.PROMPT, substrate.kernel(tiny.WORDS), **options):
        assert run.token_ids == torch.multinomial(p, 1, generator=torch.Generator().manual_seed(run.seed)).tolist()


@pytest.mark.parametrize("family", [*ATTENTION, "lfm2"])
def test_no_deprecation_warnings(family, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("transformers"), "propagate", True)
    substrate = tiny.substrate(family)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tiny.sweep(substrate)
    assert "deprecat" not in caplog.text.lower()


def test_chat_messages_go_through_the_template(llama):
    messages = [{"role": "user", "content": "happy life"}]
    with pytest.raises(ValueError, match="no chat template"):
        llama.encode(messages)
    llama.tokenizer.chat_template = "w1 {{ messages[0].content }}{% if add_generation_prompt %} w2{% endif %}"
    chat, plain = (
        sl.generate(llama, prompt, llama.kernel(tiny.WORDS), **CELL) for prompt in (messages, "w1 happy life w2")
    )
    assert chat.token_ids == plain.token_ids
