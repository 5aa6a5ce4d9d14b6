"""Which signs to score, and where a corpus uses them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...corpus.terms import Counts, Passage

MIN_AUTHORS = 3
_PHRASES = 0.15  # the share of the default signs that may be phrases
_CANDIDATES = 8  # common terms, for each default sign
_COMPANY = 1500  # the commonest words, by which a term's texts are told from the rest
_SAMPLE = 5000  # texts, in which capitals are counted
_NAMED = 3  # a name has a capital this many times as often as not
_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}-]*")
_ADDRESS = {"mr", "mrs", "sir", "madam", "ma'am", "mister", "gentleman", "gentlemen"}
_ADDRESS |= {"gentlewoman", "gentlelady", "ladies"}
_ADDRESS |= {"senator", "governor", "congressman", "congresswoman", "hon", "honourable", "honorable", "dear"}
_ADDRESS |= {"thank", "thanks", "hello", "welcome", "sorry"}


def tally(texts: pd.DataFrame, counts: Counts, by: list[str]) -> tuple[csr_array, pd.DataFrame]:
    """How many texts of each group hold each term [groups, terms], and those groups."""
    groups = texts.groupby(by)
    rows = csr_array((np.ones(len(texts), np.int32), (groups.ngroup().to_numpy(), np.arange(len(texts)))))
    return rows @ counts.held, groups.size().index.to_frame(index=False)


def default_signs(texts: pd.DataFrame, counts: Counts, most: int) -> list[str]:
    """Common words and phrases that belong to a topic: "border", and not "important".

    Common means used by many authors of at least two communities. So neither one author's favourite, nor a name that
    only one side says, takes a place. Names and forms of address are left out.
    The choice never looks at how the communities differ in their use of a word.
    """
    held, units = tally(texts, counts, ["community", "unit"])
    authors = np.stack([(held[own.index.to_numpy()] > 0).sum(0) for _, own in units.groupby("community")])
    second = np.sort(authors, axis=0)[-2:][0]
    order = np.lexsort([-counts.held.sum(0), -second])[: (second >= MIN_AUTHORS).sum()]
    company = order[np.array([" " not in name for name in counts.names[order]], bool)][:_COMPANY]
    common = order[: _CANDIDATES * most]
    unwanted = _ADDRESS | _names(texts["text"], counts.names[common])
    common = common[np.array([unwanted.isdisjoint(name.split()) for name in counts.names[common]], bool)]
    names = pd.Series(counts.names[common[np.argsort(-_topicality(counts, common, company), kind="stable")]], dtype=str)
    phrases = names[names.str.contains(" ")].head(int(_PHRASES * most))
    return [*names[~names.str.contains(" ")].head(most - len(phrases)), *phrases]


def _names(texts: pd.Series, terms: NDArray) -> set[str]:
    """The words of the terms that nearly always have a capital.

    If a third of them do, as in German or in headlines, capitals mark no names.
    """
    written = Counter(word for text in texts.iloc[:: len(texts) // _SAMPLE + 1] for word in _LETTERS.findall(text))
    words = {word for term in terms for word in term.split()}
    lower, capital = Counter[str](), Counter[str]()
    for word, count in written.items():
        if not word.isupper():  # an acronym, or a speaker's label, says nothing either way
            (capital if word[0].isupper() else lower)[word.lower()] += count
    names = {word for word in words if capital[word] > _NAMED * lower[word]}
    return names if len(names) < len(words) / 3 else set()


def _topicality(counts: Counts, terms: NDArray, company: NDArray) -> NDArray:
    """How far the `company` in each term's texts is from that in all texts, less what chance gives.

    It is a Kullback–Leibler divergence, weighted by the root of the term's count.
    """
    held, others = counts.held[:, terms], counts.held[:, company]
    sizes, usual, together = held.sum(0), others.mean(0), (held.T @ others).tocoo()
    share = together.data / sizes[together.row]
    gain = (share * np.log(share / usual[together.col]) - share) * (share < 1)  # a term is not its own company
    return (np.bincount(together.row, gain, len(terms)) + usual.sum() - len(company) / 2 / sizes) * np.sqrt(sizes)


def find_uses(
    texts: pd.DataFrame, counts: Counts, signs: Sequence[str], most: int, share: bool, seed: int
) -> pd.DataFrame:
    """A row for a sign's use in a text, up to `most` a community and period, from each author in turn.

    A second use in one text, or a copy of a sentence, is no independent evidence, and is left out. Reading is the slow
    step. So with `share`, a sign first takes the sentences that rarer signs have taken, up to each author's due.
    """
    mixed = texts.sample(frac=1, random_state=seed)
    turn = mixed.groupby("unit").cumcount().sort_values(kind="stable").index.to_numpy()
    place, rows = pd.Index(counts.names).get_indexer(pd.Index(signs)), []
    held, names = counts.held[:, place[place >= 0]][turn].tocsc(), np.array(signs, object)[place >= 0]
    passage, read = lru_cache(4096)(lambda number: Passage(texts["text"].iat[number])), dict[int, set[str]]()
    groups, units = list(zip(texts["community"], texts["period"], strict=True)), texts["unit"].to_numpy()
    due = np.ceil(most / texts.groupby(["community", "period"])["unit"].transform("nunique").to_numpy())
    for column in np.argsort(np.diff(held.indptr), kind="stable"):
        sign, numbers = names[column], turn[np.sort(held.indices[held.indptr[column] : held.indptr[column + 1]])]
        taken, seen = Counter[Any](), set[Any]()
        again = [(number, True) for number in numbers if share and number in read]
        for number, shared in [*again, *((number, False) for number in numbers)]:
            group, unit = groups[number], units[number]
            if taken[group] >= most or number in seen or (shared and taken[unit] >= due[number]):
                continue
            if shared and not any(sign in sentence.lower() for sentence in read[number]):
                continue
            fresh = (one for one in passage(number).uses(sign) if (group, one[0]) not in seen)
            if use := next((one for one in fresh if not shared or one[0] in read[number]), None):
                seen |= {number, (group, use[0])}
                taken.update([group, unit])
                read.setdefault(number, set()).add(use[0])
                rows.append((sign, number, *use))
    uses = pd.DataFrame(rows, columns=["sign", "number", "sentence", "start", "end"]).astype({"number": int})
    return uses.join(texts.filter(["community", "author", "date", "period", "unit", "stratum"]), on="number")
