"""A file of each format version, which every later release must open whole. Add files here; never rewrite one."""

import json
import shutil
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

import semlenia as sl
import srt
from srt.model.modes import MODES
from srt.training import Training, train
from srt.training.examples import Example

STORED = Path(__file__).with_name("stored")


def as_released(name):
    """Up to format 3, the adapters always acted, and r̂ was given whether it had been checked or not."""
    return MODES[name].but(adapters=True, unchecked=True)


def test_a_sweep_of_version_1():
    sweep = sl.Sweep.load(STORED / "sweep-1.parquet")
    assert sweep.run(mu=0.55).text == " memory w4 w20 w3"
    assert sweep.provenance["settings"]["decay"]["half_life"] == 30
    assert sweep.to_frame()["mentions"].tolist() == [1, 1]
    for run, row in zip(sweep, pq.read_table(STORED / "sweep-1.parquet").to_pylist(), strict=True):
        for name, value in row.items():
            np.testing.assert_array_equal(getattr(run, name), value)


def test_annotations_of_version_1():
    path = STORED / "annotations-1.jsonl"
    written = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert [one.model_dump(exclude_unset=True) for one in srt.read_documents(path)] == written


def test_an_srt_of_version_1_gives_the_outputs_that_it_gave():
    """It has trained modules and adapters, on a tiny random backbone."""
    model = srt.SRT.from_pretrained(
        STORED / "srt-1", backbone=AutoModelForCausalLM.from_pretrained(STORED / "backbone")
    )
    then = load_file(STORED / "srt-1-outputs.safetensors")
    now = model(then["ids"], community="a", mode=as_released("reflexive"))
    torch.testing.assert_close(now.logits, then["logits"], rtol=0, atol=1e-4)
    torch.testing.assert_close(now.r_hat, then["r_hat"], rtol=0, atol=1e-4)


def test_a_sweep_of_version_2():
    """It has two prompts, two temperatures and two loops."""
    sweep, rows = sl.Sweep.load(STORED / "sweep-2.parquet"), pq.read_table(STORED / "sweep-2.parquet").to_pylist()
    assert sweep.to_frame()["temperature"].tolist() == [0, 0.8, 0, 0.8]
    assert [run.provenance["prompt"] for run in sweep] == ["the secret"] * 2 + ["a happy life"] * 2
    for run, row in zip(sweep, rows, strict=True):
        assert run.token_ids == row["token_ids"]
        assert run.loops["role"].unique().tolist() == ["concept", "avoid"]
        np.testing.assert_array_equal(np.ravel(run.others), row["others"])


def test_annotations_of_version_2():
    path = STORED / "annotations-2.jsonl"
    written = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert all(one["name"] for one in written[0]["triples"][0]["interpretants"])
    assert [one.model_dump(exclude_unset=True) for one in srt.read_documents(path)] == written


def test_an_srt_of_version_2_gives_the_outputs_that_it_gave():
    """It has a tilt, on the same backbone."""
    model = srt.SRT.from_pretrained(
        STORED / "srt-2", backbone=AutoModelForCausalLM.from_pretrained(STORED / "backbone")
    )
    then = load_file(STORED / "srt-2-outputs.safetensors")
    for name in "ab":
        torch.testing.assert_close(
            model(then["ids"], community=name, mode=as_released("aware")).logits, then[name], rtol=0, atol=1e-4
        )


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_an_srt_gives_its_releases_outputs_in_every_mode_and_after_another_save(version, tmp_path):
    """Each name in the file is a mode, a community and an output."""

    def opened(folder):
        return srt.SRT.from_pretrained(folder, backbone=AutoModelForCausalLM.from_pretrained(STORED / "backbone"))

    (first := opened(STORED / f"srt-{version}")).save_pretrained(tmp_path)
    then = load_file(STORED / f"srt-{version}-modes.safetensors")
    ids, communities = then.pop("ids"), {"a": "a", "inferred": None, "blend": {"a": 2, "b": 1}}
    for model, (name, value) in product((first, opened(tmp_path)), then.items()):
        mode, community, output = name.split()
        now = getattr(model(ids, community=communities[community], mode=as_released(mode)), output)
        torch.testing.assert_close(now, value, rtol=0, atol=1e-4, msg=name)
    if version < 3:
        with pytest.raises(ValueError, match="can be used but not trained"):
            train(first, {"any": [Example([3, 4], "a", "x")]}, Training(steps=1))


def test_the_settings_of_version_3_are_carried_over(tmp_path):
    shutil.copytree(STORED / "srt-3", tmp_path, dirs_exist_ok=True)
    header = json.loads((tmp_path / "srt_config.json").read_text())
    header["srt"] |= {"r_check": [0.4, 0.2, 0.6], "calm": {"contested": [1, 1], "polarized": [0.1, 0.2]}}
    header["srt"]["mode"]["alert_threshold"] = 0.3
    (tmp_path / "srt_config.json").write_text(json.dumps(header))
    model = srt.SRT.from_pretrained(tmp_path, backbone=AutoModelForCausalLM.from_pretrained(STORED / "backbone"))
    assert (model.shows("r"), model.shows("basin"), model.config.calm) == (True, False, {"polarized": (0.1, 0.2)})
    assert (model.config.mode.alert_threshold, model.config.mode.csd_threshold) == (0.3, None)
