"""A corpus reads the same however it was saved."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import srt
from srt.data import text

POSTS = pd.DataFrame(
    {
        "text": ['She said "no", twice; then left', "Café\nau lait", "N.A."],
        "community": ["left", "right", "left"],
        "date": pd.to_datetime(["2021-03-04", "2021-03-25", "1999-12-01"]).as_unit("us"),
    }
)
CSV = POSTS.to_csv(index=False)


def read(tmp_path, content, name="posts.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return srt.read_corpus(tmp_path / name, **options).to_frame()


def same(frame):
    pd.testing.assert_frame_equal(frame, POSTS, check_dtype=False)


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        POSTS.to_csv(index=False, sep="\t").encode("utf-16"),
        "sep=;\n" + POSTS.to_csv(sep=";"),
        'My "posts, by text\n\n' + CSV.replace("text,community", " Text , COMMUNITY") + ",,\n\n",
        CSV.replace("N.A.,left", "text,community,date\nN.A., Left "),
        *(POSTS.to_csv(index=False, date_format=form) for form in ("%d/%m/%Y", "%m/%d/%y", "%B %d, %Y", "%Y%m%d")),
    ],
)
def test_text_files(tmp_path, content):
    frame = read(tmp_path, content)
    assert frame["community"].nunique() == 2
    same(frame.replace("Left", "left"))


def test_jsonl_excel_and_frames(tmp_path):
    same(read(tmp_path, POSTS.to_json(orient="records", lines=True, date_format="iso"), "posts.jsonl"))
    with pd.ExcelWriter(tmp_path / "posts.xlsx") as book:
        pd.DataFrame({"about": ["a cover sheet"]}).to_excel(book, sheet_name="notes")
        POSTS.to_excel(book, sheet_name="posts", startrow=2)
    same(srt.read_corpus(tmp_path / "posts.xlsx").to_frame())
    renamed = POSTS.set_axis(["Post body", "party", "when"], axis=1)
    same(srt.read_corpus(renamed, text="post_body", community="party", date="when").to_frame())


@given(st.lists(st.text('ab ,;"\t|\né', min_size=1).map(str.strip).filter(bool), min_size=2), st.sampled_from(",;\t|"))
def test_any_text_survives_any_separator(tmp_path_factory, texts, separator):
    posts = pd.DataFrame({"text": texts, "community": ["a"] + ["b"] * (len(texts) - 1)})
    assert read(tmp_path_factory.mktemp("posts"), posts.to_csv(index=False, sep=separator))["text"].tolist() == texts


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    content = "text,community,date\nx,a,03/04/2020\ny,b,\n"
    with pytest.raises(ValueError, match=r"Line 2.*ambiguous.*dayfirst"):
        read(tmp_path, content)
    assert read(tmp_path, content, dayfirst=True)["date"][0].month == 4


def test_empty_texts_are_left_out_aloud(tmp_path):
    with pytest.warns(UserWarning, match=r"text is empty: lines \[3\]"):
        assert len(read(tmp_path, "text,community\nx,a\n  ,a\ny,b\n")) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,community\nx,a\ny,A\nz,a.\n", "only one community"),
        ("text,community\n,a\n,b\n", "text is empty in every row"),
        ("text,community\n", "no texts"),
        ("", "no column named"),
        ("post,community\nx,a\n", "no column named 'text'.*post"),
        ("text,community,Text\nx,a,y\n", "two columns"),
        ("text,community\nx,a\nwell, no,b\n", "line 3: more fields"),
        ('text,community\nx,a\n"open,b\ny,b\n', "line 3: a quotation"),
        ("text,community,date\nx,a,2020\ny,b,soon\n", "Line 3: 'soon' is not a date"),
        ("text,community\n" + "".join(f"x,{n}\n" for n in range(201)), "limit is 200"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="limit"):
        read(tmp_path, CSV)
