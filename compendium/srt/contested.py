"""Notebook 13: whether r̂ knows which words of the press releases are contested."""

import zlib

import numpy as np
import pandas as pd

import srt
from srt.data.evidence import contexts
from srt.evaluation.measured import following, r_check, read_uses
from srt.evaluation.probes import BARE, linear_head

from ..study import Study
from . import press

_CHECKED = 300  # paragraphs


def is_held_out(sign: str) -> bool:
    """A third of the signs, by their first letters, so that the forms of a word stay together."""
    return zlib.crc32(sign[:5].encode()) % 3 == 0


def checked(study: Study, model: srt.SRT) -> tuple[float, float, float]:
    """r̂ against r, on the test authors and the held-out signs."""
    rows = press.corpus(study).query("split == 'test'")
    evidence = contexts(rows)
    return r_check(model, press.evenly(rows, _CHECKED), evidence[evidence["sign"].map(is_held_out).astype(bool)])


def sign_estimates(
    model: srt.SRT, known: pd.DataFrame, r: pd.Series, test: pd.DataFrame, signs: set[str]
) -> pd.DataFrame:
    """At each use of `signs` in `test`: r̂, and a linear head on the bare backbone that learned the same labels."""
    labelled = {sign for sign in r.index if not is_held_out(sign)}
    (taught, seen), (uses, bare) = read_uses(model, known, labelled, BARE), read_uses(model, test, signs, BARE)
    means = pd.DataFrame(np.hstack([seen.state, seen.mean_state])).groupby(taught["sign"]).mean()
    linear = linear_head(means, r[means.index]).predict(np.hstack([bare.state, bare.mean_state]))
    return uses.assign(SRT=read_uses(model, test, signs)[1].r_hat, linear=linear, known=uses["sign"].map(r))


def following_labels(estimates: pd.DataFrame, evidence: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """How well each estimate follows r over the held-out signs, and those signs."""
    names = {"SRT": "SRT", "linear": "linear head on the backbone", "known": "its own r among the training authors"}
    table, signs = following(estimates, evidence[evidence["sign"].map(is_held_out)], list(names))
    return table.assign(system=list(names.values())), signs
