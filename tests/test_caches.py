"""What resumes or is cached belongs to one model and one code, and what is saved names no folder of its maker's."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import torch

import semlenia as sl
import srt
from semlenia.phenotypes import Judge
from srt import annotation
from srt.training import Training, train
from srt.training.examples import Example
from tests import tiny, tiny_srt
from tests.compendium.scratch import edit

SIGNS = pd.DataFrame({"sign": ["computer"], "example_a": ["the computer"]})
SWEEP = """import sys, semlenia as sl
from semlenia.engine.traces import Traces
from semlenia.engine.tree import Tree
from tests import tiny

if sys.argv[1] == "stop":
    def grow(self, whole=Tree.grow):
        for step, _ in enumerate(whole(self)):
            if step == 5:
                raise SystemExit
            yield
    Tree.grow = grow
resumed, fresh = (tiny.sweep(tiny.substrate(), checkpoint=where).to_frame()["text"] for where in ("partial", None))
assert resumed.equals(fresh)
"""


@pytest.mark.slow
def test_a_sweep_does_not_resume_from_before_an_edit_of_the_growth_function(tmp_path):
    shutil.copytree(Path(sl.__file__).parent, tmp_path / "semlenia")
    subprocess.run([sys.executable, "-c", SWEEP, "stop"], cwd=tmp_path, check=True)
    assert list((tmp_path / "partial").iterdir())
    growth = tmp_path / "semlenia" / "method" / "growth.py"
    edit(growth, "2 * arrays.exp", "-2 * arrays.exp")
    subprocess.run([sys.executable, "-c", SWEEP, "go on"], cwd=tmp_path, check=True)


def nudge(model):
    """One weight, which a sample of them would miss."""
    with torch.no_grad():
        model.get_input_embeddings().weight[3, 1] += 1


def test_training_does_not_resume_after_one_weight_or_the_code_has_changed(tmp_path, monkeypatch):
    def work(change=lambda _: None):
        change((model := tiny_srt.fresh()).backbone)
        train(model, {"x": [Example([3, 4, 5], "a", "one")]}, Training(steps=1), checkpoint=tmp_path, progress=False)
        return len(list(tmp_path.iterdir()))

    assert [work(), work(), work(nudge)] == [1, 1, 2]
    monkeypatch.setattr(importlib.import_module("srt.training.checkpoints").CODE, "_imported", ["other"])
    assert work() == 3


def test_proposals_are_cached_for_each_model(tmp_path):
    def meaning(ask):
        return annotation.propose(SIGNS, ask, tmp_path)[0].triples[0].interpretants[0].text

    assert [meaning(lambda _: "tool"), meaning(lambda _: "toy")] == ["tool", "toy"]
    ask = annotation.local(model := tiny.model(eos_token_id=None), tiny.tokenizer(), 3)
    before = meaning(ask)
    with torch.no_grad():
        model.get_output_embeddings().weight.neg_()
    assert meaning(ask) == annotation.propose(SIGNS, ask)[0].triples[0].interpretants[0].text != before


def test_a_local_judge_whose_weights_changed_judges_anew(tmp_path, small_sweep):
    substrate = sl.Substrate.load("EleutherAI/pythia-14m")
    judge, cell = Judge.local(substrate, tmp_path), sl.Sweep(small_sweep.to_frame().head(1), small_sweep.provenance)
    before = judge(cell)[0]
    with torch.no_grad():
        substrate.head.weight.neg_()
    assert judge(cell)[0] == Judge.local(substrate)(cell)[0] != before


def test_saved_files_name_only_the_last_part_of_a_models_folder(tmp_path):
    home, shared = tmp_path / "some-person" / "mine", tmp_path / "shared"
    tiny.model().save_pretrained(home), tiny.tokenizer().save_pretrained(home)
    substrate = sl.Substrate.load(home)
    tiny.sweep(substrate).save(shared / "sweep.parquet")
    assert "some-person" not in str(sl.Sweep.load(shared / "sweep.parquet").provenance)
    assert annotation.local(substrate.model, substrate.tokenizer).__name__ == substrate.name == "mine"
    srt.SRT.from_scratch(substrate.model.config, substrate.tokenizer, tiny_srt.CONFIG).save_pretrained(shared / "new")
    srt.SRT.from_backbone(substrate.model, substrate.tokenizer, tiny_srt.CONFIG).save_pretrained(shared / "srt")
    assert not [path for path in shared.rglob("*.*") if b"some-person" in path.read_bytes()]

    with pytest.raises(FileNotFoundError, match=r"folder called mine.*backbone="):
        srt.SRT.from_pretrained(shared / "srt")
    home.rename(shared / "mine")
    assert srt.SRT.from_pretrained(shared / "srt").config == tiny_srt.CONFIG


def test_a_page_replaces_only_a_page(tmp_path, small_sweep):
    small_sweep.save(path := tmp_path / "sweep.parquet")
    with pytest.raises(FileExistsError, match="would replace"):
        small_sweep.to_html(path)
    for _ in range(2):
        small_sweep.to_html(tmp_path / "page.html")
    assert len(sl.Sweep.load(path)) == len(small_sweep)
