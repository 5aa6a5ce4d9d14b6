import errno
import json

import pytest
import torch
from safetensors.torch import load_file

import srt
from srt.model import storage
from tests import tiny, tiny_srt
from tests.tiny_srt import tokens


def test_round_trip_stores_only_the_new_weights(opened, tmp_path):
    opened.save_pretrained(tmp_path)
    loaded = srt.SRT.from_pretrained(tmp_path, backbone=None if opened.revision else opened.backbone)
    assert torch.equal(loaded(tokens()).logits, opened(tokens()).logits)
    assert (loaded.config, loaded.revision) == (opened.config, opened.revision)
    assert {name.split(".")[0] for name in load_file(next(tmp_path.glob("*.safetensors")))} == {"semiotic", "sample"}


@pytest.mark.parametrize("family", ["llama", "gpt_neox"])
def test_a_model_from_scratch_brings_its_backbone(family, tmp_path):
    model = srt.SRT.from_scratch(tiny_srt.backbone(family).config, tiny.tokenizer(), tiny_srt.CONFIG)
    tiny_srt.open_gates(model).save_pretrained(tmp_path)
    assert torch.equal(srt.SRT.from_pretrained(tmp_path)(tokens()).logits, model(tokens()).logits)


def test_weights_that_fit_half_precision_take_half_the_room(llama_srt, tmp_path):
    llama_srt.save_pretrained(tmp_path / "whole")
    llama_srt.semiotic.half().float()
    llama_srt.save_pretrained(tmp_path / "half")
    whole, half = (next((tmp_path / name).glob("*.safetensors")).stat().st_size for name in ("whole", "half"))
    assert half < 0.7 * whole
    loaded = srt.SRT.from_pretrained(tmp_path / "half", backbone=llama_srt.backbone)
    assert torch.equal(loaded(tokens()).logits, llama_srt(tokens()).logits)


def test_the_backbone_may_change_precision_and_nothing_else(llama_srt, tmp_path):
    llama_srt.save_pretrained(tmp_path)
    half = srt.SRT.from_pretrained(tmp_path, backbone=tiny_srt.backbone().bfloat16())
    assert half.backbone.dtype == torch.bfloat16
    assert 0 < (half(tokens()).logits - llama_srt(tokens()).logits).abs().mean() < 0.1
    wrong = {
        "other weights": tiny_srt.backbone(seed=1),
        "another architecture": tiny_srt.backbone("gpt2"),
        "no name": None,
    }
    for message, backbone in wrong.items():
        with pytest.raises(ValueError, match=message):
            srt.SRT.from_pretrained(tmp_path, backbone=backbone)


@pytest.mark.parametrize("pattern", ["*.safetensors", storage.CONFIG, "tokenizer.json"])
def test_a_truncated_file(llama_srt, tmp_path, pattern):
    llama_srt.save_pretrained(tmp_path)
    path = next(tmp_path.glob(pattern))
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ValueError, match="damaged"):
        srt.SRT.from_pretrained(tmp_path, backbone=llama_srt.backbone)


def test_an_empty_folder_and_a_later_format(tmp_path):
    with pytest.raises(FileNotFoundError, match="holds no saved SRT"):
        srt.SRT.from_pretrained(tmp_path)
    (tmp_path / storage.CONFIG).write_text(json.dumps({"version": 99}))
    with pytest.raises(ValueError, match="format version 99"):
        srt.SRT.from_pretrained(tmp_path)


def test_a_failed_save_leaves_the_old_model_and_a_good_one_replaces_it(llama_srt, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    tiny_srt.fresh().save_pretrained(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(OSError, match=f"{tmp_path.name}.*: No space"):
            llama_srt.save_pretrained(tmp_path)
    assert not srt.SRT.from_pretrained(tmp_path, backbone=llama_srt.backbone).semiotic.trained
    llama_srt.save_pretrained(tmp_path)
    assert srt.SRT.from_pretrained(tmp_path, backbone=llama_srt.backbone).semiotic.trained
    assert len(list(tmp_path.glob("*.safetensors"))) == 1
