from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch

import semlenia as sl
from compendium.lenia import blends
from compendium.lenia.steering import pairs, rivals, scores
from compendium.lenia.steering.pairs import Pair
from compendium.lenia.steering.rivals import UNSTEERED
from semlenia.engine.traces import Traces
from semlenia.engine.tree import Tree
from tests import tiny

SAMPLING = {"do_sample": True, "temperature": 0.8, "top_k": 0, "min_new_tokens": 10, "max_new_tokens": 10}


def test_the_benchmark_writes_what_generate_does(llama):
    some = {0: Pair(tiny.PROMPT, tiny.WORDS), 3: Pair("happy life", ["w11", "w22"])}
    field = [(rivals.GUIDED, 2.0, 1), (rivals.OURS, 2.0, 2), (rivals.NAMED, 0.0, 1), (rivals.SINGLE, 2.0, 2)]
    played = rivals.contest(llama, some, field, 20, 0.8, 0).dropna()
    assert sorted({*played["seed"]}) == [0, 1, 3000, 3001]
    for row in played.itertuples():
        prompt, words = some[row.pair]
        options = {"strength": 2, "seed": row.seed, "max_new_tokens": 20, "suppress_eos": True}
        run = sl.generate(llama, prompt, llama.kernel(words), best_of=8 if row.method == rivals.OURS else 1, **options)
        assert (row.token_ids, row.push) == (run.token_ids, pytest.approx(run.gain[3:].mean(), abs=1e-4))


def writer(substrate):
    return rivals.Writer(
        substrate, Pair(tiny.PROMPT, tiny.WORDS), {"max_new_tokens": 10, "suppress_eos": True}, 0, False
    )


def test_every_baseline_gets_the_subjects_loop(llama):
    plans = [writer(llama).plan(name, 1.0, [1, 2]) for name in [rivals.OURS, *rivals.BASELINES]]
    assert {(one.loops.each[-1].rule, one.loops.wait) for one in plans} == {(sl.Dose().subject, sl.Dose().wait)}
    assert [len(one.loops) for one in plans] == [2, 2, 2, 1, 1]


def test_guidance_is_hugging_faces(llama):
    torch.manual_seed(5)
    guide = {"guidance_scale": 3.0, "negative_prompt_ids": torch.tensor([llama.encode("happy life")])}
    expected = llama.model.generate(torch.tensor([llama.encode(tiny.PROMPT)]), **SAMPLING, **guide)[0, -10:].tolist()
    traces, unsteered = Traces.empty(1, 10), writer(llama).plan(UNSTEERED, 0, [5])
    tree = Tree(llama, llama.encode("happy life"), unsteered, np.inf, traces, np.ones(1, bool))
    tree.frontier = partial(rivals._Guided, llama.encode(tiny.PROMPT), 3.0)
    with llama.running():
        list(tree.grow())
    assert traces.token_ids[0].tolist() == expected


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
    assert blends.with_blends(runs)["blend"].tolist() == [0, 1, 0, 0, 0, 0]


def test_no_blend_in_twenty_pairs_does_not_rule_one_out():
    plain = dict.fromkeys(["setting", "concept", "concept_second", "subject", "subject_cut", "judged", "dist3"], 0)
    table = blends.summarize(pd.DataFrame(plain | {"method": UNSTEERED, "pair": np.arange(20).repeat(4)}), UNSTEERED)
    assert table.loc[0, ["blend", "blend_high"]].tolist() == pytest.approx([0, 1.96**2 / (20 + 1.96**2)], abs=1e-4)


def test_the_new_pairs_are_new():
    def parts(group):
        return {part.lower() for pair in group for part in (pair.prompt, *pair.words)}

    assert len(pairs.NEW) >= 24
    assert not parts(pairs.NEW) & parts(pairs.VALIDATION)
    assert not parts(pairs.TEST) & parts(pairs.TUNING)
