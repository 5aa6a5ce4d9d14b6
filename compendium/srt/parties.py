"""Notebook 13b: whether an SRT reads and writes as a party does, on authors that it never saw."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from scipy.stats import t
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tqdm import tqdm

import srt
from _semlenia_shared.matmul import fast_linear_layers
from srt.data.evidence import polarization_of
from srt.evaluation.probes import BARE, linear_head
from srt.evaluation.responses import write
from srt.evaluation.statistics import ACCURACY, AUROC, MEAN, compare
from srt.training.communities import tilt_of
from srt.training.signs import summaries
from srt.training.states import States

from .press import PARTIES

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


def parties(rows: pd.DataFrame) -> NDArray:
    """Each row's party, as its place in PARTIES."""
    return rows["community"].map(PARTIES.index).to_numpy(int, copy=True)


@torch.no_grad()
def exact_losses(models: Mapping[str, srt.SRT], read: States) -> dict[str, torch.Tensor]:
    """Each text's loss in nats a token [texts, parties], over the whole vocabulary. The `blind` one needs no party."""
    head = next(iter(models.values())).backbone.get_output_embeddings().weight.float()
    sides, parts = torch.eye(len(PARTIES), device=head.device), []
    systems = [(tilt_of(one), side) for name, one in models.items() for side in sides[: 1 if name == "blind" else None]]
    layer = torch.nn.Linear(1, 1, bias=False)
    layer.weight = torch.nn.Parameter(head)
    with fast_linear_layers(layer):
        for texts in tqdm(torch.arange(len(read.lengths)).split(2), "scoring", mininterval=2):
            rows, place = read.predicting(texts)
            states, following = read.states[rows].to(head), read.ids[rows + 1].long().to(head.device)
            logits = layer(states)
            each = chain((tilt(states, side.expand(len(rows), -1)).add_(logits) for tilt, side in systems), [logits])
            nats = torch.stack([torch.nn.functional.cross_entropy(own, following, reduction="none") for own in each], 1)
            parts.append(
                torch.zeros(len(texts), nats.shape[1]).index_add(0, place, nats.cpu()) / (read.lengths[texts, None] - 1)
            )
    sizes = [1 if name == "blind" else len(PARTIES) for name in models]
    return dict(zip([*models, "backbone"], torch.cat(parts).split([*sizes, 1], 1), strict=True))


def telling_apart(scores: Mapping[str, Any], rows: pd.DataFrame) -> pd.DataFrame:
    """The AUROC of each system's scores [texts, parties], where higher means likelier."""
    gaps = {name: np.diff(np.asarray(own), axis=1)[:, 0] for name, own in scores.items()}
    return compare(gaps, AUROC, parties(rows), rows["author"]).assign(chance=0.5)


def own_and_rival(losses: Mapping[str, Any], rows: pd.DataFrame) -> pd.DataFrame:
    """The loss under a text's own party, beside the blind model's, the rival party's and the backbone's."""
    own, texts = parties(rows), np.arange(len(rows))
    systems = {"own party": losses["SRT"][texts, own], "trained blind": losses["blind"][:, 0]}
    systems |= {"rival party": losses["SRT"][texts, 1 - own], "backbone": losses["backbone"][:, 0]}
    return compare(systems, replace(MEAN, name="loss"), groups=rows["author"])


def is_held_out(sign: str) -> bool:
    """A third of the signs, by their first letters, so that the forms of a word stay together."""
    return zlib.crc32(sign[:5].encode()) % 3 == 0


@torch.no_grad()
def sign_estimates(
    model: srt.SRT, known: tuple[States, pd.DataFrame], r: pd.Series, test: tuple[States, pd.DataFrame]
) -> pd.DataFrame:
    """At each use in `test`: r̂, and a linear head on the backbone's state that learned from the same signs."""
    (read, uses), (unseen, new) = known, test
    rows = uses[uses["sign"].isin(r.index)].groupby("sign")["row"].agg(list)
    head = linear_head(torch.stack([read.states[own].float().mean(0) for own in rows]), r[rows.index])
    r_hat = tilt_of(model).r_hat
    parts = (
        own.assign(SRT=r_hat(seen.to(model.backbone.device)).tolist()) for own, seen in summaries(model, unseen, new)
    )
    return pd.concat(parts).join(new.assign(linear=head.predict(unseen.states[new["row"].tolist()].float()))["linear"])


