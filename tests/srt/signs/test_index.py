import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import binomtest

import srt
from srt.signs.measures.index import LeaveOut
from tests.posts import habits, posts


@given(st.integers(0, 1000), st.integers(2, 4))
def test_the_index_is_its_definition(seed, count):
    """Gentzkow, Shapiro and Taddy's pooled counts, less all of the author's. Two authors write on two sides."""
    random = np.random.default_rng(seed)
    labels = np.array([*range(count), *range(count), *range(count), *random.integers(count, size=5)])
    authors = np.array([0, 0, *range(1, len(labels) - 1)])
    authors[count + 1] = authors[count]
    said = random.poisson(0.3, (len(labels), 9)) * 3 + np.eye(9)[random.integers(9, size=len(labels))]
    chances = []
    for unit, own in enumerate(labels):
        pooled = np.array([said[(authors != authors[unit]) & (labels == side)].sum(0) for side in range(count)])
        rates = pooled / pooled.sum(1, keepdims=True)
        beliefs = [term[own] / term.sum() if term.sum() else 1 / count for term in rates.T]
        chances.append(said[unit] @ beliefs / said[unit].sum())
    expected = np.mean([np.mean(np.array(chances)[labels == side]) for side in range(count)])
    assert LeaveOut(csr_array(said), authors)(labels) == pytest.approx(expected)


def test_the_index_rises_when_the_communities_part():
    table = srt.polarization(None, srt.read_corpus(posts(600)), periods=["2000", "2010", "2020"], progress=False)
    early, late = (row for _, row in table.iterrows())
    assert (early["last_date"].year, late["first_date"].year) == (2009, 2010)
    assert early["index_high"] < late["index_low"]
    assert late["null_high"] < late["index_low"]
    axis = srt.plot_polarization(table).axes[0]
    assert [label.get_text() for label in axis.get_xticklabels()] == ["2000–2009", "2010–2019"]
    assert axis.lines[0].get_ydata() == pytest.approx(table["index"].to_numpy())


def test_communities_that_mean_nothing_lie_in_their_band():
    rows = [srt.polarization(None, srt.read_corpus(habits(seed=seed)), progress=False).iloc[0] for seed in range(40)]
    inside = sum(row["null_low"] <= row["index"] <= row["null_high"] for row in rows)
    assert binomtest(inside, 40, 0.95, "less").pvalue > 0.01
    assert np.mean([row["index"] for row in rows]) == pytest.approx(0.5, abs=0.01)


def test_too_few_authors_and_bad_periods_are_named():
    with pytest.raises(ValueError, match="needs 4 authors"):
        srt.polarization(None, srt.read_corpus(habits(6)))
    with pytest.raises(ValueError, match="rising dates"):
        srt.polarization(None, srt.read_corpus(posts()), periods=["2010", "2000"])
