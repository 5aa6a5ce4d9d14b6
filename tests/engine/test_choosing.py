"""`best_of`, against a literal contest that rereads every text at every step."""

import re
from collections import Counter

import numpy as np
import pytest
import torch

import semlenia as sl
from semlenia.dose import choice
from semlenia.dose import vocabulary as topics
from tests import tiny

PUSH = {"rule": "linear", "alpha": 3}


@torch.no_grad()
def literal(substrate, kernel, seed, count, steps):
    """Under a constant push. Returns the texts and their scores, best first."""
    prompt, words = substrate.encode(tiny.PROMPT), topics.lexicon(substrate, [kernel]).words
    concept = topics.concept_shares(substrate, kernel, sl.Dose().concept)
    subject = topics.subject_shares(substrate, kernel, sl.Dose().subject, prompt) * (1 - concept)

    def read(text):
        return substrate.model(torch.tensor([prompt + text]), use_cache=False).logits[0, len(prompt) - 1 :]

    def score(text):
        total = 0
        for token, logits in zip(text, read(text), strict=False):
            for weight, shares in ((choice.CONCEPT, concept), (choice.SUBJECT, subject)):
                total += weight * (logits @ shares / shares.sum() - logits[words].mean()) if shares.any() else 0
            total += logits.log_softmax(0)[token]
        new = choice.NEW_WORD * concept[[*{*text}]].sum().item() / max(map(len, texts))
        repeats = sum(n - 1 for n in Counter(tuple(text[n : n + 3]) for n in range(len(text) - 2)).values())
        doubled = len(re.findall(r"\b([a-z]+) \1\b", substrate.tokenizer.decode(text)))
        return float(total - choice.REPEAT * repeats) / len(text) + new - choice.DOUBLED * doubled

    texts, streams = [[] for _ in range(count)], [torch.Generator().manual_seed(n) for n in choice.seeds(seed, count)]
    for step in range(1, steps + 1):
        for text, stream in zip(texts, streams, strict=True):
            p = ((read(text)[-1] + 3 * kernel.field) / 0.8).softmax(0)
            token = torch.multinomial(p, 1, generator=stream).item()
            text += [token] * (not {*text} & {*substrate.stop_ids})
        if step % 8 == 0 and step < steps and any(text[-1] not in substrate.stop_ids for text in texts):
            order, old = sorted(range(count), key=lambda n: -score(texts[n])), list(texts)
            for place, number in enumerate(order):
                texts[number] = list(old[order[place % (count // 4)]])
    return sorted({(score(text), *text) for text in texts}, reverse=True)


@pytest.mark.parametrize("stops", [None, [1, 9]])
def test_generate_matches_the_literal_contest(family, stops):
    substrate = tiny.substrate(family)
    substrate.model.generation_config.eos_token_id, kernel = stops, substrate.kernel(tiny.WORDS)
    for seed, steps in [(1, 24), (2, 20)]:
        run = sl.generate(substrate, tiny.PROMPT, kernel, **PUSH, best_of=8, seed=seed, max_new_tokens=steps)
        expected = literal(substrate, kernel, seed, 8, steps)
        assert (run.token_ids, run.seed, run.candidates["text"][0]) == (list(expected[0][1:]), seed, run.text)
        scores = {substrate.decode(ids, 3): score for score, *ids in reversed(expected)}
        assert dict(run.candidates[["text", "score"]].to_numpy()) == pytest.approx(scores, abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_a_stream_joins_to_the_best_text_whose_traces_are_its_own(llama, seed):
    task, options = (llama, tiny.PROMPT, llama.kernel(tiny.WORDS)), {"seed": seed, "max_new_tokens": 30}
    run, prompt = sl.generate(*task, **options), llama.encode(tiny.PROMPT)
    assert "".join(sl.stream(*task, **options)) == run.text
    logits = llama.read(prompt + run.token_ids)[0][len(prompt) - 1 : -1]
    expected = torch.nn.functional.cross_entropy(logits, torch.tensor(run.token_ids), reduction="none")
    np.testing.assert_allclose(run.loss, expected, atol=1e-4)


def test_only_the_dose_rule_chooses_by_default_and_one_text_is_a_sweeps(llama):
    task, short = (llama, tiny.PROMPT, llama.kernel(tiny.WORDS)), {"max_new_tokens": 12}
    assert sl.generate(*task, **short).provenance["settings"]["best_of"] == 8
    assert sl.generate(*task, **short, rule="lenia").candidates is None
    assert sl.generate(*task, **short, best_of=1).text == sl.sweep(*task, **short, progress=False).run().text


def test_each_concept_counts_when_it_is_wanted_and_an_avoided_one_counts_against(llama):
    first, second = llama.kernel(tiny.WORDS), llama.kernel(["w11", "w22"])

    def concept(*kernel, **options):
        options |= {"temperature": 0, "best_of": 2, "max_new_tokens": 6} | ({"rule": "none"} if kernel else {})
        return sl.generate(llama, tiny.PROMPT, *kernel, **options).candidates["concept"][0]

    late = concept([first, second], schedule=sl.Handover(at=50))
    assert late == pytest.approx(concept(first) / 2**0.5, abs=1e-4)
    assert concept(avoid=first, strength=1e-6) / 1e-6 == pytest.approx(-concept(first), abs=1e-3)


@pytest.mark.parametrize("count", [0, -1, 2.5, True, "8", [8], 10**6])
def test_a_bad_count_is_refused(llama, count):
    with pytest.raises(ValueError, match="best_of must be a whole number from 1 to 256"):
        sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), best_of=count)
