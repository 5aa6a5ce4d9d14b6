"""People's ratings of steered texts (Dathathri et al., 2020), and how well our scores follow them."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from semlenia.analysis import intervals

from ...public import public_file
from ...study import Study

_FILES = ["computers.csv", "legal.csv", "military.csv", "politics.csv", "religion.csv", "science.csv", "space.csv"]
_RATERS = (2, 6, 10)  # each has a column for which text is on topic, and then one for the fluency of each


def ratings(study: Study) -> pd.DataFrame | None:
    """A row a text: the share of verdicts that call it `on_topic`, and its mean `fluency`, from 1 to 5."""
    rows = []
    for name, path in {name: public_file(study, name) for name in _FILES}.items():
        if path is None:
            return None
        sheet = pd.read_csv(path, header=None, skiprows=1, dtype=str)
        for side, letter in enumerate("ab"):
            for column in _RATERS:
                verdict = sheet[column].str.strip().str.lower()
                own = {
                    "text": sheet[side].str.removeprefix("<|endoftext|>"),
                    "on_topic": verdict.isin([letter, "both"]),
                }
                own["fluency"] = pd.to_numeric(sheet[column + 1 + side], errors="coerce")
                rated = verdict.isin(["a", "b", "both", "neither"]) & own["fluency"].between(1, 5)
                rows.append(pd.DataFrame(own)[rated].assign(topic=name.removesuffix(".csv")))
    texts = pd.concat(rows).groupby(["topic", "text"], as_index=False).mean()
    return texts.assign(opening=pd.factorize(texts["text"].str[:10])[0], characters=texts["text"].str.len())


def words_of(study: Study, topic: str) -> list[str]:
    """Those that the rated texts were steered toward."""
    path = public_file(study, f"wordlists/{topic}.txt")
    return [word.strip() for word in path.read_text(encoding="utf-8").splitlines() if word.strip()] if path else []


def agreement(rated: pd.DataFrame, judges: dict[str, str]) -> pd.DataFrame:
    """Each score against people's, and against the same ratings shuffled. Intervals resample the texts' openings."""

    def row(name: str, metric: str, score: pd.Series, people: pd.Series) -> dict[str, object]:
        known, statistic = score.notna(), roc_auc_score if metric == "AUROC" else lambda *both: spearmanr(*both)[0]
        ours, theirs, groups = (column[known].to_numpy() for column in (score, people, rated["opening"]))
        row: dict[str, object] = {"score": name, "metric": metric, "texts": len(ours)}
        for label, own in (("agreement", theirs), ("shuffled", np.random.default_rng(0).permutation(theirs))):
            measure = partial(_among, statistic, own, ours)
            row |= intervals.bootstrap(measure, groups, 300).columns(label)
        return row

    rows = [row("concept", "AUROC", rated["concept"], rated["on_topic"] > 0.5)]
    rows += [row(f"fluency under {name}", "Spearman", -rated[role], rated["fluency"]) for role, name in judges.items()]
    return pd.DataFrame(rows)


def _among(statistic: Callable[..., float], theirs: np.ndarray, ours: np.ndarray, some: np.ndarray) -> float:
    return statistic(theirs[some], ours[some])
