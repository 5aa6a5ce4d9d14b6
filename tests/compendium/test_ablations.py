import pandas as pd
import pytest
import torch

import srt
from compendium.srt.run.ablations import Bench, parameters
from compendium.srt.run.press import PARTIES
from compendium.srt.run.systems import FULL, NARROW, PLAIN
from tests import tiny_srt


@pytest.fixture(scope="module")
def bench():
    rows = pd.DataFrame({"text": "w1 w2 w3", "community": PARTIES * 4, "author": list("abcdefgh")})
    return Bench(tiny_srt.fresh(config=srt.SRTConfig(communities=PARTIES)), rows, rows, 2)


def test_conditions_share_their_first_weights_within_a_seed(bench):
    full, without, other = (bench.fresh(*case).semiotic for case in ((FULL, 0), ("no MAH", 0), (FULL, 1)))
    torch.testing.assert_close(full.state_dict(), without.state_dict(), rtol=0, atol=0)
    assert not torch.equal(full.ben.first.weight, other.ben.first.weight)


def test_the_plain_model_is_the_backbone_after_a_token_with_as_many_parameters(bench):
    plain, ids = bench.fresh(PLAIN, 0), tiny_srt.tokens(1)
    first = plain.tokenizer.encode(" Democrat", add_special_tokens=False)[:1]
    expected = bench.template.backbone(torch.tensor([first + ids[0].tolist()])).logits[:, 1:]
    torch.testing.assert_close(plain(ids, community="Democrat").logits, expected)
    assert parameters(plain) == pytest.approx(parameters(bench.fresh(FULL, 0)), rel=0.05)


@torch.no_grad()
def test_a_narrow_ben_shifts_only_along_the_backbones_head(bench):
    def off_the_head(condition):
        model, ids = tiny_srt.open_gates(bench.fresh(condition, 0)), tiny_srt.tokens(1)
        shift = (model(ids).logits - model(ids, mode=srt.Mode(ben=False)).logits)[0].T
        head = model.backbone.get_output_embeddings().weight
        return (head @ torch.linalg.lstsq(head, shift).solution - shift).norm() / shift.norm()

    assert off_the_head(NARROW) < 1e-3 < 0.3 < off_the_head(FULL)
