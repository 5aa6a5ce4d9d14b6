"""Every claim, as data and as a page."""

from collections import Counter
from pathlib import Path

from . import dynamics, falsification, phases
from .architecture import overhead_claims
from .steering import steering_claims
from .verdicts import Tables


def collect(folder: Path, unreached: str) -> list[dict[str, str]]:
    """The verdicts that follow from the tables in `folder`. `unreached` says why public data may be missing."""
    tables = Tables(folder)
    first = tables["reach"]["model"].iloc[0]
    claims = [*phases.phase_claims(tables), *phases.published_claims(tables, unreached)]
    for topic in (dynamics.orbit_claims, dynamics.hardware_claims, dynamics.scaling_claims, dynamics.lifespan_claims):
        claims += topic(tables, first)
    claims += [*steering_claims(tables), *overhead_claims(tables)]
    claims += [claim for axis in falsification.TOPICS for claim in axis(tables)]
    return sorted(claims, key=lambda claim: claim["id"])


def page(claims: list[dict[str, str]], profile: str) -> str:
    counts = ", ".join(f"{count} {name}" for name, count in Counter(claim["verdict"] for claim in claims).most_common())
    lines = [
        "# Claims",
        "",
        f"Generated from `figures/{profile}/claims.json` by the `claims` stage: {counts}.",
        "",
        "A verdict is about the model named beside it. A claim that fails on a small model may still hold on the",
        "paper's. Brackets are 95% intervals: a claim is reproduced if its whole interval meets the criterion, not",
        "reproduced if none of it does, and inconclusive otherwise.",
        "",
        "| | Claim | Paper | Measured | Verdict | Reason |",
        "|---|---|---|---|---|---|",
    ]
    for claim in claims:
        measured = f"{claim['measured']}<br>*{claim['model']}*" if claim["model"] else ""
        cells = [claim["id"], f"{claim['claim']} ({claim['source']})", claim["paper"], measured]
        cells += [f"**{claim['verdict']}**", claim["reason"]]
        lines.append(f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |")
    return "\n".join(lines) + "\n"
