"""Soft decay and calibration."""

import math

import numpy as np
import pytest
import torch

import semlenia as sl
from semlenia.method.decay import Decay
from tests import oracle, tiny
from tests.engine.test_faults import CELL, generate
from tests.engine.test_oracle import ids, interrupt, room_for


def test_decay_matches_a_literal_loop_for_each_cell(family):
    substrate = tiny.substrate(family)
    result = tiny.sweep(substrate, decay=True, alpha=[8, 20], seed=1, memory_gb=room_for(substrate, 4))
    oracle.check(result, substrate)
    assert len({run.stress.tobytes() for run in result}) > 1


def test_decay_survives_a_resume(llama, tmp_path):
    with interrupt(llama, after=7), pytest.raises(KeyboardInterrupt):
        tiny.sweep(llama, decay=True, checkpoint=tmp_path)
    oracle.check(tiny.sweep(llama, decay=True, checkpoint=tmp_path), llama)


def test_decay_is_off_unless_asked_for_or_calibrated(llama, small_sweep):
    assert not any(run.stress.any() for run in small_sweep)
    assert all(run.stress.any() for run in tiny.sweep(llama, alpha=None))
    assert not any(run.stress.any() for run in tiny.sweep(llama, alpha=None, decay=False))
    assert ids(tiny.sweep(llama, decay=True)) != ids(small_sweep)


@pytest.mark.parametrize(
    ("signal", "strain"),
    [("concept", [1, 0, 0]), ("repulsion", [0, 1, 0]), ("repetition", [0, 0, 1]), ("effort", [0.5 / math.e, 0, 0])],
)
def test_each_signal(signal, strain):
    decay = Decay([signal], load=2, half_life=1, start=0, nearness=0.7)
    tokens = np.array([[1, 2, 3, 4, 5, 6], [1, 2, 9, 1, 2, 3], [1, 2, 3, 1, 2, 3]])
    after = decay(np.ones(3), tokens, np.array([0.9, 0.1, 0.1]), np.array([0.5, -0.5, 0]))
    assert after == pytest.approx(0.5 + 2 * np.array(strain))


def test_steering_with_no_parameters_is_generate(family):
    substrate = tiny.substrate(family)
    run = sl.generate(substrate, tiny.PROMPT, substrate.kernel(tiny.WORDS), best_of=1, seed=3, max_new_tokens=10)
    torch.manual_seed(3)
    _, new, processor = generate(substrate, [tiny.PROMPT], {}, do_sample=True, temperature=0.8, top_k=0)
    assert new[0].tolist() == run.token_ids
    assert (processor.mu, processor.sigma, processor.alpha) == (run.mu, run.sigma, run.alpha)
    np.testing.assert_allclose(processor.stress[0], run.stress, rtol=1e-5)


def test_stress_follows_its_beam(llama):
    kernel, seen = llama.kernel(tiny.WORDS), []
    with sl.steering(llama, kernel, **CELL, decay=True) as processor:

        def watch(tokens, scores):
            seen[:] = tokens[:, 6:].tolist()
            return scores

        prompt = torch.tensor([llama.encode(tiny.PROMPT)])
        llama.model.generate(
            prompt, logits_processor=[processor, watch], num_beams=4, min_new_tokens=9, max_new_tokens=9
        )
    decay = sl.generate(llama, tiny.PROMPT, kernel, rule="lenia", max_new_tokens=1).provenance["settings"]["decay"]
    for tokens, trace in zip(seen, processor.stress, strict=True):
        expected = [decay["start"]]
        for step, token in enumerate(tokens):
            expected.append(oracle.next_stress(decay, expected[-1], tokens[: step + 1], kernel.closeness[token]))
        np.testing.assert_allclose(trace, expected, rtol=1e-5)


def test_a_given_value_is_kept_and_the_result_says_what_was_chosen(llama):
    run = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), alpha=4, max_new_tokens=2)
    assert run.alpha == 4
    assert run.provenance["settings"]["calibrated"] == ["mu", "sigma"]


def test_strength_sets_how_much_the_concept_shows(pythia):
    kernel = pythia.kernel(["ocean", "wave", "tide", "ship"])
    runs = (
        sl.sweep(pythia, "The meeting began", kernel, strength=dial, seed=range(8), suppress_eos=True)
        for dial in (0.3, 1, 3)
    )
    weak, middle, strong = (sweep.to_frame()["mentions"].mean() for sweep in runs)
    assert weak < middle < strong
