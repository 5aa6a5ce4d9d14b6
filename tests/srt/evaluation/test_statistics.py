import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.multitest import multipletests

from srt.evaluation.answers import with_shuffled
from srt.evaluation.statistics import AUROC, ERROR, PEARSON, SPEARMAN, compare

ORACLES = {
    PEARSON: lambda x, y: stats.pearsonr(x, y)[0],
    SPEARMAN: lambda x, y: stats.spearmanr(x, y)[0],
    AUROC: lambda x, y: roc_auc_score(y, x),
    ERROR: lambda x, y: np.mean(abs(x - y)),
}


@pytest.mark.parametrize("metric", ORACLES, ids=lambda metric: metric.name)
@given(st.integers(0, 10_000))
def test_weights_are_repeats(metric, seed):
    random = np.random.default_rng(seed)
    x, y, weights = random.integers(6, size=40), random.integers(2, size=40), random.integers(4, size=40)
    ours = metric(x.astype(float), y.astype(float), weights[None].astype(float))[0]
    assert ours == pytest.approx(ORACLES[metric](x.repeat(weights), y.repeat(weights)), abs=1e-9)


def test_the_protocol_matches_scipy_and_statsmodels():
    random = np.random.default_rng(1)
    first = random.normal(size=300)
    systems = {"first": first} | {shift: first + shift + random.normal(size=300) / 2 for shift in (0.02, 0.06, -0.4)}
    table = compare(systems)
    for row in table[1:].itertuples():
        other = systems[row.system]
        interval = stats.bootstrap([first - other], np.mean, method="percentile", rng=0).confidence_interval
        assert (row.lead_low, row.lead_high) == pytest.approx(interval, abs=0.005)
        assert row.p == pytest.approx(stats.ttest_rel(first, other).pvalue, abs=0.03)
        assert row.d == pytest.approx(stats.ttest_ind(first, other).statistic * np.sqrt(2 / 300))
    assert table["p_bonferroni"][1:].tolist() == pytest.approx(multipletests(table["p"][1:], method="bonferroni")[1])


def test_copies_within_a_group_add_no_certainty():
    values = np.random.default_rng(0).normal(size=20)
    once, copied = compare({"a": values}), compare({"a": values.repeat(9)}, groups=np.arange(20).repeat(9))
    assert copied["score_high"][0] == pytest.approx(once["score_high"][0])


def test_shuffling_takes_a_perfect_score_to_chance():
    labels = np.arange(200) % 2
    table = with_shuffled(lambda truth: compare({"a": labels}, AUROC, truth), labels, {"AUROC": 0.5})
    assert table["score"][0] == 1
    assert table["score_low"][1] < 0.5 < table["score_high"][1]


@pytest.mark.parametrize("systems", [{"a": []}, {"a": [1, 2], "b": [1]}, {"a": [1, np.nan]}])
def test_missing_values_are_refused(systems):
    with pytest.raises(ValueError, match="a number for each item"):
        compare(systems)


def test_what_no_item_showed_is_not_ruled_out():
    bound = stats.binomtest(0, 20).proportion_ci().high
    table = compare({"none": [0] * 40, "same": [0] * 40, "all": [1] * 40}, groups=np.arange(40) // 2)
    assert table["score_low"].tolist() == pytest.approx([0, 0, 1 - bound])
    assert table["score_high"].tolist() == pytest.approx([bound, bound, 1])
    assert table.loc[1, ["lead_low", "lead_high"]].tolist() == pytest.approx([-bound, bound])
