import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from semlenia.analysis import floor, speed
from tests import tiny


def test_the_yardsticks_do_the_engines_work(llama):
    """So cold that the draw is the likeliest token, whatever the random numbers."""
    sweep, kernel = tiny.sweep(llama, seed=1, temperature=1e-4), llama.kernel(tiny.WORDS)
    assert len({run.text for run in sweep}) > 3
    for run, row in zip(sweep, speed.flat_batch(llama, kernel, sweep).tolist(), strict=True):
        assert run.token_ids == row[: len(run.token_ids)] == speed.loop(llama, kernel, run)


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_the_floor_counts_the_products_that_pytorch_counts(family):
    model = tiny.model(family)
    with FlopCounterMode(display=False) as counter:
        model(torch.tensor([[5]]))
    counted = counter.get_flop_counts()["Global"]
    assert 2 * floor.multiplied_weights(model) == counted[torch.ops.aten.mm] + counted.get(torch.ops.aten.addmm, 0)
