"""A plain call for each of the four tasks. Only here do a fine-tuned SRT's adapters act."""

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
from ..model.commentary import bridges, chief_sign, comment, r_hat_of
from ..model.slots import SLOT_TOKENS, Writer
from ..model.tokens import Tokens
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
    r_hat: float  # NaN if the model has none to show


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
    return Writer(model).chains([sign], [community], context)[0]


def write_bridge(
    model: SRT,
    sign: str,
    communities: Sequence[str],
    max_new_tokens: int = SLOT_TOKENS,
    *,
    ask: Ask | None = None,
    corpus: Corpus | None = None,
    **options: Any,
) -> Written:
    """Set out two communities' readings of a sign, where they part, and what they share.

    The SRT's own bridge always has those parts. It begins with whether r̂ finds the sign contested at all.

    Args:
        model: an SRT. With neither `ask` nor `corpus`, one that has been fine-tuned on bridges.
        sign: a word or phrase.
        communities: two of the model's.
        max_new_tokens: the longest that each part of the SRT's own answer may be.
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
        return Written(bridges(Writer(model, tokens=max_new_tokens), [sign.strip()], communities)[0])
    task = f'say what "{sign}" means to each of the two communities, where their readings part, and what they share'
    return _handed(ask, evidence, task) if ask else _signed(evidence.text, "no model: it is quoted", evidence)


def write_commentary(
    model: SRT,
    text: str,
    max_new_tokens: int = SLOT_TOKENS,
    *,
    ask: Ask | None = None,
    corpus: Corpus | None = None,
    **options: Any,
) -> Written:
    """Comment on the most contested sign of a text. If r̂ finds none, the SRT's own commentary says only that.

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
        read = Tokens(model.tokenizer, text)
        r_hat = r_hat_of(model, read)
        if not (sign := chief_sign(model, read, r_hat)):
            raise ValueError("The text holds no content word to comment on.")
        return Written(comment(Writer(model, tokens=max_new_tokens), sign, r_hat))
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
        A `Simulation`: the model's outcome beside the theory's, and its r̂.
    """
    if not (-1 <= r <= 1 and 0 <= sigma < math.inf and math.isfinite(bias)):
        raise ValueError("r must be between -1 and 1, sigma at least 0, and bias finite.")
    prompt = tasks.simulation_prompt(r, sigma, bias, subcritical)
    _require(model, "outcome", "simulations", prompt)
    mode = model.config.mode.but(adapters=True)
    with reading(model):
        output = model(torch.tensor([model.tokenizer.encode(prompt)]), mode=mode, logits_to_keep=1)
    chosen = OUTCOMES[int(output.logits[0, -1, tasks.outcome_ids(model)].argmax())]
    return Simulation(chosen, outcome(r, subcritical, bias), output.r_hat[0, -1].item())


def _handed(ask: Ask, evidence: Evidence, task: str) -> Written:
    answers, writer = [], getattr(ask, "__name__", type(ask).__name__)
    for wording in _WORDINGS:
        question = f"{evidence.text}\n\n{wording.format(task)}"
        answer = ask(question).rpartition("</think>")[2].strip()
        own = _runs(answer)
        if len(own & _runs(question)) < _ECHO * len(own):
            answers.append(answer)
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
