import shutil

import gguf
import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from compendium.benchmarks import floor, peers, records, rivals, shapes
from tests import tiny


def test_the_yardsticks_do_the_engines_work(llama):
    """So cold that the draw is the likeliest token, whatever the random numbers."""
    sweep, kernel = tiny.sweep(llama, seed=1, temperature=1e-4), llama.kernel(tiny.WORDS)
    assert len({run.text for run in sweep}) > 3
    for run, row in zip(sweep, rivals.flat_batch(llama, kernel, sweep).tolist(), strict=True):
        assert run.token_ids == row[: len(run.token_ids)] == rivals.loop(llama, kernel, run)


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_the_floor_counts_the_products_that_pytorch_counts(family):
    model = tiny.model(family)
    with FlopCounterMode(display=False) as counter:
        model(torch.tensor([[5]]))
    counted = counter.get_flop_counts()["Global"]
    assert 2 * floor.multiplied_weights(model) == counted[torch.ops.aten.mm] + counted.get(torch.ops.aten.addmm, 0)


def test_with_sharing_off_every_token_is_a_prefix(llama):
    sweep = tiny.sweep(llama)
    with rivals.unshared():
        alone = tiny.sweep(llama)
    assert [run.token_ids for run in alone] == [run.token_ids for run in sweep]
    tokens = sweep.to_frame()["length"].sum() - len(sweep) + 1  # the prompt is read once
    assert alone.provenance["prefixes"] == tokens > sweep.provenance["prefixes"]


@pytest.mark.parametrize(
    ("name", "published"), list(zip(shapes.SHAPES, [8_030_261_248, 70_553_706_496, 6_738_415_616], strict=True))
)
def test_the_shapes_have_the_published_sizes(name, published):
    assert shapes.random_substrate(name, "float16", None, "a word", "meta").model.num_parameters() == published


def test_the_peer_is_given_every_weight(llama, tmp_path):
    stored = gguf.GGUFReader(peers.export(llama.model, tmp_path / "model.gguf")).tensors
    assert sum(one.n_elements for one in stored) == llama.model.num_parameters()
    down = next(one for one in stored if one.name == "blk.1.ffn_down.weight")
    assert (down.data == llama.model.model.layers[1].mlp.down_proj.weight.detach().numpy()).all()


@pytest.mark.skipif(not shutil.which(peers.PROGRAM), reason="needs llama.cpp")
def test_llama_cpp_is_timed():
    assert 0 < peers.seconds_a_token(tiny.substrate(hidden_size=1024, intermediate_size=8192).model, 2, 4) < 1


def test_a_ratio_is_to_the_latest_yardstick(monkeypatch):
    times = iter([2.0, 9.0, 4.0, 12.0])
    monkeypatch.setattr(records, "timed", lambda work: (work(), next(times)))
    clock = records.Clock()
    clock("stock", list, yardstick=True)
    assert clock("ours", lambda: "made") == "made"
    assert [(row["seconds"], row["ratio"]) for row in clock.rows] == [(5.5, 1), (8.0, 8.0 / 5.5)]
