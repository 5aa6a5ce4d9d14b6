"""No reviewer's work is lost or misplaced."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import srt
from srt.annotation import export_review, import_review

SPAN = {"start": 0, "end": 6}


def document(links=("profit > people", "greed"), readings=(("a", "trade"), ("b", "freedom"), ("b", "choice")), r=0.5):
    return srt.Document(
        id="d #1",
        text="market day",
        origin="model-labelled",
        triples=[
            SPAN
            | {"sign": "market", "interpretants": [{"community": c, "text": t, "figure": "x"} for c, t in readings]}
        ],
        chains=[SPAN | {"community": readings[0][0], "links": [{"text": text, "divergence": 0.5} for text in links]}],
        attractors=[SPAN | {"basin": "boundary", "r": r}],
        metapragmatics={"indexing_gap": 0.3},
    )


def filled(path, edits, before=None, first_release=False):
    """`edits` holds cells by row. Each of those rows gets the verdict keep, unless it says otherwise."""
    export_review([before or document()], path, overwrite=True)
    sheet = pd.read_csv(path, dtype=str, keep_default_na=False)
    if first_release:
        sheet = (
            sheet.drop(columns="check")
            .assign(item=[f"d #1 #0.{n}" for n in sheet.index])
            .replace(r"\\", "", regex=True)
        )
    for row, cells in edits.items():
        for name, value in ({"verdict": "keep"} | cells).items():
            sheet.loc[row, name] = value
    sheet.to_csv(path, index=False, lineterminator="\r\n")
    return path


def reviewed(path, edits, **options):
    return import_review([document()], filled(path / "sheet.csv", edits, **options), "R")[0]


def readings(one):
    return [(own.community, own.text, own.figure) for own in one.triples[0].interpretants]


@pytest.mark.parametrize("first_release", [False, True])
def test_a_second_sheet_finds_its_readings_after_a_drop(tmp_path, first_release):
    second = filled(tmp_path / "2.csv", {1: {"figure": "trader"}}, first_release=first_release)
    (after,) = import_review([reviewed(tmp_path, {0: {"verdict": "drop"}})], second, "S")
    assert readings(after) == [("b", "freedom", "trader"), ("b", "choice", "x")]


def test_a_second_sheet_keeps_the_first_ones_edits_even_through_a_file(tmp_path):
    second = filled(tmp_path / "2.csv", {0: {"figure": "trader"}, 1: {}, 2: {"figure": "lost"}})
    first = reviewed(tmp_path, {0: {"interpretant": "barter", "community": "c"}, 2: {"verdict": "drop"}})
    srt.write_documents([first], tmp_path / "d.jsonl")
    with pytest.warns(UserWarning, match="line 4: an earlier review dropped"):
        (after,) = import_review(srt.read_documents(tmp_path / "d.jsonl"), second, "S")
    assert readings(after) == [("c", "barter", "trader"), ("b", "freedom", "x")]
    assert [(chain.community, len(chain.links)) for chain in after.chains] == [("c", 2)]


@pytest.mark.parametrize("first_release", [False, True])
def test_a_link_with_an_arrow_in_it(tmp_path, first_release):
    for cell, expected in (("profit > people > debt", "debt"), (r"profit \> people → a \> b", "a > b")):
        (chain,) = reviewed(tmp_path, {0: {"chain": cell}}, first_release=first_release).chains
        assert [link.text for link in chain.links] == ["profit > people", expected]


@pytest.mark.parametrize(
    ("edits", "labels"),
    [
        ({1: {"r": "0,25"}}, [("boundary", 0.25)]),
        ({0: {"r": ""}}, [("boundary", None)]),
        ({0: {"r": "", "basin": ""}}, []),
    ],
)
def test_basin_and_r_change_apart(tmp_path, edits, labels):
    assert [(one.basin, one.r) for one in reviewed(tmp_path, edits).attractors] == labels


def test_cleared_cells_clear(tmp_path):
    after = reviewed(tmp_path, {0: {"figure": "", "chain": ""}})
    assert (readings(after)[0], after.chains) == (("a", "trade", None), [])


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({0: {"interpretant": "#DIV/0!"}}, "line 2: interpretant .* spreadsheet's error"),
        ({0: {"community": ""}}, "line 2: community is empty"),
        ({0: {"r": "0.1"}, 1: {"r": "0.2"}}, "line 3: r: another row"),
    ],
)
def test_the_cause_is_named(tmp_path, edits, message):
    with pytest.raises(ValueError, match=message):
        reviewed(tmp_path, edits)


@pytest.mark.parametrize("cells", [{}, {"verdict": "", "figure": "half done"}])
def test_a_begun_sheet_is_not_overwritten(tmp_path, cells):
    for _ in range(2):
        export_review([document()], tmp_path / "sheet.csv")
    before = filled(path := tmp_path / "sheet.csv", {0: cells}).read_bytes()
    with pytest.raises(FileExistsError, match="overwrite=True"):
        export_review([document()], path)
    assert path.read_bytes() == before


WORDS = st.text("ab >→-='\\\",;\n1é", min_size=1, max_size=8).filter(str.strip)


@given(
    st.lists(WORDS, min_size=1, max_size=3), st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=3), st.floats(-1, 1)
)
def test_an_untouched_sheet_changes_nothing(tmp_path_factory, links, own, r):
    before, path = document(links, own, r), tmp_path_factory.mktemp("sheets") / "sheet.csv"
    assert import_review([before], filled(path, {}, before), "R") == [before]
    (kept,) = import_review([before], filled(path, {row: {} for row in range(len(own))}, before), "R")
    assert kept == before.model_copy(update={"origin": "model-labelled, reviewed by R"})


@pytest.mark.parametrize("name", ["text", "sign"])
def test_an_edit_that_cannot_be_applied_is_refused_and_never_overwritten(tmp_path, name):
    with pytest.raises(ValueError, match=f"line 2: the {name} differs"):
        reviewed(tmp_path, {0: {name: "markets"}})
    before = filled(path := tmp_path / "own.csv", {0: {name: "markets", "verdict": ""}}).read_bytes()
    with pytest.raises(FileExistsError):
        export_review([document()], path)
    assert path.read_bytes() == before
