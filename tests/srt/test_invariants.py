"""What must hold on every backbone."""

import copy

import pytest
import torch
from torch.nn.functional import pad
from transformers.generation import utils as generation

import srt
from tests import tiny, tiny_srt
from tests.tiny_srt import tokens

FIELDS = ("logits", "r_hat", "divergence", "basin_logits", "community_weights")


def assert_same(first, second, first_part=slice(None), second_part=slice(None)):
    for name in FIELDS:
        a, b = getattr(first, name)[:, first_part], getattr(second, name)[:, second_part]
        torch.testing.assert_close(a, b, atol=1e-3, rtol=1e-4, msg=lambda text, name=name: f"{name}: {text}")


@torch.no_grad()
def test_freshly_attached_it_is_the_backbone(fresh):
    expected = fresh.backbone(tokens()).logits
    for options in ({"community": "a", "mode": "reflexive"}, {"mode": "aware"}, {"mode": "standard"}):
        assert torch.equal(fresh(tokens(), **options).logits, expected)


@pytest.mark.parametrize("family", tiny_srt.FAMILIES)
def test_the_backbone_comes_back_unchanged(family):
    backbone = tiny_srt.backbone(family)
    expected, hooks = backbone(tokens()).logits, [len(module._forward_hooks) for module in backbone.modules()]
    model = srt.SRT.from_backbone(backbone, tiny.tokenizer(), tiny_srt.CONFIG)
    train(model, 2)
    with backbone.get_output_embeddings().register_forward_pre_hook(lambda *_: 1 / 0), pytest.raises(ZeroDivisionError):
        model(tokens())
    with pytest.raises(ValueError, match="no embedding for token"):
        model(tokens() + 1000)
    assert model.detach() is backbone
    assert torch.equal(backbone(tokens()).logits, expected)
    assert hooks == [len(module._forward_hooks) for module in backbone.modules()]
    assert all(weight.requires_grad and weight.grad is None for weight in backbone.parameters())
    with pytest.raises(RuntimeError, match="detached"):
        model(tokens())


@torch.no_grad()
@pytest.mark.parametrize("community", ["b", None])
def test_later_tokens_change_no_earlier_output(opened, community):
    changed = torch.cat([tokens()[:, :3], tokens(seed=1)[:, 3:]], dim=1)  # within the tokens that infer the community
    first, second = (opened(ids, community=community) for ids in (tokens(), changed))
    assert_same(first, second, slice(3), slice(3))
    assert not torch.allclose(first.r_hat[:, 3:], second.r_hat[:, 3:], atol=1e-3)
    assert not torch.allclose(first.logits, opened.backbone(tokens()).logits, atol=1e-2)


@torch.no_grad()
def test_cached_decoding_is_the_full_pass(opened):
    ids, mask, cache = tokens(), torch.ones(2, 12, dtype=torch.long), None
    mask[1, :2] = 0
    full = opened(ids, mask)
    for start, end in [(0, 3), (3, 4), (4, 8), (8, 9), (9, 12)]:
        step = opened(ids[:, start:end], mask[:, :end], cache=cache, use_cache=True)
        assert_same(step, full, slice(2 if start == 0 else 0, None), slice(max(start, 2), end))
        torch.testing.assert_close(step.csd, full.csd[:, start:end], rtol=0.02, atol=0, equal_nan=True)
        cache = step.cache


@torch.no_grad()
def test_padding_changes_nothing(opened):
    ids = tokens()
    alone = opened(ids)
    padded = opened(pad(ids, (4, 3), value=7), pad(torch.ones_like(ids), (4, 3)))
    assert_same(padded, alone, slice(4, 16))
    torch.testing.assert_close(padded.csd[:, 4:16], alone.csd, rtol=0.02, atol=0, equal_nan=True)


@torch.no_grad()
def test_generate_on_a_padded_batch_is_a_loop_of_full_passes(opened):
    ids, mask, names = tokens(length=5), torch.tensor([[1] * 5, [0, 0, 1, 1, 1]]), ["a", {"b": 1, "c": 3}]
    options = {"max_new_tokens": 5, "do_sample": False, "eos_token_id": None, "pad_token_id": 0}
    result = opened.generate(ids, attention_mask=mask, community=names, return_dict_in_generate=True, **options)
    for row, name in enumerate(names):
        text = result.sequences[row, 2 * row : -1][None]
        full = opened(text, community=name)
        assert full.logits[0, -5:].argmax(-1).tolist() == result.sequences[row, 5:].tolist()
        torch.testing.assert_close(result.r_hat[row], full.r_hat[0, -5:], atol=1e-3, rtol=0)
        assert torch.equal(result.regime[row], full.regime[0, -5:])
        assert torch.equal(result.alerts["slowing"][row], full.alerts["slowing"][0, -5:])


