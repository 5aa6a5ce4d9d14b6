"""Dates, tables and files as people really have them: each gives the right value, or a message that names the cause."""

import gzip
import json
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semlenia as sl
import srt
from srt.corpus.dates import read_dates
from tests import tiny_srt
from tests.fuzz import fuzz
from tests.srt.corpus.test_corpus import CSV, POSTS, read, same

RECORDS = json.loads(POSTS.to_json(orient="records", date_format="iso"))


def dates(*texts, dayfirst=None):
    return read_dates(pd.Series(texts, range(2, len(texts) + 2)), dayfirst).tolist()


@pytest.mark.parametrize(
    "text", ["Mon 04/03/2024", "4. 3. 2024", "12:30 04/03/2024", "Monday, 4-3-24", "04 03 2024", "04/03/2024 at 3pm"]
)
def test_dayfirst_holds_wherever_the_numbers_are(text):
    assert [dates(text, dayfirst=first)[0].date().isoformat() for first in (True, False)] == [
        "2024-03-04",
        "2024-04-03",
    ]


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2024-03-04 12:30 GMT+2", "2024-03-04 10:30"),
        ("4 March 2024 12:30 UTC-05:30", "2024-03-04 18:00"),
        ("Mon Mar 4 22:30:00 EST 2024", "2024-03-05 03:30"),
        ("March 4, 2024 12:05 a.m. pdt", "2024-03-04 07:05"),
        ("Mon Mar 04 2024 12:30:00 GMT+0100 (Central European Standard Time)", "2024-03-04 11:30"),
        ("Wed Oct 10 20:19:24 +0000 2018", "2018-10-10 20:19:24"),
        ("2024-03-04T12:30:00.250-08:00", "2024-03-04 20:30:00.25"),
        ("20240304T123000Z", "2024-03-04 12:30"),
        ("04-OCT-68", "1968-10-04"),
        ("2019.0", "2019-01-01"),
        ("20190304.0", "2019-03-04"),
        ("201903041230", "2019-03-04 12:30"),
        ("2019-03", "2019-03-01"),
    ],
)
def test_a_date(text, utc):
    assert dates(text) == [pd.Timestamp(utc)]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        *(([text], "Line 2.*ambiguous") for text in ("201003", "24-03-04", "24/03/04", "2024-03-04 12:30 CST")),
        (["2024-03-04 12:30 Europe/Paris"], "not a date"),
        (["25/03/2024", "03/25/2024"], "Line 3.*another order than line 2"),
        *(([text], "not a date") for text in ("31/02/2024", "March 4", "2024-03-04 25:00")),
        *(([text], "Pass `epoch`") for text in ("2019.5", "7", "31536000000", "1709555400000000000")),
    ],
)
def test_no_date_is_guessed(texts, message):
    with pytest.raises(ValueError, match=message):
        dates(*texts)


def test_many_timestamps_and_an_id_column_are_quick():
    stamps, began = pd.date_range("2020-01-13", periods=100_000, freq="97s"), time.process_time()
    assert dates(*stamps.strftime("%d/%m/%Y %I:%M:%S %p")) == stamps.tolist()
    with pytest.raises(ValueError, match="100,000 communities"):
        srt.read_corpus(pd.DataFrame({"text": "x", "community": range(100_000)}))
    assert time.process_time() - began < 15


def to_excel(frame, path):
    with pd.ExcelWriter(path) as book:
        frame.to_excel(book, index=False)


WRITERS = {
    "t.csv": lambda frame, path: frame.to_csv(path, index=False, lineterminator="\r\n"),
    "t.tsv.gz": lambda frame, path: frame.to_csv(path, sep="\t"),
    "t.csv.xz": lambda frame, path: frame.to_csv(path, sep=";", encoding="utf-8-sig"),
    "t.parquet": lambda frame, path: frame.to_parquet(path),
    "t.xlsx": to_excel,
    "t.jsonl.bz2": lambda frame, path: frame.to_json(path, orient="records", lines=True, date_format="iso"),
} | {
    f"{orient}.json": lambda frame, path, orient=orient: frame.to_json(path, orient=orient, date_format="iso")
    for orient in ("columns", "index", "records", "split", "table")
}
TEXTS = st.text("xy ,;\"'\t|\né😀\\{", min_size=1).map(str.strip).filter(bool)
MOMENTS = st.datetimes(datetime(1905, 1, 1), datetime(2025, 1, 1)).map(lambda one: one.replace(microsecond=0))


