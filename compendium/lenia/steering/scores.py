"""Four scores of a text, and what counts as a blend. No method sees the encoder or the judge."""

from collections.abc import Callable, Sequence
from typing import Any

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
    runs: pd.DataFrame, pairs: list[Pair], encoder: Encoder, judge: Substrate, gap: str = "", sample: Any = True
) -> pd.DataFrame:
    """Add the scores. `subject_cut` is `subject` with the prompt's own words cut out too. `gap` follows the prompt.

    The judge is slow. It reads the runs that `sample` marks, which give the mean loss, and any other that may blend.
    """
    runs = runs.assign(dist3=runs["token_ids"].map(distinct), sampled=sample)
    for number, part in runs.groupby("pair"):
        (prompt, words), texts = pairs[number], part["text"].tolist()
        halves, own = [text[len(text) // 2 :] for text in texts], mention_pattern(_content(prompt))
        runs.loc[part.index, "concept"] = concept(encoder, texts, words)
        runs.loc[part.index, "subject"] = encoder.closeness(halves, prompt)
        runs.loc[part.index, "subject_cut"] = encoder.closeness([own.sub("", half) for half in halves], prompt)
    due = runs[runs["sampled"] | ((runs["concept"] >= CONCEPT) & (runs["dist3"] >= VARIED_DIST3))]
    found = losses(judge, [pairs[n].prompt + gap for n in due["pair"]], due["text"].tolist())
    return runs.assign(judged=pd.Series(found, due.index))


def _content(prompt: str) -> list[str]:
    return [word for word in WORD.findall(prompt) if is_content(word)]


def with_blends(runs: pd.DataFrame) -> pd.DataFrame:
    """Set each run against the unsteered runs of its pair, which must be among them."""
    usual = runs[runs["method"] == UNSTEERED].groupby("pair")[["subject", "subject_cut", "judged"]].mean()
    runs = runs.join(usual.add_prefix("usual_"), on="pair")
    excess = runs["judged"] - runs["usual_judged"]
    on_both = (runs["concept"] >= CONCEPT) & (runs["subject"] >= SUBJECT * runs["usual_subject"])
    blend = on_both & (excess <= EXCESS_LOSS) & (runs["dist3"] >= VARIED_DIST3)
    return runs.assign(excess_loss=excess.where(runs["sampled"]), blend=blend)


def summarize(runs: pd.DataFrame, ours: str) -> pd.DataFrame:
    """A row for each method and setting, with intervals over pairs.

    `subject` is a share of unsteered text's. `lead` is the share of blends of `ours`, at its most played setting,
    less this row's.
    """
    runs = with_blends(runs)
    own = runs[runs["method"] == ours]
    best, rows = own[own["setting"] == own["setting"].mode()[0]].groupby("pair")["blend"].mean(), []
    for (method, setting), part in runs.groupby(["method", "setting"], sort=False):
        means = part.groupby("pair").mean(numeric_only=True)
        row = {"method": method, "setting": setting, "runs": len(part)}
        for name in ("blend", "concept", "excess_loss", "dist3"):
            row |= intervals.mean(means[name]).columns(name)
        for name in ("subject", "subject_cut"):
            row |= ratio(means[name], means[f"usual_{name}"]).columns(name)
        rows.append(row | intervals.mean(best - means["blend"]).columns("lead"))
    return pd.DataFrame(rows)


def ratio(first: pd.Series, second: pd.Series, statistic: Callable = np.mean) -> intervals.Estimate:
    """One statistic over another, of two values for each pair."""
    above, below = first.to_numpy(float), second.to_numpy(float)
    return intervals.bootstrap(lambda some: statistic(above[some]) / max(statistic(below[some]), 1e-9), first.index)
