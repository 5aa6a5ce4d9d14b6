"""Inside `model.generate`, a run is what its prompt gives alone."""

import numpy as np
import pytest
import torch

import semlenia as sl
from tests import tiny

RULES = pytest.mark.parametrize("rule", [{}, {"mu": 0.55, "sigma": 0.1, "alpha": 6, "decay": True}])


def runs(substrate, rule, *calls):
    """Each call's runs, from one processor. A call may be a function of the last one's output."""
    made, output = [], None
    with sl.steering(substrate, substrate.kernel(tiny.WORDS), **rule) as processor:
        for call in calls:
            options = {"max_new_tokens": 8, "logits_processor": [processor]} | (
                call(output) if callable(call) else call
            )
            output = substrate.model.generate(**options)
            made.append(processor.runs(output))
    return made


def batch(substrate, *prompts):
    return dict(substrate.tokenizer(list(prompts), return_tensors="pt", padding=True, return_token_type_ids=False))


def same(first, second):
    assert first.token_ids == second.token_ids
    np.testing.assert_allclose(np.c_[first.loss, first.gain], np.c_[second.loss, second.gain], atol=1e-3)


@RULES
@pytest.mark.parametrize("ending", [{}, {"forced_eos_token_id": 1}])
def test_a_second_call_that_continues_the_first_starts_afresh(llama, rule, ending):
    (first,), (second,) = runs(llama, rule, batch(llama, tiny.PROMPT) | ending, lambda output: {"inputs": output})
    ids = torch.tensor([llama.encode(tiny.PROMPT) + first.token_ids])
    same(second, runs(llama, rule, {"inputs": ids})[0][0])


@RULES
@pytest.mark.parametrize("how", ["eos_token_id", "stopping_criteria"])
def test_padding_after_any_stop_is_not_scored(llama, rule, how):
    prompts = tiny.PROMPT, "w11 w22"
    stop = runs(llama, rule, batch(llama, prompts[0]))[0][0].token_ids[1]
    options = {how: [1, stop] if how == "eos_token_id" else [lambda ids, _scores, **_: ids[:, -1] == stop]}
    (together,) = runs(llama, rule, batch(llama, *prompts) | options)
    assert len(together[0].token_ids) <= 2 < len(together[1].token_ids)
    for prompt, run in zip(prompts, together, strict=True):
        same(run, runs(llama, rule, batch(llama, prompt) | options)[0][0])


@RULES
@pytest.mark.parametrize("family", ["llama", "gemma2"])
def test_the_loss_is_the_models_own_under_other_processors(family, rule):
    substrate = tiny.substrate(family)
    ((run,),) = runs(substrate, rule, batch(substrate, tiny.PROMPT) | {"repetition_penalty": 3.0, "guidance_scale": 2})
    logits = substrate.read(substrate.encode(tiny.PROMPT) + run.token_ids[:-1])[0][-len(run.token_ids) :]
    expected = torch.nn.functional.cross_entropy(logits, torch.tensor(run.token_ids), reduction="none")
    np.testing.assert_allclose(run.loss, expected, atol=1e-4)


@RULES
def test_embeddings_give_the_same_text_or_a_reason(llama, rule):
    given = batch(llama, tiny.PROMPT)
    embedded = {"inputs_embeds": llama.model.get_input_embeddings()(given["input_ids"])}
    (plain,), (both,) = runs(llama, rule, given, given | embedded)
    same(plain, both)
    if rule:
        same(plain, runs(llama, rule, embedded)[0][0])
    else:
        with pytest.raises(ValueError, match="pass input_ids along with inputs_embeds"):
            runs(llama, rule, embedded)


def test_two_blocks_each_see_the_stops_and_leave_no_trace(llama):
    kernel, before = llama.kernel(tiny.WORDS), {*vars(llama.model)}
    with sl.steering(llama, kernel, alpha=0) as outer, sl.steering(llama, kernel, alpha=0) as inner:
        stop = [lambda ids, _scores, **_: torch.tensor([True, False])]
        options = {"logits_processor": [outer, inner], "stopping_criteria": stop, "min_new_tokens": 4}
        output = llama.model.generate(**batch(llama, "w1", "w2"), **options, max_new_tokens=4)
    assert [len(run.token_ids) for one in (outer, inner) for run in one.runs(output)] == [1, 4, 1, 4]
    assert ({*vars(llama.model)}, llama.model._forward_hooks) == (before, {})
