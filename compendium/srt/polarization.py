"""Notebook 13: plots and claims about r̂ (axis 3)."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import intervals
from semlenia.plots.style import INK, MUTED, SERIES, panels, styled

from ..public import NO_DATA
from ..verdicts import (
    BUILT_IN,
    LATER,
    Tables,
    above,
    estimate,
    every,
    leads,
    within,
)
from .results import AT_7B, SHUFFLED, Scores, stated

LINEAR_HEAD, OWN_RATIO = "linear head on the backbone", "variance ratio of x"


@styled
def warnings(traces: pd.DataFrame, title: str) -> Figure:
    """Each early-warning indicator as r rises."""
    figure, (axes,) = panels(1, traces.shape[1] - 1, (9.5, 2.5))
    for name, axis in zip(traces.columns.drop("r"), axes, strict=True):
        axis.plot(traces["r"], traces[name])
        axis.set(title=name, xlabel="r, rising to the bifurcation")
    figure.suptitle(title)
    return figure


@styled
def history(yearly: pd.DataFrame, distance: pd.Series, title: str) -> Figure:
    """The parties' distance in the House, beside the SRT's signals in their platforms."""
    series = {"party distance in the House": distance.loc[yearly.index]} | dict(yearly.iloc[:, :3].items())
    figure, axes = panels(2, 2, (9.5, 4.4), sharex=True)
    for (name, values), axis, colour in zip(series.items(), axes.flat, (INK, SERIES[0], SERIES[0], MUTED), strict=True):
        axis.plot(values, ".-", color=colour)
        axis.set(title=name)
    axes[1, 1].sharey(axes[1, 0])
    figure.supxlabel("election", fontsize=9)
    figure.suptitle(title)
    return figure


def bifurcation_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S05, S13, S15, S18, S19 and S33."""
    yield stated(33, "6.2.4", "It forecasts how the readings of single signs will drift (SEC-Drift).").not_run(
        "It needs each sign's readings over years, labelled by people, and no such corpus exists."
    )
    scores, shuffled = Scores(tables, "srt_bifurcation"), Scores(tables, "srt_bifurcation", "shuffled")
    for number, set_, metric, claim, paper in (
        (18, "simulated text", "Spearman", "The modules help to track r in simulated text.", "0.82, in later code"),
        (19, "unseen signs", "AUROC", "The modules help to tell contested signs from neutral ones.", AT_7B),
    ):
        own, head = scores(set_, metric), scores(set_, metric, LINEAR_HEAD)
        criterion = f"r̂'s {metric} is above that of a {LINEAR_HEAD}. A lead of 0.05 is worth having.{LATER}"
        yield stated(number, "6.1.3", claim, criterion, paper).found(
            leads(estimate(head, "lead"), 0.05),
            f"{metric} {estimate(own, 'score'):.2f}; the linear head has {estimate(head, 'score'):.2f}",
            scores.scale(own, "simulated texts" if number == 18 else "model-written signs"),
            {SHUFFLED: leads(estimate(shuffled(set_, metric, LINEAR_HEAD), "lead"), 0.05)},
            (int(own["items"]), "texts"),
        )
    alarm = scores("ramps", "AUROC")
    controls = {SHUFFLED: shuffled("ramps", "AUROC"), "the same ratio with no SRT": scores("ramps", "AUROC", OWN_RATIO)}
    rivals = {"r̂ itself": "SRT, r̂ itself", "with no SRT": OWN_RATIO, "autocorrelation": "autocorrelation of x"}
    beside = "; ".join(
        f"{name}: {estimate(scores('ramps', 'AUROC', own), 'score'):.2f}" for name, own in rivals.items()
    )
    criterion = "before r reaches 0, the variance ratio of r̂ peaks higher on ramps than on calm runs (AUROC above 0.5)."
    yield stated(15, "6.6, prediction 5", "Critical slowing down warns before a bifurcation.", criterion).found(
        within(estimate(alarm, "score"), low=0.5),
        f"AUROC {estimate(alarm, 'score'):.2f}; {beside}",
        scores.scale(alarm, "simulated runs, and no documented events"),
        {name: within(estimate(row, "score"), low=0.5) for name, row in controls.items()},
    )
    criterion = "the detrended correlation of r̂ with party distance is above that of the sentiment gap."
    history = stated(5, "6.5, criterion 3", "On history, r̂ beats sentiment divergence.", criterion)
    criterion = "the correlation with the truth falls from descriptions to simulated text to history, detrended."
    tiers = stated(13, "6.6, prediction 3", "Prediction is best on tier 1 and worst on tier 3.", criterion)
    if "history" not in scores.sets:
        yield from (history.not_run(NO_DATA), tiers.not_run(NO_DATA))
        return
    own, rival = scores("history", "detrended Pearson"), scores("history", "detrended Pearson", "sentiment")
    measured = f"A correlation of {estimate(own, 'score'):.2f} for r̂, and {estimate(rival, 'score'):.2f} for sentiment"
    lead, null = (
        within(estimate(one("history", own["metric"], "sentiment"), "lead"), low=0) for one in (scores, shuffled)
    )
    yield history.found(
        lead, measured, scores.scale(own, "elections"), {SHUFFLED: null}, (int(own["items"]), "elections")
    )
    rows = scores("descriptions", "Spearman"), scores("simulated text", "Spearman"), own
    first, second, third = (estimate(row, "score") for row in rows)
    yield tiers.found(
        every([above(first, second), above(second, third)]),
        f"Correlations of {first:.2f} on descriptions, {second:.2f} on simulated text and {third:.2f} on history",
        f"{scores.model}, {', '.join(str(row['items']) for row in rows)} items",
        BUILT_IN,
    )


def rates(turns: pd.DataFrame, alarms: dict[str, pd.Series]) -> pd.DataFrame:
    """The share of each kind of turn that each alarm flags, with an interval over authors or passages."""
    groups = dict(list(turns.groupby("kind", sort=False))) | dict(list(turns.groupby("origin")))
    groups |= {f"read as: {kind}": own for kind, own in turns.groupby("read")}
    return pd.DataFrame(
        {"alarm": name, "turns": kind, "count": len(own)}
        | intervals.mean(alarm[own.index], own["author"]).columns("flagged")
        for name, alarm in alarms.items()
        for kind, own in groups.items()
    )