@pytest.mark.parametrize("name", WRITERS)
@given(rows=st.lists(st.tuples(TEXTS, MOMENTS), min_size=2, max_size=5))
def test_any_table_in_any_form_reads_back(tmp_path_factory, name, rows):
    frame, path = pd.DataFrame(rows, columns=["text", "date"]), tmp_path_factory.mktemp("tables") / name
    frame.insert(1, "community", ["left"] + ["right"] * (len(rows) - 1))
    WRITERS[name](frame, path)
    pd.testing.assert_frame_equal(srt.read_corpus(path).to_frame(), frame, check_dtype=False)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.json", json.dumps({"data": RECORDS, "next": None}, indent=2)),
        ("t.json", json.dumps({"posts": RECORDS})),
        ("t.json", json.dumps(POSTS.astype(str).to_dict("list"))),
        ("t.json", json.dumps(POSTS.astype(str).to_dict())),
        ("t.jsonl", "\r".join(map(json.dumps, RECORDS))),
        ("t.csv.gz", gzip.compress(CSV.encode())),
        ("t.csv", POSTS[:1].to_csv(index=False) + "\ufeff" + POSTS.iloc[1:, ::-1].to_csv(index=False)),
    ],
    ids=range(7),
)
def test_more_forms(tmp_path, name, content):
    same(read(tmp_path, content, name))


def test_a_folder_or_a_list_of_files(tmp_path):
    POSTS[:1].to_csv(tmp_path / "a.csv")
    POSTS[1:].to_parquet(tmp_path / "b.parquet")
    (tmp_path / "._a.csv").write_bytes(b"\0\5")
    for source in (tmp_path, [tmp_path / "a.csv", tmp_path / "b.parquet"]):
        same(srt.read_corpus(source).to_frame())


def test_nested_records(tmp_path):
    rows = [{"text": "x", "member": {"Party": name, "ids": {"house": n}}} for n, name in enumerate("ab")]
    content, names = "\n".join(map(json.dumps, rows)), {"community": "member.party", "author": "member.ids.house"}
    pd.DataFrame(rows).to_parquet(tmp_path / "t.parquet")
    frames = [srt.read_corpus(source, **names).to_frame() for source in (pd.DataFrame(rows), tmp_path / "t.parquet")]
    for frame in (read(tmp_path, content, "t.jsonl", **names), *frames):
        assert frame.to_numpy().tolist() == [["x", "a", "0"], ["x", "b", "1"]]
    with pytest.raises(ValueError, match=r"line 1: member holds a record.*member\.Party"):
        read(tmp_path, content, "t.jsonl", community="member")


def test_a_sheet_is_chosen_and_its_escapes_and_errors_are_understood(tmp_path):
    book = openpyxl.Workbook()
    for title in ("2023", "2024"):
        sheet = book.create_sheet(title)
        for row in (["text", "community"], [f"one_x000D_\n{title}", "a"], ["two", "b"], ["#NAME?", "b"]):
            sheet.append(row)
    book.save(path := tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match=r"2 sheets.*`sheet`"):
        srt.read_corpus(path)
    with pytest.warns(UserWarning, match=r"spreadsheet's error.*\[4\]"):
        assert srt.read_corpus(path, sheet="2024").to_frame()["text"].tolist() == ["one\n2024", "two"]


