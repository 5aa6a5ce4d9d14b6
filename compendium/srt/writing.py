"""Scores of the bridges and commentaries that were written, by a sentence encoder and a few patterns."""

from pathlib import Path

import numpy as np
import pandas as pd

from srt.evaluation import proxies
from srt.evaluation.answers import SHUFFLES

from ..runs import stored, table
from ..study import Study
from .run.models import signs


def of_writing(study: Study, folder: Path) -> pd.DataFrame:
    """Each system's texts against their own sign's reference and then, in each `shuffle`, against other signs'."""
    written = pd.concat([table(folder, "written"), table(stored(study, "srt_control"), "written")], ignore_index=True)
    written["model"] = written["model"][0]
    documents, embed = signs(study, "test"), study.encoder(study["encoder"])
    ids, random = written["id"].unique(), np.random.default_rng(0)
    parts = [proxies.score(written, documents, embed).assign(labels="true", shuffle=0)]
    for shuffle in range(SHUFFLES):
        others = written["id"].map(dict(zip(ids, random.permutation(ids), strict=True)))
        scores = proxies.score(written.assign(id=others), documents, embed).drop(columns="text")
        parts.append(scores.assign(labels="shuffled", shuffle=shuffle))
    return pd.concat(parts, ignore_index=True)
