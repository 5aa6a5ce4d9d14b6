"""Prose whose numbers come from the results."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from IPython.display import Markdown, display

from semlenia.analysis.intervals import Estimate


def say(text: str) -> None:
    """Show Markdown. Generated text does not belong here: `print` it, so that it stays text."""
    display(Markdown(text))


def readable(table: pd.DataFrame, spec: str = ".3g") -> pd.DataFrame:
    """A table with each estimate and its interval in one column."""
    table = table.copy()
    for name in [name for name in table if f"{name}_low" in table]:
        low, high = table.pop(f"{name}_low"), table.pop(f"{name}_high")
        estimates = map(Estimate, table[name], low, high)
        table[name] = ["" if np.isnan(one.value) else format(one, spec) for one in estimates]
    return table


def comparison(table: pd.DataFrame, *more: str) -> pd.DataFrame:
    """A table of the SRT's evaluation, with a row for each system, and its score on shuffled labels beside it."""
    keys = [name for name in ("set", "metric", "system") if name in table]
    shown = readable(table).set_index(keys)
    shuffled = (shown["labels"] == "shuffled").to_numpy() if "labels" in shown else np.zeros(len(shown), bool)
    true = shown[~shuffled].filter(["items", "score", "lead", "p_bonferroni", "d", *more]).round(4)
    true = true.join(shown["score"][shuffled].rename("shuffled")) if shuffled.any() else true
    return true.astype(object).fillna("")


def compare_with_paper(claims: Iterable[dict[str, str]]) -> None:
    """Show each claim with its verdict, in the order of their ids."""
    say(
        "\n".join(
            f"- **{claim['id']}.** {claim['claim']} Paper: {claim['paper']}. "
            + (f"Here: {claim['measured']}. " if claim["measured"] else "")
            + (f"Basis: {claim['basis']}, {claim['model']}. " if claim["basis"] else "")
            + f"**{claim['verdict'].capitalize()}.** {claim['reason']}"
            for claim in sorted(claims, key=lambda claim: claim["id"])
        )
    )
