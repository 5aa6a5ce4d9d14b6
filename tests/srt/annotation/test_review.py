import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest

from srt import annotation
from tests import tiny

SIGNS = pd.DataFrame({"sign": ["bank"], "example_a": ["=The Bank lent it."], "example_b": ["A muddy bank."]})


@pytest.fixture
def documents():
    return annotation.propose(SIGNS, lambda question: "2" if "digit" in question else '"-money."\nMore talk.')


def sheet(documents, path, **columns):
    annotation.export_review(documents, path)
    pd.read_csv(path, dtype=str).assign(**columns).to_csv(path, sep=";", index=False)
    return path


def test_proposals_are_documents_and_say_who_made_them(documents):
    (triple,), (chain,) = documents[0].triples, documents[0].chains
    assert (triple.sign, triple.interpretants[0].order, documents[0].origin) == ("Bank", 2, "model-labelled")
    assert [link.text for link in chain.links] == ["-money"] * 3
    with pytest.warns(UserWarning, match="no reading"):
        assert not annotation.propose(SIGNS, lambda _: "")


def test_a_server_is_retried_and_asked_nothing_twice(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(503 if len(asked) == 1 else 200 if asked[-1]["model"] == "m" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": f"reply {len(asked)}"}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        first, again = (annotation.propose(SIGNS, annotation.server(url, "m"), tmp_path) for _ in range(2))
        assert (first, len(asked)) == (again, 11)
        with pytest.raises(ConnectionError, match="404"):
            annotation.propose(SIGNS, annotation.server(url, "unknown"))
        server.shutdown()


def test_a_local_model_answers_without_the_question():
    answer = annotation.local(tiny.model(eos_token_id=None), tiny.tokenizer())("the secret to " * 10)
    assert 0 < len(answer.split()) <= 20


def test_a_sheet_holds_no_formulas_and_comes_back_unchanged(documents, tmp_path):
    path = sheet(documents, tmp_path / "review.csv", verdict="Keep")
    assert ";'=The Bank" in path.read_text()
    for before, after in zip(documents, annotation.import_review(documents, path, "R1"), strict=True):
        assert after == before.model_copy(update={"origin": "model-labelled, reviewed by R1"})


def test_corrections_are_applied(documents, tmp_path):
    edits = {"verdict": ["keep", "drop"], "chain": "loan → debt", "r": "0,5", "basin": "Basin a", "note": "unsure"}
    kept, dropped = annotation.import_review(documents, sheet(documents, tmp_path / "review.csv", **edits), "R1")
    assert [link.text for link in kept.chains[0].links] == ["loan", "debt"]
    assert (kept.attractors[0].r, kept.attractors[0].basin, kept.notes) == (0.5, "basin A", ["R1: unsure"])
    assert dropped.triples == dropped.chains == []


@pytest.mark.parametrize("edit", [{"valence": 3}, {"r": "high"}, {"order": 4}, {"item": ["x", "y"]}, {"verdict": "?"}])
def test_a_bad_cell_names_its_line_and_column(documents, tmp_path, edit):
    path = sheet(documents, tmp_path / "review.csv", **{"verdict": "keep"} | edit)
    with pytest.raises(ValueError, match=f"line 2: {next(iter(edit))}"):
        annotation.import_review(documents, path, "R1")


@pytest.mark.parametrize(("level", "expected"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)])
def test_alpha_on_krippendorffs_own_example(level, expected):
    raters = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    ratings = np.array([[np.nan if mark == "." else int(mark) for mark in row] for row in raters]).T
    assert annotation.krippendorff_alpha(ratings, level) == pytest.approx(expected, abs=5e-4)


def test_agreement_between_sheets(documents, tmp_path):
    first = sheet(documents, tmp_path / "1.csv", verdict="keep", valence=[-1, 1], order=[1, 2])
    second = sheet(documents, tmp_path / "2.csv", verdict="keep", valence=[-1, 1], order=[2, 1])
    table = annotation.agreement([first, second]).set_index("field")
    assert (table.loc["valence", "alpha"], table.loc["order", "alpha"], table.loc["r", "items"]) == (1, -0.5, 0)
