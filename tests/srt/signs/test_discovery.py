from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.spatial.distance import cosine
from scipy.stats import binomtest
from transformers import AutoModel, AutoTokenizer

import srt
from srt.signs.measures.divergence import assess, divergence, judged, variation
from srt.signs.measures.readers import use_vectors
from tests import tiny, tiny_srt
from tests.posts import SIGNS, habits, posts


def scored(rows, **options):
    return srt.contested_signs(None, srt.read_corpus(rows), reader="words", progress=False, **options).set_index("sign")


@pytest.fixture(scope="module")
def fitted():
    corpus = srt.read_corpus(posts(stem="w"))
    options = {"tokenizer": tiny.tokenizer(), "steps": 3, "progress": False}
    return srt.fit(corpus, tiny_srt.backbone(), **options), corpus


def test_the_score_is_its_definition():
    vectors, units = np.random.default_rng(0).normal(size=(11, 3)), np.array([*"ppqrrrsstuv"])
    side = dict(zip("pqrstuv", "aaabbbb", strict=True))
    apart = {kind: [] for kind in ("aa", "ab", "bb")}
    for one, other in combinations(side, 2):
        distances = [cosine(x, y) for x in vectors[units == one] for y in vectors[units == other]]
        apart[side[one] + side[other]].append(np.mean(distances))
    expected = np.mean(apart["ab"]) - (np.mean(apart["aa"]) + np.mean(apart["bb"])) / 2
    assert divergence(vectors, np.array([side[unit] for unit in units]), units) == pytest.approx(expected, abs=1e-6)


def test_the_p_value_is_the_share_of_all_deals():
    vectors = np.random.default_rng(1).normal(size=(8, 3)) + np.repeat([0, 0.7], 4)[:, None]
    scores = np.array([divergence(vectors, np.isin(range(8), own)) for own in combinations(range(8), 4)])
    exact = (scores >= scores[0] - 1e-6).mean()
    assert assess(vectors, np.arange(8) < 4).p_value == pytest.approx(exact, abs=0.035)


def test_under_the_null_rarity_inflates_the_papers_score_and_not_ours():
    random, scores = np.random.default_rng(0), {}
    for sizes in ((5, 15), (40, 40)):
        labels = np.repeat(["a", "b"], sizes)
        draws = 1 + random.normal(size=(60, len(labels), 16))
        found = pd.DataFrame(assess(draw, labels)._asdict() | {"variation": variation(draw, labels)} for draw in draws)
        assert abs(found["divergence"].mean()) < 0.015
        assert (found["p_value"] <= 0.05).mean() < 0.15
        assert (found["divergence_low"] > 0).mean() < 0.1
        scores[sizes] = found["variation"].mean()
    assert scores[5, 15] > 2 * scores[40, 40]


def test_sense_counts_and_frequency_does_not():
    signs = scored(posts(), signs=SIGNS)
    first, device = signs.iloc[0], signs.loc["device"]
    assert (first.name, first["q_value"] < 0.05, first["trend"] > 0.05) == ("computer", True, True)
    assert first["p_value"] < 1e-3  # finer than 999 shuffles can give
    assert {*first["words_b"].split(", ")} <= {f"word{n}" for n in range(8, 16)}
    assert first["example_b"] in posts().query("community == 'b'")["text"].tolist()
    assert device["texts_b"] > 2 * device["texts_a"]
    assert (device["used_more_by"], device["log_odds"] > 0.5) == ("b", True)
    assert device["divergence_low"] < 0 < first["divergence_low"]


def test_the_srt_can_be_the_reader(fitted):
    signs = srt.contested_signs(*fitted, reader="srt")
    assert (signs["sign"][0], signs["q_value"][0] < 0.05) == ("computer", True)


def test_the_encoder_reads_each_use_as_it_would_alone():
    name, sentences = "sentence-transformers/all-MiniLM-L6-v2", ["A riverbank flooded.", "So my old bank raised fees."]
    uses = pd.DataFrame({"sentence": sentences, "start": [2, 10], "end": [11, 14]})
    model, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    for found, use in zip(use_vectors(name, None, uses, uses, False).sign, uses.itertuples(), strict=True):
        encoded = tokenizer(use.sentence, return_tensors="pt")
        own = sorted({encoded.char_to_token(place) for place in range(use.start, use.end)})
        with torch.no_grad():
            assert cosine(found, model(**encoded).last_hidden_state[0, own].mean(0)) < 2e-3


def test_authors_habits_are_no_finding():
    corpora = [habits(seed=seed) for seed in range(40)]
    honest = pd.concat(scored(rows, signs=["computer"]) for rows in corpora)
    naive = pd.concat(
        scored(rows.drop(columns="author"), signs=["computer"], independent=True) for rows in corpora[:10]
    )
    assert binomtest((honest["p_value"] <= 0.05).sum(), 40, 0.05, "greater").pvalue > 0.01
    assert (naive["p_value"] <= 0.05).mean() > 0.7


