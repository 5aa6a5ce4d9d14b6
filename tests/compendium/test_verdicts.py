import json
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from compendium.claims import collect, shuffled_rows
from compendium.lenia import author, hardware, lifespan
from compendium.srt.ablations import ablation_claims, summary
from compendium.srt.run.systems import FULL, combined
from compendium.verdicts import EQUATIONS, VARIANT, Claim, Tables, above, every, leads, significant, within
from semlenia import Sweep
from semlenia.analysis import lifespan as survival
from semlenia.analysis.intervals import Estimate

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("interval", "verdict"),
    [
        ((2, 3), "reproduced"),
        ((0, 2), "inconclusive"),
        ((5, 6), "not reproduced"),
        ((-1, 0), "not reproduced"),
        ((nan, nan), "inconclusive"),
    ],
)
def test_within(interval, verdict):
    assert within(Estimate(sum(interval) / 2, *interval), 1, 4) == verdict


def test_above_and_every():
    low, middle, high = Estimate(1, 0, 2), Estimate(2, 1, 4), Estimate(4, 3, 5)
    verdicts = [above(high, low), above(high, middle), above(low, high)]
    assert verdicts == ["reproduced", "inconclusive", "not reproduced"]
    assert [every(verdicts[:count]) for count in range(4)] == ["inconclusive", *verdicts]


@pytest.mark.parametrize(
    ("own", "controls", "verdict"),
    [
        ("reproduced", {"shuffled": "inconclusive", "taken out": "not reproduced"}, "reproduced"),
        ("reproduced", {"shuffled": "inconclusive", "taken out": "reproduced"}, "inconclusive"),
        ("reproduced", {}, "inconclusive"),
        ("not reproduced", {}, "not reproduced"),
    ],
)
def test_a_claim_is_reproduced_only_if_its_controls_fail(own, controls, verdict):
    assert Claim("X", "", "", "", "").found(own, "", "", controls)["verdict"] == verdict


def test_a_lead_fails_only_below_what_is_worth_having_and_an_open_one_says_what_it_needs():
    assert [leads(Estimate(value, value - 2, value + 2), 3) for value in (2.5, 0.5)] == ["reproduced", "not reproduced"]
    row = Claim("X", "", "", "", "").found(leads(Estimate(1, -3, 5), 3), "", "", runs=(10, "seeds"))
    assert "about 40 seeds, in place of 10" in row["reason"]  # four times the runs halve the interval, to (-1, 3)


def test_a_lead_that_misses_a_stricter_test_is_no_refutation():
    assert [significant(Estimate(2, 1, 3), clear) for clear in (True, False)] == ["reproduced", "inconclusive"]


@pytest.mark.parametrize(
    ("harms", "verdict"),
    [((0.05, 0.03), "reproduced"), ((0.05, -0.01), "inconclusive"), ((0.001, -0.001), "not reproduced")],
)
def test_an_ablation_needs_every_seed_and_fails_only_where_a_gain_is_excluded(harms, verdict):
    random = np.random.default_rng(0)
    texts = pd.DataFrame({"text": range(60), "author": np.arange(60) // 2, "party": np.arange(60) // 30})
    texts = texts.assign(gap=texts["party"] + random.normal(size=60), loss=random.normal(4, size=60))
    trials = pd.concat(
        texts.assign(condition=name, seed=seed, loss=texts["loss"] + more + random.normal(0, 1e-3, 60))
        for seed, harm in enumerate(harms)
        for name, more in ((FULL, 0), ("no curriculum", harm))
    )
    table = combined({"held out": summary(trials)}, "any")
    assert table.query("system == 'no curriculum'")["gain"].tolist() == pytest.approx([0, np.mean(harms)], abs=1e-3)
    assert {row["id"]: row["verdict"] for row in ablation_claims({"srt_ablations": table})}["S25"] == verdict


def test_the_leads_in_writing_are_among_the_shuffled_controls():
    assert {"F1", "coverage", "AUROC"} <= set(shuffled_rows(Tables(ROOT / "figures" / "laptop"))["metric"])


def test_the_committed_claims_follow_from_the_committed_tables():
    claims = collect(Tables(ROOT / "figures" / "laptop"))
    assert claims == json.loads((ROOT / "figures" / "laptop" / "claims.json").read_text())


def test_what_fails_on_our_variant_alone_is_inconclusive():
    rows = [Claim("X", "", "", "", "").found("not reproduced", "", "", basis=basis) for basis in (EQUATIONS, VARIANT)]
    assert [row["verdict"] for row in rows] == ["not reproduced", "inconclusive"]


def test_a_task_of_your_own_changes_no_verdict(tmp_path):
    stored = Tables(ROOT / "figures" / "laptop")
    mine = stored["reach"].assign(key="sea", task="Work→Sea", share=0.0, ridge_spearman=-1.0)
    pd.concat([mine, stored["reach"]]).to_csv(tmp_path / "reach.csv")
    stored["table1"].assign(texts=99).to_csv(tmp_path / "table1.csv")
    assert collect(Tables(tmp_path, ROOT / "figures" / "laptop")) == collect(stored)


def test_short_runs_give_no_verdict_on_lifespans():
    runs = pd.DataFrame(
        {"method": method, "seed": seed, "loop_step": np.inf, "mentions": 1}
        for method in ("unsteered", "Lenia", "linear", lifespan.MATCHED)
        for seed in range(10)
    )
    lasting = survival.summary(runs, 40).assign(model="any", geometry="paper")
    assert lasting["alive_150"].isna().all()
    tables = {"lifespan": lasting, "lifespan_gaps": lifespan.paired(runs, 40)}
    assert {row["verdict"] for row in lifespan.lifespan_claims(tables)} == {"not run"}


@pytest.mark.parametrize(("turn", "verdict"), [(1.2, "reproduced"), (None, "not reproduced")])
def test_a_circle_rotates_and_jitter_does_not(turn, verdict):
    angles = turn * np.arange(150) if turn else np.random.default_rng(0).uniform(0, 7, 150)
    soliton = author.Soliton(np.c_[np.cos(angles), np.sin(angles)], np.zeros(2), np.full(150, 0.5))
    table = author.published_orbit(soliton)
    assert table["radius_full"][0] == pytest.approx(2**0.5)
    assert next(author.soliton_claims({"published_orbit": table}))["verdict"] == verdict


def test_a_gap_that_no_seed_showed_refutes_nothing():
    folder = next((ROOT / "data/laptop/hardware").rglob("unsteered.parquet")).parent
    unsteered = Sweep.load(folder / "unsteered.parquet")
    row = hardware.over_seeds((unsteered, unsteered), (unsteered, unsteered))
    bound = 1.96**2 / (len(unsteered) + 1.96**2)  # Wilson's
    assert [row["gap_low"], row["gap"], row["gap_high"]] == pytest.approx([-bound, 0, bound], abs=1e-4)
