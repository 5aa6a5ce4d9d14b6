"""Which signs to score, and where a corpus uses them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..data.terms import Counts, Passage

MIN_AUTHORS = 3
_PHRASES = 0.15  # the share of the default signs that may be phrases


def tally(texts: pd.DataFrame, counts: Counts, by: list[str]) -> tuple[csr_array, pd.DataFrame]:
    """How many texts of each group hold each term [groups, terms], and those groups."""
    groups = texts.groupby(by)
    rows = csr_array((np.ones(len(texts), np.int32), (groups.ngroup().to_numpy(), np.arange(len(texts)))))
    return rows @ counts.held, groups.size().index.to_frame(index=False)


def commonest(texts: pd.DataFrame, counts: Counts, most: int) -> list[str]:
    """The words and phrases that the most authors use in the two communities that use each most.

    So neither one author's favourite, nor a name that only one side says, takes a place.
    """
    held, units = tally(texts, counts, ["community", "unit"])
    authors = np.stack([(held[own.index.to_numpy()] > 0).sum(0) for _, own in units.groupby("community")])
    second = np.sort(authors, axis=0)[-2:][0]
    order = np.lexsort([-counts.held.sum(0), -second])[: (second >= MIN_AUTHORS).sum()]
    names = pd.Series(counts.names[order], dtype=str)
    phrases = names[names.str.contains(" ")].head(int(_PHRASES * most))
    return [*names[~names.str.contains(" ")].head(most - len(phrases)), *phrases]


def find_uses(texts: pd.DataFrame, counts: Counts, signs: Sequence[str], most: int) -> pd.DataFrame:
    """A row for a sign's first use in a text, up to `most` a community and period, from each author in turn.

    A second use in one text, or a copy of a sentence, is no independent evidence, and is left out. All signs take the
    texts in one order, so that they share many sentences, and each is read once.
    """
    mixed = texts.sample(frac=1, random_state=0)
    turn = mixed.groupby("unit").cumcount().sort_values(kind="stable").index.to_numpy()
    place, rows = pd.Index(counts.names).get_indexer(pd.Index(signs)), []
    held = counts.held[:, place[place >= 0]][turn].tocsc()
    passage = lru_cache(4096)(lambda number: Passage(texts["text"].iat[number]))
    groups = list(zip(texts["community"], texts["period"], strict=True))
    for column, sign in enumerate(np.array(signs, object)[place >= 0]):
        taken, seen = Counter[tuple](), set()
        for number in turn[np.sort(held.indices[held.indptr[column] : held.indptr[column + 1]])]:
            if taken[group := groups[number]] < most:
                use = next((one for one in passage(number).uses(sign) if (group, one[0]) not in seen), None)
                if use:
                    seen.add((group, use[0]))
                    taken[group] += 1
                    rows.append((sign, number, *use))
    uses = pd.DataFrame(rows, columns=["sign", "number", "sentence", "start", "end"]).astype({"number": int})
    return uses.join(texts[["community", "period", "unit", "stratum"]], on="number")
