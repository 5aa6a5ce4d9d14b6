"""The fixed-shape step that a GPU records, run here as it stands. tests/test_gpu.py has the recording itself."""

import pytest

from semlenia.engine import graphs
from tests import oracle, tiny


@pytest.fixture
def recordings(monkeypatch):
    made = []
    monkeypatch.setattr(graphs, "_BUCKET", 8)
    monkeypatch.setattr(graphs, "_on_one_gpu", lambda _: True)
    monkeypatch.setattr(graphs, "_rehearse", lambda step: step())
    monkeypatch.setattr(graphs, "_record", lambda step, _: made.append(step) or step)
    return made


def test_padded_steps_match_the_oracle(family, recordings):
    substrate = tiny.substrate(family)
    result = tiny.sweep(substrate)
    assert len(recordings) < 13
    assert recordings or family not in ("llama", "granite")
    oracle.check(result, substrate)


def test_padded_steps_mix_with_replayed_blocks(llama, recordings):
    result = tiny.sweep(llama, memory_gb=4e-5)
    assert recordings
    assert result.provenance["prefixes"] > tiny.sweep(llama).provenance["prefixes"]
    oracle.check(result, llama)


def test_a_hook_is_never_skipped(llama, recordings):
    llama.model.model.norm.register_forward_hook(lambda *_: None)
    tiny.sweep(llama)
    assert not recordings


def test_a_model_that_asks_for_the_length_is_not_recorded(llama, recordings):
    block = llama.model.model.layers[0]
    stock = block.forward

    def forward(*inputs, **options):
        options.get("cache", options.get("past_key_values")).get_seq_length()
        return stock(*inputs, **options)

    block.forward = forward
    result = tiny.sweep(llama)
    del block.forward
    assert not recordings
    oracle.check(result, llama)
