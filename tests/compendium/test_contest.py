import pandas as pd
import pytest
import torch

import semlenia as sl
from compendium.lenia.benchmark import contest, pairs, scoring
from tests import tiny

PAIRS = [pairs.Pair(tiny.PROMPT, tiny.WORDS), pairs.Pair("happy life", ["w1", "w2"])]
CELL = {"mu": 0.55, "sigma": 0.1, "alpha": 6}


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_the_padded_batch_writes_what_generate_does(family):
    substrate = tiny.substrate(family)
    calls = {
        scoring.UNSTEERED: {"rule": "none"},
        contest.LINEAR: {"rule": "linear", "alpha": 3},
        contest.FIXED: CELL,
        contest.UNDAMPED: {"decay": False},
        contest.OURS: {"rule": "lenia"},
        contest.SENSOR_CUT: {"rule": "linear", "decay": True},
    }
    field = [(contest.LINEAR, {"alpha": 3}), (contest.FIXED, CELL), (contest.UNDAMPED, {}), (contest.OURS, {})]
    for row in contest.contest(substrate, PAIRS, [*field, (contest.SENSOR_CUT, {})], 2, 12, 0.8, rows=14).itertuples():
        prompt, words = PAIRS[row.pair]
        options = {"seed": row.seed, "max_new_tokens": 12, "suppress_eos": True} | calls[row.method]
        if row.method == contest.SENSOR_CUT:
            options["alpha"] = sl.generate(
                substrate, prompt, substrate.kernel(words), decay=True, max_new_tokens=1
            ).alpha
        run = sl.generate(substrate, prompt, substrate.kernel(words), **options)
        assert (row.token_ids, row.loss) == (run.token_ids, pytest.approx(run.loss.mean(), rel=1e-4))


def test_bias_and_penalty_are_hugging_faces(llama):
    field = [(contest.BIAS, {"bias": 1.5}), (contest.PENALIZED, {"alpha": 0, "penalty": 1.2})]
    for row in contest.contest(llama, PAIRS, field, 1, 12, 0.8).query("contestant > 0").itertuples():
        prompt, words = PAIRS[row.pair]
        bias = {"sequence_bias": [[[token], 1.5] for token in llama.kernel(words).token_ids]}
        options = bias if row.method == contest.BIAS else {"repetition_penalty": 1.2}
        torch.manual_seed(row.seed)
        sampling = {"do_sample": True, "temperature": 0.8, "top_k": 0, "min_new_tokens": 12, "max_new_tokens": 12}
        assert (
            llama.model.generate(torch.tensor([llama.encode(prompt)]), **sampling, **options)[0, -12:].tolist()
            == row.token_ids
        )


def test_each_part_of_a_blend_counts():
    varied = list(range(40))
    rows = [
        (0, varied, 2),
        (2, varied, 2.9),
        (15, varied, 1.1),
        (1, varied, 2),
        (16, varied, 2),
        (5, [1] * 40, 2),
        (5, varied, 3.1),
    ]
    runs = pd.DataFrame(rows, columns=["count", "token_ids", "loss"])
    runs = runs.assign(
        pair=0, text=[" device" * count for count in runs["count"]], method=[scoring.UNSTEERED] + ["x"] * 6
    )
    assert scoring.score(runs, PAIRS)["blend"].tolist() == [False, True, True, False, False, False, False]


def test_the_test_pairs_are_unseen():
    def parts(group):
        return {part.lower() for pair in group for part in (pair.prompt, *pair.words)}

    assert len(pairs.TEST) >= 12
    assert not parts(pairs.TEST) & parts(pairs.TUNING)
