"""The four fine-tuning tasks (section 5.3), as prompts and answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..data.pitchfork import OUTCOMES, outcome
from ..data.schema import Chain, Document
from ..model import SRT
from ..model.slots import LINK, SLOTS, shared_prompt, side_prompt
from ..model.tokens import Tokens
from .examples import Example

_IN_CONTEXT = 4  # one chain in so many is taught after its document's text, and the rest from the sign alone

# Ways to describe a simulation. The first is the one that `simulate` uses. None of HELD_OUT is ever trained on.
WORDINGS = (
    "{Form} pitchfork, noise {sigma}{tilt}, r {r}",
    "A {form} pitchfork has r = {r}, with noise {sigma}{tilt}.",
    "Polarization {r}; noise {sigma}{tilt}; {form} form",
    "We simulate opinions with noise {sigma}{tilt}. The control parameter is {r}, and the form is {form}.",
    "r: {r}, sigma: {sigma}{tilt}, kind: {form}",
    "Set r to {r} in a {form} system whose noise is {sigma}{tilt}.",
    "Under noise of {sigma}{tilt}, a {form} model runs at polarization {r}.",
    "{Form} run (sigma = {sigma}{tilt}; r = {r})",
)
HELD_OUT = (
    "The debate follows a {form} pitchfork. Its r is {r} and its noise level {sigma}{tilt}.",
    "With sigma {sigma}{tilt} and a polarization of {r}, what does the {form} equation do?",
    "Parameters of this {form} experiment: r {r} / noise {sigma}{tilt}",
    "Readers disagree by r = {r}. Random shocks have size {sigma}{tilt}, in the {form} case.",
)


def simulation_prompt(r: float, sigma: float, bias: float, subcritical: bool, wording: str = WORDINGS[0]) -> str:
    form, tilt = "subcritical" if subcritical else "plain", f", bias {bias:+.2f}" if bias else ""
    values = {"Form": form.capitalize(), "form": form, "sigma": f"{sigma:.2f}", "tilt": tilt, "r": f"{r:+.2f}"}
    return wording.format(**values) + "\nOutcome:"


def outcome_ids(model: SRT) -> list[int]:
    """The first token of each of OUTCOMES, as it follows the prompt."""
    texts = [Tokens(model.tokenizer, f"Outcome: {name}") for name in OUTCOMES]
    return [tokens.ids[tokens.within(len("Outcome:"), len("Outcome: x"))[0]] for tokens in texts]


def task_examples(
    model: SRT, documents: Sequence[Document], *, simulations: int = 200, seed: int = 0
) -> dict[str, list[Example]]:
    """Make examples of the four fine-tuning tasks.

    Args:
        model: the SRT that will learn from them.
        documents: their chains, bridges and commentaries give three of the tasks. A bridge has the lines `Parting:`
            and `Ground:`, and a commentary `Order:` and `Ideologies:`. A text with neither is taken as the second.
        simulations, seed: how many examples the simulator gives, and its seed.

    Returns:
        Examples for `train`, by task.
    """
    tasks = {
        "chain": [
            _chain(model, document, chain, in_context=(number + seed) % _IN_CONTEXT == 0)
            for number, document in enumerate(documents)
            for chain in document.chains
        ],
        "bridge": [_shared(model, one, "bridge", one.bridge) for one in documents if one.bridge],
        "commentary": [_shared(model, one, "commentary", one.commentary) for one in documents if one.commentary],
        "simulation": list(_simulations(model, simulations, seed)),
    }
    return {task: [replace(one, task=task) for one in examples] for task, examples in tasks.items() if examples}


def _example(model: SRT, document: Document, prompt: str, answers: list[tuple[str, str]]) -> Example:
    """Each answer follows what leads up to it, and its tokens are one of the example's `parts`."""
    text, spans = prompt, []
    for lead, answer in answers:
        text += lead + answer
        spans.append((len(text) - len(answer), len(text)))
    tokens = Tokens(model.tokenizer, text + "\n")
    parts = [tokens.within(*span) for span in spans]
    return Example(tokens.ids, None, document.group or document.id, parts[0][0], parts=parts)


def _chain(model: SRT, document: Document, chain: Chain, in_context: bool) -> Example:
    prompt = side_prompt(document.text[chain.start : chain.end], chain.community, document.text * in_context)
    answers = [(LINK if depth else " ", link.text) for depth, link in enumerate(chain.links)]
    figures = [
        ("\nFigure: ", one.figure)
        for triple in document.triples
        for one in triple.interpretants
        if one.figure and (triple.start, one.community) == (chain.start, chain.community)
    ]
    example = _example(model, document, prompt, answers + figures[:1])
    return replace(example, community=chain.community, parts=example.parts[: len(answers)])


def _shared(model: SRT, document: Document, task: str, text: str) -> Example:
    chains = [chain for chain in document.chains if chain.start == document.chains[0].start]
    if len({chain.community for chain in chains}) < 2:
        raise ValueError(f"The document {document.id!r} has a {task}, which needs two communities' chains of a sign.")
    prompt = shared_prompt(document.text[chains[0].start : chains[0].end], [chain.links[0].text for chain in chains])
    lines = re.findall(rf"(?im)^({'|'.join(SLOTS[task])}): *(\S.*)", text) or [(SLOTS[task][-1], text)]
    return _example(model, document, prompt, [(f"\n{name.title()}: ", " ".join(line.split())) for name, line in lines])


def _simulations(model: SRT, count: int, seed: int) -> Iterator[Example]:
    """Descriptions, with r and the outcome to learn. A third have a bias, and half are in another of WORDINGS."""
    random = np.random.default_rng([seed, 4])
    choices = outcome_ids(model) if count else []
    for run in range(count):
        subcritical = random.random() < 0.4
        r = round(random.uniform(-1, 1) / random.choice([1, 2]), 2)  # most of the outcomes change near 0
        bias = round(random.uniform(-0.5, 0.5), 2) if random.random() < 1 / 3 else 0
        wording = WORDINGS[random.integers(len(WORDINGS)) * (run % 2)]
        ids = Tokens(model.tokenizer, simulation_prompt(r, random.uniform(0.01, 0.3), bias, subcritical, wording)).ids
        answer = choices[OUTCOMES.index(outcome(r, subcritical, bias))]
        labels = [(len(ids) - 1, r, 1.0)]
        yield Example([*ids, answer], None, f"simulation-{seed}-{run}", len(ids), rs=labels, parts=[choices])
