"""Notebook 15: an SRT writes about a contested sign, with and without the homeostatic loop."""

from pathlib import Path

import pandas as pd

from _semlenia_shared.words import WORD
from semlenia.engine.text import VARIED_DIST3
from srt.evaluation import proxies
from srt.evaluation.statistics import compare

from ..runs import table
from ..study import Study
from .run.models import signs
from .run.systems import TWO_LOOPS, readings


def of_texts(study: Study, folder: Path) -> pd.DataFrame:
    """The proxies of notebook 14, whether each text uses words of both sides, and whether it repeats itself."""
    documents, runs = signs(study, "test"), table(folder, "runs")
    loss = runs.pop("loss")
    sides = {document.id: readings(document) for document in documents}
    words = [{*WORD.findall(text.lower())} for text in runs["text"]]
    return proxies.score(runs, documents, study.encoder(study["encoder"])).assign(
        both=[float(all(own & {*side} for side in sides[sign])) for own, sign in zip(words, runs["id"], strict=True)],
        loss=loss,
        repetitive=runs["text"].map(proxies.distinct_trigrams).lt(VARIED_DIST3).astype(float),
    )


def summary(scored: pd.DataFrame) -> pd.DataFrame:
    """Intervals resample signs."""
    systems = scored.groupby("system", sort=False)
    names = {"both": "share with words of both sides", "loss": "loss under the backbone"}
    names["repetitive"] = "share that are repetitive"
    return pd.concat(
        compare({str(name): part[metric] for name, part in systems}, groups=systems.get_group(TWO_LOOPS)["id"]).assign(
            metric=names.get(metric, metric)
        )
        for metric in scored.select_dtypes("number")
    )
