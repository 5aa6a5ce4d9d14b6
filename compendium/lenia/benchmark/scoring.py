"""What counts as a blend."""

import pandas as pd

from semlenia.analysis import intervals
from semlenia.analysis.reach import VARIED_DIST3
from semlenia.engine.text import distinct, mention_pattern

from .pairs import Pair

MENTIONS = (2, 15)
MAX_EXCESS_LOSS = 1.0
UNSTEERED = "no steering"


def score(runs: pd.DataFrame, pairs: list[Pair]) -> pd.DataFrame:
    """Add `blend` and its three parts to one model's runs, which must include unsteered ones for each pair."""
    patterns = [mention_pattern(pair.words) for pair in pairs]
    natural = runs[runs["method"] == UNSTEERED].groupby("pair")["loss"].mean()
    runs = runs.assign(
        mentions=[len(patterns[pair].findall(text)) for pair, text in zip(runs["pair"], runs["text"], strict=True)],
        dist3=runs["token_ids"].map(distinct),
        excess_loss=runs["loss"] - runs["pair"].map(natural),
    )
    fluent = runs["excess_loss"].abs() <= MAX_EXCESS_LOSS
    return runs.assign(blend=runs["mentions"].between(*MENTIONS) & (runs["dist3"] >= VARIED_DIST3) & fluent)


def summarize(runs: pd.DataFrame, by: str = "method") -> pd.DataFrame:
    """Means with intervals that resample whole pairs, so that they speak for other prompts and concepts.

    `lead` is the share of blends of the last method, less this one's, pair by pair.
    """
    rows, last = [], runs[runs[by] == runs[by].iloc[-1]].groupby("pair")["blend"].mean()
    for _, part in runs.groupby(by, sort=False):
        row = {"method": part["method"].iloc[0], "runs": len(part)}
        for name in part.columns.intersection(["blend", "mentions", "presence", "dist3", "excess_loss"]):
            row |= intervals.mean(part[name], part["pair"]).columns(name)
        rows.append(row | intervals.mean(last - part.groupby("pair")["blend"].mean()).columns("lead"))
    return pd.DataFrame(rows)
