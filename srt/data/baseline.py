"""The simple method that a model of communities has to beat."""

from collections.abc import Sequence

import pandas as pd
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from _semlenia_shared.words import WORD


def bag_of_words(known: pd.DataFrame, texts: Sequence[str], longest: int = 1) -> NDArray:
    """Log-probabilities [texts, communities in order], by TF-IDF of runs of up to `longest` words and a regression."""
    vectorizer = TfidfVectorizer(
        tokenizer=WORD.findall, token_pattern=None, ngram_range=(1, longest), sublinear_tf=True
    )
    fitted = LogisticRegression(C=2, class_weight="balanced", max_iter=300)
    fitted.fit(vectorizer.fit_transform(known["text"]), known["community"])
    return fitted.predict_log_proba(vectorizer.transform(texts))
