"""Notebook 14: the ablations' table and figure, and claims about which parts of the SRT matter (section 6.3)."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import t

from semlenia.plots.style import INK, MUTED, SERIES, WIDTH, captioned, lettered, panels, styled
from srt.evaluation.statistics import AUROC, MEAN, compare

from ..verdicts import BUILT_IN, Tables, Verdict, every
from .results import Scores, stated
from .run.systems import FULL, NO_CURRICULUM, NO_ICONIC, PLAIN, SHUFFLED_PARTIES

_MEASURES = {"gap": "AUROC of the party", "loss": "loss as the own party"}
WORTH_HAVING = 0.01  # of AUROC, or in nats a token
_CRITERION = (
    "without it, the AUROC of the party or the loss is worse in every seed, with p below 0.05 after "
    "Bonferroni, and neither is as clearly better. It fails if, in both, the interval over authors and every seed "
    "put its gain below 0.01."
)


def summary(trials: pd.DataFrame) -> pd.DataFrame:
    """Each condition beside the full SRT. `gain` is what the part that was taken out had given, so above 0 is a help.

    The interval pools the seeds, as the paper asks, and covers the test authors alone. `seed <n>` is each seed's gain,
    and `seed_margin` the half-width of Student's 95% interval over those.
    """
    tables, real = [], trials[trials["condition"] != SHUFFLED_PARTIES]
    for column, name in _MEASURES.items():
        wide = real.pivot(index=["seed", "text", "author", "party"], columns="condition", values=column)
        wide = wide[real["condition"].unique()].dropna(axis="columns", how="all").dropna()
        metric, sign = (AUROC, 1) if column == "gap" else (MEAN, -1)

        def scored(part: pd.DataFrame, metric: object = metric) -> pd.DataFrame:
            about = part.index.to_frame()
            return compare(dict(part.items()), metric, about["party"], about["author"])  # type: ignore[arg-type]

        table = scored(wide).assign(metric=name)
        ends = sign * table[["lead_low", "lead_high"]]
        table = table.assign(gain=sign * table["lead"], gain_low=ends.min(axis=1), gain_high=ends.max(axis=1))
        seeds = pd.DataFrame({f"seed {seed}": sign * scored(part)["lead"] for seed, part in wide.groupby("seed")})
        tables.append(table.join(seeds).assign(seed_margin=seeds.sem(axis=1) * t.ppf(0.975, seeds.shape[1] - 1)))
    return pd.concat(tables, ignore_index=True)


@styled
def gains(table: pd.DataFrame, title: str) -> Figure:
    """What each missing part had given: each seed, and the pooled interval over authors."""
    rows = table[table["system"] != FULL]
    places = {name: place for place, name in enumerate(rows["system"].unique())}
    figure, (axes,) = panels(1, rows["metric"].nunique(), (WIDTH, 2.1 + 0.24 * len(places)), sharey=True)
    for (metric, own), axis in zip(rows.groupby("metric", sort=False), axes, strict=True):
        y, full = own["system"].map(places), table.query("system == @FULL and metric == @metric")["score"].iloc[0]
        axis.axvline(0, color=MUTED, linewidth=0.8, linestyle="--")
        axis.hlines(y, own["gain_low"], own["gain_high"], INK, linewidth=1.2, label="95% over authors")
        for number, seed in enumerate(own.filter(regex=r"^seed \d")):
            axis.scatter(own[seed], y, 22, SERIES[number % len(SERIES)], "os^Dv"[number % 5], label=seed, zorder=3)
        axis.set(title=f"{metric}\n(full SRT: {full:.3f})", xlabel="full SRT better by")
        axis.locator_params("x", nbins=3)
    axes[0].set_yticks(list(places.values()), list(places))
    axes[0].invert_yaxis()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    lettered(axes)
    return captioned(figure, title)


def ablation_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S23 to S26."""
    scores = Scores(tables, "srt_ablations")
    rows = scores.rows.dropna(subset="gain")
    seeds, clear = rows.filter(regex=r"^seed \d"), rows["p_bonferroni"] < 0.05
    worse, better = ((clear & side.all(axis=1)).groupby(rows["system"]).sum() for side in (seeds > 0, seeds < 0))
    no_gain = ((rows["gain_high"] < WORTH_HAVING) & (seeds < WORTH_HAVING).all(axis=1)).groupby(rows["system"]).all()

    def helps(name: str) -> Verdict:
        if worse[name] and not better[name]:
            return "reproduced"
        return "not reproduced" if no_gain[name] else "inconclusive"

    for number, text, conditions in (
        (23, "Each module contributes.", ["no SEL", "no MAH", "no RRM", "no BEN", NO_ICONIC]),
        (24, "Each iconic channel contributes.", ["no phonosemantic features", "no vision features"]),
        (25, "The curriculum helps.", [NO_CURRICULUM]),
        (26, "The architecture beats a plain model of its size.", [PLAIN]),
    ):
        claim = stated(number, "6.3", text, _CRITERION)
        if not {*conditions} <= {*rows["system"]}:
            yield claim.not_run("This profile does not train that condition: add it to `srt_ablations.conditions`.")
            continue
        measured = "; ".join(
            f"{name}: of {(rows['system'] == name).sum()} scores, {worse[name]} clearly worse and {better[name]} better"
            for name in conditions
        )
        yield claim.found(every(map(helps, conditions)), measured, f"{scores.model}, {seeds.shape[1]} seeds", BUILT_IN)
