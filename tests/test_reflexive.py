import copy

import pytest
import torch

import semlenia as sl
import srt
from semlenia import reflexive
from tests import tiny_srt

PROMPT = "w1 w2 w3"


@pytest.fixture(params=["llama", "gpt2"])
def model(request):
    return tiny_srt.open_gates(tiny_srt.fresh(request.param))


def test_a_sweep_on_an_srt_matches_whole_passes(model):
    substrate = reflexive.substrate(model, "a", "reflexive")
    options = {"mu": [0.4, 0.6], "sigma": 0.1, "alpha": [2, 9], "seed": [1, 2], "max_new_tokens": 8}
    sweep = sl.sweep(substrate, PROMPT, substrate.kernel(["computer"]), suppress_eos=True, progress=False, **options)
    prompt = substrate.encode(PROMPT)
    assert sweep.to_frame()["text"].nunique() > 2
    for cell in sweep.to_frame().itertuples():
        run = sweep.run(mu=cell.mu, alpha=cell.alpha, seed=cell.seed)
        ids = torch.tensor([[*prompt, *run.token_ids]])
        log_p = model(ids, community="a", mode="reflexive").logits[0, len(prompt) - 1 : -1].log_softmax(-1)
        assert run.loss == pytest.approx(-log_p[range(8), run.token_ids].detach().numpy(), abs=1e-3)


def test_each_reading_of_an_srt_is_a_substrate_of_its_own(model):
    readings = [("a", None), ("b", None), ("a", "standard")]
    assert len({reflexive.substrate(model, *reading).name for reading in readings}) == 3


def test_two_loops_bring_in_both_readings(pythia):
    """On a real model, since calibration reads English."""
    model = srt.SRT.from_backbone(copy.deepcopy(pythia.model), pythia.tokenizer, tiny_srt.CONFIG)
    substrate, found = reflexive.substrate(model), []
    for readings in ([["computer"], ["river"]], []):
        torch.manual_seed(0)
        texts = reflexive.hold_between(substrate, "It was a", readings, 12, max_new_tokens=40, min_new_tokens=40)
        found.append(sum("computer" in text and "river" in text for text in texts))
    assert found[0] >= 6
    assert found[1] == 0
