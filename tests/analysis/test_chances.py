"""Any set of cells, labels as chances, and refining their edges."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from scipy.stats import binomtest

import semlenia as sl
from semlenia.analysis.divergence import compare
from semlenia.plots.phenotypes import COLOURS, maps
from tests import tiny


def test_cells_are_those_of_the_whole_grid(llama):
    grid, cells = tiny.sweep(llama), [(0.65, 0.03), (0.45, 0.1)]
    some = tiny.sweep(llama, mu=None, sigma=None, cells=cells)
    assert [(run.mu, run.sigma) for run in some] == cells * 4
    assert not compare(grid, some)["differ"].any()
    for bad in ({"cells": [0.5, 0.1], "mu": None, "sigma": None}, {"cells": cells}):
        with pytest.raises(ValueError, match="cells"):
            tiny.sweep(llama, **bad)


def test_probabilities_and_their_plots_use_every_seed(llama):
    sweep = tiny.sweep(llama, alpha=8, seed=range(5), max_new_tokens=3)
    cells = sweep.to_frame()
    labels = pd.Series(np.where((cells["seed"] > 1) & (cells["mu"] > 0.5), "soliton", "drift"))
    table = sweep.probabilities(labels).set_index(["mu", "sigma", "phenotype"])
    interval = binomtest(3, 5).proportion_ci(method="wilson")
    assert table.loc[0.55, 0.1, "soliton"].tolist() == pytest.approx([8, 0.6, *interval, 5])
    assert table["share"][0.45, 0.1, "soliton"] == 0
    assert sweep.plot(labels).axes[1].collections[0].get_array().tolist() == [[0, 0.6, 0.6]] * 2
    assert (
        maps("", [("", cells.assign(label=labels), "label")]).axes[0].collections[0].get_array().tolist()
        == [[0, 1, 1]] * 2
    )
    assert len(sweep.where(seed=[1, 2], mu=np.array([0.45]))) == 4


def test_an_answer_that_no_run_gave_has_a_share_of_nothing(llama):
    sweep = tiny.sweep(llama, alpha=8, seed=range(5), max_new_tokens=3)
    never = sweep.probabilities(pd.Series(False, range(len(sweep)))).query("phenotype == True")
    assert never["share"].tolist() == [0] * (len(sweep) // 5)
    assert never["share_high"].to_numpy() == pytest.approx(binomtest(0, 5).proportion_ci(method="wilson").high)


def test_refine_spends_its_cells_on_the_edge_and_they_are_the_real_ones(llama):
    sweep = tiny.sweep(llama, mu=[0.4, 0.5, 0.6, 0.7], alpha=8, decay=True)
    finer = sl.refine(llama, sweep, sweep.to_frame()["mu"] > 0.55, budget=2)
    new = finer.to_frame()[len(sweep) :]
    assert (len(new), {*new["mu"]}) == (2 * new["seed"].nunique(), {0.55})
    direct = tiny.sweep(llama, mu=0.55, sigma=new["sigma"].unique(), alpha=8, decay=True)
    assert compare(finer, direct)["differ"].tolist() == [False] * len(new)
    assert finer.plot().axes[0].collections[0].get_array().count() == 5 * finer.to_frame()["sigma"].nunique()
    own = tiny.sweep(llama, rule=lambda u, mu, sigma: u - mu)
    with pytest.raises(ValueError, match="differ in their rule"):
        sl.refine(llama, own, own.to_frame()["mu"] > 0.5)


def test_a_contrast_is_paired():
    first = pd.Series(np.random.default_rng(0).choice(["drift", "soliton"], 200))
    second = first.mask(first.index % 10 == 0, "soliton")
    row = sl.contrast(first, second, first.index).set_index("phenotype").loc["soliton"]
    assert row["difference"] == pytest.approx((second == "soliton").mean() - (first == "soliton").mean())
    assert 0 < row["difference_low"] < row["difference_high"] < 0.1  # separate intervals would each be 0.14 wide
    with pytest.raises(ValueError, match="labels for 200 cells"):
        sl.contrast(first, second[:9])
    with pytest.raises(TypeError, match="contrast"):
        compare(pd.DataFrame(), pd.DataFrame())


def test_a_contrast_pairs_by_cell_in_any_order_and_with_cells_missing():
    cells = pd.MultiIndex.from_product([np.linspace(0.4, 0.6, 5), [0.1, 0.2, 0.3, 0.4]])
    first = pd.Series("drift", cells)
    second = first.mask(np.arange(20) >= 10, "soliton")
    expected = sl.contrast(first, second)
    assert expected.iloc[0][["difference_low", "difference_high"]].tolist() == [-1, 0]
    for index in (cells, pd.RangeIndex(20)):
        mixed = (own.set_axis(index).sample(frac=1, random_state=seed) for seed, own in enumerate([first, second]))
        pd.testing.assert_frame_equal(sl.contrast(*mixed), expected)
    mixed = second.sample(frac=1, random_state=0).tolist()
    pd.testing.assert_frame_equal(sl.contrast(first.tolist(), mixed), expected)
    assert sl.contrast(first[8:], second[:12].rename(lambda mu: mu + 1e-12, level=0))["second"].tolist() == [0.5, 0.5]


def test_each_of_two_concepts_is_counted(llama):
    sweep = sl.sweep(
        llama, tiny.PROMPT, [llama.kernel([word]) for word in tiny.WORDS[:2]], mu=[0.4, 0.5], sigma=[0.1, 0.2], alpha=1
    )
    first, second = tiny.WORDS[:2]
    sweep = sl.Sweep(sweep._cells.assign(text=[first, first, f"{first} {second}", ""]), sweep.provenance)
    assert "1 of 4 cells reach every concept (each: 3, 1)" in sweep.plot().axes[0].get_title("left")


@pytest.mark.parametrize(
    "sight",  # protanopia and deuteranopia, by Machado, Oliveira and Fernandes (2009)
    [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ],
)
def test_the_phenotypes_colours_stay_apart_for_a_colour_blind_reader(sight):
    seen = (np.array([to_rgb(one) for one in COLOURS.values()]) ** 2.2 @ np.transpose(sight)).clip(0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 0.25
