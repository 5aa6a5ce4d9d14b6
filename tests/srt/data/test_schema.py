import json
from pathlib import Path

import numpy as np
import pytest

import srt
from compendium.srt.run.seed import seed_documents
from srt.data.metapragmatics import enregisterment_divergence, indexing_gap, measured

SEED = seed_documents(Path(__file__).parents[3] / "data" / "seed")
PLAIN = {"id": "one", "text": "a free country", "origin": "test"}


def triple(*readings):
    interpretants = [dict(zip(("community", "text", "figure"), one, strict=True)) for one in readings]
    return {"triples": [{"start": 2, "end": 6, "sign": "free", "interpretants": interpretants}]}


def test_documents_survive_a_round_trip(tmp_path):
    documents = [*SEED["train"], srt.Document(**PLAIN | {"text": "a line\u2028break 🙂"})]
    srt.write_documents(documents, tmp_path / "all.jsonl")
    assert srt.read_documents(tmp_path / "all.jsonl") == documents


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metapragmatics": {"r": 2}}, r"metapragmatics\.r"),
        ({"attractors": [{"start": 2, "end": 99}]}, r"attractors\.0\.end"),
        ({"attractors": [{"start": 2, "end": 6, "basin": "C"}]}, r"attractors\.0\.basin"),
        (triple(("a", "x", "y")) | {"text": "a fine country"}, r"triples\.0\.sign.*'fine'"),
        ({"comunity": "a"}, "comunity"),
        ({"version": 3}, "version.*Upgrade"),
        ({"id": "first"}, "id.*twice"),
    ],
)
def test_an_error_names_the_line_and_field(tmp_path, change, message):
    (path := tmp_path / "bad.jsonl").write_text(
        f"{json.dumps(PLAIN | {'id': 'first'})}\n\n{json.dumps(PLAIN | change)}"
    )
    with pytest.raises(ValueError, match=f"bad.jsonl, line 3: {message}"):
        srt.read_documents(path)


def test_a_truncated_file_names_its_last_line(tmp_path):
    (path := tmp_path / "cut.jsonl").write_text(json.dumps(PLAIN)[:-5])
    with pytest.raises(ValueError, match="line 1: not JSON"):
        srt.read_documents(path)


def test_the_scores_are_the_papers():
    def embed(texts):
        return np.array([{"x": [1.0, 0], "y": [0, 1.0]}[text] for text in texts])

    document = srt.Document(**PLAIN | triple(("a", "x", "f"), ("b", "x", "f"), ("b", "y", "g"), ("c", "x", "f")))
    assert indexing_gap(document, embed) == pytest.approx(1 - 0.5**0.5, abs=1e-6)
    entropy = -(0.75 * np.log2(0.75) + 0.25 * np.log2(0.25))  # of the mixture; the two have 0 and 1
    assert enregisterment_divergence(document) == pytest.approx(entropy - 0.5)
    assert measured(srt.Document(**PLAIN | triple(("a", "x", "f"))), embed).metapragmatics.indexing_gap is None


def test_the_seed_corpus_is_whole_and_split_by_sign():
    documents = [document for part in SEED.values() for document in part]
    contested = [document for document in documents if document.metapragmatics.r > 0]
    assert len([document for document in SEED["train"] if document.chains]) >= 300
    assert len({document.id for document in documents}) == len(documents)
    for document in contested:
        assert (document.origin, bool(document.bridge and document.commentary)) == ("model-written", True)
        assert [len(chain.links) for chain in document.chains] == [3, 3]
    words = np.sum([[len(str(chain.links).split()) for chain in document.chains] for document in contested], 0)
    assert words[0] == pytest.approx(words[1], rel=0.05)  # the two sides get as much room
