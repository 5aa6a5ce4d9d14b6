"""A plain call for each of the four tasks. An SRT that was fine-tuned on them decodes greedily."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from .analysis import analyze
from .annotation.findings import Side, sides_of
from .annotation.proposals import Ask
from .backbone import context_of
from .data.corpus import Corpus, require_corpus
from .data.pitchfork import OUTCOMES, outcome
from .data.units import prose
from .model import SRT, reading
from .modules.community import One
from .training import tasks


class Written(str):
    """A text that knows its `writer`, and the `findings` that were handed to that writer, if any."""

    writer = "the SRT"
    findings = ""

    def __repr__(self) -> str:
        return f"{super().__repr__()} (written by {self.writer})"


@dataclass(frozen=True)
class Simulation:
    outcome: str  # the model's: converge, slow, split or hysteresis
    expected: str  # the theory's
    r_hat: float
    text: str  # how verdicts on a sign might run, from a start on each side


def predict_chain(model: SRT, sign: str, community: str, context: str | None = None) -> list[str]:
    """Predict what a sign sets off in a community.

    Args:
        model: an SRT that has been fine-tuned on chains.
        sign: a word or phrase.
        community: one of the model's.
        context: a sentence that uses the sign.

    Returns:
        The interpretants, in order.
    """
    _require(model, "coherence", "chains", sign)
    prompt = tasks.chain_prompt(sign, context or f"They talked about {sign}.", community)
    links = _answer(model, prompt, community, 40).partition("\n")[0].split(tasks.LINK.strip())
    return [link.strip() for link in links if link.strip()]


def write_bridge(
    model: SRT,
    sign: str,
    communities: Sequence[str],
    max_new_tokens: int = 120,
    *,
    ask: Ask | None = None,
    corpus: Corpus | None = None,
) -> Written:
    """Set out two communities' readings of a sign, where they part, and what they share.

    Args:
        model: an SRT. Without `ask`, one that has been fine-tuned on bridges.
        sign: a word or phrase.
        communities: two of the model's.
        max_new_tokens: the longest that the SRT's own answer may be.
        ask: another writer, from `annotation.local` or `annotation.server`. It is handed the SRT's findings.
        corpus: with `ask`, texts from which to add each side's context words and examples.

    Returns:
        The text, as a string with the attributes `writer` and `findings`.
    """
    if isinstance(communities, str) or len(communities) != 2 or len(set(communities)) != 2:
        raise ValueError(f"A bridge joins two different communities, not {communities!r}.")
    if ask:
        task = (
            f'In one short paragraph, say what "{sign}" means to each of the two communities, where their readings '
            "part, and what they share. Be fair to both, and use only the evidence above."
        )
        return _handed(ask, _findings(model, sign, f"They talked about {sign}", communities, corpus), task)
    _require(model, "coverage", "bridges", sign)
    prompt = tasks.bridge_prompt(sign, *communities)
    return Written(_answer(model, prompt, dict.fromkeys(communities, 1.0), max_new_tokens))


def write_commentary(
    model: SRT, text: str, max_new_tokens: int = 120, *, ask: Ask | None = None, corpus: Corpus | None = None
) -> Written:
    """Comment on how the chief signs of a text are read.

    Args:
        model: an SRT. Without `ask`, one that has been fine-tuned on commentaries.
        text: a sentence or a short passage.
        max_new_tokens, ask, corpus: as in `write_bridge`.

    Returns:
        The commentary, as a string with the attributes `writer` and `findings`.
    """
    if ask:
        words = analyze(model, text).to_frame()
        words = words[~words["word"].str.lower().isin(ENGLISH_STOP_WORDS)].drop_duplicates("word")
        chief = words.sort_values(["r_hat", "divergence"], ascending=False).head(2).itertuples()
        found = (_findings(model, one.word, text[: one.end], model.config.communities, corpus) for one in chief)
        task = "In one short paragraph, say how each community would read those words. Use only the evidence above."
        return _handed(ask, "\n\n".join([f'The text: "{text}"', *found]), task)
    _require(model, "completeness", "commentaries", text)
    return Written(_answer(model, tasks.commentary_prompt(text), None, max_new_tokens))


def simulate(model: SRT, r: float, sigma: float = 0.1, bias: float = 0.0, subcritical: bool = False) -> Simulation:
    """The model's account of a pitchfork. For the dynamics themselves, use `srt.data.pitchfork.trajectories`.

    Args:
        model: an SRT that has been fine-tuned on simulations.
        r: the polarization, from -1 to 1.
        sigma, bias: the size of the noise, and a constant pull to one side.
        subcritical: whether to take the form that has hysteresis.

    Returns:
        A `Simulation`: the model's outcome beside the theory's, its r̂, and a sample text.
    """
    if not (-1 <= r <= 1 and 0 <= sigma < math.inf and math.isfinite(bias)):
        raise ValueError("r must be between -1 and 1, sigma at least 0, and bias finite.")
    prompt = tasks.simulation_prompt(r, sigma, bias, subcritical)
    _require(model, "outcome", "simulations", prompt)
    with reading(model):
        output = model(torch.tensor([model.tokenizer.encode(prompt)]), logits_to_keep=1)
    chosen = OUTCOMES[int(output.logits[0, -1, tasks.outcome_ids(model)].argmax())]
    text = _answer(model, f"{prompt} {chosen}", None, 30)
    return Simulation(chosen, outcome(r, subcritical), output.r_hat[0, -1].item(), text)


def _findings(model: SRT, sign: str, context: str, communities: Sequence[str], corpus: Corpus | None) -> str:
    """What the SRT makes of a sign at the end of `context`, and what the corpus says around it."""
    if not sign.strip():
        raise ValueError("The sign or text is empty.")
    if corpus is not None:
        require_corpus(corpus)
    elif not model.semiotic.trained:
        raise ValueError("This SRT has no findings of its own to hand over: pass `corpus`, or use one from `srt.fit`.")
    read, lines = analyze(model, context, communities).to_frame().iloc[-1], [f'Evidence on "{sign}":']
    sides = {} if corpus is None else sides_of(prose(corpus), sign, communities)
    for name in communities:
        side = sides.get(name, Side([], []))
        parts = {"Words expected next": read.get(f"expects_{name}", []), "Words used around it": side.words}
        lines += [f"- {name}. {heading}: {', '.join(words)}." for heading, words in parts.items() if words]
        lines += [f'- {name} wrote: "{example}"' for example in side.examples]
        lines += [f"- {name} never uses it in these texts."] if sides and not side.examples else []
    return "\n".join(lines)


def _handed(ask: Ask, findings: str, task: str) -> Written:
    written = Written(ask(f"{findings}\n\n{task}").rpartition("</think>")[2].strip())
    written.writer, written.findings = getattr(ask, "__name__", type(ask).__name__), findings
    return written


def _require(model: SRT, loss: str, task: str, text: str) -> None:
    if loss not in model.config.learned:
        raise ValueError(f"This SRT has not been fine-tuned on {task}: see `srt.training.task_examples`.")
    if not isinstance(text, str) or not text.strip():
        raise ValueError("The sign or text is empty.")


def _answer(model: SRT, prompt: str, community: One | None, limit: int) -> str:
    ids, end = torch.tensor([model.tokenizer.encode(prompt, split_special_tokens=True)]), model.tokenizer.eos_token_id
    context = context_of(model.backbone)
    if ids.shape[1] + limit > context:
        raise ValueError(
            f"{ids.shape[1]:,} tokens and an answer of {limit} exceed the backbone's context of {context:,}."
        )
    with reading(model):
        options = {"do_sample": False, "eos_token_id": end, "pad_token_id": end, "return_dict_in_generate": False}
        sequences = model.generate(ids, community=community, max_new_tokens=limit, **options)
    return model.tokenizer.decode(sequences[0, ids.shape[1] :], skip_special_tokens=True).strip()  # type: ignore[index]