def test_strata_take_out_what_a_genre_explains():
    kinds = [author % 2 if author < 28 else 1 - author % 2 for author in range(32)]
    rows = habits(32, 4, kinds=kinds).assign(genre=np.repeat(kinds, 4))
    corpus, options = srt.read_corpus(rows, keep=["genre"]), {"signs": SIGNS, "reader": "words"}
    assert srt.contested_signs(None, corpus, **options)["p_value"].max() < 0.01
    assert srt.contested_signs(None, corpus, **options, strata="genre")["q_value"].min() > 0.05


def test_reposts_count_once():
    rows, viral = habits(), "the computer ate seven green apples beside an old stone bridge last winter"
    copies = pd.DataFrame({"text": [f"RT {n} {viral}" for n in range(30)], "community": "b", "author": range(30)})
    once, often = (scored(pd.concat([rows, some]), signs=["computer"]) for some in (copies[:1], copies))
    pd.testing.assert_frame_equal(once, often)


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("किताब", [" किताब "]),
        ("自由", ["我们的自由很好"]),
        ("Don't", [" don't ", " don’t "]),
        ("death tax", [" Death  Tax "]),
    ],
)
def test_signs_of_any_script(asked, written):
    rows = habits(each=2)
    rows["text"] = [text.replace("computer", written[n % len(written)]) for n, text in enumerate(rows["text"])]
    assert scored(rows, signs=[asked])[["texts_a", "texts_b"]].to_dict("index") == {
        asked.lower(): {"texts_a": 16, "texts_b": 16}
    }


def test_default_signs_are_topical_words_and_phrases():
    random, rows = np.random.default_rng(0), habits(each=20)
    topics = [" the death tax on farm estates", " the border wall of migrants", "", "", ""]
    rows["text"] = [f"{' '.join(random.permutation(60)[:9].astype(str))}{random.choice(topics)}" for _ in rows["text"]]
    rows["text"] += random.choice([", important", ", today", ", really"], len(rows))
    found = {*scored(rows, max_signs=7).index}
    assert len(found) == 7
    assert any(" " in sign for sign in found)
    assert not found & {"the", "on", "important", "today", "really"}


def test_a_dropped_sign_is_named_with_its_reason():
    rows = habits()
    rows.loc[rows["author"] == "author 1", "text"] += " quirk"
    with pytest.warns(UserWarning, match="'absent' never occurs. 'quirk' has 12 by 1 of b"):
        signs = scored(rows, signs=["computer", "quirk", "absent"])
    assert ([*signs.index], [*signs.attrs["dropped"]]) == (["computer"], ["absent", "quirk"])


def test_periods_show_when_a_sign_split():
    early, late = scored(posts(), signs=["Computer"], periods=2).itertuples()
    assert (early.last_date.year, late.first_date.year) == (2009, 2010)
    assert early.divergence_low < 0 < early.divergence_high < late.divergence_low


def test_a_score_does_not_depend_on_the_other_signs():
    alone, among = (scored(posts(), signs=signs) for signs in (["computer"], SIGNS))
    assert alone["divergence"]["computer"] == pytest.approx(among["divergence"]["computer"], abs=1e-6)


def test_clear_words_come_first_and_pass_what_is_detectable():
    random, labels, rows = np.random.default_rng(0), np.arange(40) < 20, []
    for sign in range(40):  # the rare ones have large scores by luck
        size = 40 if sign % 2 else 8
        vectors = 1 + random.normal(size=(40, 8)) + labels[:, None] * random.normal(size=8) * sign / 40
        rows.append({"sign": sign} | assess(vectors[:: 40 // size], labels[:: 40 // size])._asdict())
    table = judged(pd.DataFrame(rows))
    assert table["clear"].is_monotonic_decreasing
    assert not table["divergence"].is_monotonic_decreasing
    assert all(own["divergence"].is_monotonic_decreasing for _, own in table.groupby("clear"))
    assert 5 < table["clear"].sum() < 20
    assert ((table["divergence"] > table["detectable"]) == table["clear"]).mean() >= 0.95
    assert np.isinf(table["detectable"][table["sign"] % 2 == 0]).all()  # four against four can be dealt in 35 ways


def test_a_seed_decides_every_draw():
    first, again, other = (scored(posts(), signs=SIGNS, seed=seed) for seed in (1, 1, 2))
    pd.testing.assert_frame_equal(first, again)
    assert first["p_value"]["memory"] != other["p_value"]["memory"]
    assert len({srt.polarization(None, srt.read_corpus(posts()), seed=seed)["index_low"][0] for seed in (1, 1, 2)}) == 2
    with pytest.raises(ValueError, match="seed must be"):
        scored(posts(), seed=-1)


def test_a_report_says_what_fit_did_not_train(fitted):
    assert "passed no check on held-out examples: r̂" in repr(srt.analyze(fitted[0], "the computer"))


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
