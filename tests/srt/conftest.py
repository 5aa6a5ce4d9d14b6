import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import srt
from tests import tiny_srt

SMOL = "HuggingFaceTB/SmolLM2-135M"


@pytest.fixture(scope="session")
def smol():
    return AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32), AutoTokenizer.from_pretrained(SMOL)


@pytest.fixture(params=[*tiny_srt.FAMILIES, "SmolLM2-135M"])
def fresh(request):
    """A freshly attached SRT on each tiny family, and on a real model."""
    if request.param in tiny_srt.FAMILIES:
        yield tiny_srt.fresh(request.param)
        return
    model = srt.SRT.from_backbone(*request.getfixturevalue("smol"), tiny_srt.CONFIG)
    yield model
    model._loan.end()


@pytest.fixture
def opened(fresh):
    return tiny_srt.open_gates(fresh)


@pytest.fixture
def llama_srt():
    return tiny_srt.open_gates(tiny_srt.fresh())
