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


@pytest.mark.parametrize("gain", [None, (0.2, -0.1, 0.5)])
def test_what_has_passed_no_check_is_blank_in_every_call(llama_srt, gain):
    llama_srt.config = llama_srt.config.model_copy(
        update={"gains": dict.fromkeys(["r", "basin"], gain) if gain else {}}
    )
    report, output = srt.analyze(llama_srt, tiny.PROMPT), llama_srt(tokens())
    written = llama_srt.generate(tokens(), max_new_tokens=3, return_dict_in_generate=True)
    assert report.to_frame()[["r_hat", "regime", "basin_a"]].isna().all(axis=None)
    assert "passed no check" in report.caveat
    assert srt.score(llama_srt, ["life"])["r_hat"].isna().all()
    assert all(values.isnan().all() for values in (output.r_hat, output.basin_logits, written.r_hat))
    assert not written.alerts["polarized"].any()
    assert llama_srt(tokens(), mode=srt.Mode(unchecked=True)).r_hat.isfinite().all()
    with pytest.raises(ValueError, match="has passed no check"):
        srt.monitor(llama_srt, ["life"])


def test_the_shipped_model_alerts_on_a_dispute_and_not_on_routine():
    model, routine = srt.load_pretrained("congress"), "The congresswoman's office is closed on Monday."
    table = srt.monitor(model, [*EVERYDAY, routine, "The election was stolen.", PARTISAN])
    assert table["alert"].tolist() == [False] * 4 + [True] * 2
    assert table["words"][5]
    assert all(word in PARTISAN for word in table["words"][5])
    assert "(0.0 nats" not in srt.analyze(model, "a")._repr_html_()

    ids = model.tokenizer(EVERYDAY[0], return_tensors="pt")["input_ids"]
    recipe = model.generate(ids, mode="reflexive", max_new_tokens=30, do_sample=False, return_dict_in_generate=True)
    assert not recipe.alerts["polarized"].any()
    dispute = "Abortion is murder and must be banned."
    assert srt.analyze(model, dispute, mode="reflexive").commentary.startswith("Sign: Abortion.")
    assert srt.analyze(model, dispute, mode="aware").commentary is None
    ids = model.tokenizer(dispute, return_tensors="pt")["input_ids"]
    (commentary,) = model.generate(ids, mode="reflexive", max_new_tokens=2, return_dict_in_generate=True).commentary
    assert "Interpretants: Democrat" in commentary