def test_ended_rows_have_no_r_hat(llama_srt):
    stop = llama_srt.generate(tokens(), max_new_tokens=1)[0, -1].item()
    result = llama_srt.generate(tokens(), max_new_tokens=3, eos_token_id=stop, return_dict_in_generate=True)
    assert result.r_hat.isnan().tolist() == [[False, True, True], [False] * 3]
    assert result.regime[0, 1:].tolist() == [-1, -1]


def test_a_late_check_for_the_end_does_not_shift_r_hat(llama_srt, monkeypatch):
    """As on MPS and compiled CUDA, where generate makes one pass too many and then drops its token."""

    class Late(generation.StopCheck):
        ended = False

        def __call__(self, *given):
            stop, self.ended = self.ended, super().__call__(*given)
            return stop

        def finish(self):
            return 1

    ids = tokens()[:1]
    options = {"max_new_tokens": 6, "eos_token_id": llama_srt.generate(ids, max_new_tokens=2)[0, -1].item()}
    prompt = llama_srt.generate(ids, **options, return_dict_in_generate=True)
    monkeypatch.setattr(generation, "StopCheck", Late)
    late = llama_srt.generate(ids, **options, return_dict_in_generate=True)
    assert torch.equal(late.sequences, prompt.sequences)
    torch.testing.assert_close(late.r_hat, prompt.r_hat, rtol=0, atol=0)


def test_beams_carry_their_own_memory(llama_srt):
    cached, afresh = (
        llama_srt.generate(tokens(), num_beams=4, max_new_tokens=10, use_cache=on) for on in (True, False)
    )
    assert torch.equal(cached, afresh)


@torch.no_grad()
def test_a_copied_cache_goes_its_own_way(llama_srt):
    cache = llama_srt(tokens(), use_cache=True).cache
    swapped = copy.deepcopy(cache)
    swapped.reorder_cache(torch.tensor([1, 0]))
    first, second = (llama_srt(torch.full((2, 1), 5), cache=one).r_hat for one in (cache, swapped))
    torch.testing.assert_close(first, second.flip(0))


def train(model, steps):
    """The losses of a few steps on one padded batch, and the weights that got a gradient."""
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer, losses, reached = torch.optim.AdamW(weights.values(), 1e-3), [], set()
    ids, mask = tokens(), torch.ones(2, 12, dtype=torch.long)
    ids[0, 4:7], mask[1, :3] = 1, 0  # a repeated non-word, and padding
    model.train().semiotic.communities.odds.normal_(std=0.1)  # as the trainer would have counted
    for _ in range(steps):
        optimizer.zero_grad()
        loss = model(ids, mask, labels=ids.masked_fill(mask == 0, -100)).loss
        loss.backward()
        assert all(weight.grad is None or weight.grad.isfinite().all() for weight in weights.values())
        reached |= {name for name, weight in weights.items() if weight.grad is not None and weight.grad.any()}
        optimizer.step()
        losses.append(loss.item())
    return losses, weights.keys() - reached


def test_every_trainable_weight_gets_a_gradient_within_three_steps(fresh):
    assert train(fresh, 3)[1] == set()


@pytest.mark.parametrize("family", tiny_srt.FAMILIES)
def test_it_trains_from_scratch(family):
    model = srt.SRT.from_scratch(tiny_srt.backbone(family).config, tiny.tokenizer(), tiny_srt.CONFIG)
    losses, unreached = train(model, 8)
    assert losses[-1] < 0.9 * losses[0]
    assert unreached == set()


@pytest.mark.parametrize("family", [*tiny_srt.FAMILIES, "SmolLM2-135M"])
@pytest.mark.parametrize("precision", ["bfloat16", "nf4"])
@pytest.mark.slow
def test_it_trains_on_a_low_precision_backbone(family, precision, tmp_path):
    from transformers import AutoModelForCausalLM, BitsAndBytesConfig

    torch.manual_seed(0)
    if family in tiny_srt.FAMILIES:
        tiny_srt.backbone(family, hidden_size=64).save_pretrained(tmp_path)
    source = tmp_path if family in tiny_srt.FAMILIES else f"HuggingFaceTB/{family}"
    nf4 = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=torch.bfloat16)
    options = {"quantization_config": nf4} if precision == "nf4" else {}
    backbone = AutoModelForCausalLM.from_pretrained(source, dtype=torch.bfloat16, device_map="cpu", **options)
    if family in ("llama", "SmolLM2-135M"):
        backbone(tokens())  # as a user would try it first, which on some CPUs repacks the weights
    model = srt.SRT.from_backbone(backbone, tiny.tokenizer(), tiny_srt.CONFIG)
    model(tokens())
    losses, unreached = train(model, 4)  # with no warm-up or clipping, a fifth step often overshoots on SmolLM2 in NF4
    assert losses[-1] < losses[0]
    assert unreached == set()
    assert {weight.dtype for weight in model.semiotic.parameters()} == {torch.float32}
