"""Scores of the bridges and commentaries that were written, by a sentence encoder and a few patterns."""

from pathlib import Path

import numpy as np
import pandas as pd

from srt.evaluation import proxies

from ..runs import stored, table
from ..study import Study
from .run.models import signs


def of_writing(study: Study, folder: Path) -> pd.DataFrame:
    """Each system's texts, twice: against their own sign's reference and, with `shuffled` labels, against another's."""
    written = pd.concat([table(folder, "written"), table(stored(study, "srt_control"), "written")], ignore_index=True)
    written["model"] = written["model"][0]
    documents, embed, parts = signs(study, "test"), study.encoder(study["encoder"]), []
    for _, own in written.groupby("task"):
        ids = own["id"].unique()
        others = dict(zip(ids, np.random.default_rng(0).permutation(ids), strict=True))
        parts.append(proxies.score(own, documents, embed).assign(labels="true"))
        parts.append(proxies.score(own.assign(id=own["id"].map(others)), documents, embed).assign(labels="shuffled"))
    return pd.concat(parts, ignore_index=True)
