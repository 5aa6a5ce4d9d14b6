from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

import srt
from srt.annotation.divergence import assess, divergence, variation
from tests import tiny, tiny_srt


def posts(count=240):
    """Community b gives "computer" other company, after 2010 only. It says "device" thrice as often, in one sense."""
    random, rows = np.random.default_rng(0), []
    for number in range(count):
        community, year = "ab"[number % 2], 2000 + number * 20 // count
        sign = random.choice(
            ["computer", "device", "memory"], p=[0.5, 0.1, 0.4] if community == "a" else [0.5, 0.3, 0.2]
        )
        first = 8 if sign == "computer" and community == "b" and year >= 2010 else 0
        words = [f"w{n}" for n in first + random.integers(8, size=8)]
        rows.append((" ".join([*words[:4], sign, *words[4:]]), community, year))
    return pd.DataFrame(rows, columns=["text", "community", "date"])


@pytest.fixture(scope="module")
def fitted():
    corpus = srt.read_corpus(posts())
    return srt.fit(corpus, tiny_srt.backbone(), tokenizer=tiny.tokenizer(), steps=3, progress=False), corpus


def test_the_score_is_its_definition():
    vectors = np.random.default_rng(0).normal(size=(9, 3))
    a, b = vectors[:4], vectors[4:]
    mean = lambda pairs: np.mean([((x - y) ** 2).sum() for x, y in pairs])  # noqa: E731
    expected = 1 - (mean(combinations(a, 2)) + mean(combinations(b, 2))) / 2 / mean(product(a, b))
    assert divergence(vectors, np.array([*"aaaabbbbb"])) == pytest.approx(expected, abs=1e-6)


def test_under_the_null_rarity_inflates_the_papers_score_and_not_ours():
    random, scores = np.random.default_rng(0), {}
    for sizes in ((5, 15), (40, 40)):
        labels = np.repeat(["a", "b"], sizes)
        draws = 1 + random.normal(size=(60, len(labels), 16))
        found = pd.DataFrame(assess(draw, labels) | {"variation": variation(draw, labels)} for draw in draws)
        assert abs(found["divergence"].mean()) < 0.015
        assert (found["p_value"] <= 0.05).mean() < 0.15
        assert (found["divergence_low"] > 0).mean() < 0.1
        scores[sizes] = found["variation"].mean()
    assert scores[5, 15] > 2 * scores[40, 40]


def test_sense_counts_and_frequency_does_not(fitted):
    signs = srt.contested_signs(*fitted)
    first, device = signs.iloc[0], signs.set_index("sign").loc["device"]
    assert (first["sign"], first["q_value"] < 0.05, first["trend"] > 0.05) == ("computer", True, True)
    assert device["texts_b"] > 2 * device["texts_a"]
    assert device["divergence_low"] < 0 < first["divergence_low"]
    assert first["example_b"] in posts().query("community == 'b' and date >= 2010")["text"].tolist()


def test_periods_show_when_a_sign_split(fitted):
    early, late = srt.contested_signs(*fitted, signs=["Computer"], periods=2).itertuples()
    assert (early.last_date.year, late.first_date.year) == (2009, 2010)
    assert early.divergence_low < 0 < early.divergence_high < late.divergence_low


def test_a_score_does_not_depend_on_the_other_signs(fitted):
    alone, among = (srt.contested_signs(*fitted, signs=signs).set_index("sign") for signs in (["computer"], None))
    assert alone["divergence"]["computer"] == pytest.approx(among["divergence"]["computer"], abs=1e-4)


def test_a_report_says_what_fit_did_not_train(fitted):
    assert "no labels for r̂" in repr(srt.analyze(fitted[0], "the computer"))


def test_too_little_data_is_named(fitted):
    few = srt.read_corpus(posts(6))
    with pytest.raises(ValueError, match=r"Too little data: the community '.' has 3"):
        srt.fit(few, "no/such-model")
    with pytest.raises(ValueError, match="Too little data: no word"):
        srt.contested_signs(fitted[0], few)
    with pytest.raises(ValueError, match="needs a corpus with dates"):
        srt.contested_signs(fitted[0], srt.read_corpus(posts().drop(columns="date")), periods=2)
    with pytest.raises(TypeError, match="read_corpus"):
        srt.fit(posts())
