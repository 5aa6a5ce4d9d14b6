"""Every claim, as data and as a page."""

import pandas as pd

from .lenia import author, blends, hardware, lifespan, orbits, phenotypes, scaling, sweeps
from .lenia.steering.rivals import BASELINES, OURS
from .srt import ablations, evaluation, modules, polarization
from .srt.results import Scores
from .verdicts import AUTHOR, EQUATIONS, VARIANT, Tables

_PAPERS = {"lenia": "Semantic Lenia", "srt": "The Semiotic-Reflexive Transformer"}
_BASES = {AUTHOR: "the author's data", EQUATIONS: "the equations as written", VARIANT: "our whitened variant"}
_VERDICTS = ["reproduced", "not reproduced", "inconclusive", "not run"]


def collect(tables: Tables) -> list[dict[str, str]]:
    """The verdicts that follow from the notebooks' tables, each with the notebook that has its `evidence`."""
    by_notebook = {
        "01_sweeps": [*author.ridge_claims(tables), sweeps.rigidity_claim(tables)],
        "02_phenotypes": [*author.label_claims(tables), phenotypes.rule_claim(tables)],
        "03_orbits": [*author.soliton_claims(tables), *orbits.orbit_claims(tables)],
        "04_hardware": [*hardware.hardware_claims(tables)],
        "05_scaling": [author.size_claim(tables), *scaling.scaling_claims(tables)],
        "06_lifespan": [lifespan.threshold_claim(tables), *lifespan.lifespan_claims(tables)],
        "07_steering": [*blends.blend_claims(tables)],
        "09_srt_modules": [*modules.overhead_claims(tables)],
        "13_srt_polarization": [*polarization.bifurcation_claims(tables)],
        "14_srt_evaluation": [
            *evaluation.writing_claims(tables),
            *evaluation.iconic_claims(tables),
            *evaluation.language_claims(tables),
            *ablations.ablation_claims(tables),
        ],
    }
    claims = [claim | {"evidence": notebook} for notebook, own in by_notebook.items() for claim in own]
    return sorted(claims, key=lambda claim: claim["id"])


def metrics(claims: list[dict[str, str]], tables: Tables) -> dict[str, dict[str, float | str]]:
    """For `dvc metrics show`: the headline scores, each beside its baseline, and every verdict."""
    blends = tables["blends"].query("role == 'first'")
    parties = Scores(tables, "srt_congress")
    scores = {
        "blends": blends.set_index("method")["blend"][OURS],
        "blends_best_baseline": blends[blends["method"].isin(BASELINES)]["blend"].max(),
        "party_auroc": parties("same months", "AUROC")["score"],
        "party_auroc_tfidf": parties("same months", "AUROC", "TF-IDF")["score"],
    }
    return {"scores": scores, "verdicts": {claim["id"]: claim["verdict"] for claim in claims}}


def shuffled_rows(tables: Tables) -> pd.DataFrame:
    """Every score on shuffled labels that has a known chance level, and whether its interval holds that level.

    The writing proxies have none, so they appear as the SRT's lead over each other system, whose chance level is 0.
    """
    scores = pd.concat(tables[f"srt_{name}"] for name in ("bifurcation", "iconic", "language"))
    leads = tables["srt_writing"].dropna(subset="lead")
    leads = leads.assign(chance=0.0, system="the SRT's lead over " + leads["system"])
    leads[["score", "score_low", "score_high"]] = leads[["lead", "lead_low", "lead_high"]]
    table = pd.concat([leads, scores])
    rows = table[table["labels"] == "shuffled"]
    rows = rows[["set", "metric", "system", "chance", "score", "score_low", "score_high"]].reset_index(drop=True)
    return rows.assign(at_chance=rows["chance"].between(rows["score_low"], rows["score_high"]))


def page(claims: list[dict[str, str]], profile: str) -> str:
    """The text of docs/claims.md."""
    papers = {title: [one for one in claims if one["source"].startswith(key)] for key, title in _PAPERS.items()}
    lines = ["# Claims", "", f"| Paper | {' | '.join(map(str.capitalize, _VERDICTS))} |", "|---|---|---|---|---|"]
    bases = {f"… on {words}": [one for one in claims if one["basis"] == basis] for basis, words in _BASES.items()}
    lenia, srt = papers.items()
    for title, own in (lenia, *bases.items(), srt):
        ids = ([one["id"] for one in own if one["verdict"] == verdict] for verdict in _VERDICTS)
        lines.append(_line([title, *(f"**{len(some)} of {len(own)}**<br>{', '.join(some)}" for some in ids)]))
    lines += [
        "",
        "- **Reproduced:** the whole interval meets the criterion, and its controls do not.",
        "  A control is the same score with the labels shuffled, or with the claimed mechanism taken out.",
        "  Some criteria are themselves such a comparison.",
        "- **Not reproduced:** the interval excludes any effect worth having.",
        "- **Inconclusive:** anything else, such as no significant difference, or a control that does as well.",
        "",
        "A verdict on Semantic Lenia has a **basis**, which is the nearest to the paper that can decide it.",
        "The first is the author's own data, at 8B and 70B.",
        "The next is the equations as written, on a small model that they steer.",
        "The last is our whitened variant, and what fails only there is inconclusive about the paper.",
        "",
        "Brackets are 95% intervals, and the [glossary](glossary.md) defines the terms.",
        "A verdict is about the model named beside it: what fails on a small model may hold on the paper's.",
        "A criterion that was worded after its run says so, and its verdict deserves less trust.",
        f"The last notebook generates this page from `figures/{profile}/claims.json`.",
    ]
    for title, own in papers.items():
        lines += [
            "",
            f"## {title}",
            "",
            "| | Claim | Paper | Measured | Verdict | Reason |",
            "|---|---|---|---|---|---|",
        ]
        for claim in own:
            stated = f"{claim['claim']} (section {claim['source'].partition(' ')[2]})"
            measured = f"{claim['measured']}<br>*{claim['model']}*" if claim["model"] else ""
            measured += f" ({claim['basis']})" if claim["basis"] else ""
            name = f"[{claim['id']}](../notebooks/executed/{claim['evidence']}.ipynb)"
            lines.append(_line([name, stated, claim["paper"], measured, f"**{claim['verdict']}**", claim["reason"]]))
    return "\n".join(lines) + "\n"


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |"
