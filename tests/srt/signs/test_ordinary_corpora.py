"""What differs only in how a corpus was kept gives the same findings, and what is unknown gives none."""

import html
import textwrap

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import srt
from semlenia.engine.text import mention_pattern
from srt.corpus.cleaning import cleaned
from srt.corpus.copies import originals
from srt.corpus.dates import read_dates
from srt.signs.measures.readers import MULTILINGUAL, _require_english
from tests import tiny, tiny_srt
from tests.posts import SIGNS, habits, posts

TESTS = ["divergence_low", "divergence_high", "p_value", "q_value"]


def scored(rows, **options):
    return srt.contested_signs(None, srt.read_corpus(rows), reader="words", progress=False, **options)


def index(rows, **options):
    return srt.polarization(None, srt.read_corpus(rows), progress=False, **options)


def talk():
    """Both sides talk alike, in sentences that run past a line."""
    random, words = (
        np.random.default_rng(0),
        ["river", "money", "morning", "well-known", "people", "street", "garden", "letter"],
    )
    texts = [
        'He said "{} {}" & {} near the bank {} {} {} {} {} {} {}. It\'s {} {}.'.format(*random.choice(words, 12))
        for _ in range(60)
    ]
    return pd.DataFrame({"text": texts, "community": [*"ab"] * 30, "author": [*range(20)] * 3})


@pytest.mark.parametrize(
    "kept",
    [
        html.escape,
        lambda text: html.escape(html.escape(text)),
        lambda text: f'<p class="post">{text.replace(" near", "<br/>near").replace("bank", "<b>bank</b>")}</p>',
        lambda text: f"{text} https://t.co/x1Yz?a=1 pic.example.com/abc",
        lambda text: text.replace("the bank", "[the bank](https://example.com/a)").replace("said", "**said**"),
        lambda text: textwrap.fill(text, 72),
        lambda text: textwrap.fill(text, 30).replace("\n", "\r\n\t"),
        lambda text: text.replace("morning", "morn-\ning").replace(" near", "\\nnear"),
        lambda text: text.replace("bank", "ba\u00adnk\u200b").replace(" ", "\u00a0"),
        lambda text: text.replace(' "', " “").replace('" ', "” ").replace("'", "’").encode().decode("latin-1"),
    ],
    ids=range(10),
)
def test_one_sides_markup_and_layout_change_nothing(kept):
    rows = talk()
    other = rows.assign(text=rows["text"].where(rows["community"] == "a", rows["text"].map(kept)))
    assert (other["text"] != rows["text"]).any()
    pd.testing.assert_frame_equal(scored(other, signs=["bank", "morning"]), scored(rows, signs=["bank", "morning"]))


@pytest.mark.parametrize("text", ["R&D and rock&notice", "if a<b and c>d", "3*4 in snake_case", "and/or U.S./China"])
def test_what_only_looks_like_markup_stays(text):
    assert cleaned([text]) == [text]


@pytest.mark.parametrize("form", ["l'{}", "d’{}", "qu'{}", "dell'{}", "{}'s"])
def test_a_word_counts_with_an_elided_article_or_a_possessive(form):
    rows = habits(each=3)
    forms = np.where(rows["community"] == "a", form.format("immigration"), "immigration")
    rows["text"] = [text.replace("computer", own) for text, own in zip(rows["text"], forms, strict=True)]
    rows = rows[(rows["community"] == "a") | (rows.index % 3 == 0)]
    row = scored(rows, signs=["immigration"]).iloc[0]
    assert (row["texts_a"], row["texts_b"]) == (24, 8)


def test_hindi_has_the_same_three_words_everywhere(pythia):
    words = ["राजनीति", "में", "आज़ादी"]
    model = srt.SRT.from_backbone(pythia.model, pythia.tokenizer, tiny_srt.CONFIG)
    assert srt.analyze(model, " ".join(words)).to_frame()["word"].tolist() == words
    model.detach()
    assert {*pythia.kernel_from_text(" ".join(words)).words} == {*words}
    assert originals(["का की के", "कि कु कू"]).tolist() == [0, 1]  # they differ only in their vowel signs
    assert mention_pattern(["राज"]).findall("राजा राज") == ["राज"]


@pytest.mark.parametrize("mark", ["NA", "N/A", "NULL", "nan", "None", ".", "#N/A"])
def test_a_mark_of_no_value_is_no_name_in_any_column(mark):
    rows = posts().astype(str).assign(genre="speech")
    gaps, blanks = (
        pd.concat([rows, *(rows[n::20].assign(**{name: value}) for n, name in enumerate(rows))]) for value in (mark, "")
    )
    with pytest.warns(UserWarning, match="Left out 12 rows"):
        marked, empty = (srt.read_corpus(own, keep=["genre"]).to_frame() for own in (gaps, blanks))
    pd.testing.assert_frame_equal(marked, empty)
    assert sorted({*marked["community"]}) == ["a", "b"]


def test_such_a_mark_can_be_a_real_name():
    rows = posts().replace({"community": {"a": "NA", "b": "EU"}})
    assert srt.read_corpus(rows, missing=()).communities == ["EU", "NA"]


def test_made_up_parties_stay_at_chance_with_half_of_the_authors_blank():
    found = []
    for seed in range(40):
        rows = habits(seed=seed)
        with pytest.warns(UserWarning, match="96 of 192 texts have no author"):
            found.append(scored(rows.assign(author=rows["author"].where(rows.index % 2 == 0)), signs=["computer"]))
    assert binomtest((pd.concat(found)["p_value"] <= 0.05).sum(), 40, 0.05, "greater").pvalue > 0.01


