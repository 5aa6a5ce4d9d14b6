import json
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from compendium.claims import collect, page, shuffled_rows
from compendium.srt.ablations import ablation_claims, summary
from compendium.srt.run.systems import FULL, combined
from compendium.verdicts import Claim, Tables, above, every, leads, significant, within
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
    assert page(claims, "laptop") == (ROOT / "docs" / "claims.md").read_text()
