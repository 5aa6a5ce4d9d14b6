import json
from math import nan
from pathlib import Path

import pandas as pd
import pytest

from compendium.claims import collect, page, shuffled_rows
from compendium.srt.ablation_verdicts import ablation_claims
from compendium.verdicts import Claim, Tables, above, every, significant, within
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


def test_a_lead_that_misses_a_stricter_test_is_no_refutation():
    assert [significant(Estimate(2, 1, 3), clear) for clear in (True, False)] == ["reproduced", "inconclusive"]


@pytest.mark.parametrize(
    ("seeds_worse", "margin", "verdict"),
    [
        ((3, 1), 1, "reproduced"),
        ((3, 0), 1, "inconclusive"),
        ((2, 0), 1, "inconclusive"),
        ((2, 0), 0, "not reproduced"),
    ],
)
def test_an_ablation_fails_only_where_a_gain_is_excluded(seeds_worse, margin, verdict):
    table = pd.read_csv(ROOT / "figures" / "laptop" / "srt_ablations.csv")
    table = table.assign(p_bonferroni=1.0, lead=0 * table["lead"], lead_low=0.0, seed_margin=margin)
    two = table.index[table["system"] == "no curriculum"][:2]
    table.loc[two, "seeds_worse"], table.loc[two, "p_bonferroni"] = seeds_worse, 0.01
    assert {row["id"]: row["verdict"] for row in ablation_claims({"srt_ablations": table})}["S25"] == verdict


def test_the_leads_in_writing_are_among_the_shuffled_controls():
    assert {"F1", "coverage", "AUROC"} <= set(shuffled_rows(Tables(ROOT / "figures" / "laptop"))["metric"])


def test_the_committed_claims_follow_from_the_committed_tables():
    claims = collect(Tables(ROOT / "figures" / "laptop"))
    assert claims == json.loads((ROOT / "figures" / "laptop" / "claims.json").read_text())
    assert page(claims, "laptop") == (ROOT / "docs" / "claims.md").read_text()
