"""A sweep is the literal loop, whatever the family, batch, order or interruption."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import semlenia as sl
from semlenia.engine import sweeps
from semlenia.engine.frontier import Frontier
from tests import oracle, tiny


def room_for(substrate, rows):
    """The memory_gb that holds about this many rows of a tiny sweep."""
    with torch.no_grad():
        per_gb = Frontier(substrate, [3] * 6, 20, 10**4, 2**22).capacity * 2**8
    return (rows + 0.5) / per_gb


def watch_rows(substrate):
    sizes = []
    substrate.head.register_forward_pre_hook(lambda _, inputs: sizes.append(len(inputs[0])))
    return sizes


def interrupt(substrate, after):
    calls = iter(range(after))

    def hook(*_):
        if next(calls, None) is None:
            raise KeyboardInterrupt

    return substrate.head.register_forward_pre_hook(hook)


def ids(sweep):
    return [run.token_ids for run in sweep]


@pytest.mark.parametrize("geometry", ["paper", "whitened"])
def test_every_family_matches_the_oracle(family, geometry):
    substrate = tiny.substrate(family)
    result = tiny.sweep(substrate, geometry)
    oracle.check(result, substrate)
    assert len(set(map(tuple, ids(result)))) > 4  # more than the two seeds explain


def test_a_trained_model_matches_the_oracle():
    smol = sl.Substrate.load("HuggingFaceTB/SmolLM2-135M", device="cpu")
    kernel = smol.kernel(["Computer", "Data"], "paper")
    grid = {"mu": [0.45, 0.6], "sigma": 0.1, "alpha": [15, 30], "max_new_tokens": 12}
    oracle.check(sl.sweep(smol, "The secret to a happy life is a lot like", kernel, **grid), smol)


@pytest.mark.parametrize(("rule", "alpha"), [("linear", [2, 6]), ("none", None)])
def test_controls_match_the_oracle(llama, rule, alpha):
    oracle.check(tiny.sweep(llama, rule=rule, alpha=alpha, mu=None, sigma=None), llama)


def test_splitting_the_tree_keeps_the_budget_and_the_result(family):
    substrate = tiny.substrate(family)
    budget, sizes = room_for(substrate, 3), watch_rows(substrate)
    result = tiny.sweep(substrate, memory_gb=budget)
    assert 1 < max(sizes) <= 3
    oracle.check(result, substrate)


@given(
    st.permutations([0.45, 0.5, 0.55, 0.65]), st.lists(st.integers(0, 2**40), min_size=1, max_size=2), st.integers(1, 9)
)
def test_any_order_seeds_and_batch(mu, seeds, rows):
    substrate = tiny.substrate()
    oracle.check(
        tiny.sweep(substrate, mu=mu, sigma=0.05, alpha=6, seed=seeds, memory_gb=room_for(substrate, rows)), substrate
    )


def test_the_model_runs_once_for_each_distinct_prefix(llama):
    sizes = watch_rows(llama)
    result = tiny.sweep(llama)
    prefixes = {tuple(run[:step]) for run in ids(result) for step in range(len(run))}
    assert sum(sizes) == len(prefixes) == result.provenance["prefixes"] < sum(map(len, ids(result)))


def test_generate_is_one_cell(llama, small_sweep):
    cell = {"mu": 0.55, "sigma": 0.1, "alpha": 8, "seed": 1}
    run = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), **cell, max_new_tokens=14)
    assert (run.text, run.token_ids) == (small_sweep.run(**cell).text, small_sweep.run(**cell).token_ids)


def test_an_interrupted_sweep_resumes(family, tmp_path):
    substrate = tiny.substrate(family)
    with interrupt(substrate, after=11), pytest.raises(KeyboardInterrupt):
        tiny.sweep(substrate, checkpoint=tmp_path, seed=1)
    with np.load(next(tmp_path.iterdir())) as saved:
        assert saved["length"].max() == 11
    oracle.check(tiny.sweep(substrate, checkpoint=tmp_path, seed=1, memory_gb=room_for(substrate, 4)), substrate)
    assert not list(tmp_path.iterdir())


def test_resuming_does_not_draw_again(llama, small_sweep, tmp_path):
    with interrupt(llama, after=11), pytest.raises(KeyboardInterrupt):
        tiny.sweep(llama, checkpoint=tmp_path)
    calls = watch_rows(llama)
    assert ids(tiny.sweep(llama, checkpoint=tmp_path)) == ids(small_sweep)
    assert len(calls) == 1 + 2 + 2  # the prompt, two blocks of known tokens, the last two steps


def test_a_checkpoint_is_on_disk_before_any_error(llama, tmp_path, monkeypatch):
    monkeypatch.setattr(sweeps, "CHECKPOINT_SECONDS", 0)
    seen = []
    llama.head.register_forward_pre_hook(
        lambda *_: seen.append(sweeps.Traces.load(next(tmp_path.iterdir())).length.max())
    )
    tiny.sweep(llama, checkpoint=tmp_path)
    assert seen == list(range(14))


@pytest.mark.parametrize("change", ["alpha", "geometry", "weights"])
def test_other_settings_never_resume(llama, tmp_path, change):
    with interrupt(llama, after=8), pytest.raises(KeyboardInterrupt):
        tiny.sweep(llama, checkpoint=tmp_path)
    if change == "weights":
        llama.model.model.layers[0].mlp.up_proj.weight.data *= 2
    other = {"alpha": {"alpha": [4, 9]}, "geometry": {"geometry": "paper"}, "weights": {}}[change]
    oracle.check(tiny.sweep(llama, checkpoint=tmp_path, **other), llama)
    assert len(list(tmp_path.iterdir())) == 1  # the first sweep's work is still there


def test_a_damaged_checkpoint_is_named(llama, tmp_path):
    with interrupt(llama, after=3), pytest.raises(KeyboardInterrupt):
        tiny.sweep(llama, checkpoint=tmp_path)
    path = next(tmp_path.iterdir())
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(ValueError, match=f"{path.name} is damaged"):
        tiny.sweep(llama, checkpoint=tmp_path)
