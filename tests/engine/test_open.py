"""Each part that a caller can replace gives the literal loop's tokens, in `sweep`, `stream` and `steering`."""

import math

import numpy as np
import pytest
import torch

import semlenia as sl
from _semlenia_shared.identity import identity
from semlenia.engine import plan
from tests import oracle, tiny
from tests.engine.test_oracle import ids, interrupt, room_for, watch_rows

FIRST, SECOND = dict.fromkeys(tiny.WORDS, 1), {"w1": 1, "w2": 1}
WEIGHTED = {"computer": 1.0, "happy w7": 0.5, "w3": -1.0}
DECAY = {"signals": ["concept"], "load": 3.0, "half_life": 30.0, "start": 0.7, "nearness": 0.7}


def thermostat(u, mu, sigma):
    return np.tanh((mu - u) / sigma)


def fresh_words(cosines, logits, tokens):
    shares = oracle.flat_top(cosines, 4, 20) * (logits >= logits.max() - 2)
    return shares * [0.5 ** tokens.count(token) for token in range(len(shares))]


def loop(run, weights=FIRST, share=lambda step: 1, **more):
    respond = lambda u, step: share(step) * oracle.growth(u, run.mu, run.sigma)  # noqa: E731
    return {"weights": weights, "alpha": run.alpha, "respond": respond} | more


def repelling(weights):
    field = lambda cosines, *_: oracle.flat_top(cosines, plan.AVOIDED.near, plan.AVOIDED.far)  # noqa: E731
    return {"weights": weights, "alpha": plan.AVOIDANCE, "respond": lambda *_: -1, "field": field}


def fading(step):
    return min(max((step + 0.5 - 6) / 4 + 0.5, 0), 1)


# The concepts, the options, and the oracle's loops for a run.
CASES = {
    "weights": ([WEIGHTED], {}, lambda run: [loop(run, WEIGHTED)]),
    "rule": (
        [FIRST],
        {"rule": thermostat},
        lambda run: [loop(run, respond=lambda u, _: math.tanh((run.mu - u) / run.sigma))],
    ),
    "decay": (
        [FIRST],
        {"decay": lambda stress, tokens, closeness, growth: 0.8 * stress + (tokens[:, -1] % 2) * abs(growth)},
        lambda run: [loop(run, tire=lambda stress, tokens, g: 0.8 * stress + tokens[-1] % 2 * abs(g))],
    ),
    "potential": ([FIRST], {"potential": sl.Slow(4)}, lambda run: [loop(run, slow=4)]),
    "field": ([FIRST], {"field": sl.Vocabulary(4, 20, 0.5, 2)}, lambda run: [loop(run, field=fresh_words)]),
    "two": ([FIRST, SECOND], {"decay": True}, lambda run: [loop(run, one, decay=DECAY) for one in (FIRST, SECOND)]),
    "avoid": ([FIRST], {"avoid": SECOND}, lambda run: [loop(run), repelling(SECOND)]),
    "schedule": (
        [FIRST, SECOND],
        {"schedule": sl.Handover(at=6, fade=4)},
        lambda run: [loop(run, FIRST, lambda step: 1 - fading(step)), loop(run, SECOND, fading)],
    ),
}
GRID = {"mu": [0.45, 0.6], "sigma": 0.1, "alpha": [3, 8], "seed": [1, 2], "max_new_tokens": 12, "progress": False}
CELL = {"mu": 0.55, "sigma": 0.1, "alpha": 6}


def arguments(substrate, case):
    concepts, options, loops = CASES[case]
    avoid = {"avoid": substrate.kernel(options["avoid"])} if "avoid" in options else {}
    return [substrate.kernel(one) for one in concepts], options | avoid, loops


def check(substrate, run, loops, seed=None, steps=12, **sampling):
    prompt, seed = run.provenance["prompt"], run.seed if seed is None else seed
    tokens, gains = oracle.several(substrate.model, substrate.tokenizer, prompt, loops, seed, steps, **sampling)
    assert run.token_ids == tokens
    np.testing.assert_allclose(run.loops.pivot(index="step", columns="loop", values="gain"), gains, atol=5e-3)


@pytest.mark.parametrize("case", CASES)
def test_a_sweep_that_is_split_resumed_and_stored(llama, case, tmp_path):
    kernels, options, loops = arguments(llama, case)
    options |= GRID | {"memory_gb": room_for(llama, 3), "checkpoint": tmp_path}
    with interrupt(llama, after=7), pytest.raises(KeyboardInterrupt):
        sl.sweep(llama, tiny.PROMPT, kernels, **options)
    sl.sweep(llama, tiny.PROMPT, kernels, **options).save(tmp_path / "sweep.parquet")
    assert len(list(tmp_path.iterdir())) == 1  # the checkpoint was found, and is gone
    for run in sl.Sweep.load(tmp_path / "sweep.parquet"):
        check(llama, run, loops(run))


@pytest.mark.parametrize("case", CASES)
def test_steering_and_stream(llama, case):
    kernels, options, loops = arguments(llama, case)
    alone = sl.generate(llama, tiny.PROMPT, kernels, **options, **CELL, seed=5, max_new_tokens=12)
    assert "".join(sl.stream(llama, tiny.PROMPT, kernels, **options, **CELL, seed=5, max_new_tokens=12)) == alone.text
    sampling = {"do_sample": True, "temperature": 0.8, "top_k": 0, "max_new_tokens": 12}
    torch.manual_seed(5)
    with sl.steering(llama, kernels, **options, **CELL) as processor:
        output = llama.model.generate(
            torch.tensor([llama.encode(tiny.PROMPT)]), logits_processor=[processor], **sampling
        )
    (run,) = processor.runs(output)
    check(llama, run, loops(run), seed=5)
    assert run.text == alone.text
    np.testing.assert_allclose([run.perplexity, run.loss], [alone.perplexity, alone.loss], rtol=1e-3)


