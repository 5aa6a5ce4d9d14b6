"""Every claim, as data and as a page."""

import pandas as pd

from .lenia import author, blends, hardware, lifespan, orbits, phenotypes, scaling, sweeps
from .lenia.steering.rivals import BASELINES, OURS
from .srt import ablations, evaluation, modules, polarization
from .srt.results import Scores
from .verdicts import Tables

# The notebook and the section that have the figure or table behind each claim.
_EVIDENCE = {
    ("01_sweeps", "Figure 1"): "L01 L02 L03",
    ("02_phenotypes", "Figure 2"): "L04 L09",
    ("02_phenotypes", "Which labeller is right?"): "L05",
    ("02_phenotypes", "The rule on the author's own numbers"): "L06 L08",
    ("02_phenotypes", "Does a decision tree find the threshold of 10?"): "L07",
    ("03_orbits", "Figure 3"): "L11",
    ("03_orbits", "Table 2"): "L10 L12 L13 L14 L15 L34",
    ("04_hardware", "Figure 4"): "L16 L17 L19 L20",
    ("04_hardware", "Do the phenotypes change?"): "L18",
    ("05_scaling", "Figure 5"): "L21",
    ("05_scaling", "Inertia"): "L22 L23 L32",
    ("06_lifespan", "Method"): "L24 L25 L33",
    ("07_steering", "Against its rivals"): "L27",
    ("09_srt_modules", "What it costs in parameters"): "S01 S02",
    ("13_srt_polarization", "Texts of simulations"): "S13 S18",
    ("13_srt_polarization", "The early warning"): "S15",
    ("13_srt_polarization", "Does a text take a side?"): "S19",
    ("13_srt_polarization", "History"): "S05 S33",
    ("14_srt_evaluation", "Axes 1 and 2: bridges and commentaries"): "S08 S12 S16 S17",
    ("14_srt_evaluation", "Sheets for people"): "S03 S04 S10 S11 S14",
    ("14_srt_evaluation", "Axis 4: iconic grounding"): "S06 S07 S20",
    ("14_srt_evaluation", "Axis 5: is the language model as good as it was?"): "S09 S21 S22",
    ("14_srt_evaluation", "Which parts matter?"): "S23 S24 S25 S26",
}


def collect(tables: Tables) -> list[dict[str, str]]:
    """The verdicts that follow from the notebooks' tables, each with the notebook and `section` of its `evidence`."""
    claims = [
        *author.ridge_claims(tables),
        sweeps.rigidity_claim(tables),
        *author.label_claims(tables),
        phenotypes.rule_claim(tables),
        *author.soliton_claims(tables),
        *orbits.orbit_claims(tables),
        *hardware.hardware_claims(tables),
        author.size_claim(tables),
        *scaling.scaling_claims(tables),
        lifespan.threshold_claim(tables),
        *lifespan.lifespan_claims(tables),
        *blends.blend_claims(tables),
        *modules.overhead_claims(tables),
        *polarization.bifurcation_claims(tables),
        *evaluation.writing_claims(tables),
        *evaluation.iconic_claims(tables),
        *evaluation.language_claims(tables),
        *ablations.ablation_claims(tables),
    ]
    places = {
        name: {"evidence": notebook, "section": section}
        for (notebook, section), names in _EVIDENCE.items()
        for name in names.split()
    }
    return sorted((claim | places[claim["id"]] for claim in claims), key=lambda claim: claim["id"])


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
    """Every score on shuffled labels that has a known chance level, and whether the range of the shuffles holds it.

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
