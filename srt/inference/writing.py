"""A plain call for each of the four tasks. An SRT that was fine-tuned on them decodes greedily."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from _semlenia_shared.words import WORD

from ..annotation.proposals import Ask
from ..corpus.reading import Corpus
from ..corpus.terms import terms, tokens
from ..data.pitchfork import OUTCOMES, outcome
from ..model import SRT, reading
from ..model.backbone import context_of
from ..modules.community import One
from ..signs.measures.discovery import TooRareError
from ..training import tasks
from .analysis import analyze
from .briefs import Evidence, brief, expectations

_WORDINGS = (
    "In one short paragraph, {}. Be fair, and use only the evidence above.",
    "You are a neutral editor. Without quoting, {}.",
    "For a reader who has not seen the evidence above, {}. Use your own words, in three sentences.",
)
_RUN, _ECHO = 4, 0.5  # an echo takes this share of its runs of so many words from the question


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
    **options: Any,
) -> Written:
    """Set out two communities' readings of a sign, where they part, and what they share.

    Args:
        model: an SRT. With neither `ask` nor `corpus`, one that has been fine-tuned on bridges.
        sign: a word or phrase.
        communities: two of the model's.
        max_new_tokens: the longest that the SRT's own answer may be.
        ask: another writer, from `annotation.local` or `annotation.server`. It is handed the evidence and asked in
            three ways. Answers that echo the question are dropped, and the one that draws most on both sides is kept.
        corpus: the communities' texts. With no `ask`, the answer is a brief made of quotations from them.
        options: `reader`, `independent`, `seed` and `progress`, for `readings` of the corpus.

    Returns:
        The text, as a string with the attributes `writer` and `findings`.
    """
    if isinstance(communities, str) or len(communities) != 2 or len(set(communities)) != 2:
        raise ValueError(f"A bridge joins two different communities, not {communities!r}.")
    _require_options(corpus, options)
    if corpus is not None:
        evidence = brief(model, corpus, sign, communities, **options)
    elif ask:
        evidence = expectations(model, sign, f"They talked about {sign}", communities)
    else:
        _require(model, "coverage", "bridges", sign)
        prompt = tasks.bridge_prompt(sign, *communities)
        return Written(_answer(model, prompt, dict.fromkeys(communities, 1.0), max_new_tokens))
    task = f'say what "{sign}" means to each of the two communities, where their readings part, and what they share'
    return _handed(ask, evidence, task) if ask else _signed(evidence.text, "no model: it is quoted", evidence)


def write_commentary(
    model: SRT,
    text: str,
    max_new_tokens: int = 120,
    *,
    ask: Ask | None = None,
    corpus: Corpus | None = None,
    **options: Any,
) -> Written:
    """Comment on how the chief signs of a text are read.

    Args:
        model: an SRT. Without `ask`, one that has been fine-tuned on commentaries.
        text: a sentence or a short passage.
        max_new_tokens, ask, options: as in `write_bridge`.
        corpus: with `ask`, texts from which to quote each side, on those signs that are common enough in them.

    Returns:
        The commentary, as a string with the attributes `writer` and `findings`.
    """
    _require_options(corpus, options)
    if not ask:
        _require(model, "completeness", "commentaries", text)
        return Written(_answer(model, tasks.commentary_prompt(text), None, max_new_tokens))
    words, names, found = analyze(model, text).to_frame(), model.config.communities, []
    words = words[~words["word"].str.lower().isin(ENGLISH_STOP_WORDS)].drop_duplicates("word")
    for one in words.sort_values(["r_hat", "divergence"], ascending=False).head(2).itertuples():
        try:
            found += [] if corpus is None else [brief(model, corpus, one.word, names, **options)]
        except TooRareError:
            found += [Evidence(f'The corpus has too few uses of "{one.word}" to quote.', [set()] * len(names))]
        found += [expectations(model, one.word, text[: one.end], names)] if model.semiotic.trained or not found else []
    sides = [set().union(*own) for own in zip(*(one.sides for one in found), strict=True)]
    evidence = Evidence("\n\n".join([f'The text: "{text}"', *(one.text for one in found)]), sides)
    return _handed(ask, evidence, "say how each community would read those words")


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


def _handed(ask: Ask, evidence: Evidence, task: str) -> Written:
    answers, writer = [], getattr(ask, "__name__", type(ask).__name__)
    for wording in _WORDINGS:
        question = f"{evidence.text}\n\n{wording.format(task)}"
        answer = ask(question).rpartition("</think>")[2].strip()
        own = _runs(answer)
        answers += [answer] * (len(own & _runs(question)) < _ECHO * len(own))
    if not answers:
        return _signed(evidence.text, f"no model: {writer} only echoed the question, so this is the evidence", evidence)
    best = max(answers, key=lambda one: min((len(side & terms(tokens(one))) for side in evidence.sides), default=0))
    return _signed(best, writer, evidence)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = WORD.findall(text.lower())
    return {tuple(words[start : start + _RUN]) for start in range(max(len(words) - _RUN + 1, bool(words)))}


def _signed(text: str, writer: str, evidence: Evidence) -> Written:
    written = Written(text)
    written.writer, written.findings = writer, evidence.text
    return written


def _require_options(corpus: Corpus | None, options: dict[str, Any]) -> None:
    if options and corpus is None:
        raise TypeError(f"{min(options)!r} is no argument of this call, unless it is given a `corpus` to read.")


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
