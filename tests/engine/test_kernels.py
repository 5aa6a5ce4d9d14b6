"""The fast kernels give what the stock ones do, and leave nothing behind."""

import pytest
import torch
from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS

from tests import tiny


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_precision_stays_half_precision(llama, dtype):
    layer, inputs = llama.model.to(dtype).lm_head, torch.randn(5, 32).to(dtype)
    with llama.running():
        fast = layer(inputs)
    torch.testing.assert_close(fast, layer(inputs))


def test_the_stock_attention_comes_back_after_an_error():
    stock, substrate = ALL_ATTENTION_FUNCTIONS["sdpa"], tiny.substrate()
    with pytest.raises(ZeroDivisionError), substrate.running(), substrate.running():
        raise ZeroDivisionError
    assert ALL_ATTENTION_FUNCTIONS["sdpa"] is stock
