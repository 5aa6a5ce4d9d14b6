"""The fast kernels give what the stock ones do, and leave nothing behind."""

import pytest
import torch
from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS

from _semlenia_shared.models import matmul
from semlenia.engine import blocks, sampling
from tests import oracle, tiny


@pytest.mark.parametrize("published", [torch.float32, torch.bfloat16, torch.float16])
@pytest.mark.parametrize("shape", [(48,), (1, 48), (3, 70, 48), (0, 48)])
def test_products_are_as_exact_as_float32_whatever_the_weights_came_in(published, shape):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(48, 37).to(published).float().requires_grad_(False), 1e5 * torch.randn(shape)
    exact = inputs.double() @ layer.weight.double().T + layer.bias
    with matmul.fast_linear_layers(layer):
        torch.testing.assert_close(layer(inputs).double(), exact, rtol=0, atol=0.1)  # 16 bits would miss by 30


def test_weights_that_came_in_16_bits_match_the_oracle(family):
    substrate = tiny.substrate(family)
    substrate.model.half().float()
    oracle.check(tiny.sweep(substrate), substrate)


@pytest.mark.parametrize("published", [torch.float32, torch.float16])
def test_weights_are_packed_once_and_again_after_an_edit(published):
    layer, inputs = torch.nn.Linear(8, 8).to(published).float().requires_grad_(False), torch.randn(2, 8)
    assert matmul.fast_forwards(layer) == matmul.fast_forwards(layer)
    for part in (layer.weight, layer.bias):
        part.data[[0, 1]] = part.data[[1, 0]]
        with matmul.fast_linear_layers(layer):
            fast = layer(inputs)
        torch.testing.assert_close(fast, layer(inputs))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
@pytest.mark.parametrize("rows", [5, 50])
def test_half_precision_stays_half_precision(llama, dtype, rows):
    layer, inputs = llama.model.to(dtype).lm_head, torch.randn(rows, 32).to(dtype)
    with llama.running():
        fast = layer(inputs)
    torch.testing.assert_close(fast, layer(inputs))


def test_the_stock_attention_comes_back_after_an_error():
    stock, substrate = ALL_ATTENTION_FUNCTIONS["sdpa"], tiny.substrate()
    with pytest.raises(ZeroDivisionError), substrate.running(), substrate.running():
        raise ZeroDivisionError
    assert ALL_ATTENTION_FUNCTIONS["sdpa"] is stock


@pytest.fixture
def calls(monkeypatch):
    """The ways through a lean block that have been taken."""
    calls = set()
    for name in ("one", "many"):
        way = getattr(blocks._Block, name)
        monkeypatch.setattr(blocks._Block, name, lambda *given, way=way: calls.add(way.__name__) or way(*given))
    return calls


@pytest.mark.parametrize("published", [torch.float32, torch.float16])
@pytest.mark.parametrize("shape", [{}, {"num_key_value_heads": 4, "attention_bias": True, "mlp_bias": True}])
def test_lean_blocks_are_used_and_match_the_oracle(shape, published, calls):
    substrate = tiny.substrate(**shape)
    for weight in substrate.model.parameters():
        weight.data += 0.2 * torch.randn_like(weight) * (weight.ndim == 1)  # norms and biases start flat
    substrate.model.to(published).float()
    oracle.check(tiny.sweep(substrate), substrate)
    oracle.check(tiny.sweep(substrate, mu=0.5, sigma=0.05, alpha=5, seed=42), substrate)
    assert calls == {"one", "many"}
    assert not any("forward" in vars(part) for part in substrate.model.modules())


@pytest.mark.parametrize(
    ("seeds", "short", "ways"), [(1, 2**18, {"one"}), (1, 160, {"one", "many"}), (40, 2**18, {"many"})]
)
def test_lean_blocks_in_bfloat16_are_within_its_rounding(seeds, short, ways, calls, monkeypatch):
    substrate = tiny.substrate()
    substrate.model.bfloat16()
    monkeypatch.setattr(blocks, "_SHORT", short)
    runs = tiny.sweep(substrate, mu=0.5, sigma=0.05, alpha=5, seed=range(seeds), suppress_eos=True)
    assert calls == ways
    substrate.model.float()
    for run in runs:
        logits = substrate.read(substrate.encode(tiny.PROMPT) + run.token_ids)[0][-len(run.token_ids) - 1 : -1]
        exact = torch.nn.functional.cross_entropy(logits, torch.tensor(run.token_ids), reduction="none")
        assert (exact - torch.tensor(run.loss)).abs().mean() < 0.05 * exact.std()


def test_joined_layers_follow_an_edit_of_any_of_them(llama):
    tiny.sweep(llama)
    llama.model.model.layers[0].self_attn.v_proj.weight.data.neg_()
    oracle.check(tiny.sweep(llama), llama)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_noise_is_pytorchs_own(dtype):
    ours, theirs = (torch.Generator().manual_seed(3) for _ in range(2))
    for size in (5, 50_257, 50_257):
        sampling._fill_exponential(noise := torch.empty(size, dtype=dtype), ours)
        assert torch.equal(noise, torch.empty_like(noise).exponential_(generator=theirs))


def test_a_hook_inside_a_block_still_acts(llama):
    llama.model.model.layers[1].mlp.register_forward_hook(lambda _, __, output: -output)
    oracle.check(tiny.sweep(llama), llama)