@pytest.mark.parametrize("sampling", [{"top_k": 3}, {"top_p": 0.5}, {"top_k": 8, "top_p": 0.7}, {"temperature": 0}])
def test_sampling(llama, sampling):
    for run in sl.sweep(llama, tiny.PROMPT, llama.kernel(FIRST), **GRID, **sampling):
        check(llama, run, [loop(run)], **sampling)


def test_avoiding_alone(llama):
    for run in sl.sweep(llama, tiny.PROMPT, avoid=llama.kernel(FIRST), seed=[1, 2], max_new_tokens=12):
        check(llama, run, [repelling(FIRST)])


def test_prompts_temperatures_and_strengths_are_axes(llama, tmp_path):
    kernel, axes = llama.kernel(FIRST), {"temperature": [0, 1.2], "strength": [0.5, 3]}
    sl.sweep(llama, [tiny.PROMPT, "w1 w2"], kernel, rule="lenia", **axes, max_new_tokens=12).save(
        tmp_path / "sweep.parquet"
    )
    sweep = sl.Sweep.load(tmp_path / "sweep.parquet")
    assert len(sweep) == 8
    for cell in sweep.to_frame()[["prompt", *axes]].to_dict("records"):
        run, decay = sweep.run(**cell), DECAY | {"half_life": 30 / cell["strength"]}
        check(llama, run, [loop(run, decay=decay)], temperature=cell["temperature"])
        assert run.alpha == sl.generate(llama, kernel=kernel, rule="lenia", **cell, max_new_tokens=1).alpha
    assert sweep.where(prompt="w1 w2").provenance["prompt_ids"] == llama.encode("w1 w2")


def test_a_callable_shares_prefixes(llama):
    sizes = watch_rows(llama)
    result = tiny.sweep(llama, rule=thermostat, field=sl.Vocabulary(4, 20, 0.5))
    assert sum(sizes) == len({tuple(run[:step]) for run in ids(result) for step in range(len(run))})
    assert result.provenance["settings"]["rule"].startswith("thermostat#")


def defined(source):
    names = {"np": np}
    exec(source, names)
    return names["rule"]


@pytest.mark.parametrize(
    "source",
    [
        "def rule(u, mu, sigma): return u * {}",
        "WIDTH = {}\ndef rule(u, mu, sigma): return u * WIDTH",
        "def helper(u): return u * {}\ndef rule(u, mu, sigma): return helper(u)",
        "rule = (lambda k: lambda u, mu, sigma: u * k[0])(np.array([{}]))",
        "import functools\nrule = functools.partial(lambda u, mu, sigma, k: u * k, k={})",
        "class Rule:\n def __call__(self, u, mu, sigma): return u * self.k\nrule = Rule()\nrule.k = {}",
        "class Rule:\n def __call__(self, u, mu, sigma): return u * {}\nrule = Rule()",
    ],
)
def test_a_resume_notices_an_edit(llama, tmp_path, source):
    assert identity(defined(source.format(1))) == identity(defined("\n\n" + source.format(1)))
    with interrupt(llama, after=8), pytest.raises(KeyboardInterrupt):
        tiny.sweep(llama, rule=defined(source.format(1)), checkpoint=tmp_path)
    edited = defined(source.format(-2))
    assert ids(tiny.sweep(llama, rule=edited, checkpoint=tmp_path)) == ids(tiny.sweep(llama, rule=edited))


@pytest.mark.parametrize("part", ["rule", "decay", "potential", "field", "schedule"])
@pytest.mark.parametrize("fault", ["NaN", "shape"])
def test_a_faulty_callable_is_named(llama, part, fault):
    def mine(first, *_):
        size = {"field": 64, "schedule": 1}.get(part) or len(getattr(first, "states", first))
        return np.full(size, np.nan) if fault == "NaN" else np.zeros((size, 3))

    with pytest.raises(ValueError, match=f"The {part} mine .*{fault}"):
        tiny.sweep(llama, **{part: mine})


def test_a_stream_leaves_the_model_alone_between_pieces(llama):
    next(pieces := sl.stream(llama, tiny.PROMPT, llama.kernel(FIRST), **CELL))
    assert torch.is_grad_enabled()
    assert not any("forward" in vars(module) or module._forward_pre_hooks for module in llama.model.modules())
    pieces.close()


@pytest.mark.parametrize(
    ("words", "message"),
    [({"w1": -1}, "avoid="), ({"w1": "1"}, "finite number"), ({"w1": 1, " w1": -1}, "cancel out")],
)
def test_bad_weights(llama, words, message):
    with pytest.raises(ValueError, match=message):
        llama.kernel(words)


def test_a_kernel_from_text_is_not_its_function_words(pythia):
    text = "The ship left the harbor, and it was not long before the waves of the ocean rose over all of the ship."
    kernel = pythia.kernel_from_text(text)
    assert {"ship", "harbor", "ocean"} <= set(kernel.words)
    assert not {"the", "and", "of", "was"} & {
        word.strip().lower() for word in (*kernel.words, *kernel.nearest(30)["token"])
    }


def test_a_suggested_grid_runs_from_nothing_to_a_flood(pythia):
    task = pythia, "The meeting began", pythia.kernel(["ocean", "wave", "tide", "ship"])
    sweep = sl.sweep(*task, **sl.suggest_grid(*task), max_new_tokens=20, progress=False)
    mentions = sweep.to_frame()["mentions"]
    assert (mentions.min(), mentions.max() > 8) == (0, True)
    assert "The meeting began" in sweep.plot().get_suptitle()
