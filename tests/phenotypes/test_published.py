"""The reader of the author's file layout, on made-up rows."""

import json

import pandas as pd
import pytest

from semlenia.phenotypes.published import read_published

CLEAN = """mode,mu,sigma,mean_u,ppl_var,ppl_max,corrected_state,text_snippet
wild,0.4,0.01,0.5,120.5,90,1,"one, two"
wild,0.4,0.02,0.52,3e9,1024,3b,three
"""


def read(tmp_path, text, name="sweep.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_published(tmp_path / name)


def test_clean_file(tmp_path):
    cells = read(tmp_path, CLEAN)
    assert cells["ppl_var"].tolist() == [120.5, 3e9]
    assert cells["phenotype"].tolist() == ["drift", "soliton"]
    assert cells["text"].tolist() == ["one, two", "three"]
    assert read(tmp_path, CLEAN.replace("3b", "Unknown"))["phenotype"].isna().tolist() == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.upper(),
        "My sweep\n\n" + CLEAN.replace("\n", "\r\n\r\n") + ",,,,,,,\n",
    ],
)
def test_as_people_save_it(tmp_path, text):
    pd.testing.assert_frame_equal(*(read(tmp_path, own).drop(columns="text") for own in (text, CLEAN)))


def test_json_lines(tmp_path):
    row = {"mu": 0.4, "sigma": 0.01, "mean_u": 0.5, "ppl_var": 2, "ppl_max": 3, "output_text": "a\u2028b"}
    assert read(tmp_path, "\n" + json.dumps(row, ensure_ascii=False), "s.jsonl")["text"].tolist() == ["a\u2028b"]
    with pytest.raises(ValueError, match="jsonl cannot be read"):
        read(tmp_path, json.dumps(row) + '\n{"mu": 0.', "s.jsonl")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.52", "high"), "line 3: mean_u is 'high'"),
        (CLEAN.replace("3b", "9"), "line 3: label is '9'"),
        (CLEAN.replace("0.02", "0.01"), "appears twice"),
        (CLEAN.replace("ppl_var", "other"), "no column named 'ppl_var'"),
        ("", "cannot be read as a table"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)
