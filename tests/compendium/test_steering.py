import numpy as np
import pandas as pd
import pytest
import torch

import semlenia as sl
from compendium.lenia.slow import slow_measure
from compendium.lenia.steering import arena, fudge, methods, pairs, rivals, scores
from compendium.lenia.steering.pairs import Pair
from compendium.lenia.steering.scores import UNSTEERED
from semlenia.engine.calibration import Recipe
from tests import tiny

SAMPLING = {"do_sample": True, "temperature": 0.8, "top_k": 0, "min_new_tokens": 10, "max_new_tokens": 10}


def test_the_batch_writes_what_generate_does(llama):
    some = [Pair(tiny.PROMPT, tiny.WORDS), Pair("happy life", ["w11", "w22"])]
    field = [(rivals.OURS, 2.0, 2), (rivals.VECTOR, 1.0, 1), (rivals.GUIDED, 2.0, 1)]
    for row in rivals.contest(llama, some, field, 10, 0.8, 0).query("method == @rivals.OURS").itertuples():
        prompt, words = some[row.pair]
        options = {"strength": 2, "seed": row.seed, "max_new_tokens": 10, "suppress_eos": True}
        run = sl.generate(llama, prompt, llama.kernel(words), **options)
        assert (row.token_ids, row.push) == (run.token_ids, pytest.approx(run.gain[3:].mean(), abs=1e-4))


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_the_padded_batch_writes_what_generate_does_under_the_papers_rules(family):
    substrate, entries, expected = tiny.substrate(family), [], []
    cell, decay = {"mu": 0.55, "sigma": 0.1, "alpha": 6}, {"decay": Recipe().decay}
    for prompt, words in [(tiny.PROMPT, tiny.WORDS), ("happy life", ["w1", "w2"])]:
        kernel = substrate.kernel(words)
        for options in (cell, cell | decay, {"rule": "linear", "alpha": 3}, {"rule": "linear", "alpha": 3} | decay):
            entries.append(arena.Entry(prompt, methods.steered(substrate, kernel, **options), [1, 2], {}))
            options = options | {"max_new_tokens": 12, "suppress_eos": True}
            expected += [sl.generate(substrate, prompt, kernel, seed=seed, **options) for seed in (1, 2)]
    played = arena.play(substrate, entries, 12, 0.8, rows=10)
    assert played["token_ids"].tolist() == [run.token_ids for run in expected]
    assert played["loss"].tolist() == pytest.approx([run.loss.mean() for run in expected], rel=1e-4)


def test_guidance_is_hugging_faces(llama):
    entry = arena.Entry(tiny.PROMPT, methods.unsteered, [5], {}, guidance=("happy life", 3.0))
    torch.manual_seed(5)
    guide = {"guidance_scale": 3.0, "negative_prompt_ids": torch.tensor([llama.encode("happy life")])}
    expected = llama.model.generate(torch.tensor([llama.encode(tiny.PROMPT)]), **SAMPLING, **guide)[0, -10:].tolist()
    assert arena.play(llama, [entry], 10, 0.8)["token_ids"][0] == expected


def test_a_shift_moves_only_its_own_row(llama):
    entries = [arena.Entry(tiny.PROMPT, methods.unsteered, [5], {}, shift) for shift in (torch.arange(32.0), None)]
    shifted, beside = arena.play(llama, entries, 10, 0.8)["token_ids"]
    assert shifted != beside == arena.play(llama, entries[1:], 10, 0.8)["token_ids"][0]


def test_the_judges_loss_is_the_models_own(llama):
    ids = torch.tensor([llama.encode("happy life w1 w2 w3")])
    expected = llama.model(ids, labels=torch.cat([torch.full((1, 2), -100), ids[:, 2:]], 1)).loss.item()
    found = scores.losses(llama, ["happy life", tiny.PROMPT], [" w1 w2 w3", " w4 w5 w6 w7"])
    assert found[0] == pytest.approx(expected, abs=1e-5)


def test_each_part_of_a_blend_counts():
    good = {"method": "x", "pair": 0, "concept": 0.2, "subject": 0.25, "subject_cut": 0, "judged": 3.4, "dist3": 0.9}
    changes = [{"method": UNSTEERED, "concept": 0, "subject": 0.3, "judged": 3}, {}]
    changes += [{"concept": 0.1}, {"subject": 0.19}, {"judged": 3.6}, {"dist3": 0.8}]
    assert scores.with_blends(pd.DataFrame(good | one for one in changes).assign(sampled=True))["blend"].tolist() == [
        0,
        1,
        0,
        0,
        0,
        0,
    ]


def test_success_counts_distinct_held_out_words():
    class Flat:
        def closeness(self, texts, _target):
            return np.zeros(len(texts))

    topics = fudge.Topics([], {"space": ["planet"]}, {"space": ["cosmos", "flyby"]}, {})
    texts = pd.DataFrame({"topic": "space", "text": ["A planet, the cosmos and the cosmos; flybys."]})
    assert fudge.scored(texts, texts.assign(text="None."), topics, Flat())["success"].tolist() == [1, 0]


def test_the_new_pairs_are_new():
    def parts(group):
        return {part.lower() for pair in group for part in (pair.prompt, *pair.words)}

    assert len(pairs.NEW) >= 24
    assert not parts(pairs.NEW) & parts(pairs.VALIDATION)
    assert not parts(pairs.TEST) & parts(pairs.TUNING)


def test_a_slow_cycle_is_found_under_noise_and_smoothed_noise_is_not():
    noise, angles = np.random.default_rng(0).normal(size=(150, 2)), np.arange(150) / 8
    assert slow_measure(np.c_[np.cos(angles), np.sin(angles)] + noise / 2, np.zeros(2), 20)["rebound_p"] <= 0.05
    assert slow_measure(noise, np.zeros(2), 20)["rebound_p"] > 0.05
