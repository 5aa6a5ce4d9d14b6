"""Scores for many texts, and alerts on a thread."""

import numpy as np
import pandas as pd
import pytest
import torch

import srt
from tests import tiny
from tests.tiny_srt import tokens

EVERYDAY = [
    "Whisk two eggs with a cup of milk and a cup of flour, and fry the pancakes in a little butter until golden.",
    "The kestrel hovers over the verge with its head quite still, and drops when a vole moves in the long grass.",
    "Could you water my plants while I am away next week? The key is under the blue pot, and the fern needs the most.",
]
PARTISAN = (
    "Biden's open border policies and the Democrats' reckless spending have caused record inflation and a crisis."
)


def texts(count, length, seed=0):
    return [" ".join(tiny.VOCABULARY[token] for token in row) for row in tokens(count, length, seed)]


def test_a_score_is_the_texts_own_whatever_is_beside_it(llama_srt):
    some = pd.Series([*texts(1, 9), None, *texts(1, 1, 1), " ", *texts(1, 700, 2)], list("vwxyz"))
    table = srt.score(llama_srt, some, ["a", "c"])
    assert table["lean"].isna().to_dict() == {"v": False, "w": True, "x": False, "y": True, "z": False}
    for row in "vx":
        ids = llama_srt.tokenizer.encode(some[row])
        for name in "ac":
            start = llama_srt(torch.tensor([[llama_srt.tokenizer.eos_token_id]]), community=name).logits[0]
            log_p = torch.cat([start, llama_srt(torch.tensor([ids]), community=name).logits[0, :-1]]).log_softmax(-1)
            assert table[f"loss_{name}"][row] == pytest.approx(-log_p[range(len(ids)), ids].mean().item(), abs=1e-4)
    assert table["lean"]["v"] == pytest.approx(table["loss_a"]["v"] - table["loss_c"]["v"])
    assert table["likeliest"]["v"] == "ac"[int(table["lean"]["v"] > 0)]
    words = srt.analyze(llama_srt, some["v"], ["a", "c"]).to_frame()
    assert table.loc["v", ["r_hat", "divergence"]].tolist() == pytest.approx(
        words[["r_hat", "divergence"]].mean(), abs=1e-4
    )


def test_no_texts_and_wrong_ones(llama_srt):
    assert srt.score(llama_srt, []).empty
    with pytest.raises(TypeError, match="list of texts"):
        srt.score(llama_srt, "life")
    with pytest.raises(ValueError, match="Text 1 must be a string"):
        srt.monitor(llama_srt, ["life", 3])
    with pytest.raises(ValueError, match="20 different calm texts"):
        srt.calibrate(llama_srt, texts(5, 30))


@pytest.mark.parametrize("length", [64, 200])
def test_the_share_of_calm_texts_that_raise_an_alert(llama_srt, length):
    srt.calibrate(llama_srt, texts(150, 64))
    others = texts(150, length, seed=1)
    rates = [srt.monitor(llama_srt, others, rate)["alert"].mean() for rate in (0.05, 0.4)]
    assert rates[0] <= 0.1 < 0.15 < rates[1] <= 0.5
    assert np.mean([srt.analyze(llama_srt, text).to_frame()["alerts"].any() for text in others[:30]]) <= 0.15


def test_an_r_hat_that_failed_its_check_is_blank(llama_srt):
    for low, shown in ((0.1, True), (-0.1, False)):
        llama_srt.config = llama_srt.config.model_copy(update={"r_check": (0.2, low, 0.5)})
        report = srt.analyze(llama_srt, tiny.PROMPT)
        blank = report.to_frame()[["r_hat", "regime"]].isna().all(axis=None)
        assert (
            blank == ("failed its check" in report.caveat) == srt.score(llama_srt, ["life"])["r_hat"].isna()[0] != shown
        )


def test_the_shipped_model_alerts_on_politics_and_not_on_pancakes():
    model = srt.load_pretrained("congress")
    table = srt.monitor(model, [*EVERYDAY, PARTISAN])
    assert table["alert"].tolist() == [False, False, False, True]
    assert table["words"][3]
    assert {*table["words"][3]} <= {*PARTISAN.rstrip(".").split()}
    assert srt.analyze(model, "pancakes").to_frame()["regime"].isna().all()
    assert "(0.0 nats" not in srt.analyze(model, "a")._repr_html_()
