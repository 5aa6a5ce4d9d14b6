"""Corpora whose sides differ in size, in time or in who belongs to them."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest

import srt
from srt.signs.measures.divergence import assess, divergence
from tests.posts import SIGNS, habits, posts

QUICK = {"reader": "words", "progress": False}


def talk(rows, seed=0):
    """Texts from rows of a community, an author, a date and a vocabulary. Each author also has pet words."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(rows, columns=["community", "author", "date", "words"])
    pets = {author: random.integers(60, size=3) for author in table["author"]}
    table["text"] = [
        " ".join(["tax", *(f"word{n}" for n in [*random.choice(row.words, 6), *pets[row.author]])])
        for row in table.itertuples()
    ]
    return srt.read_corpus(table.drop(columns="words"))


def said(corpus, folder, **options):
    srt.report(corpus, folder / "page.html", signs=["tax"], **QUICK, **options)
    return json.loads(base64.b64decode(re.search(r'id="data"[^>]*>([^<]+)', (folder / "page.html").read_text())[1]))


@pytest.mark.parametrize("sides", [((20, 3), (6, 1)), ((12, 5), (5, 1)), ((6, 5), (30, 1)), ((15, 3), (15, 3))])
def test_authors_with_few_uses_on_one_side_are_no_finding(sides):
    random, found = np.random.default_rng(0), []
    units = np.concatenate([100 * side + np.arange(authors).repeat(uses) for side, (authors, uses) in enumerate(sides)])
    for seed in range(400):
        vectors = 1 + random.normal(size=(len(units), 40))
        found.append(assess(vectors, units // 100, units, seed=seed).p_value <= 0.05)
    assert 0.02 < np.mean(found) < 0.08


@pytest.mark.parametrize("count", [3, 30])
def test_any_number_of_communities_has_the_same_score_in_the_test(count):
    random, labels = np.random.default_rng(0), np.r_[np.arange(count).repeat(3), 0, 0]
    vectors = random.normal(size=(len(labels), 5))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    apart = np.where(np.eye(len(labels)), np.nan, 1 - unit @ unit.T)
    means = np.array([[np.nanmean(apart[labels == a][:, labels == b]) for a in range(count)] for b in range(count)])
    expected = means[~np.eye(count, dtype=bool)].mean() - means.diagonal().mean()
    assert (assess(vectors, labels).divergence, divergence(vectors, labels)) == pytest.approx([expected] * 2, abs=1e-5)


@pytest.mark.parametrize("dates", [("2013-02-01", "2021-08-01"), ("2021-06-20", "2021-07-02")])
@pytest.mark.parametrize("crossing", [0, 5])
def test_groups_that_differ_only_in_when_they_spoke_do_not_differ(dates, crossing, tmp_path):
    eras = [(author < 20) != (author % 20 < crossing) for author in range(40)]
    rows = [("ab"[author < 20], author, dates[era], range(30 * era, 30 * era + 30)) for author, era in enumerate(eras)]
    corpus = talk(rows * 4)
    assert srt.contested_signs(None, corpus, signs=["tax"], **QUICK)["p_value"][0] > 0.05
    assert srt.polarization(None, corpus, progress=False)["p_value"][0] > 0.05
    assert "is above chance" not in " ".join(said(corpus, tmp_path)["answer"])


def test_authors_who_post_on_both_sides_are_left_out_whole():
    def found(gap, seed):
        sides = {"a": range(60 - gap), "b": range(gap, 60)}
        corpus = talk([(side, author, None, own) for side, own in sides.items() for author in range(16)] * 5, seed)
        return srt.polarization(None, corpus, progress=False).join(
            srt.contested_signs(None, corpus, signs=["tax"], **QUICK), rsuffix="_tax"
        )

    level, apart = pd.concat(found(0, seed) for seed in range(8)), found(20, 0)
    assert level["index"].mean() == pytest.approx(0.5, abs=0.005)
    assert level["divergence"].mean() == pytest.approx(0, abs=0.003)
    assert apart[["p_value", "p_value_tax"]].max(axis=None) < 0.02
    assert apart["authors"][0] == 16


def test_a_new_party_makes_periods_incomparable(tmp_path):
    parties = [("Left", 2000, range(55)), ("Right", 2000, range(5, 60))]
    parties += [("Left", 2020, range(40)), ("Right", 2020, range(20, 60)), ("Green", 2020, range(60))]
    corpus = talk([(name, f"{name} {n}", year, words) for name, year, words in parties for n in range(8)] * 4)
    answer = " ".join(said(corpus, tmp_path)["answer"])
    assert "not comparable, since the index compares Left, Right in 2000, but Green, Left, Right in 2020" in answer


def test_what_was_left_out_is_named_in_the_table_and_on_the_page(tmp_path):
    rows = habits(12, 6).replace(SIGNS[0], "tax", regex=True)
    rows = pd.concat([rows, habits(3, 4, 1).assign(community="few", author=[*"xyz"] * 4)], ignore_index=True)
    rows.loc[0, "text"] = ""
    with pytest.warns(UserWarning, match="Left out"):
        table = srt.polarization(None, corpus := srt.read_corpus(rows), progress=False)
    assert table.iloc[0][["texts", "authors", "communities", "left_out"]].tolist() == [71, 12, "a, b", "few"]
    rows, scores, index = said(corpus, tmp_path)["notes"]
    assert "1 rows whose text is empty" in rows
    assert scores.endswith(": few.")
    assert index.endswith("fewer than 4 authors: few.")


@pytest.mark.parametrize("sizes", [(60, 180), (180, 60), (200, 20, 20), (20, 20, 200)])
def test_each_period_that_is_asked_for_has_texts(sizes):
    corpus = srt.read_corpus(posts().assign(date=np.repeat(range(2000, 2000 + len(sizes)), sizes)))
    table = srt.polarization(None, corpus, periods=len(sizes), progress=False)
    assert table["first_date"].dt.year.tolist() == list(range(2000, 2000 + len(sizes)))
    with pytest.raises(ValueError, match="as many different dates"):
        srt.polarization(None, corpus, periods=len(sizes) + 1)


def test_names_and_forms_of_address_are_no_default_signs():
    rows = habits(each=20)
    openings = ["Thank you, Bob,", "I thank Senator Kennedy on tariffs,", "Tariffs hurt farms,", "KENNEDY:", ""]
    rows["text"] = np.random.default_rng(0).choice(openings, len(rows)) + " " + rows["text"]
    signs = {*srt.contested_signs(None, srt.read_corpus(rows), **QUICK)["sign"]}
    assert {"tariffs", "farms"} <= signs
    assert not {word for sign in signs for word in sign.split()} & {"thank", "bob", "kennedy", "senator"}
    headlines = rows.assign(
        text=rows["text"].str.title().str.replace(r"\d", "", regex=True) + " " + rows.index.astype(str)
    )
    assert "tariffs" in {*srt.contested_signs(None, srt.read_corpus(headlines), **QUICK)["sign"]}


def test_an_export_keeps_a_file_that_it_did_not_write(tmp_path):
    corpus = talk([("ab"[author % 2], author, None, range(60)) for author in range(6)] * 6)  # too few for an index
    for _ in range(2):
        said(corpus, tmp_path, export=tmp_path / "paper")
    (own := tmp_path / "paper" / "index.csv").write_text("mine")
    with pytest.raises(FileExistsError, match=r"index\.csv"):
        said(corpus, tmp_path, export=tmp_path / "paper")
    assert own.read_text() == "mine"