def following_labels(estimates: pd.DataFrame, evidence: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Spearman's correlation with r over held-out content words, within five bands of frequency, and those words.

    The interval is a jackknife's, which leaves out one author at a time from both the labels and the estimates.
    """
    kept = [
        one for one in evidence["sign"].unique() if is_held_out(one) and one.isalpha() and one not in ENGLISH_STOP_WORDS
    ]
    evidence, names = evidence[evidence["sign"].isin(kept)], {"SRT": "SRT", "linear": "linear head on the backbone"}
    names |= {"known": "its own r among the training authors"} if "known" in estimates else {}
    uses = evidence.groupby("sign").size().rename("uses")
    band = (uses.rank(method="first") - 1) * 5 // len(uses)

    def signs(without: str | None) -> pd.DataFrame:
        means = estimates[estimates["author"] != without].groupby("sign")[list(names)].mean()
        return means.join([polarization_of(evidence[evidence["author"] != without]), uses], how="inner")

    def score(table: pd.DataFrame) -> NDArray:
        ranks = table.groupby(band).rank(pct=True)
        both = ranks[list(names)].corrwith(ranks["r"]).fillna(0).to_numpy()
        return np.r_[both, both[0] - both]

    whole, draws = signs(None), np.array([score(signs(author)) for author in evidence["author"].unique()])
    value, margin = score(whole), t.ppf(0.975, len(draws) - 1) * draws.std(0) * np.sqrt(len(draws) - 1)
    table = pd.DataFrame(
        {"metric": "Spearman", "system": list(names.values()), "items": len(whole), "groups": len(draws)}
    )
    for suffix, side in (("", 0), ("_low", -1), ("_high", 1)):
        ends = value + side * margin
        table[f"score{suffix}"], table[f"lead{suffix}"] = ends[: len(names)], [np.nan, *ends[len(names) + 1 :]]
    return table.assign(chance=0.0), whole.reset_index(names="sign")


def written_as(
    model: srt.SRT, prompts: Sequence[str], seeds: int, tokens: int, modes: Mapping[str, Any]
) -> pd.DataFrame:
    """Sampled texts: a row for each `system`, `community`, `prompt` and seed. Systems share their random numbers."""
    rows = pd.DataFrame(
        [(name, one) for name in PARTIES for one in prompts for _ in range(seeds)], columns=["community", "prompt"]
    )
    sampling = {"do_sample": True, "temperature": 0.8, "top_k": 0, "top_p": 1.0}
    sampling |= {"min_new_tokens": tokens, "max_new_tokens": tokens}
    parts = []
    for system, mode in modes.items():
        for start in tqdm(range(0, len(rows), 96), system, mininterval=2):
            torch.manual_seed(start)
            some = rows.iloc[start : start + 96]
            texts = write(model, some["prompt"].tolist(), community=some["community"].tolist(), mode=mode, **sampling)
            parts.append(some.assign(system=system, text=texts))
    return pd.concat(parts, ignore_index=True)


MODES = {"SRT": None, "SRT, reflexive mode": "reflexive", "backbone": BARE}


def assigned(written: pd.DataFrame) -> pd.DataFrame:
    """The share of each system's texts whose `guess` is the party that they were written as, and that repeat."""
    systems, first = written.groupby("system", sort=False), written[written["system"] == written["system"].iloc[0]]
    right = compare({str(name): own["guess"] for name, own in systems}, ACCURACY, parties(first), first["prompt"])
    repeats = compare(
        {str(name): own["repetitive"] for name, own in systems},
        replace(MEAN, name="repetitive"),
        groups=first["prompt"],
    )
    return pd.concat([right.assign(chance=0.5), repeats])


def warmth(written: pd.DataFrame, survey: pd.DataFrame) -> pd.DataFrame:
    """CommunityLM's probe: is the party whose texts about an item have the higher `sentiment` the warmer one?"""
    means = written.pivot_table("sentiment", "prompt", "community").loc[survey["Prompt3"]]
    guesses = {"SRT": means["Republican"] > means["Democrat"], "always the Democrats": np.zeros(len(survey))}
    return compare(guesses, ACCURACY, survey["Republican"] > survey["Democrat"]).assign(chance=0.5)
