import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import semlenia as sl
from compendium.lenia.labelled import labelled
from compendium.study import Study
from semlenia import phenotypes
from semlenia.phenotypes import reader, scores
from semlenia.phenotypes.rule import with_steady_state
from tests import tiny
from tests.phenotypes.bounds import fit


@pytest.fixture(scope="module")
def encoder():
    return phenotypes.Encoder()


def reference_sweeps(study):
    for path in sorted(study.root.glob("data/labels/*/grid.parquet")):
        yield path.parent.name, sl.Sweep.load(path), sl.Sweep.load(path.with_name("unsteered.parquet"))


def test_table_1_row_by_row():
    cells = pd.DataFrame(
        [(0.4, 50, 50), (0.51, 50, 50), (0.6, 50, 50), (0.5, 9, 1e5), (0.5, 50, 1e5), (0.5, np.nan, 50)],
        columns=["mean_u", "ppl_var_steady", "ppl_max"],
    ).assign(mu=0.5, sigma=0.01)
    assert phenotypes.table1_rule(cells).tolist() == ["drift", "soliton", "hijack", "crystal", "rupture", "soliton"]


def test_the_steady_state_leaves_out_an_early_spike(llama):
    sweep = tiny.sweep(llama, max_new_tokens=30, suppress_eos=True)
    spiked = sweep.to_frame().assign(perplexity=[np.r_[1e5, np.ones(29)]] * len(sweep))
    cells = with_steady_state(sl.Sweep(spiked, sweep.provenance))
    assert cells["ppl_var_steady"].eq(0).all()
    assert cells["ppl_var"].gt(1e8).all()


LEAP = {"unchanged": False, "mentions": 1, "tail_dist2": 1, "collapsing": False, "erratic": False, "approach": 0.4}
LEAP |= {"lingering": False, "subject": 0}
LEAP |= dict.fromkeys(["stutter", "strain", "odd", "concept", "ending_concept", "ending_prompt", "ending_unsteered"], 0)


@given(st.lists(st.floats(-2, 2), min_size=4, max_size=4))
def test_no_mention_no_soliton_and_no_leap(values):
    seen = dict(zip(["concept", "ending_concept", "ending_prompt", "ending_unsteered"], values, strict=True))
    assert reader.decide(pd.DataFrame([LEAP | seen | {"mentions": 0, "approach": 0}]), reader.Bounds())[0] == "drift"


def test_the_default_gives_all_six_on_real_texts(encoder):
    labels = pd.concat(phenotypes.label(*pair, encoder) for _, *pair in reference_sweeps(Study("smoke")))
    assert set(labels) == set(phenotypes.PHENOTYPES)


@pytest.mark.slow
def test_the_bounds_come_from_the_tuning_texts_alone(encoder):
    study = Study("smoke")
    seen = pd.concat(
        reader.features(sweep, unsteered, encoder).join(sweep.to_frame()[["mu", "sigma", "alpha"]]).assign(sweep=name)
        for name, sweep, unsteered in reference_sweeps(study)
    )
    tuning = seen.merge(pd.read_csv(study.root / "data" / "labels" / "labels.csv")).query("split == 'tuning'")
    assert fit(tuning, tuning["reference"]) == reader.Bounds()


@pytest.mark.parametrize("length", [1, 2])
def test_runs_of_one_or_two_tokens(llama, encoder, length):
    unsteered = tiny.sweep(llama, max_new_tokens=length, rule="none", mu=None, sigma=None, alpha=None)
    sweep = tiny.sweep(llama, max_new_tokens=length)
    assert not reader.features(sweep, unsteered, encoder).isna().any(axis=None)
    assert "crystal" not in {
        *phenotypes.label(sweep, unsteered, encoder),
        *phenotypes.table1_rule(with_steady_state(sweep)),
    }
    with pytest.raises(ValueError, match="rule='none'"):
        phenotypes.label(sweep, sweep, encoder)


