import errno
import statistics

import pandas as pd
import pyarrow.parquet as pq
import pytest

import semlenia as sl
from semlenia.engine import storage
from semlenia.engine.text import distinct, mention_pattern


def test_round_trip(small_sweep, tmp_path):
    small_sweep.save(tmp_path / "new" / "sweep.parquet")
    loaded = sl.Sweep.load(tmp_path / "new" / "sweep.parquet")
    pd.testing.assert_frame_equal(loaded.to_frame(), small_sweep.to_frame(), check_exact=True)
    assert loaded.provenance == small_sweep.provenance


def test_provenance_names_the_revision(pythia):
    about = sl.generate(pythia, "Hello", pythia.kernel(["sea"]), rule="none", max_new_tokens=1).provenance
    assert len(about["revision"]) == 40
    assert (about["model"], about["dtype"], about["device"]) == ("EleutherAI/pythia-14m", "float32", "cpu")


def test_text_is_the_continuation(pythia):
    run = sl.generate(pythia, "Once upon a", pythia.kernel(["sea"]), rule="none", max_new_tokens=8)
    assert run.text == "".join(run.tokens) == pythia.tokenizer.decode(run.token_ids)


def test_summaries_are_equation_6(small_sweep):
    for run, row in zip(small_sweep, small_sweep.to_frame().itertuples(), strict=True):
        assert row.ppl_var == pytest.approx(statistics.pvariance(run.perplexity.tolist()))


def test_an_ambiguous_cell_is_refused(small_sweep):
    with pytest.raises(ValueError, match="8 cells match"):
        small_sweep.run(mu=0.55)


def test_a_full_disk_keeps_the_old_file(small_sweep, tmp_path, monkeypatch):
    def fill(_, path, **__):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    small_sweep.save(tmp_path / "sweep.parquet")
    monkeypatch.setattr(pq, "write_table", fill)
    with pytest.raises(OSError, match=r"sweep\.parquet: No space left"):
        small_sweep.save(tmp_path / "sweep.parquet")
    assert [len(sl.Sweep.load(path)) for path in tmp_path.iterdir()] == [24]


def test_files_that_cannot_be_read(small_sweep, tmp_path, monkeypatch):
    path = tmp_path / "sweep.parquet"
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT_VERSION", 99)
        small_sweep.save(path)
    with pytest.raises(ValueError, match="format version 99"):
        sl.Sweep.load(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValueError, match="damaged"):
        sl.Sweep.load(path)
    pd.DataFrame({"mu": [0.5]}).to_parquet(path)
    with pytest.raises(ValueError, match="not a sweep"):
        sl.Sweep.load(path)


def test_mentions_are_whole_words_and_plurals():
    text = "Computers, a DATA-set, memories and C++; not computerized metadata."
    assert mention_pattern(["Computer", "data", "memory", "c++"]).findall(text) == [
        "Computers",
        "DATA",
        "memories",
        "C++",
    ]


def test_distinct():
    assert [distinct(run) for run in ([], [1, 1], [1] * 12, [1, 2] * 6, list(range(12)))] == [1, 1, 0.1, 0.2, 1]
