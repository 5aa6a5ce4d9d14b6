"""Can a model tell a contested sign from a neutral one in the same sentence, when it was trained on neither?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer

from _semlenia_shared.files import Place

from ..data.schema import Document
from ..model import SRT
from ..model.probes import BARE, linear_head, read_at
from .answers import answers, with_shuffled


def signs_of(documents: Sequence[Document]) -> pd.DataFrame:
    """A row for each sign in context: `sign`, `text`, `end`, `contested`, and the `pair` that it belongs to."""
    return pd.DataFrame(
        {"sign": triple.sign, "text": one.text, "end": triple.end, "pair": one.group}
        | {"contested": (one.metapragmatics.r or 0) > 0}
        for one in documents
        for triple in one.triples
    )


def read_pairs(path: Place) -> pd.DataFrame:
    """The same rows, from a CSV file of a `contested` sign, its `neutral` match, and a `context` with {} in it."""
    return pd.DataFrame(
        {"sign": sign, "text": row["context"].format(sign), "end": row["context"].index("{}") + len(sign)}
        | {"pair": row["contested"], "contested": kind == "contested"}
        for _, row in pd.read_csv(path, comment="#").iterrows()
        for kind, sign in row[["contested", "neutral"]].items()
    )


def tell_apart(model: SRT, training: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The SRT's score is r̂ at the sign, with the community hidden. The baselines learn from `training`."""
    if shared := set(training["sign"]) & set(test["sign"]):
        raise ValueError(f"These test signs were trained on: {sorted(shared)}.")
    rows, known = pd.concat([training, test], ignore_index=True), len(training)
    texts, ends = rows["text"].tolist(), [[end] for end in rows["end"]]
    r_hat = read_at(model, texts[known:], ends[known:]).r_hat
    features = {
        "word lookup": CountVectorizer().fit_transform(rows["sign"]).toarray(),
        "bag of letter triples": CountVectorizer(analyzer="char_wb", ngram_range=(3, 3))
        .fit_transform(rows["sign"])
        .toarray(),
        "linear head on the backbone": read_at(model, texts, ends, BARE).state,
    }

    def run(labels: NDArray) -> pd.DataFrame:
        fitted = {name: linear_head(x[:known], labels[:known]).predict(x[known:]) for name, x in features.items()}
        rounded = {name: np.round(values, 9) for name, values in fitted.items()}  # unknown words must tie
        return answers({"SRT": r_hat} | rounded, "AUROC", labels[known:], test["pair"])

    return with_shuffled(run, rows["contested"].to_numpy(float), {"AUROC": 0.5})
