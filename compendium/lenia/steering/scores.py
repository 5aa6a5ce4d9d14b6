"""Four scores of a text, and what counts as a blend. No method sees the encoder or the judge."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from _semlenia_shared.words import WORD
from semlenia.analysis import intervals
from semlenia.analysis.encoder import Encoder
from semlenia.engine.keywords import is_content
from semlenia.engine.substrate import Substrate
from semlenia.engine.text import VARIED_DIST3, distinct, mention_pattern

from .pairs import Pair

UNSTEERED = "no steering"

# These, and VARIED_DIST3, were fixed before any method was tuned.
CONCEPT = 0.15  # the least cosine with the concept
SUBJECT = 2 / 3  # the least share of unsteered text's closeness to the prompt
EXCESS_LOSS = 0.5  # the most nats a token above unsteered text
_BATCH = 12
_COMPARED = ["concept", "concept_second", "subject", "subject_cut", "judged"]


def concept(encoder: Encoder, texts: Sequence[str], words: list[str]) -> NDArray:
    """Each text's cosine with the concept's words, once those words are cut out of it."""
    return encoder.closeness([mention_pattern(words).sub("", text) for text in texts], ", ".join(words))


def losses(judge: Substrate, prompts: Sequence[str], texts: Sequence[str]) -> NDArray:
    """Each text's mean loss under the judge, after its prompt, in nats a token."""
    starts = [len(judge.encode(prompt)) for prompt in prompts]
    rows = [judge.encode(prompt + text) for prompt, text in zip(prompts, texts, strict=True)]
    order, found = np.argsort(list(map(len, rows))), np.empty(len(rows))
    with judge.running():
        for batch in tqdm(np.array_split(order, -(-len(rows) // _BATCH)), judge.name, unit="batch", mininterval=5):
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(rows[n]) for n in batch], batch_first=True)
            for n, own, logits in zip(batch, ids, judge.model(ids.to(judge.model.device)).logits, strict=True):
                start, end = max(min(starts[n], len(rows[n]) - 1), 1), len(rows[n])
                found[n] = torch.nn.functional.cross_entropy(logits[start - 1 : end - 1].float().cpu(), own[start:end])
    return found


def scored(
    runs: pd.DataFrame, pairs: list[Pair], encoders: Sequence[Encoder], judge: Substrate, gap: str = ""
) -> pd.DataFrame:
    """Add the scores. `gap` follows the prompt.

    `subject_cut` is `subject` with the prompt's own words cut out too. `concept_second` is under the last encoder, and
    all else under the first.
    """
    runs, encoder = runs.assign(dist3=runs["token_ids"].map(distinct)), encoders[0]
    for number, part in runs.groupby("pair"):
        (prompt, words), texts = pairs[number], part["text"].tolist()
        halves, own = [text[len(text) // 2 :] for text in texts], mention_pattern(_content(prompt))
        runs.loc[part.index, "concept"] = concept(encoder, texts, words)
        runs.loc[part.index, "concept_second"] = concept(encoders[-1], texts, words)
        runs.loc[part.index, "subject"] = encoder.closeness(halves, prompt)
        runs.loc[part.index, "subject_cut"] = encoder.closeness([own.sub("", half) for half in halves], prompt)
    return runs.assign(judged=losses(judge, [pairs[n].prompt + gap for n in runs["pair"]], runs["text"].tolist()))


def _content(prompt: str) -> list[str]:
    return [word for word in WORD.findall(prompt) if is_content(word)]


def with_blends(runs: pd.DataFrame) -> pd.DataFrame:
    """Set each run against the unsteered runs of its pair, which must be among them."""
    usual = runs[runs["method"] == UNSTEERED].groupby("pair")[_COMPARED].mean()
    runs = runs.join(usual.add_prefix("usual_"), on="pair")
    excess = runs["judged"] - runs["usual_judged"]
    on_both = (runs["concept"] >= CONCEPT) & (runs["subject"] >= SUBJECT * runs["usual_subject"])
    blend = on_both & (excess <= EXCESS_LOSS) & (runs["dist3"] >= VARIED_DIST3)
    gains = {f"gain{which}": runs[f"concept{which}"] - runs[f"usual_concept{which}"] for which in ("", "_second")}
    return runs.assign(excess_loss=excess, blend=blend, **gains)


def summarize(runs: pd.DataFrame, ours: str) -> pd.DataFrame:
    """A row for each method and setting, with intervals over pairs.

    `gain` is the concept score less unsteered text's, and `subject` is a share of unsteered text's. `lead` is the share
    of blends of `ours` less this row's.
    """
    runs = with_blends(runs)
    best, rows = runs[runs["method"] == ours].groupby("pair")["blend"].mean(), []
    for (method, setting), part in runs.groupby(["method", "setting"], sort=False):
        means = part.groupby("pair").mean(numeric_only=True)
        row = {"method": method, "setting": setting, "runs": len(part)}
        row |= intervals.mean(part["blend"], part["pair"]).columns("blend")
        for name in ("gain", "gain_second", "excess_loss", "dist3"):
            row |= intervals.mean(means[name]).columns(name)
        for name in ("subject", "subject_cut"):
            row |= ratio(means[name], means[f"usual_{name}"]).columns(name)
        rows.append(row | intervals.mean(best - means["blend"]).columns("lead"))
    return pd.DataFrame(rows)


def ratio(first: pd.Series, second: pd.Series, statistic: Callable = np.mean) -> intervals.Estimate:
    """One statistic over another, of two values for each pair. It has no upper bound if the second is often 0."""
    above, below = first.to_numpy(float), second.to_numpy(float)
    found = intervals.bootstrap(lambda some: statistic(above[some]) / max(statistic(below[some]), 1e-9), first.index)
    return intervals.Estimate(*(np.inf if one > 1e6 else one for one in found))
