"""One sign's senses, and the brief that quotes them."""

import numpy as np
import pandas as pd
import pytest

import srt
from srt.signs.measures.divergence import kind
from srt.signs.measures.senses import senses_of
from tests import tiny, tiny_srt

COMPANY = ["river trout reeds mud boat rod", "loan fees teller rate cash debt"]
OPTIONS = {"reader": "words", "progress": False}


def banks(shares=(0.2, 0.8), seed=0, authors=40):
    """Each author of a side uses the second sense with that side's chance."""
    random, rows = np.random.default_rng(seed), []
    for side, share in zip("ab", shares, strict=True):
        for author in range(authors):
            words = random.choice(COMPANY[int(random.random() < share)].split(), 9)
            rows.append((f"{' '.join(words[:4])} bank {' '.join(words[4:])}", side, f"{side}{author}", 2000 + author))
    return pd.DataFrame(rows, columns=["text", "community", "author", "date"])


def money(found):
    senses = found.senses
    return senses[senses["words"].str.contains("loan|fees|cash")].set_index("community")


def test_senses_shares_and_quotes():
    rows = banks()
    found = srt.readings(srt.read_corpus(rows), "Bank", **OPTIONS)
    true = rows["text"].str.contains("|".join(COMPANY[1].split())).groupby(rows["community"]).mean()
    assert money(found)["share"].to_dict() == pytest.approx(true.to_dict())
    quoted = found.passages.merge(
        rows, left_on=["author", "community", "passage"], right_on=["author", "community", "text"]
    )
    assert len(quoted) == len(found.passages) == 12
    assert (quoted["date_x"].dt.year == quoted["date_y"]).all()
    assert "clearly use it differently" in found.summary


def test_intervals_hold_the_chance_behind_the_shares():
    held, widths = [], []
    for seed in range(20):
        shares = np.random.default_rng(seed).uniform(0.1, 0.9, 2)
        own = money(srt.readings(srt.read_corpus(banks(shares, seed)), "bank", **OPTIONS))
        held += ((own["share_low"] <= shares) & (shares <= own["share_high"])).tolist()
        widths += (own["share_high"] - own["share_low"]).tolist()
    assert np.mean(held) >= 0.9
    assert np.mean(widths) < 0.4  # a plain share of 40 authors has 0.3


def test_one_sense_is_not_split_and_no_difference_says_what_would_have_shown():
    random, rows = np.random.default_rng(0), banks()
    rows["text"] = [" ".join(["bank", *(f"word{n}" for n in random.integers(60, size=20))]) for _ in rows["text"]]
    found = srt.readings(srt.read_corpus(rows), "bank", **OPTIONS)
    assert found.senses["share"].tolist() == pytest.approx([1, 1])
    assert "would have shown" in found.summary


def test_periods_and_markup():
    rows = banks().replace({"community": {"b": "<b>$x_$"}})
    found = srt.readings(srt.read_corpus(rows), "bank", periods=["1990", "2000", "2020", "2040"], **OPTIONS)
    assert found.divergence["clear"].tolist() == [False, True, True]
    assert found.plot()._repr_png_()
    assert "<b>$" not in found._repr_html_()


def test_with_no_authors_there_is_no_interval_and_nobody_is_named():
    with pytest.warns(UserWarning, match="names no authors"):
        found = srt.readings(srt.read_corpus(banks()[["text", "community"]]), "bank", **OPTIONS)
    assert found.senses["share_low"].isna().all()
    assert found.passages[["author", "date"]].isna().all(axis=None)


@pytest.mark.parametrize(("moved", "called"), [((3, 0.5), "sense"), ((2, 4), "topic"), ((0, 0), None)])
def test_a_sense_moves_the_word_more_than_its_sentence(moved, called):
    random, labels = np.random.default_rng(1), np.arange(60) < 30
    word, sentence = (2 + random.normal(size=(60, 8)) + np.outer(labels, np.eye(8)[0]) * far for far in moved)
    assert kind(word, sentence, labels, np.arange(60), 0) == called


@pytest.fixture(scope="module")
def model():
    config = srt.SRTConfig(communities=["a", "b"])
    return tiny_srt.open_gates(srt.SRT.from_backbone(tiny_srt.backbone(), tiny.tokenizer(), config))


def test_a_brief_only_quotes(model):
    rows = banks()
    brief = srt.write_bridge(model, "bank", ["a", "b"], corpus=srt.read_corpus(rows), **OPTIONS)
    quotes = [line[3:].partition("”")[0] for line in brief.splitlines() if line.startswith("- “")]
    assert len({*quotes}) == 6
    assert {*quotes} <= {*rows["text"]}
    assert [{*quote.split()} - {"bank"} <= {*COMPANY[0].split()} for quote in quotes[:4]] == [True, True, False, False]
    with pytest.raises(ValueError, match="Too little data"):
        srt.write_bridge(model, "bank", ["a", "b"], corpus=srt.read_corpus(banks(authors=4)), **OPTIONS)


def test_a_writers_echoes_are_dropped_and_its_fairest_answer_kept(model):
    options = {"corpus": srt.read_corpus(banks()), **OPTIONS}
    answers = iter(
        [f"Some think of {COMPANY[0]}.".replace(" ", " or "), None, f"Either {' or '.join(' '.join(COMPANY).split())}."]
    )

    def writer(question):
        return next(answers) or question

    written = srt.write_bridge(model, "bank", ["a", "b"], ask=writer, **options)
    assert (written.startswith("Either"), written.writer) == (True, "writer")
    echoed = srt.write_bridge(model, "bank", ["a", "b"], ask=lambda question: question, **options)
    assert echoed == echoed.findings
    assert "only echoed" in echoed.writer
    comment = srt.write_commentary(model, "the bank of life", ask=lambda _: "It is read in two ways.", **options)
    assert 'too few uses of "life"' in comment.findings
    assert "As a uses it" in comment.findings


def test_clouds_of_any_shape_are_seldom_split_and_one_phrase_is_one_sense():
    random, split = np.random.default_rng(0), []
    uses = pd.DataFrame({"sign": "class", "sentence": "the class", "start": 4, "end": 9}, range(80))
    uses = uses.assign(community=["a", "b"] * 40, author=range(80))
    for decay in np.linspace(0.2, 1.5, 40):
        vectors = 3 + random.normal(size=(80, 30)) / np.arange(1, 31) ** decay
        split.append(senses_of(uses, vectors, 0)[1]["sense"].max() > 1)
    assert np.mean(split) <= 0.1
    vectors[:40, 0] += 20
    assert senses_of(uses, vectors, 0)[1]["sense"].max() == 2
    assert senses_of(uses.assign(sentence="middle class", start=7, end=12), vectors, 0)[1]["sense"].max() == 1
