import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from compendium import public
from compendium.lenia.author import published
from compendium.srt.run import press
from compendium.study import Study
from tests.compendium.scratch import edit
from tests.phenotypes.test_published import CLEAN


@pytest.fixture
def mirror(tmp_path, checkout):
    """Stand-ins for the public files. The copied project uses them, and pins their hashes."""
    edit("params/smoke.yaml", "public_data: false", "public_data: true")
    pins = pd.read_csv(public.PINS)
    pins["address"] = pins["folder"] + "/" + pins["address"].str.rpartition("/")[2]
    known = pins["sha256"].notna()
    pins.loc[known, "sha256"] = hashlib.sha256(b"[]").hexdigest()
    pins.to_csv(public.PINS, index=False)
    for address, hashed in zip(pins["address"], known, strict=True):
        (tmp_path / "mirror" / address).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mirror" / address).write_text("[]" if hashed else CLEAN)
    return tmp_path / "mirror"


@pytest.mark.parametrize("name", ["democrats.json", "sweep_computer_llama8b_a15.csv"])
def test_a_file_is_fetched_again_when_its_pin_changes(mirror, name):
    assert not public.public_file(Study(), name).read_text().endswith("new")
    pins = pd.read_csv(public.PINS)
    row = pins["address"].str.endswith(name)
    (path := mirror / pins["address"][row].item()).write_text(path.read_text() + "new")
    if name == "democrats.json":
        pins.loc[row, "sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    else:
        pins.loc[row, "address"] = f"another-commit/{name}"
    pins.to_csv(public.PINS, index=False)
    assert public.public_file(Study(), name).read_text().endswith("new")


def test_downloads_are_checked_before_they_are_kept(mirror, monkeypatch):
    monkeypatch.delenv("SEMLENIA_DATA_MIRROR")
    (mirror / "kayama2026" / "sweep_computer_llama8b_a15.csv").write_text("<html>Please log in</html>")
    (mirror / "platforms" / "democrats.json").write_text("changed")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(public, "GITHUB", f"http://127.0.0.1:{server.server_port}/")
        for name in ("democrats.json", "sweep_computer_llama8b_a15.csv"):
            with pytest.raises(ConnectionError, match="not the pinned file"):
                public.public_file(Study(), name)
        kept = public.public_file(Study(), "republicans.json")
        server.shutdown()
    assert [path for path in kept.parents[1].rglob("*") if path.is_file()] == [kept]
    assert public.public_file(Study(), "republicans.json").read_text() == "[]"  # with the server gone


def test_no_other_texts_stand_in_for_those_that_are_out_of_reach(mirror):
    (mirror / "congress_press").rename(mirror / "elsewhere")
    with pytest.raises(ConnectionError, match=r"2021-08\.jsonl.*out of reach"):
        press.corpus(Study())


def test_only_a_trial_goes_on_without_the_authors_sweeps(mirror, monkeypatch, capsys):
    (mirror / "kayama2026").rename(mirror / "elsewhere")
    assert published(Study()) == {}
    assert "The author's data is left out" in capsys.readouterr().out
    monkeypatch.setenv("DVC_STAGE", "figure2")
    with pytest.raises(ConnectionError):
        published(Study())
    (mirror / "elsewhere").rename(mirror / "kayama2026")
    assert len(published(Study())) == 2
