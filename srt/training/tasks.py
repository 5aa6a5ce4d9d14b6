"""The four fine-tuning tasks (section 5.3), as prompts and answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..data.metapragmatics import Embed
from ..data.pitchfork import OUTCOMES, outcome, trajectories
from ..data.schema import Document
from ..data.synthetic import verdicts
from ..model import SRT
from ..model.tokens import Tokens
from ..modules.community import One
from .examples import Example
from .prototypes import nearest_prototypes

LINK = " > "
SIDES = ("\nFrom above:", "\nFrom below:")
_VERDICTS = 6


def chain_prompt(sign: str, context: str, community: str) -> str:
    return f"{context}\nChain of {sign} for {community}:"


def bridge_prompt(sign: str, first: str, second: str) -> str:
    return f"Bridge on {sign} between {first} and {second}:"


def commentary_prompt(text: str) -> str:
    return f"{text}\nCommentary:"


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


def descriptions(model: SRT, count: int, seed: int = 0) -> list[Example]:
    """Descriptions in every one of WORDINGS, with r and the outcome to learn. They are short, so a batch holds many."""
    random, examples, choices = np.random.default_rng([seed, 4]), [], outcome_ids(model)
    for run in range(count):
        subcritical, wording = random.random() < 0.4, WORDINGS[run % len(WORDINGS) * (run % 3 > 0)]
        r = round(random.uniform(-1, 1) / random.choice([1, 2]), 2)  # most of the outcomes change near 0
        ids = Tokens(model.tokenizer, simulation_prompt(r, random.uniform(0.01, 0.3), 0, subcritical, wording)).ids
        answer, labels = choices[OUTCOMES.index(outcome(r, subcritical))], [(len(ids) - 1, r, 1.0)]
        examples.append(Example([*ids, answer], None, f"description-{seed}-{run}", len(ids), rs=labels))
    return examples


def verdicts_of(model: SRT, documents: Sequence[Document]) -> list[Example]:
    """Commentaries up to the first token after `Position:`, with only that to learn. The rest would drown it."""
    examples = []
    for document in documents:
        if found := re.search(r"(?m)^Position: ", document.commentary or ""):
            start = f"{commentary_prompt(document.text)} {found.string[: found.end()]}"
            tokens = Tokens(model.tokenizer, start + found.string[found.end() :])
            at = tokens.within(len(start), len(start) + 1)[0]
            examples.append(Example(tokens.ids[: at + 1], None, document.group or document.id, at))
    return examples


def outcome_ids(model: SRT) -> list[int]:
    """The first token of each of OUTCOMES, as it follows the prompt."""
    texts = [Tokens(model.tokenizer, f"Outcome: {name}") for name in OUTCOMES]
    return [tokens.ids[tokens.within(len("Outcome:"), len("Outcome: x"))[0]] for tokens in texts]


def task_examples(
    model: SRT, documents: Sequence[Document], embed: Embed | None = None, simulations: int = 200, seed: int = 0
) -> dict[str, list[Example]]:
    """Make examples of the four fine-tuning tasks.

    Args:
        model: the SRT that will learn from them.
        documents: their chains, bridges and commentaries give three of the tasks.
        embed: as in `encode`.
        simulations, seed: how many examples the simulator gives, and its seed.

    Returns:
        Examples for `train`, by task.
    """
    prototype = nearest_prototypes(documents, model.config.prototypes, embed) if model.semiotic.chain else {}
    tasks = {
        "chain": [example for document in documents for example in _chains(model, document, prototype)],
        "bridge": [_bridge(model, document) for document in documents if document.bridge],
        "commentary": [_commentary(model, document) for document in documents if document.commentary],
        "simulation": list(_simulations(model, simulations, seed)),
    }
    return {task: [replace(one, task=task) for one in examples] for task, examples in tasks.items() if examples}


def _example(model: SRT, prompt: str, answer: str, community: One | None, group: str) -> tuple[Example, Tokens]:
    tokens, end = Tokens(model.tokenizer, f"{prompt} {answer}"), model.tokenizer.eos_token_id
    first = tokens.within(0, len(prompt))[-1] + 1
    return Example(tokens.ids + ([] if end is None else [end]), community, group, first), tokens


def _chains(model: SRT, document: Document, prototype: dict[str, int]) -> Iterator[Example]:
    for chain in document.chains:
        links = [link.text for link in chain.links]
        prompt = chain_prompt(document.text[chain.start : chain.end], document.text, chain.community)
        example, tokens = _example(model, prompt, LINK.join(links), chain.community, document.group or document.id)
        parts, start = [tokens.within(chain.start, chain.end)], len(prompt) + 1
        for link in links:
            parts.append(tokens.within(start, start + len(link)))
            start += len(link) + len(LINK)
        labels = [(parts[0][-1], [prototype[link] for link in links])] if prototype else []
        yield replace(example, parts=parts, chains=labels)


def _bridge(model: SRT, document: Document) -> Example:
    chains = list({chain.community: chain for chain in document.chains}.values())[:2]
    if len(chains) < 2:
        raise ValueError(f"The document {document.id!r} has a bridge, and no chains of two communities for it to join.")
    names = [chain.community for chain in chains]
    prompt = bridge_prompt(document.text[chains[0].start : chains[0].end], *names)
    example, _ = _example(model, prompt, str(document.bridge), dict.fromkeys(names, 1.0), document.group or document.id)
    needed = ["".join(f" {link.text}" for link in chain.links) for chain in chains]
    parts = [
        [token for token in range(example.scored_from, len(example.ids)) if example.ids[token] in own]
        for own in model.tokenizer(needed, add_special_tokens=False)["input_ids"]
    ]
    return replace(example, parts=[part for part in parts if part])


def _commentary(model: SRT, document: Document) -> Example:
    prompt, answer, r = commentary_prompt(document.text), str(document.commentary), document.metapragmatics.r
    example, tokens = _example(model, prompt, answer, None, document.group or document.id)
    headings = [
        tokens.within(*(len(prompt) + 1 + end for end in m.span())) for m in re.finditer(r"(?m)^\w+(?=:)", answer)
    ]
    return replace(example, parts=headings, rs=[] if r is None else [(example.scored_from - 1, r, 1.0)])


def _simulations(model: SRT, count: int, seed: int) -> Iterator[Example]:
    """Each has two texts: one from a start above the middle, and one from below."""
    if not count:
        return
    random, choices = np.random.default_rng([seed, 2]), outcome_ids(model)
    subcritical = random.random(count) < 0.4
    r, sigma = random.uniform(-1, 1, count) / np.where(subcritical, 2, 1), random.uniform(0.01, 0.3, count)
    r, bias = r.round(2), np.where(random.random(count) < 0.2, random.uniform(-0.05, 0.05, count), 0).round(2)
    above, below = (
        trajectories(
            r,
            sigma,
            steps=_VERDICTS,
            interval=1.5,
            start=start,
            bias=bias,
            subcritical=subcritical,
            seed=2 * seed + side,
        )
        for side, start in enumerate((1, -1))
    )
    for run in range(count):
        prompt = simulation_prompt(r[run], sigma[run], bias[run], subcritical[run])
        answer, spans = outcome(r[run], subcritical[run]), []
        for heading, path in zip(SIDES, (above[run], below[run]), strict=True):
            start = len(prompt) + 1 + len(answer) + len(heading)
            answer += f"{heading} {' '.join(verdicts(path))}"
            spans.append((start, len(prompt) + 1 + len(answer)))
        example, tokens = _example(model, prompt, answer, None, f"simulation-{seed}-{run}")
        parts = [choices, *(tokens.within(*span) for span in spans)]
        yield replace(example, parts=parts, rs=[(example.scored_from - 1, float(r[run]), 1.0)])
