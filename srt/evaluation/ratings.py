"""Axes 1 and 2 as the paper means them: blinded sheets for people to rate, and what follows from their ratings."""

import hashlib
import warnings
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.tools.sm_exceptions import ConvergenceWarning

from _semlenia_shared.files import Place

from ..annotation.agreement import krippendorff_alpha
from ..corpus.sheets import refuse, write_sheet
from ..corpus.tables import read_table
from .statistics import cohens_d

DIMENSIONS = {
    "bridge": ["fairness", "intelligibility", "divergence", "contestation", "illumination", "links"],
    "commentary": ["accuracy", "depth", "insight"],
}
FULL_CHAIN = 3  # `links` is a count, and this many get full marks. The other dimensions run from 1 to 5.


def export_ratings(written: pd.DataFrame, path: Place, seed: int = 0, overwrite: bool = False) -> None:
    """Write one rater's sheet for one task. Nothing on it says which system wrote what.

    Args:
        written: a row a text, with `system`, `task`, `id` and `text`.
        path: the CSV file.
        seed: sets the order of the rows.
        overwrite: whether to replace a file that differs from this sheet.
    """
    rows = written.assign(item=_items(written)).drop_duplicates("item").sort_values("item")
    sheet = rows.sample(frac=1, random_state=seed)[["item", "id", "text"]].rename(columns={"id": "sign"})
    write_sheet(sheet.assign(**dict.fromkeys(DIMENSIONS[_task(written)], "")), path, overwrite)


def import_ratings(written: pd.DataFrame, sheets: Mapping[str, Place]) -> pd.DataFrame:
    """Read filled sheets. Blank rows are skipped.

    Args:
        written: as it was exported. For commentaries it needs the `F1` of `proxies.score`.
        sheets: each rater's file, by name.

    Returns:
        `written`, with a row for each rating: the `rater`, each dimension and the `composite`. A bridge's composite is
        the paper's BC, from 1 to 5. A commentary's is its RF, from 0 to 1: the harmonic mean of the ratings and `F1`.
    """
    task, keyed = _task(written), written.assign(item=_items(written))
    if not sheets:
        raise ValueError("Give at least one rater's sheet.")
    names = DIMENSIONS[task]
    read = [_read(path, names, keyed["item"]).assign(rater=rater) for rater, path in sheets.items()]
    rated = keyed.merge(pd.concat(read), on="item")
    if task == "bridge":
        depth = 1 + 4 * (rated["links"] / FULL_CHAIN).clip(upper=1)
        return rated.assign(composite=rated[names].assign(links=depth).mean(axis=1))
    people = (rated[names].mean(axis=1) - 1) / 4
    return rated.assign(composite=(2 * people * rated["F1"] / (people + rated["F1"])).fillna(0))


def reliability(rated: pd.DataFrame) -> pd.Series:
    """Measure how well the raters agree.

    Args:
        rated: from `import_ratings`.

    Returns:
        Krippendorff's ordinal α for each dimension.
    """
    once = rated.drop_duplicates(["item", "rater"]).set_index(["item", "rater"])
    return pd.Series({name: krippendorff_alpha(once[name].unstack(), "ordinal") for name in DIMENSIONS[_task(rated)]})


def mixed_effects(rated: pd.DataFrame, first: str = "SRT") -> pd.DataFrame:
    """Compare systems by their composite rating, with the rater as a random effect.

    Args:
        rated: from `import_ratings`.
        first: the system to compare with each other one.

    Returns:
        Its `lead` over each, with a 95% interval, p-values and Cohen's d.
    """
    others = [name for name in rated["system"].unique() if name != first]
    if rated["rater"].nunique() < 2 or not others or first not in set(rated["system"]):
        raise ValueError(f"This needs two or more raters, and ratings of {first!r} and of another system.")
    design = np.column_stack([np.ones(len(rated)), *(-1.0 * (rated["system"] == name) for name in others)])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # raters who do not differ
        fit = MixedLM(rated["composite"].to_numpy(float), design, rated["rater"].to_numpy(str)).fit(method="powell")
    own, scores = slice(1, len(others) + 1), rated.groupby("system")["composite"]
    low, high = fit.conf_int()[own].T
    sizes = [cohens_d(scores.get_group(first).to_numpy(), scores.get_group(name).to_numpy()) for name in others]
    table = {"system": others, "lead": fit.params[own], "lead_low": low, "lead_high": high, "p": fit.pvalues[own]}
    return pd.DataFrame(table).assign(p_bonferroni=np.minimum(1, fit.pvalues[own] * len(others)), d=sizes)


def _task(written: pd.DataFrame) -> str:
    if written["task"].nunique() != 1:
        raise ValueError("A sheet holds one task: bridges or commentaries.")
    return str(written["task"].iloc[0])


def _items(written: pd.DataFrame) -> list[str]:
    """A name made from the text, so that no key need be kept. The letter stops a spreadsheet reading a number."""
    keys = (f"{row.task}\n{row.id}\n{row.text}".encode() for row in written.itertuples())
    return [f"t{hashlib.sha256(key).hexdigest()[:10]}" for key in keys]


def _read(path: Place, names: list[str], items: pd.Series) -> pd.DataFrame:
    sheet = read_table(path, ["item", *names])
    sheet = sheet.assign(item=sheet["item"].str.lower())[(sheet[names] != "").any(axis=1)].copy()
    if sheet.empty:
        raise ValueError(f"{Path(path).name} holds no ratings.")
    refuse(path, sheet["item"][~sheet["item"].isin(items)], "one of these texts")
    refuse(path, sheet["item"][sheet["item"].duplicated()], "new: it has two rows")
    for name in names:
        numbers = pd.to_numeric(sheet[name].str.replace(",", "."), errors="coerce")
        low, high = (0, 20) if name == "links" else (1, 5)
        refuse(path, sheet[name][~numbers.between(low, high)], f"a number from {low} to {high}")
        sheet[name] = numbers.astype(float)
    return sheet
