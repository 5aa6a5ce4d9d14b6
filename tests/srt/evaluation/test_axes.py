import bz2
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.feature_extraction.text import HashingVectorizer

from compendium.srt.run import datasets, history
from compendium.srt.run.seed import seed_documents
from srt.evaluation import iconic, language, proxies
from srt.evaluation.answers import answers, with_shuffled
from srt.evaluation.responses import reference
from srt.evaluation.statistics import scored
from srt.model.modes import MODES
from srt.model.probes import BARE, read_at
from srt.training.disputes import written
from tests import tiny_srt

SEED = Path(__file__).parents[3] / "data" / "seed"
DOCUMENTS = seed_documents(SEED)


def embed(texts):
    return HashingVectorizer(n_features=4096).transform(texts).toarray()


def test_choices_score_as_whole_texts_do(llama_srt):
    questions = [
        language.Question("w1 w2 w3 w9", ["w4", "w5 w6 w7"], 0, ""),
        language.Question("w8", ["w1 w2"] * 3, 0, ""),
    ]
    for question, scores in zip(questions, language.choice_scores(llama_srt, questions, MODES["aware"]), strict=True):
        start = len(llama_srt.tokenizer.encode(question.context))
        for choice, score in zip(question.choices, scores, strict=True):
            ids = torch.tensor([llama_srt.tokenizer.encode(f"{question.context} {choice}")])
            log_p = llama_srt(ids, mode="aware").logits[0].log_softmax(-1)
            total = sum(log_p[t - 1, ids[0, t]].item() for t in range(start, ids.shape[1]))
            assert score == pytest.approx(total / (len(choice) + 1), abs=1e-4)


def test_the_bare_baseline_is_the_untouched_backbone(llama_srt):
    rows = tiny_srt.tokens()
    expected = [tiny_srt.backbone()(row[None], labels=row[None]).loss.item() for row in rows]
    assert language.text_losses(llama_srt, rows, BARE) == pytest.approx(expected, abs=1e-5)
    assert language.text_losses(llama_srt, rows, MODES["standard"]) != pytest.approx(expected, abs=1e-5)


def test_places_are_read_as_if_the_text_ended_there(llama_srt):
    together = read_at(llama_srt, ["w1 w2", "w3 w4 w5 w6"], [[5], [5, 11]])
    for row, text in enumerate(["w1 w2", "w3 w4", "w3 w4 w5 w6"]):
        ids = torch.tensor([llama_srt.tokenizer.encode(text)])
        assert together.r_hat[row] == pytest.approx(llama_srt(ids).r_hat[0, -1].item(), abs=1e-4)


def test_proxies_rank_the_reference_above_one_side_and_another_sign():
    own, other = DOCUMENTS["test"][0], DOCUMENTS["test"][4]
    one_side = ", ".join(link.text for link in own.chains[0].links)
    right, lopsided, wrong, empty = (
        proxies.bridge_scores(text, own, embed)
        for text in (reference("bridge", own), one_side, reference("bridge", other), "")
    )
    assert right["coverage"] == pytest.approx(1)
    assert max(lopsided["coverage"], wrong["coverage"]) < 0.5
    assert lopsided["position"] < 0.2 < right["position"]
    assert empty["coverage"] == 0
    assert set(proxies.commentary_scores(reference("commentary", own), own, embed).values()) == {1}
    assert proxies.commentary_scores("Order: 1.", own, embed)["F1"] == pytest.approx(2 / 6)
    assert proxies.commentary_scores("", own, embed)["F1"] == 0


def test_no_test_sign_is_in_what_is_taught():
    taught = " ".join([*(one.id for one in DOCUMENTS["train"]), *written("train")["text"]]).lower()
    assert not [one.id for one in DOCUMENTS["test"] if one.chains and one.id in taught]


def test_the_control_is_the_range_of_many_shuffles():
    truth = np.arange(40) % 2
    table = scored(with_shuffled(lambda labels: answers({"exact": truth}, "AUROC", labels), truth, {"AUROC": 0.5}))
    true, null = table.iloc
    assert (true["score"], null["shuffles"]) == (1, 20)
    assert 0.25 < null["score_low"] < 0.45 < null["score"] < 0.55 < null["score_high"] < 0.75


def test_a_shared_trend_is_no_signal_and_forecasts_never_look_ahead():
    random, years = np.random.default_rng(0), np.arange(1880, 2020, 4)
    trend, wiggle = ((years - 1950) / 70) ** 2, random.normal(size=35) / 10
    yearly = pd.DataFrame({"real": trend + wiggle, "trend": trend + random.normal(size=35) / 10}, years)
    table = scored(history.against_votes(yearly, pd.DataFrame(np.eye(35), years), pd.Series(trend + wiggle, years)))
    rows = table[table["labels"] == "true"].set_index(["metric", "system"])
    assert rows["score"]["Pearson", "trend"] > 0.8
    assert rows["score_low"]["detrended Pearson", "trend"] < 0 < rows["score_high"]["detrended Pearson", "trend"]
    assert rows["score"]["detrended Pearson", "real"] == pytest.approx(1)
    assert rows["score"]["absolute error", "linear head on the backbone"] > 0.1  # it could learn any year by heart


def test_passages_are_matched_and_drift_needs_the_parties():
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(["tariff", "silver", "the", "of", "a"], count)) for count in (200, 5000)]
    rows = history.passages(pd.DataFrame({"text": texts, "community": ["a", "b"], "year": 1900}), 5)
    assert rows.groupby(["party", "sign"]).size().tolist() == [2] * 4
    assert rows["text"].str.count(" ").nunique() == 1
    signs, party = np.arange(400) // 4, np.arange(400) % 2 == 0
    vectors = random.normal(size=(400, 20)) + 9 * signs[:, None]
    assert abs(history.sign_drift(vectors, signs, party)) < 0.05
    assert history.sign_drift(vectors + np.sqrt(2) * party[:, None], signs, party) == pytest.approx(0.5, abs=0.05)


def test_transcriptions_become_letters():
    assert [iconic.in_letters(word) for word in ("bɯ̞lŋɪj", "tʃaan", "kʼaaj/x", "pokãɾẽ")] == [
        "bulngiy",
        "tshaan",
        "kaay",
        "pokare",
    ]


def test_question_files(tmp_path):
    (tmp_path / "h").write_bytes(bz2.compress(b"Roof: he\n3\na\nb\nc\nd\nSki: she\n0\ne\nf\ng\nh\n"))
    (tmp_path / "t").write_text(json.dumps([{"question": "Why?", "mc1_targets": {"true": 1, "false": 0}}]))
    found = datasets.hellaswag(tmp_path / "h") + datasets.truthfulqa(tmp_path / "t")
    assert [question.choices[question.answer] for question in found] == ["d", "e", "true"]
    assert found[-1].answer == 1
