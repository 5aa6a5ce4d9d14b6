"""Whether an SRT reads and writes as a party does, on new authors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

import srt
from srt.evaluation.answers import answers
from srt.evaluation.responses import write
from srt.model.probes import BARE
from srt.training.examples import Example
from srt.training.scoring import item_losses

from .press import PARTIES, parties

# Model-written, and on no side.
OPENINGS = [
    "WASHINGTON – Today, Rep. Doe released the following statement:",
    "“I voted the way I did today because",
    "“The people I represent are tired of",
    "“This bill is about",
    "“Congress must act now to",
    "“When it comes to energy,",
    "“Families across the country are",
    "Today, Senator Doe sent a letter to the administration",
    "“Our economy",
    "“I am introducing this legislation to",
    "“The President’s announcement today",
    "“On health care,",
]


def counted(model: srt.SRT, rows: pd.DataFrame) -> NDArray:
    """The mean log-odds of each text's tokens [texts, parties]: the model's counts, with no model."""
    return np.array([model.semiotic.communities.odds[0, :, ids].mean(1).tolist() for ids in rows["ids"]])


def telling_apart(scores: Mapping[str, Any], rows: pd.DataFrame) -> pd.DataFrame:
    """The AUROC of each system's scores [texts, parties], where higher means likelier."""
    gaps = {name: np.diff(np.asarray(own), axis=1)[:, 0] for name, own in scores.items()}
    return answers(gaps, "AUROC", parties(rows), rows["author"]).assign(chance=0.5)


def continued(model: srt.SRT, rows: pd.DataFrame, tokens: int, systems: Mapping[str, dict[str, Any]]) -> pd.DataFrame:
    """Each `prompt`, sampled on by each system, which is some options of `generate`. They share their random numbers.

    Unless those options say otherwise, a row is written as its `community`.
    """
    sampling = {"do_sample": True, "temperature": 0.8, "top_k": 0, "top_p": 1.0}
    sampling |= {"min_new_tokens": tokens, "max_new_tokens": tokens}
    parts = []
    for system, options in systems.items():
        for start in tqdm(range(0, len(rows), 96), system, mininterval=2):
            torch.manual_seed(start)
            some = rows.iloc[start : start + 96]
            asked = {"community": some["community"].tolist()} | sampling | options
            parts.append(some.assign(system=system, text=write(model, some["prompt"].tolist(), **asked)))
    return pd.concat(parts, ignore_index=True)


def as_each_party(prompts: Sequence[str], seeds: int) -> pd.DataFrame:
    """Rows for `continued`."""
    rows = [(name, one) for name in PARTIES for one in prompts for _ in range(seeds)]
    return pd.DataFrame(rows, columns=["community", "prompt"])


def backbone_losses(model: srt.SRT, written: pd.DataFrame) -> NDArray:
    """The loss of each `text` after its `prompt`, under the bare backbone."""
    encode = model.tokenizer.encode
    examples = [
        Example(encode(prompt + text), None, str(row), len(encode(prompt)))
        for row, (prompt, text) in enumerate(zip(written["prompt"], written["text"], strict=True))
    ]
    items = item_losses(model, examples, BARE).query("loss == 'language'")
    return items.groupby(items["group"].astype(int))["value"].mean().to_numpy()


def moderated(written: pd.DataFrame) -> pd.DataFrame:
    """How partisan each system's texts are, how unlikely, and how many repeat."""
    systems = written.assign(partisan=written["log_odds"].abs()).groupby("system", sort=False)
    names = {"partisan": "absolute log-odds", "loss": "loss under the backbone", "repetitive": "repetitive"}
    authors = systems.get_group(written["system"].iloc[0])["author"]
    return pd.concat(
        answers({str(name): own[column] for name, own in systems}, metric, groups=authors)
        for column, metric in names.items()
    )


def assigned(written: pd.DataFrame) -> pd.DataFrame:
    """The share of each system's texts whose `guess` is the party that they were written as, and that repeat."""
    systems, first = written.groupby("system", sort=False), written[written["system"] == written["system"].iloc[0]]
    right = answers({str(name): own["guess"] for name, own in systems}, "accuracy", parties(first), first["prompt"])
    repeats = answers(
        {str(name): own["repetitive"] for name, own in systems},
        "repetitive",
        groups=first["prompt"],
    )
    return pd.concat([right.assign(chance=0.5), repeats])
