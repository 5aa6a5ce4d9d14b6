"""Texts and tables as forums, parliaments, spreadsheets and data lakes export them."""

import openpyxl
import pandas as pd
import pytest

import srt
from srt.corpus.cleaning import cleaned
from tests.posts import posts


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("&gt; their words\n\nMy reply", "My reply"),
        ("Well.\n>one\n>> two\nNo.", "Well. No."),
        ("&gt; their words\\n\\nMy reply", "My reply"),
        ("On Monday, Ann wrote:\n> their words\nMy reply", "My reply"),
        ("<blockquote>a <blockquote>b</blockquote> <b>c</b></blockquote>Mine", "Mine"),
        ('[quote="Ann"]a [quote]b[/quote] c[/quote]Mine', "Mine"),
        ("<style>p {color: red}</style><p>Mine</p><script>if (a<b) go()</script><!-- note -->", "Mine"),
        ("見てhttps://t.co/x1これが好き", "見て これが好き"),
        ("連絡はann@example.comまで", "連絡は まで"),
        ("See https://de.example.org/wiki/Käse, then go", "See , then go"),
        ("We will win. (Applause from the Greens) And [LAUGHTER] soon.", "We will win. And soon."),
    ],
)
def test_only_the_authors_own_words_stay(text, own):
    assert cleaned([text]) == [own]


@pytest.mark.parametrize(
    "text", ["Node.js/React devs", "we talked.And/or left", "left\\right", ">50% agree", "The tax (which I hate) rose"]
)
def test_and_all_of_those_stay(text):
    assert cleaned([text, "Turn right."])[0] == text


def test_an_aside_is_known_by_coming_again():
    speeches = [f"Punkt {n} (Beifall bei der SPD) folgt" for n in range(3)]
    assert cleaned(speeches) == [f"Punkt {n} folgt" for n in range(3)]


def test_markup_that_is_never_closed_is_read_to_the_end():
    for opening in ("<style>", "<blockquote>", "[quote]", "<!--", "(", "> ", "a."):
        assert len(cleaned([opening * 20_000])) == 1


@pytest.mark.parametrize(("names", "count"), [(["aZ3x", "Az3X"], 2), (["Ann Lee", "ann lee", "BOB", "Bob."], 2)])
def test_letter_case_tells_ids_apart_and_not_names(names, count):
    rows = posts(24).assign(author=names * (24 // len(names)))
    assert srt.read_corpus(rows).to_frame()["author"].nunique() == count


@pytest.mark.parametrize("author", ["8.12E+17", "8,12E+17", 8.12e17])
def test_rounded_ids_are_refused(author):
    with pytest.raises(ValueError, match="long id that has been rounded"):
        srt.read_corpus(posts(24).assign(author=author))


def test_cells_that_are_merged_down_their_rows(tmp_path):
    rows = posts(60).sort_values("community", ignore_index=True).assign(date=[2001] * 20 + [2002] * 40)
    rows.to_excel(path := tmp_path / "merged.xlsx", index=False)
    book = openpyxl.load_workbook(path)
    for cells in ("B2:B31", "B32:B70", "C2:C21", "C22:C61"):
        book.active.merge_cells(cells)
    book.save(path)
    pd.testing.assert_frame_equal(srt.read_corpus(path).to_frame(), srt.read_corpus(rows).to_frame())


def test_a_folders_files_need_no_extension_and_any_that_is_no_table_is_named(tmp_path):
    rows = posts(120)
    rows[:40].to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    rows[40:80].to_json(tmp_path / "dump_1", orient="records", lines=True)
    rows[80:].to_csv(tmp_path / "dump_2")
    (tmp_path / "README").write_text("Some posts.")
    with pytest.warns(UserWarning, match="Left out README"):
        assert len(srt.read_corpus(tmp_path)) == 120


def test_partitioned_parquet(tmp_path):
    rows = posts(60).assign(date=["2020-01-31", "2021-03-01 12:30", None] * 20)
    rows.to_parquet(tmp_path / "set", partition_cols=["date", "community"])
    read, plain = (
        srt.read_corpus(own).to_frame().sort_values("text", ignore_index=True) for own in (tmp_path / "set", rows)
    )
    pd.testing.assert_frame_equal(read, plain)


def test_a_twitter_archive_is_named(tmp_path):
    (path := tmp_path / "tweets.js").write_text('window.YTD.tweets.part0 = [{"tweet": {"full_text": "Hello"}}]')
    for source in (path, tmp_path):
        with pytest.raises(ValueError, match="Twitter archive"):
            srt.read_corpus(source)
