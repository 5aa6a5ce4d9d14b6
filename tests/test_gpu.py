"""What needs a CUDA GPU. Without one, all of it is skipped."""

import pytest
import torch

import semlenia as sl
import srt
from compendium.benchmarks import rivals
from srt.training import Training, task_examples, train
from tests import oracle, tiny, tiny_srt, tiny_training

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


def on_gpu(family="llama", dtype=torch.float32):
    return sl.Substrate(tiny.model(family).to("cuda", dtype), tiny.tokenizer())


@pytest.mark.parametrize("geometry", ["paper", "whitened"])
def test_every_family_matches_the_oracle_on_the_cpu(family, geometry):
    oracle.check(tiny.sweep(on_gpu(family), geometry), tiny.substrate(family))


def test_a_split_tree_and_decay_match_the_oracle(llama):
    oracle.check(tiny.sweep(on_gpu(), memory_gb=4e-5, decay=True), llama)


def test_device_noise_is_multinomial_on_the_gpu():
    substrate = on_gpu()
    kernel = substrate.kernel(tiny.WORDS)
    for run in tiny.sweep(substrate, device_noise=True):
        assert run.token_ids == rivals.loop(substrate, kernel, run)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_senses_the_same_potential(dtype):
    substrate = on_gpu(dtype=dtype)
    kernel, prompt = substrate.kernel(tiny.WORDS), substrate.encode(tiny.PROMPT)
    for run in tiny.sweep(substrate):
        states = substrate.read(prompt + run.token_ids)[1][len(prompt) - 1 : -1]
        assert run.potential == pytest.approx(kernel.potential(states).cpu().numpy(), abs=2 * torch.finfo(dtype).eps)


def test_a_sweep_gives_its_memory_back():
    substrate = on_gpu()
    tiny.sweep(substrate)
    before = torch.cuda.memory_allocated()
    tiny.sweep(substrate, max_new_tokens=200, suppress_eos=True)
    assert torch.cuda.memory_allocated() < before + 2**16


def test_nf4_loads_and_steers():
    substrate = sl.Substrate.load("EleutherAI/pythia-14m", dtype="float16", quantization="nf4")
    kernel = substrate.kernel(["computer"])
    free, pushed = sl.sweep(substrate, tiny.PROMPT, kernel, rule="linear", alpha=[0, 40]).to_frame()["mentions"]
    assert substrate.model.device.type == "cuda"
    assert pushed > free + 10


@pytest.mark.parametrize("family", tiny_srt.FAMILIES)
def test_an_srt_reads_as_on_the_cpu(family):
    model, ids = tiny_srt.open_gates(tiny_srt.fresh(family)), tiny_srt.tokens()
    expected = model(ids, communities=["a", "b"])
    found = model.cuda()(ids, communities=["a", "b"])
    for name in ("logits", "r_hat", "cross_divergence"):
        torch.testing.assert_close(getattr(found, name).cpu(), getattr(expected, name), atol=2e-3, rtol=2e-3)


@pytest.mark.parametrize("precision", ["no", "bf16", "fp16"])
def test_an_srt_trains_as_on_the_cpu(precision, tmp_path):
    expected = tiny_training.run(tiny_training.model("llama"))
    model, settings = tiny_training.model("llama").cuda(), tiny_training.SETTINGS
    found = tiny_training.run(model, settings.model_copy(update={"precision": precision}), checkpoint=tmp_path)
    assert found["language"].tolist() == pytest.approx(expected["language"].tolist(), rel=0.02)


def test_an_srt_is_fine_tuned_stored_and_read_again(tmp_path):
    model = tiny_training.model("llama").cuda()
    model.add_adapters(2)
    train(model, task_examples(model, tiny_training.documents(), simulations=8), Training(steps=4), progress=False)
    model.save_pretrained(tmp_path)
    again, ids = srt.SRT.from_pretrained(tmp_path, backbone=tiny.model()), tiny_srt.tokens()
    torch.testing.assert_close(again(ids).logits, model(ids).logits.cpu(), atol=2e-3, rtol=2e-3)


def test_a_step_waits_for_the_gpu_once():
    def waits(steps):
        torch.cuda.set_sync_debug_mode("warn")
        with pytest.warns(UserWarning, match="synchronizing") as found:
            tiny.sweep(substrate, max_new_tokens=steps, suppress_eos=True)
        torch.cuda.set_sync_debug_mode("default")
        return len(found)

    substrate = on_gpu()
    tiny.sweep(substrate)
    assert waits(30) - waits(10) <= 20
