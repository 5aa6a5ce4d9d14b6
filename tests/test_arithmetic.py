"""Libraries compute what was asked of them, and fetch no code."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer

import semlenia as sl
import srt
from _semlenia_shared.models.loading import load_model
from semlenia.analysis.encoder import DEFAULT_ENCODER, Encoder
from tests import tiny, tiny_srt


def saved(folder, *family, **options):
    tiny.model(*family, **options).save_pretrained(folder), tiny.tokenizer().save_pretrained(folder)
    return folder


@pytest.mark.parametrize("by_us", [True, False])
def test_nf4_in_float32_is_float32(tmp_path, by_us):
    substrate = sl.Substrate.load(saved(tmp_path, hidden_size=64, intermediate_size=128), quantization="nf4")
    ids, plain = substrate.encode(tiny.PROMPT), AutoModelForCausalLM.from_pretrained(tmp_path)
    from bitsandbytes.functional import dequantize_4bit

    for name, layer in substrate.model.named_modules():
        if hasattr(layer, "compute_dtype"):
            plain.get_submodule(name).weight.data = dequantize_4bit(layer.weight.data, layer.weight.quant_state)
            if not by_us:  # as bitsandbytes makes it
                layer.support_avx512bf16_for_cpu = vars(type(layer)(64, 64)).get("support_avx512bf16_for_cpu")
    with torch.no_grad():
        expected = plain(torch.tensor([ids])).logits[0]
        found = substrate.model(torch.tensor([ids])).logits[0] if by_us else substrate.read(ids)[0]
    assert (found - expected).norm() < 1e-5 * expected.norm()


@pytest.mark.slow
@pytest.mark.parametrize(
    "use", ["sl.Substrate.load(sys.argv[1], quantization='nf4')", "tiny_srt.fresh().add_adapters(2)"]
)
def test_no_kernel_is_asked_for(tmp_path, use):
    pytest.importorskip("kernels")
    code = "import kernels, os, sys\nkernels.get_kernel = lambda *_, **__: os._exit(1)\n"
    code += f"import semlenia as sl\nfrom tests import tiny_srt\n{use}\nassert 'bitsandbytes' in sys.modules"
    subprocess.run([sys.executable, "-c", code, saved(tmp_path)], check=True)


def test_a_cap_on_attention_is_applied_or_the_model_is_refused(tmp_path):
    folder, prompt = saved(tmp_path, "gemma2", attn_logit_softcapping=0.01), tiny.PROMPT
    substrate, eager = (
        sl.Substrate.load(folder),
        AutoModelForCausalLM.from_pretrained(folder, attn_implementation="eager"),
    )
    expected = eager(torch.tensor([substrate.encode(prompt)])).logits[0]
    assert torch.allclose(substrate.read(substrate.encode(prompt))[0], expected, atol=1e-5)
    assert load_model(str(folder), None, "cpu", None, None).config._attn_implementation == "eager"
    eager.config._attn_implementation = "sdpa"
    with pytest.raises(ValueError, match="eager"):
        sl.Substrate(eager, substrate.tokenizer)
    with pytest.raises(ValueError, match="eager"):
        srt.SRT.from_backbone(eager, substrate.tokenizer, tiny_srt.CONFIG)


def test_the_encoder_stops_at_its_own_limit_and_takes_bfloat16(tmp_path):
    start, encoder = "the sea " * 127, Encoder()  # with its two marks, 256 tokens
    whole, longer, shorter = encoder([start, start + "chess " * 200, start[:-4]])
    assert np.abs(whole - longer).max() < 1e-6 < np.abs(whole - shorter).max()
    AutoModel.from_pretrained(DEFAULT_ENCODER, dtype=torch.bfloat16).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(DEFAULT_ENCODER).save_pretrained(tmp_path)
    assert Encoder(str(tmp_path))(["a calm sea"])[0] @ encoder(["a calm sea"])[0] > 0.99