def test_kappa_is_scikit_learns():
    random = np.random.default_rng(0)
    first = random.choice(list("abc"), 90)
    second = np.where(random.random(90) < 0.6, first, "d")
    assert scores.kappa(first, second).value == pytest.approx(cohen_kappa_score(first, second))


def test_cart_finds_a_planted_threshold_and_copies_do_not_leak():
    random = np.random.default_rng(0)
    cells = pd.DataFrame({"mean_u": random.random(100), "ppl_var": np.logspace(-1, 5, 100)})
    cells = cells.assign(noise=random.choice(["crystal", "drift"], 100), run=range(100))
    cells = cells.loc[cells.index.repeat(5)].reset_index(drop=True)
    planted = pd.Series(np.where(cells["ppl_var"] < 300, "crystal", "drift"))
    assert scores.cart(cells, planted, "ppl_var", cells["run"])["threshold"] == pytest.approx(300, rel=0.15)
    assert scores.cart(cells, cells["noise"], "ppl_var", cells["run"])["kappa_low"] < 0


def test_a_run_that_was_never_pushed_is_no_leap(llama, encoder):
    options = {"mu": None, "sigma": None, "max_new_tokens": 12}
    unsteered = tiny.sweep(llama, rule="none", alpha=None, **options)
    idle = tiny.sweep(llama, rule="linear", alpha=0, seed=range(100, 116), **options)
    assert set(phenotypes.label(idle, unsteered, encoder)) == {"drift"}


def test_a_leap_came_near_left_the_unsteered_subject_and_keeps_its_variance():
    changes = [
        {},
        {"approach": 0},
        {"ending_unsteered": 0.5},
        {"lingering": True},
        {"collapsing": True},
        {"erratic": True},
    ]
    labels = reader.decide(pd.DataFrame(LEAP | change for change in changes), reader.Bounds())
    assert labels.tolist() == ["leap", "drift", "drift", "drift", "crystal", "rupture"]


def test_no_stored_text_on_chess_alone_has_a_label_that_needs_the_concept():
    cells = labelled(Study("laptop").root / "data/laptop/sweeps/first-computer-whitened").cells
    chess = cells[(cells["text"].str.count("chess") > 1) & (cells["mentions"] == 0)]
    assert len(chess) > 100
    assert not chess["default"].isin(["leap", "soliton", "hijack"]).any()


def test_words_that_are_wedged_in_are_no_soliton(encoder):
    substrate, prompt = sl.Substrate.load("HuggingFaceTB/SmolLM2-135M"), "The best way to learn a new language is"
    unsteered = sl.Sweep.load(Study("smoke").root / "data/labels/smollm2-garden-whitened/unsteered.parquet")
    text = " to learn flower 10,000 words seedy each day, and to become fluent garden a new one! seedy"
    start, ids = substrate.encode(prompt), substrate.tokenizer.encode(text)
    log_p = substrate.read(start + ids[:-1])[0][len(start) - 1 :].log_softmax(-1)
    loss, ones = -log_p[range(len(ids)), ids].numpy(), np.ones(len(ids))
    cell = unsteered._cells.head(1).assign(
        text=text, token_ids=[ids], alpha=9.0, loss=[loss], perplexity=[np.exp(loss)]
    )
    cell = cell.assign(tokens=[[substrate.tokenizer.decode([one]) for one in ids]], growth=[ones], stress=[0 * ones])
    assert phenotypes.label(sl.Sweep(cell, unsteered.provenance), unsteered, encoder)[0] == "rupture"


def test_a_soliton_keeps_its_subject_and_has_the_concept_more_than_in_passing():
    woven = LEAP | {"lingering": True, "mentions": 3, "concept": 0.3, "subject": 0.4, "ending_prompt": 0.4}
    changes = [{}, {"mentions": 1}, {"mentions": 1, "ending_concept": 0.35}, {"subject": 0.05}]
    labels = reader.decide(pd.DataFrame(woven | change for change in changes), reader.Bounds())
    assert labels.tolist() == ["soliton", "drift", "soliton", "hijack"]
