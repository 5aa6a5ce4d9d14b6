"""The dose rule, against a literal loop that shares only the vocabularies with it."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch

import semlenia as sl
from semlenia.analysis.lifespan import loop_step
from semlenia.dose import vocabulary as topics
from semlenia.engine.text import mention_pattern
from tests import tiny

USUAL = sl.Dose()
SMALL = replace(USUAL, concept=replace(USUAL.concept, near=2, far=5, share=0.2), plausible=1.5)


@torch.no_grad()
def literal(substrate, kernel, dose, strength, seed, steps):
    ids = substrate.encode(tiny.PROMPT)
    concept = topics.concept_shares(substrate, kernel, dose.concept)
    subject = topics.subject_shares(substrate, kernel, dose.subject, ids) * (1 - concept)
    loops, written, trace = [[dose.concept, concept, strength, 0.0], [dose.subject, subject, 1, 0.0]], [], []
    given = substrate.tokenizer.convert_tokens_to_ids(tiny.WORDS)
    torch.manual_seed(seed)
    for step in range(steps):
        logits = substrate.model(torch.tensor([ids]), use_cache=False).logits[0, -1]
        scores = logits.clone()
        for loop in loops if step >= dose.wait else ():
            hold, shares, own, push = loop
            if step == dose.wait:
                push = min(hold.start + 2 * np.log(own), hold.most)
            push += hold.pace * (hold.share * own - shares[ids[-2]].item())
            loop[3] = push = min(max(push, hold.least), hold.most)
            for token in range(len(logits)):
                repeats = (ids[-1], token) in pairwise(ids)
                if logits[token] >= logits.max() - dose.plausible and not repeats and token not in written[-3:]:
                    rest = max(1 - 2 * shares[ids[-1]], 0)
                    if hold is dose.concept and not {token, *written} & {*given}:
                        rest *= 0.75
                    scores[token] += push * shares[token] * rest * hold.reuse ** written.count(token)
        token = torch.multinomial((scores / 0.8).softmax(-1), 1).item()
        ids, written, trace = [*ids, token], [*written, token], [*trace, loops[0][3]]
        if token in substrate.stop_ids:
            break
    return written, trace


def test_a_sweep_matches_the_literal_loop(family):
    substrate = tiny.substrate(family)
    kernel, cells = substrate.kernel(tiny.WORDS), {"strength": [0.5, 2], "seed": [1, 2], "max_new_tokens": 16}
    runs = sl.sweep(substrate, tiny.PROMPT, kernel, rule=SMALL, **cells, progress=False)
    for run in runs:
        tokens, pushes = literal(substrate, kernel, SMALL, run.provenance["settings"]["strength"], run.seed, 16)
        assert (run.token_ids, run.gain.tolist()) == (tokens, pytest.approx(pushes, abs=1e-3))


def test_each_row_of_a_padded_batch_has_its_own_subject(llama):
    kernel, prompts = llama.kernel(tiny.WORDS), [tiny.PROMPT, "w11 w22"]
    inputs = llama.tokenizer(prompts, return_tensors="pt", padding=True, return_token_type_ids=False)
    with sl.steering(llama, kernel, rule=SMALL) as processor:
        output = llama.model.generate(**inputs, logits_processor=[processor], max_new_tokens=12, do_sample=False)
    for prompt, run in zip(prompts, processor.runs(output), strict=True):
        alone = sl.generate(llama, prompt, kernel, rule=SMALL, temperature=0, max_new_tokens=12)
        assert run.token_ids == alone.token_ids


def test_with_the_sensor_cut_the_push_is_constant(llama):
    cut = sl.Dose(USUAL.concept.cut(4), None)
    run = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), rule=cut, max_new_tokens=9, suppress_eos=True)
    assert run.gain.tolist() == pytest.approx([0] * cut.wait + [4] * 6)


def test_the_dose_is_met_on_any_prompt_unless_the_text_loops(pythia):
    kernel = pythia.kernel(["ocean", "wave", "tide", "sailor", "harbor"])
    shares = topics.concept_shares(pythia, kernel, USUAL.concept).numpy()
    prompts, options = ["The ship left the port and", "Tax law is"], {"max_new_tokens": 200, "suppress_eos": True}
    runs = sl.sweep(pythia, prompts, kernel, strength=[1, 3], seed=[42, 43], **options, progress=False)
    varied = [run for run in runs if loop_step(run.token_ids) > 200]
    assert len(varied) >= 3
    for run in varied:
        tokens = np.array(run.token_ids[40:])
        whole = topics.lexicon(pythia, [kernel]).whole(tokens[:-1], tokens[1:])  # a "shipowner" is no ship
        assert (shares[tokens[:-1]] * whole).mean() == pytest.approx(run.mu, abs=0.03)


def test_which_rule_a_call_gets(llama, tmp_path):
    def rule(**options):
        run = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), **options, max_new_tokens=2)
        return run.provenance["settings"]["rule"]

    assert [rule(), rule(strength=2), rule(rule="dose")] == ["dose"] * 3
    assert [rule(rule="lenia"), rule(alpha=3), rule(decay=True)] == ["lenia"] * 3
    with pytest.raises(ValueError, match="takes `strength`, and no mu"):
        rule(rule="dose", mu=0.5)
    with pytest.raises(ValueError, match="least ≤ start ≤ most"):
        USUAL.concept.cut(99)


def test_a_dosed_sweep_is_stored_whole(llama, tmp_path):
    made = sl.sweep(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), seed=[1, 2], max_new_tokens=8, progress=False)
    made.save(tmp_path / "one.parquet")
    again = sl.Sweep.load(tmp_path / "one.parquet").run(seed=2)
    assert again.loops.equals(made.run(seed=2).loops)
    assert again.loops["role"].unique().tolist() == ["concept", "subject"]


def test_a_chats_subject_is_its_last_turn(pythia):
    tokenizer = pythia.tokenizer
    chat = "<|endoftext|>system\nYou are helpful.<|endoftext|>user\nExplain the tides.<|endoftext|>assistant\n"
    assert topics.subject_words(tokenizer, tokenizer.encode(chat)) == ["tides", "Explain"]
    assert sl.generate(pythia, "It is", pythia.kernel(["ocean"]), max_new_tokens=6).text  # a prompt with no subject


def test_a_longer_word_is_no_mention():
    assert mention_pattern(["tree"]).findall("A treehouse in the street, by two trees and a Tree.") == ["trees", "Tree"]


@pytest.mark.parametrize(
    ("text", "counts"), [(" star shines", True), (" star.", True), (" star|ving", False), (" star|-|gazing", False)]
)
def test_a_pun_is_no_dose(pythia, text, counts):
    prompt, kernel = pythia.encode("We looked at the"), pythia.kernel(["star", "planet", "orbit"])
    forced = iter([token for part in text.split("|") for token in pythia.encode(part)] + pythia.encode(" and"))

    def force(_ids, scores):
        pushed.append(scores.clone())
        return scores.index_fill(1, torch.tensor([next(forced, 0)]), 1e4)

    pushed, options = [], {"max_new_tokens": 3, "output_logits": True, "return_dict_in_generate": True}
    with sl.steering(pythia, kernel, rule=sl.Dose(subject=None, wait=0)) as processor:
        output = pythia.model.generate(torch.tensor([prompt]), logits_processor=[processor, force], **options)
    assert (processor.potential[0, 2] > 0) == counts
    given_back = (output.logits[1] - pushed[1])[0, pythia.encode("ving")[0]]
    assert given_back == pytest.approx(processor.gains[0, 1, 0], abs=0.01)


@pytest.mark.parametrize(("rest", "counts"), [("boat", True), (" away", False)])
def test_a_word_of_two_tokens_counts_only_once_it_is_finished(pythia, rest, counts):
    first, second = pythia.encode(" sailboat")
    forced, pushed = iter([first, *pythia.encode(rest), *pythia.encode(" and")]), []

    def force(_ids, scores):
        pushed.append(scores.clone())
        return scores.index_fill(1, torch.tensor([next(forced)]), 1e4)

    prompt, options = (
        torch.tensor([pythia.encode("We saw a")]),
        {"output_logits": True, "return_dict_in_generate": True},
    )
    with sl.steering(pythia, pythia.kernel(["sailboat", "harbor"]), rule=sl.Dose(subject=None, wait=0)) as processor:
        output = pythia.model.generate(prompt, logits_processor=[processor, force], max_new_tokens=3, **options)
    assert (processor.potential[0, 2] > 0) == counts
    assert (pushed[1] - output.logits[1])[0, second] == pytest.approx(processor.gains[0, 1, 0], abs=0.01)


def test_several_concepts_split_one_dose(pythia):
    kernels = [pythia.kernel(["ocean", "wave", "tide"]), pythia.kernel(["music", "song", "piano"])]
    options = {"max_new_tokens": 200, "suppress_eos": True, "seed": [1, 2, 3], "progress": False}
    tokens = [run.token_ids[40:] for run in sl.sweep(pythia, "Tax law is", kernels, strength=2, **options)]
    for kernel in kernels:
        shares = topics.concept_shares(pythia, kernel, USUAL.concept).numpy()
        assert shares[tokens].mean() == pytest.approx(USUAL.concept.share, abs=0.03)


def test_avoidance_grows_with_strength(pythia):
    kernel, options = pythia.kernel(["food", "cook", "recipe"]), {"max_new_tokens": 1, "progress": False}
    gains = [run.gain[0] for run in sl.sweep(pythia, "Dinner is", avoid=kernel, strength=[0.3, 1, 3], **options)]
    assert gains[2] < 3 * gains[1] < 9 * gains[0] < 0


def test_a_dose_run_does_not_print_the_papers_dials(llama):
    task = llama, tiny.PROMPT, llama.kernel(tiny.WORDS)
    runs = sl.sweep(*task, strength=[0.5, 2], max_new_tokens=3)
    assert [repr(run).partition(", seed")[0] for run in runs] == [f"Run(rule='dose', strength={s}" for s in (0.5, 2)]
    assert repr(sl.generate(*task, mu=0.5, sigma=0.1, alpha=3, max_new_tokens=3)).startswith("Run(mu=0.5, sigma=0.1")


@pytest.mark.parametrize("concept", ["nostalgia", "medieval castle"])
def test_a_lone_concept_itself_arrives_and_no_word_is_doubled(pythia, concept):
    kernel, prompts = pythia.kernel([concept]), ["When I got home from work,", "Tax law is"]
    texts = [sl.generate(pythia, prompt, kernel, max_new_tokens=60, suppress_eos=True).text for prompt in prompts]
    assert all(concept in text.lower() for text in texts)
    assert not any(re.search(r"(?i)\b([a-z]+) \1\b", text) for text in texts)
