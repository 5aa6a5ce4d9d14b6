"""How well labellers agree with reference labels, and what a decision tree makes of the metrics."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from ..analysis.intervals import Estimate, bootstrap, mean


def kappa(first: ArrayLike, second: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """Cohen's κ. It is 0 for any labeller that ignores its input, which makes 0 its baseline."""
    codes, names = pd.factorize(np.concatenate([first, second]), use_na_sentinel=False)
    a, b = codes.reshape(2, -1)

    def statistic(rows: Any) -> float:
        counts = [np.bincount(labels[rows], minlength=len(names)) for labels in (a, b)]
        chance = counts[0] @ counts[1] / len(rows) ** 2
        return ((a[rows] == b[rows]).mean() - chance) / (1 - chance) if chance < 1 else np.nan

    return bootstrap(statistic, np.arange(len(a)) if groups is None else groups)


def agreement(runs: pd.DataFrame, labellers: list[str]) -> pd.DataFrame:
    """Score labellers against reference labels, beside always giving the tuning texts' commonest label.

    Args:
        runs: a row a text, with `reference`, `split` and a column for each labeller.
        labellers: those columns.

    Returns:
        A row for each labeller and split, with Cohen's κ and the accuracy.
    """
    runs = runs.assign(commonest=runs.loc[runs["split"] == "tuning", "reference"].mode()[0])
    return pd.DataFrame(
        {"labeller": name, "split": split, "texts": len(part)}
        | kappa(part["reference"], part[name]).columns("kappa")
        | mean(part["reference"] == part[name]).columns("accuracy")
        for split, part in runs.groupby("split")
        for name in [*labellers, "commonest"]
    )


def cart(cells: pd.DataFrame, labels: pd.Series, variance: str, trajectory: pd.Series) -> dict[str, Any]:
    """Fit the paper's shallow tree on mean U, PPL variance and (where known) length.

    Args:
        cells: a row a cell.
        labels: each cell's phenotype.
        variance: the column that holds the variance.
        trajectory: a name that cells with the same text share. None is tested on that was trained on.

    Returns:
        The tree's `kappa`, and the `threshold`: the one cut on the variance that best separates crystallization.
    """
    usable = cells[variance].notna() & labels.notna()
    rows = cells[usable].assign(label=labels, trajectory=trajectory).drop_duplicates(["trajectory", "label"])
    features = rows[[name for name in ("mean_u", variance, "length") if name in rows]]
    tree = DecisionTreeClassifier(max_depth=3, criterion="entropy", random_state=0)
    folds = GroupKFold(min(5, rows["trajectory"].nunique()))
    guesses = cross_val_predict(tree, features, rows["label"], groups=rows["trajectory"], cv=folds)
    logs, crystal = np.log10(rows[[variance]].to_numpy() + 1e-12), (rows["label"] == "crystal").to_numpy()

    def cut(sample: Any) -> float:
        stump = DecisionTreeClassifier(max_depth=1, criterion="entropy").fit(logs[sample], crystal[sample]).tree_
        return 10 ** stump.threshold[0] if stump.node_count > 1 else np.nan

    return (
        {"variance": variance, "trajectories": rows["trajectory"].nunique()}
        | bootstrap(cut, rows["trajectory"], resamples=300).columns("threshold")
        | kappa(rows["label"], guesses, rows["trajectory"]).columns("kappa")
    )
