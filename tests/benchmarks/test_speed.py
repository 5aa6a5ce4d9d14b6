import shutil

import gguf
import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from compendium.benchmarks import floor, peers, rivals, shapes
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
    traces, prefixes = rivals.unshared(llama, llama.kernel(tiny.WORDS), sweep)
    assert [row[:length].tolist() for row, length in zip(traces.token_ids, traces.length, strict=True)] == [
        run.token_ids for run in sweep
    ]
    assert prefixes == traces.length.sum() - len(sweep) + 1 > sweep.provenance["prefixes"]  # the prompt is read once


@pytest.mark.parametrize(
    ("name", "published"), list(zip(shapes.SHAPES, [8_030_261_248, 70_553_706_496, 6_738_415_616], strict=True))
)
def test_the_shapes_have_the_published_sizes(name, published):
    assert shapes.random_substrate(name, "float16", None, "a word", "meta").model.num_parameters() == published


def test_the_peer_is_given_every_weight(llama, tmp_path):
    stored = gguf.GGUFReader(peers.export(llama.model, torch.float32, tmp_path / "model.gguf")).tensors
    assert sum(one.n_elements for one in stored) == llama.model.num_parameters()
    down = next(one for one in stored if one.name == "blk.1.ffn_down.weight")
    assert (down.data == llama.model.model.layers[1].mlp.down_proj.weight.detach().numpy()).all()


def test_llama_cpp_is_timed_if_it_is_there():
    llama = tiny.substrate(hidden_size=1024, intermediate_size=8192)
    paces = peers.paces(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), 4, 1, [2])
    installed = [peers.PEER, peers.HALF, peers.PEER] if shutil.which(peers.PROGRAM) else []
    assert paces["program"].tolist() == [peers.OURS, peers.STOCK, *installed]
    assert (paces["tokens_a_second"] > 0).all()
