"""The form of an evaluation's table."""

import pandas as pd


def combined(tables: dict[str, pd.DataFrame], model: str) -> pd.DataFrame:
    """One table from several, by evaluation `set`. Each row names the `model`, and has true or shuffled `labels`."""
    table = pd.concat(tables, names=["set"]).reset_index(level=0).reset_index(drop=True)
    table["labels"] = table.get("labels", pd.Series("true", table.index)).fillna("true")
    return table.assign(model=model)
