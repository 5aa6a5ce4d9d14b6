import numpy as np
import pandas as pd
import pytest
import torch

import semlenia as sl
from compendium.lenia.slow import slow_measure
from compendium.lenia.steering import arena, pairs, rivals, scores
from compendium.lenia.steering.pairs import Pair
from compendium.lenia.steering.scores import UNSTEERED
from semlenia.engine.calibration import Recipe
from tests import tiny

SAMPLING = {"do_sample": True, "temperature": 0.8, "top_k": 0, "min_new_tokens": 10, "max_new_tokens": 10}


def test_the_batch_writes_what_generate_does(llama):
    some = {0: Pair(tiny.PROMPT, tiny.WORDS), 3: Pair("happy life", ["w11", "w22"])}
    field = [(rivals.GUIDED, 2.0, 1), (rivals.OURS, 2.0, 2), (rivals.NAMED, 0.0, 1), (rivals.SINGLE, 2.0, 2)]
    played = rivals.contest(llama, some, field, 20, 0.8, 0).dropna()
    assert sorted({*played["seed"]}) == [0, 1, 3000, 3001]
    for row in played.itertuples():
        prompt, words = some[row.pair]
        options = {"strength": 2, "seed": row.seed, "max_new_tokens": 20, "suppress_eos": True}
        run = sl.generate(llama, prompt, llama.kernel(words), best_of=8 if row.method == rivals.OURS else 1, **options)
        assert (row.token_ids, row.push) == (run.token_ids, pytest.approx(run.gain[3:].mean(), abs=1e-4))


def test_every_baseline_gets_the_subjects_loop_and_the_same_choice(llama, monkeypatch):
    def refuse(_substrate, entries, *_):
        raise LookupError(entries)

    monkeypatch.setattr(rivals, "play", refuse)
    field = [(name, 1.0, 1) for name in [rivals.OURS, *rivals.BASELINES]]
    with pytest.raises(LookupError) as raised:
        rivals.contest(llama, {0: Pair(tiny.PROMPT, tiny.WORDS)}, field, 8, 0.8, 0)
    ours, *others = ((one.seeds, one.chooser, one.every, one.loops.each[-1].rule) for one in raised.value.args[0])
    assert others == [ours] * 4


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_the_padded_batch_writes_what_generate_does_under_the_papers_rules(family):
    substrate, entries, expected = tiny.substrate(family), [], []
    cell, decay = {"mu": 0.55, "sigma": 0.1, "alpha": 6}, {"decay": Recipe().decay}
    for prompt, words in [(tiny.PROMPT, tiny.WORDS), ("happy life", ["w1", "w2"])]:
        kernel = substrate.kernel(words)
        for options in (cell, cell | decay, {"rule": "linear", "alpha": 3}, {"rule": "linear", "alpha": 3} | decay):
            entries.append(arena.Entry(prompt, arena.loops(substrate, kernel, **options), [1, 2], {}))
            options = options | {"max_new_tokens": 12, "suppress_eos": True}
            expected += [sl.generate(substrate, prompt, kernel, seed=seed, **options) for seed in (1, 2)]
    played = arena.play(substrate, entries, 12, 0.8, rows=10)
    assert played["token_ids"].tolist() == [run.token_ids for run in expected]
    assert played["loss"].tolist() == pytest.approx([run.loss.mean() for run in expected], rel=1e-4)


def test_guidance_is_hugging_faces(llama):
    entry = arena.Entry("happy life", None, [5], {}, guidance=(tiny.PROMPT, 3.0))
    torch.manual_seed(5)
    guide = {"guidance_scale": 3.0, "negative_prompt_ids": torch.tensor([llama.encode("happy life")])}
    expected = llama.model.generate(torch.tensor([llama.encode(tiny.PROMPT)]), **SAMPLING, **guide)[0, -10:].tolist()
    assert arena.play(llama, [entry], 10, 0.8)["token_ids"][0] == expected


def test_the_judges_loss_is_the_models_own(llama):
    ids = torch.tensor([llama.encode("happy life w1 w2 w3")])
    expected = llama.model(ids, labels=torch.cat([torch.full((1, 2), -100), ids[:, 2:]], 1)).loss.item()
    found = scores.losses(llama, ["happy life", tiny.PROMPT], [" w1 w2 w3", " w4 w5 w6 w7"])
    assert found[0] == pytest.approx(expected, abs=1e-5)


def test_each_part_of_a_blend_counts():
    good = {"method": "x", "pair": 0, "concept": 0.2, "subject": 0.25, "subject_cut": 0, "judged": 3.4, "dist3": 0.9}
    changes = [{"method": UNSTEERED, "concept": 0, "subject": 0.3, "judged": 3}, {}]
    changes += [{"concept": 0.1}, {"subject": 0.19}, {"judged": 3.6}, {"dist3": 0.8}]
    runs = pd.DataFrame(good | one for one in changes).assign(concept_second=0)
    assert scores.with_blends(runs)["blend"].tolist() == [0, 1, 0, 0, 0, 0]


def test_no_blend_in_twenty_pairs_does_not_rule_one_out():
    plain = dict.fromkeys(["setting", "concept", "concept_second", "subject", "subject_cut", "judged", "dist3"], 0)
    table = scores.summarize(pd.DataFrame(plain | {"method": UNSTEERED, "pair": np.arange(20).repeat(4)}), UNSTEERED)
    assert table.loc[0, ["blend", "blend_high"]].tolist() == pytest.approx([0, 1.96**2 / (20 + 1.96**2)], abs=1e-4)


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
