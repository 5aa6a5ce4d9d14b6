"""Axis 3 on history (tier 3): do the party platforms show how far apart the parties voted?

There are few elections, and each is much like the last. So every year gives the same amount of text, predictions are
made for years to come, and correlations are also taken with the trend removed.
"""

import warnings
from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import jensenshannon, pdist, squareform
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from statsmodels.tools.sm_exceptions import ModelWarning
from statsmodels.tsa.arima.model import ARIMA
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from srt.evaluation.answers import answers, with_shuffled
from srt.model import SRT
from srt.model.probes import BARE, linear_head, read_at

from ...public import public_file
from ...study import Study
from .datasets import party_distance
from .models import signs
from .press import PLATFORMS, platforms

BEFORE, AFTER = 10, 2  # words around a sign
FIRST_YEARS = 12  # the fewest elections that a forecast learns from
_BLOCK = 3  # neighbouring elections are resampled together
PEARSON, _DETRENDED = "Pearson", "detrended Pearson"


def passages(platforms: pd.DataFrame, signs: int) -> pd.DataFrame:
    """For each year, up to `signs` words that both parties use, and two passages of fixed length a party for each.

    `platforms` has `text`, `community` and `year`. The words are the commonest over all years, less function words.
    """
    words = {(row.year, row.community): row.text.split() for row in platforms.itertuples()}
    common = Counter(word for text in words.values() for word in text if word.isalpha() and word.islower())
    ranked = [word for word, _ in common.most_common(500) if len(word) > 3 and word not in ENGLISH_STOP_WORDS]
    random, parties, rows = np.random.default_rng(0), sorted(set(platforms["community"])), []
    for year in sorted(set(platforms["year"])):
        places = {party: _places(words[year, party]) for party in parties}
        for sign in [word for word in ranked if all(len(own.get(word, ())) > 1 for own in places.values())][:signs]:
            for party in parties:
                for place in random.choice(places[party][sign], 2, replace=False):
                    around = words[year, party][place - BEFORE : place + AFTER + 1]
                    rows.append((year, party, sign, " ".join(around), len(" ".join(around[: BEFORE + 1]))))
    return pd.DataFrame(rows, columns=["year", "party", "sign", "text", "end"])


def _places(words: list[str]) -> dict[str, list[int]]:
    """Where each word is used. Two passages for one word never overlap."""
    places: dict[str, list[int]] = {}
    for place in range(BEFORE, len(words) - AFTER):
        own = places.setdefault(words[place], [])
        if not own or place - own[-1] > BEFORE + AFTER:
            own.append(place)
    return places


def signals(model: SRT, rows: pd.DataFrame, contested: Collection[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each signal by year, and the backbone's mean state. The parties' names are hidden from the model."""
    texts, ends = rows["text"].tolist(), [[end] for end in rows["end"]]
    seen = read_at(model, texts, ends, community=dict.fromkeys(model.config.communities, 1.0))
    readings = (seen.readings - seen.readings.mean(0)) / (seen.readings.std(0) + 1e-6)
    counts = CountVectorizer(stop_words="english").fit_transform(texts)
    topics = LatentDirichletAllocation(10, random_state=0).fit_transform(counts)
    mood = SentimentIntensityAnalyzer().polarity_scores
    sentiment = np.array([mood(text)["compound"] for text in texts])
    listed = np.array([any(f" {sign} " in f" {text.lower()} " for sign in contested) for text in texts])
    first = (rows["party"] == rows["party"].min()).to_numpy()
    shuffled = rows.assign(first=first).groupby(["year", "sign"], sort=False)["first"].sample(frac=1, random_state=0)

    def of_year(own: NDArray) -> dict[str, float]:
        a, b, signs = own[first[own]], own[~first[own]], rows["sign"].to_numpy(str)[own]
        return {
            "SRT, r̂": seen.r_hat[own].mean(),
            "SRT, sign drift": sign_drift(readings[own], signs, first[own]),
            "sign drift, parties shuffled": sign_drift(readings[own], signs, shuffled.to_numpy()[own]),
            "word lookup": listed[own].mean(),
            "bag of words": jensenshannon(*(counts[side].sum(0).A1 for side in (a, b))),
            "sentiment": abs(sentiment[a].mean() - sentiment[b].mean()),
            "topics": jensenshannon(topics[a].sum(0), topics[b].sum(0)),
        }

    yearly = pd.DataFrame({year: of_year(own) for year, own in rows.groupby("year").indices.items()}).T
    return yearly, pd.DataFrame(read_at(model, texts, ends, BARE).mean_state).groupby(rows["year"].to_numpy()).mean()


def sign_drift(vectors: NDArray, signs: NDArray, party: NDArray) -> float:
    """1 - within / between, for squared distances between uses of the same sign. 0 on average if parties agree."""
    distances = squareform(pdist(vectors, "sqeuclidean"))
    pairs, same = (signs[:, None] == signs) & ~np.eye(len(signs), dtype=bool), party[:, None] == party
    return float(1 - distances[pairs & same].mean() / distances[pairs & ~same].mean())


def against_votes(yearly: pd.DataFrame, states: pd.DataFrame, distance: pd.Series) -> pd.DataFrame:
    """Each signal's correlation with the parties' `distance` by year, and the error of forecasts made from it."""
    years, truth = yearly.index.to_numpy(float), distance.loc[yearly.index].to_numpy(float)
    blocks = np.arange(len(years)) // _BLOCK
    raw = {str(name): values.to_numpy() for name, values in yearly.items()}
    flat = {name: detrend(years, values) for name, values in raw.items()}

    def correlations(target: NDArray) -> pd.DataFrame:
        plain = answers(raw | {"the year alone": years}, PEARSON, target, blocks)
        return pd.concat([plain, answers(flat, _DETRENDED, detrend(years, target), blocks)])

    features = {name: values[:, None] for name, values in raw.items()}
    features |= {"linear head on the backbone": states.to_numpy(), "the year alone": np.vander(years - years.mean(), 3)}
    later = range(FIRST_YEARS, len(years))
    forecasts = {
        name: [linear_head(x[:year], truth[:year]).predict(x[[year]])[0] for year in later]
        for name, x in features.items()
    }
    forecasts["ARIMA on earlier votes"] = list(_arima(truth))
    errors = answers(forecasts, "absolute error", truth[FIRST_YEARS:], blocks[FIRST_YEARS:]).assign(labels="true")
    table = with_shuffled(correlations, truth, {PEARSON: 0, _DETRENDED: 0})
    return pd.concat([table, errors], ignore_index=True)


def detrend(years: NDArray, values: NDArray) -> NDArray:
    """Less a parabola in the year, since the parties drew together and then apart."""
    return values - np.polynomial.Polynomial.fit(years, values, 2)(years)


def _arima(series: NDArray) -> Iterator[float]:
    for year in range(FIRST_YEARS, len(series)):
        with warnings.catch_warnings(action="ignore", category=ModelWarning):
            yield ARIMA(series[:year], order=(1, 1, 0)).fit().forecast()[0]


def platform_signals(
    study: Study, model: SRT, signs_a_year: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series] | None:
    """What `against_votes` takes, or None if the profile does without public data."""
    votes = public_file(study, "voteview_polarization_data.csv")
    first, _ = (public_file(study, name) for name in PLATFORMS.values())
    if not (votes and first):
        return None
    distance, texts = party_distance(votes), platforms(first.parent)
    texts = texts[texts["year"].isin(distance.index)]
    listed = [one.id for one in signs(study, "train")]
    return *signals(model, passages(texts, signs_a_year), listed), distance