def test_half_an_emoji_and_quoted_words(tmp_path):
    content = r'{"text": "cut \ud83d", "community": "a"} {"text": "whole \ud83d\ude00", "community": "b"}'
    with pytest.warns(UserWarning, match="half of an emoji"):
        assert read(tmp_path, content, "t.jsonl")["text"].tolist() == ["cut \ufffd", "whole 😀"]
    assert read(tmp_path, 'text,community\n"Yes" she said,a\n5" nails,b\n')["text"].tolist() == [
        '"Yes" she said',
        '5" nails',
    ]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CSV.encode("cp1252"), {"encoding": "utf-8"}, "line 3: the bytes there are not utf-8"),
        (CSV.encode(), {"encoding": "klingon"}, "no encoding named"),
        (CSV.encode() + "naïve é".encode()[:-1] + b",left,\n", {}, "line 6.*cut in half"),
        ('text,community\n"open,left\nnext,right\nsaid "no" twice,left\n', {}, "line 2: a quotation mark"),
        ('text,community\nfine,right\n"open,right\nnext,right\nsix foot 2",left\n', {}, "line 3.*down to line 5"),
        ("title\n" * 60 + CSV, {}, "limit of 50 rows"),
        (gzip.compress(CSV.encode())[:-9], {"name": "t.csv.gz"}, "damaged"),
        ('{"text": ["a"], "community": "a"}', {"name": "t.jsonl"}, "text holds a list"),
        ('{"text": "a", "text": "b", "community": "a"}', {"name": "t.jsonl"}, "'text' has two values"),
        ("[" * 100_000, {"name": "t.json"}, "not JSON"),
        (CSV, {"name": "t.parquet"}, "as a Parquet file"),
        (CSV, {"name": "t.xlsx"}, "as an Excel workbook"),
    ],
    ids=range(12),
)
def test_the_cause_is_named(tmp_path, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content, **options)


def test_documents_as_an_array_with_numeric_ids(tmp_path):
    (path := tmp_path / "d.json").write_text(
        json.dumps([{"id": n, "text": "x", "origin": "me"} for n in (1, 2)], indent=1)
    )
    assert [one.id for one in srt.read_documents(path)] == ["1", "2"]


def test_saving_follows_a_tilde_and_a_link_and_keeps_the_mode(tmp_path, monkeypatch, small_sweep):
    monkeypatch.setenv("HOME", str(tmp_path))
    (real := tmp_path / "real.jsonl").touch(0o640)
    (tmp_path / "link.jsonl").symlink_to(real)
    srt.write_documents([srt.Document(id="a", text="b", origin="c")], "~/link.jsonl")
    assert (srt.read_documents("~/real.jsonl")[0].id, stat.S_IMODE(real.stat().st_mode)) == ("a", 0o640)
    small_sweep.save("~/sweep.parquet")
    tiny_srt.fresh().save_pretrained("~/model")
    assert len(sl.Sweep.load("~/sweep.parquet")) == len(small_sweep)
    assert {path.name for path in tmp_path.iterdir()} == {"real.jsonl", "link.jsonl", "sweep.parquet", "model"}


def test_saves_at_once_leave_one_whole_model(tmp_path):
    models = [tiny_srt.fresh(), tiny_srt.open_gates(tiny_srt.fresh())]
    for _ in range(12):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda model: model.save_pretrained(tmp_path), models))
        assert srt.SRT.from_pretrained(tmp_path, backbone=models[0].backbone).config == tiny_srt.CONFIG
    (tmp_path / "tokenizer.json").unlink()
    with pytest.raises(FileNotFoundError, match=r"lost its tokenizer\.json"):
        srt.SRT.from_pretrained(tmp_path, backbone=models[0].backbone)


@pytest.mark.parametrize(
    "header", [[], {"format": "sweep"}, {"format": "sweep", "version": 1, "provenance": {"words": 3}}]
)
def test_damaged_provenance(small_sweep, tmp_path, header):
    small_sweep.save(path := tmp_path / "sweep.parquet")
    pq.write_table(pq.read_table(path).replace_schema_metadata({"semlenia": json.dumps(header)}), path)
    with pytest.raises(ValueError, match=r"damaged provenance|not a sweep"):
        sl.Sweep.load(path)


def test_one_wrong_byte_in_a_training_checkpoint(tmp_path):
    def train():
        examples = [srt.training.examples.Example([3, 4, 5], "a", "one")]
        srt.training.train(tiny_srt.fresh(), {"x": examples}, srt.training.Training(steps=1), checkpoint=tmp_path)

    train()
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-1] + bytes([path.read_bytes()[-1] ^ 1]))
    with pytest.raises(ValueError, match="is damaged"):
        train()


@pytest.mark.parametrize("parser", ["delimited", "json", "dates", "documents", "review"])
def test_mutated_files_give_only_clear_errors(parser):
    assert not fuzz(parser, lambda count: count <= 100)[1]
