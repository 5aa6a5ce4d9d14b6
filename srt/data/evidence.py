"""Labels for r from a plain corpus: how well the words around a sign show which community is speaking."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from _semlenia_shared.words import WORD

from .schema import Attractor, Document

WINDOW = 40  # words on each side
NULL_DRAWS = 4
MIN_AUTHORS = 4
_FOLDS = 5
_CONFIDENCE = 0.5  # the labels are noisy, and say as much of these authors as of the words


def contexts(texts: pd.DataFrame, min_uses: int = 20) -> pd.DataFrame:
    """A row for the first use of each frequent `sign` in each `text`, with what the words around it say.

    `texts` has the columns text, community and author. A bag of words that never saw a use's author scores its context
    for the two largest communities. `side` is the true one, and `score` that evidence. `side_<n>` and `score_<n>` are
    the same for random halves of the authors.
    """
    pair = texts["community"].value_counts().index[:2].sort_values()
    texts = texts[texts["community"].isin(pair)]
    if texts.groupby("community").size().min() < min_uses or len(pair) < 2:
        return pd.DataFrame(columns=["sign", "text", "author"])
    words, author = [WORD.findall(text.lower()) for text in texts["text"]], pd.factorize(texts["author"])[0]
    vectorizer = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    bags, random = vectorizer.fit_transform(words), np.random.default_rng(0)
    word = np.array([vectorizer.vocabulary_[one] for own in words for one in own])
    lengths = np.array([len(own) for own in words])
    text, ends = np.arange(len(words)).repeat(lengths), lengths.cumsum()
    places = np.arange(len(word))
    low, high = np.maximum(places - WINDOW, (ends - lengths)[text]), np.minimum(places + WINDOW + 1, ends[text])
    fold = random.permutation(author.max() + 1)[author] % _FOLDS

    def scores(side: NDArray) -> NDArray:
        weights = np.stack([_direction(bags, side, fold != held) for held in range(_FOLDS)]) * vectorizer.idf_
        each = weights[fold[text], word]
        sums = np.r_[0, each.cumsum()]
        return (sums[high] - sums[low] - each) / np.sqrt(high - low)

    sides = {"": (texts["community"] == pair[-1]).to_numpy()}
    sides |= {f"_{draw}": (random.permutation(author.max() + 1) % 2 == 1)[author] for draw in range(NULL_DRAWS)}
    rows = pd.DataFrame({"sign": vectorizer.get_feature_names_out()[word], "text": texts.index[text]})
    rows["author"] = texts["author"].to_numpy()[text]
    for suffix, side in sides.items():
        rows[f"side{suffix}"], rows[f"score{suffix}"] = side[text], scores(side)
    rows = rows.drop_duplicates(["sign", "text"])
    counts = rows.groupby(["sign", "side"])["author"].agg(["size", "nunique"])
    enough = ((counts["size"] >= min_uses) & (counts["nunique"] >= MIN_AUTHORS)).groupby("sign").sum() == 2
    return rows[rows["sign"].map(enough)].reset_index(drop=True)


def polarization_of(uses: pd.DataFrame) -> pd.Series:
    """Each sign's r, from rows of `contexts`.

    It is -1 where contexts tell the communities apart no better than they do random halves of the authors, 0 at an
    AUROC 0.25 above that, and 1 where they never fail.
    """
    if uses.empty:
        return pd.Series(name="r", dtype=float)
    real, *chance = (_aurocs(uses, suffix) for suffix in ("", *(f"_{draw}" for draw in range(NULL_DRAWS))))
    return (4 * (real - pd.concat(chance, axis=1).mean(axis=1).fillna(0.5)) - 1).clip(-1, 1).dropna().rename("r")


def labelled_documents(texts: pd.DataFrame, r: pd.Series) -> list[Document]:
    """A document for each row, whose group is its author. Each use of a sign in `r` has that label."""
    labels = r.to_dict()
    return [
        Document(
            id=str(row.Index),
            text=row.text,
            community=row.community,
            group=str(row.author),
            origin="corpus",
            attractors=[
                Attractor(start=word.start(), end=word.end(), r=labels[word[0].lower()], confidence=_CONFIDENCE)
                for word in WORD.finditer(row.text)
                if word[0].lower() in labels
            ],
        )
        for row in texts.itertuples()
    ]


def _direction(bags: NDArray, side: NDArray, known: NDArray) -> NDArray:
    """From one side's mean text to the other's, with 0 half way, so that the folds' scores can be compared."""
    first, second = (np.asarray(bags[own].sum(0)).ravel() / max(own.sum(), 1) for own in (known & ~side, known & side))
    middle, direction = (first + second) / 2, second - first
    return direction - direction @ middle / max(middle.sum(), 1e-12)


def _aurocs(uses: pd.DataFrame, suffix: str) -> pd.Series:
    side, signs = uses[f"side{suffix}"], uses["sign"]
    ranks = uses[f"score{suffix}"].groupby(signs).rank()
    count, total = side.groupby(signs).sum(), side.groupby(signs).size()
    return ((ranks * side).groupby(signs).sum() / count - (count + 1) / 2) / (total - count)


def bag_of_words(known: pd.DataFrame, texts: Sequence[str], longest: int = 1) -> NDArray:
    """Log-probabilities [texts, communities in order], by TF-IDF of runs of up to `longest` words and a regression."""
    vectorizer = TfidfVectorizer(
        tokenizer=WORD.findall, token_pattern=None, ngram_range=(1, longest), sublinear_tf=True
    )
    fitted = LogisticRegression(C=2, class_weight="balanced", max_iter=300)
    fitted.fit(vectorizer.fit_transform(known["text"]), known["community"])
    return fitted.predict_log_proba(vectorizer.transform(texts))
