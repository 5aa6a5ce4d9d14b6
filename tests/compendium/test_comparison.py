import json
import subprocess
from types import SimpleNamespace

import pytest

from compendium.comparison import compare
from compendium.study import Study


def test_a_fresh_run_is_held_against_the_committed_one(tmp_path, capsys):
    study, path = SimpleNamespace(root=tmp_path, profile="p"), tmp_path / "figures/p/claims.json"
    path.parent.mkdir(parents=True)

    def write(*rows):
        path.write_text(json.dumps([dict(zip(["id", "verdict", "measured"], row, strict=True)) for row in rows]))

    write(("L1", "reproduced", "1"), ("L2", "inconclusive", "2"), ("L3", "reproduced", "3"))
    with pytest.raises(ValueError, match="Git holds no"):
        compare(study)
    for words in (["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m."]):
        subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)

    write(("L1", "reproduced", "1"), ("L2", "inconclusive", "2.5"), ("L3", "reproduced", "3"))
    compare(study)
    assert "2 are the same, 1 have other numbers, and 0 have another" in capsys.readouterr().out

    write(("L1", "not run", ""), ("L2", "inconclusive", "2"))
    with pytest.raises(SystemExit, match="1"):
        compare(study)
    shown = capsys.readouterr().out
    assert "L1  ANOTHER VERDICT: not run\n     committed: reproduced. 1" in shown
    assert "L3  ANOTHER VERDICT: absent" in shown


def test_it_reads_what_the_pipeline_wrote_and_not_a_trial(monkeypatch, capsys):
    monkeypatch.delenv("SEMLENIA_OUTPUT", raising=False)
    study = Study("laptop")
    claims = (study.root / "figures/laptop/claims.json").read_bytes()
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(returncode=0, stdout=claims))
    compare(study)
    assert f"{len(json.loads(claims))} are the same" in capsys.readouterr().out
