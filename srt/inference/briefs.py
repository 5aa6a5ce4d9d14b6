"""The evidence on a sign, as plain text: what a corpus's communities wrote, or what a model expects of them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from ..corpus.reading import Corpus, require_corpus
from ..corpus.terms import terms, tokens
from ..model import SRT
from ..signs.measures.readings import Readings, readings
from .analysis import analyze
from .scoring import score


class Evidence(NamedTuple):
    text: str
    sides: list[set[str]]  # the words in it that are each community's


def brief(model: SRT, corpus: Corpus, sign: str, communities: Sequence[str], **options: Any) -> Evidence:
    """Each side's reading in its own words, where the sides part, and passages that all find likely."""
    require_corpus(corpus)
    if unknown := [name for name in communities if name not in {*corpus.communities} & {*model.config.communities}]:
        raise ValueError(
            f"Both the corpus and the model must know {unknown[0]!r}. "
            f"They have {corpus.communities} and {model.config.communities}."
        )
    texts = corpus.to_frame()
    found = readings(Corpus(texts[texts["community"].isin(communities)]), sign, model=model, **options)
    shares = found.senses.pivot(index="sense", columns="community", values="share")
    lead, lines = shares.sub(shares.mean(axis=1), axis=0), [f'Evidence on "{found.sign}"']
    quoted, sides = list[int](), list[set[str]]()
    for name in communities:
        if name not in shares:
            lines, sides = [*lines, "", f"{name} uses it too seldom to quote."], [*sides, set()]
            continue
        sense = (lead if found.divergence["clear"][0] else shares)[name].idxmax()
        own = found.passages[(found.passages["sense"] == sense) & (found.passages["community"] == name)].head(2)
        lines += ["", f"As {name} uses it ({_name(found, sense)}):", *_quoted(own)]
        quoted, sides = [*quoted, *own.index], [*sides, terms(tokens(" ".join(own["passage"])))]
    lines += ["", f"Where they part. {found.summary}", *_shares(found)]
    if len(rest := found.passages.drop(quoted)):
        losses = score(model, rest["passage"], communities, progress=False).filter(like="loss_")
        even = rest.loc[(losses.max(axis=1) - losses.min(axis=1)).sort_values().index].drop_duplicates("community")
        lines += ["", "The passages that the model finds most nearly as likely from either side:", *_quoted(even)]
    return Evidence("\n".join(lines), [own - set.intersection(*sides) for own in sides])


def expectations(model: SRT, sign: str, context: str, communities: Sequence[str]) -> Evidence:
    """What each community expects after a sign that ends `context`."""
    if not sign.strip():
        raise ValueError("The sign or text is empty.")
    if not model.semiotic.trained:
        raise ValueError("This SRT has no findings of its own to hand over: pass `corpus`, or use one from `srt.fit`.")
    read = analyze(model, context, communities).to_frame().iloc[-1]
    words = {name: read[f"expects_{name}"] for name in communities}
    lines = [f"- {name} expects next: {', '.join(own)}." for name, own in words.items() if own]
    return Evidence("\n".join([f'Evidence on "{sign}"', *lines]), [{*map(str.lower, own)} for own in words.values()])


def _name(found: Readings, sense: Any) -> str:
    row = found.senses[found.senses["sense"] == sense].iloc[0]
    return f"sense {sense}" + (
        f", as in {row['phrases']}" if row["phrases"] else f", near {row['words']}" * bool(row["words"])
    )


def _shares(found: Readings) -> Iterator[str]:
    if found.senses["sense"].nunique() == 1:
        yield "- Its uses do not fall into separate senses."
        return
    for sense, rows in found.senses.groupby("sense"):
        each = (
            f"{row.community} {row.share:.0%}"
            + f" [{row.share_low:.0%}, {row.share_high:.0%}]" * pd.notna(row.share_low)
            for row in rows.itertuples()
        )
        yield f"- {', '.join(each)} in {_name(found, sense)}"


def _quoted(passages: pd.DataFrame) -> Iterator[str]:
    for row in passages.itertuples():
        source = [row.community, row.author, None if pd.isna(row.date) else f"{row.date:%Y-%m-%d}"]
        yield f"- “{row.passage}” ({', '.join(str(part) for part in source if pd.notna(part))})"
