"""A plain call for each task that an SRT was fine-tuned on. Decoding is greedy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from .backbone import context_of
from .data.pitchfork import OUTCOMES, outcome
from .model import SRT, reading
from .modules.community import One
from .training import tasks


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


def write_bridge(model: SRT, sign: str, communities: Sequence[str], max_new_tokens: int = 120) -> str:
    """Set out two communities' readings of a sign, where they part, and what they share.

    Args:
        model: an SRT that has been fine-tuned on bridges.
        sign: a word or phrase.
        communities: two of the model's.
        max_new_tokens: the longest that the answer may be.

    Returns:
        The text.
    """
    _require(model, "coverage", "bridges", sign)
    if isinstance(communities, str) or len(communities) != 2 or len(set(communities)) != 2:
        raise ValueError(f"A bridge joins two different communities, not {communities!r}.")
    return _answer(model, tasks.bridge_prompt(sign, *communities), dict.fromkeys(communities, 1.0), max_new_tokens)


def write_commentary(model: SRT, text: str, max_new_tokens: int = 120) -> str:
    """Comment on how the chief sign of a text is read.

    Args:
        model: an SRT that has been fine-tuned on commentaries.
        text: a sentence or a short passage.
        max_new_tokens: the longest that the answer may be.

    Returns:
        The commentary, under the paper's headings.
    """
    _require(model, "completeness", "commentaries", text)
    return _answer(model, tasks.commentary_prompt(text), None, max_new_tokens)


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
