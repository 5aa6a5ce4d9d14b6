import json
from math import nan
from pathlib import Path

import pandas as pd
import pytest

from semlenia.analysis.intervals import Estimate
from semlenia.claims.falsification import ablation_claims
from semlenia.claims.report import collect, page
from semlenia.claims.verdicts import above, every, within
from semlenia.pipeline.public import UNREACHED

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
    ("seeds_worse", "verdict"), [((3, 1), "reproduced"), ((3, 0), "inconclusive"), ((2, 0), "not reproduced")]
)
def test_an_ablation_that_also_helps_shows_nothing(seeds_worse, verdict):
    table = pd.read_csv(ROOT / "figures" / "laptop" / "srt_ablations.csv").assign(p_bonferroni=1.0)
    two = table.index[table["system"] == "no curriculum"][:2]
    table.loc[two, "seeds_worse"], table.loc[two, "p_bonferroni"] = seeds_worse, 0.01
    assert {row["id"]: row["verdict"] for row in ablation_claims({"srt_ablations": table})}["S25"] == verdict


def test_the_committed_claims_follow_from_the_committed_tables():
    claims = collect(ROOT / "figures" / "laptop", UNREACHED)
    assert claims == json.loads((ROOT / "figures" / "laptop" / "claims.json").read_text())
    assert page(claims, "laptop") == (ROOT / "docs" / "claims.md").read_text()
