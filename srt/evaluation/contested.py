"""Can r̂ tell contested texts from calm ones, when it was taught none of them?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from ..model import SRT
from ..model.probes import BARE, linear_head, read_at
from .answers import answers, with_shuffled


def tell_apart(model: SRT, taught: pd.DataFrame, tests: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """For each test: r̂ at the end of each `text`, against whether it is `contested`. An `author` is resampled whole.

    The baselines learn from the same texts as r̂ did. The linear head reads the bare backbone's last and mean state.
    """
    known, test = taught["text"].tolist(), pd.concat(tests, names=["test"]).reset_index()
    if shared := {*known} & {*test["text"]}:
        raise ValueError(f"These test texts were taught: {sorted(shared)}.")
    texts = [*known, *test["text"]]
    bare = read_at(model, texts, mode=BARE)
    features = {
        "linear head on the backbone": np.hstack([bare.state, bare.mean_state]),
        "bag of words": TfidfVectorizer(sublinear_tf=True, max_features=4000).fit(known).transform(texts).toarray(),
    }
    test["SRT"] = read_at(model, test["text"].tolist()).r_hat
    for name, rows in features.items():
        head = linear_head(rows[: len(known)], taught["contested"].to_numpy(float))
        test[name] = head.predict(rows[len(known) :]).round(9)  # unknown words must tie

    def answered(own: pd.DataFrame) -> pd.DataFrame:
        authors = own.get("author", own["text"]).fillna(own["text"])

        def run(labels: NDArray) -> pd.DataFrame:
            return answers({name: own[name] for name in ("SRT", *features)}, "AUROC", labels, authors)

        return with_shuffled(run, own["contested"].to_numpy(float), {"AUROC": 0.5})

    return {str(name): answered(own) for name, own in test.groupby("test", sort=False)}