def test_with_no_authors_nothing_is_tested_until_the_user_vouches():
    rows = posts().rename(columns={"author": "speaker"})
    with pytest.warns(UserWarning, match="names no authors"):
        signs, level = scored(rows, signs=SIGNS), index(rows)
    assert signs[TESTS].isna().all(axis=None)
    assert signs["divergence"].is_monotonic_decreasing
    assert level.filter(regex="_low|_high|p_value").isna().all(axis=None)
    assert scored(rows, signs=SIGNS, independent=True)[TESTS].notna().all(axis=None)
    assert index(rows, independent=True)["p_value"].notna().all()


def test_with_no_authors_fit_claims_nothing():
    corpus = srt.read_corpus(posts(stem="w").drop(columns="author"))
    options = {"tokenizer": tiny.tokenizer(), "steps": 3, "progress": False}
    with pytest.warns(UserWarning, match="With no `author` column"):
        assert srt.fit(corpus, tiny_srt.backbone(), **options).config.check.auroc is None


@pytest.mark.parametrize(
    ("number", "epoch", "date"),
    [
        ("20766", "days since 1960-01-01", "2016-11-08"),
        ("20766", "days since 1899-12-30", "1956-11-07"),
        ("45355.5", "days since 1899-12-30", "2024-03-04 12:00"),
        ("1709555400", "seconds since 1970-01-01", "2024-03-04 12:30"),
        ("925516800000", "milliseconds since 1970-01-01", "1999-05-01"),
        ("-315619200000", "milliseconds since 1970-01-01", "1960-01-01"),
        ("1794182400000", "milliseconds since 1960-01-01", "2016-11-08"),
        ("13697942400", "seconds since 1582-10-14", "2016-11-08"),
    ],
)
def test_a_bare_number_is_a_question_whose_answer_gives_the_date(number, epoch, date):
    with pytest.raises(ValueError, match=rf"Line 0.*Pass `epoch`.*'{epoch}' \([^)]*\) gives {date[:10]}"):
        read_dates(pd.Series([number]), None)
    rows = pd.DataFrame({"text": "x", "community": ["a", "b"], "date": number})
    assert srt.read_corpus(rows, epoch=epoch).to_frame()["date"][0] == pd.Timestamp(date)


@pytest.mark.parametrize("name", ["survey.csv", "survey.xlsx"])
def test_a_surveys_further_header_rows(tmp_path, name):
    rows, path = posts(60), tmp_path / name
    questions = pd.DataFrame([["Why?", "Which side are you on?", "Start Date", "Response ID"]], columns=rows.columns)
    ids = pd.DataFrame([[f'{{"ImportId":"QID{n}"}}' for n in range(4)]], columns=rows.columns)
    save = pd.DataFrame.to_csv if name.endswith("csv") else pd.DataFrame.to_excel
    save(pd.concat([questions, ids, rows]), path, index=False)
    pd.testing.assert_frame_equal(srt.read_corpus(path).to_frame(), srt.read_corpus(rows).to_frame())
    save(pd.concat([questions, rows]), path, index=False)
    with pytest.raises(ValueError, match="Line 2 looks like a second row of the header"):
        srt.read_corpus(path)


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("Le gouvernement a parlé de la bank pendant {} heures, mais personne ne l'a écouté.", "fr"),
        ("Die Regierung hat {} Stunden über die bank gesprochen, aber niemand hat zugehört.", "de"),
    ],
)
def test_the_english_reader_refuses_another_language_and_names_a_reader(sentence, language):
    rows = talk()
    _require_english(rows.rename(columns={"text": "sentence"}))
    rows.loc[rows["community"] == "b", "text"] = [
        " ".join(np.random.default_rng(n).permutation(sentence.format(n).split())).replace(".", "") for n in range(30)
    ]
    with pytest.raises(ValueError, match=rf"b's sentences.*\({language}\).*{MULTILINGUAL}"):
        srt.contested_signs(None, srt.read_corpus(rows), signs=["bank"])


@given(st.integers(0, 1000))
def test_the_order_of_the_rows_changes_nothing(seed):
    rows = pd.concat([posts(96), posts(96)[:9].assign(author="a copier")])
    mixed = rows.sample(frac=1, random_state=seed)
    pd.testing.assert_frame_equal(scored(mixed, signs=["memory"]), scored(rows, signs=["memory"]), check_exact=True)


def test_nor_does_it_change_the_index_or_the_choice_of_signs():
    rows, mixed = posts(), posts().sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(index(mixed, periods=2), index(rows, periods=2), check_exact=True)
    pd.testing.assert_frame_equal(scored(mixed, max_signs=5), scored(rows, max_signs=5), check_exact=True)


def test_every_period_has_a_row_with_the_reason_for_a_blank():
    rows, cuts = posts(), ["1990", "2000", "2010", "2020"]
    rows = rows[(rows["date"] < 2010) | ~rows["text"].str.contains("device") | (rows["community"] == "a")]
    signs = scored(rows, signs=["computer", "device"], periods=cuts).set_index(["sign", "period"])
    assert len(signs) == 6
    assert signs["reason"].isna().equals(signs["divergence"].notna())
    assert signs.loc["device", "reason"].fillna("").str[:10].tolist() == ["The period", "", "Too rare: "]
    assert signs.loc[("device", 2), "texts_b"] == 0 < signs.loc[("device", 2), "texts_a"]
    levels = index(rows, periods=cuts)
    assert (levels["texts"][0], levels["reason"].notna().tolist()) == (0, [True, False, False])
    labels = srt.plot_polarization(levels).axes[0].get_xticklabels()
    assert [label.get_text() for label in labels] == ["no texts", "2000–2009", "2010–2019"]
