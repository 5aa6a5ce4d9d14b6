"""docs/claims.md and docs/findings.md, from the templates in this folder and the stored results."""

import re
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from ..srt.results import Scores
from ..verdicts import Tables, estimate

PAGES = ("claims.md", "findings.md")


def page(name: str, claims: list[dict[str, str]], tables: Tables) -> str:
    """The text of one of PAGES."""

    def row(table: str, **values: Any) -> pd.Series:
        rows = tables[table]
        return rows[(rows[list(values)] == pd.Series(values)).all(axis=1)].iloc[0]

    def score(table: str, set_: str, metric: str, system: str | None = None) -> pd.Series:
        return Scores(tables, table)(set_, metric, system)

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"estimate": _estimate, "anchor": anchor}
    by_id = {claim["id"]: claim for claim in claims}
    return templates.get_template(f"{name}.jinja").render(claims=by_id, tables=tables, row=row, score=score)


def anchor(heading: str) -> str:
    """As GitHub and the site name a heading in an address."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def _estimate(row: pd.Series, spec: str = ".2f", name: str = "score") -> str:
    return format(estimate(row, name), spec)
