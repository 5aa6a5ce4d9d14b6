"""What a sentence encoder and a few patterns can say of a bridge or a commentary. These are proxies (section 7.2)."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from _semlenia_shared.words import WORD

from ..data.metapragmatics import Embed
from ..data.schema import Document
from .answers import answers

MATCH = 0.5  # the cosine at which a phrase counts as saying the same thing
HEADINGS = ("Interpretants", "Figures", "Order", "Ideologies")
_GIVEN = re.compile(r"(?m)^(?:Sign|Position):.*\n?")
_CLAUSE = re.compile(r"[.,;:!?\n]+|\b(?:then|It calls up)\b")


def bridge_scores(text: str, document: Document, embed: Embed) -> dict[str, float]:
    """Against the document's two chains, each score from 0 to 1.

    `coverage` is how near the text's clauses come to the links of the chain that it covers less. `balance` is that
    over the same for the other chain. `position` is 1 half way between the chains, and 0 at either or beyond.
    """
    chains = [[link.text for link in chain.links] for chain in document.chains]
    less, more = sorted(float(_nearness(text, links, embed).mean()) for links in chains)
    a, b = (embed(links).mean(0) for links in chains)
    offset = (embed([text])[0] - (a + b) / 2) @ (a - b) / max((a - b) @ (a - b), 1e-9)
    return {"coverage": less, "balance": less / max(more, 1e-9), "position": max(0.0, 1 - 2 * abs(float(offset)))}


def commentary_scores(text: str, document: Document, embed: Embed) -> dict[str, float]:
    """The automated sub-metrics. `F1` is over a document's five facts, of which a heading claims one or two.

    The sign is given, and the position is r̂'s and not the writer's, so neither counts.
    """
    triple = document.triples[0]
    said = {name: (re.findall(rf"(?im)^\W*{name}:(.*)", text) or [""])[0] for name in HEADINGS}

    def under(heading: str) -> str:
        """A text with no headings may say it anywhere."""
        return said[heading] if any(said.values()) else text

    def share(heading: str, wanted: list[str]) -> float:
        return float((_nearness(under(heading), wanted, embed) >= MATCH).mean())

    found = {
        "interpretants": share("Interpretants", [one.text for one in triple.interpretants]),
        "order": float(re.findall("[123]", under("Order"))[:1] == [str(triple.interpretants[0].order)]),
        "figures": share("Figures", [str(one.figure) for one in triple.interpretants]),
    }
    facts = {"interpretants": 2, "order": 1, "figures": 2}
    right = sum(facts[name] * value for name, value in found.items())
    claimed = sum(count for name, count in facts.items() if under(name.capitalize()).strip())
    completeness = sum(bool(part.strip()) for part in said.values()) / len(HEADINGS)
    return found | {"completeness": completeness, "F1": 2 * right / (claimed + sum(facts.values()))}


def score(written: pd.DataFrame, documents: Sequence[Document], embed: Embed) -> pd.DataFrame:
    """`written`, from `responses`, with a column for each score."""
    by_id, scorers = {one.id: one for one in documents}, {"bridge": bridge_scores, "commentary": commentary_scores}
    embed(
        [part for text in written["text"].str.replace(_GIVEN, "", regex=True) for part in (text, *_clauses(text))]
    )  # in batches, if it keeps them
    scores = [scorers[row.task](_GIVEN.sub("", row.text), by_id[row.id], embed) for row in written.itertuples()]
    return written.join(pd.DataFrame(scores, written.index))


def answered(scored: pd.DataFrame, documents: Sequence[Document]) -> pd.DataFrame:
    """Each system's scores on one task, as `answers`. Documents of one group are resampled together."""
    group, systems = {one.id: one.group or one.id for one in documents}, scored.groupby("system", sort=False)
    groups = [group[name] for name in scored["id"].unique()]
    return pd.concat(
        answers({str(name): part[metric] for name, part in systems}, metric, groups=groups)
        for metric in scored.select_dtypes("number")
    )


def distinct_trigrams(text: str) -> float:
    words = WORD.findall(text.lower())
    trigrams = list(zip(words, words[1:], words[2:], strict=False))
    return len(set(trigrams)) / len(trigrams) if trigrams else 1.0


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE.split(text) if WORD.search(clause)]


def _nearness(text: str, phrases: list[str], embed: Embed) -> np.ndarray:
    """Each phrase's cosine with the clause that is nearest to it, and at least 0."""
    clauses = _clauses(text)
    return (embed(phrases) @ embed(clauses).T).max(1).clip(0, 1) if clauses else np.zeros(len(phrases))
