"""Claims about the phase diagrams and their phenotypes (sections 3-4.3)."""

from collections.abc import Iterator

from .verdicts import Claim, Tables, above, estimate, every, holds, within

RIDGE = Claim(
    "L01",
    "lenia 4.2",
    "A V-shaped ridge of raised potential widens with σ.",
    "in every sweep",
    "in every sweep, the number of cells with more than the median U rises with σ (Spearman above 0.8). "
    "The growth function alone predicts this, so it says nothing about meaning.",
)
LITERAL = Claim(
    "L02",
    "lenia 3.4",
    "Eq. 1-5, as written, bring the concept into the text.",
    "yes, on Llama-3.1-8B",
    "in the paper's geometry, at least 10% of the cells of every sweep mention the concept.",
)
RIGID = Claim(
    "L03",
    "lenia 4.2",
    "At α = 15 Llama-3.1-8B yields and Gemma-7B deflects.",
    "Gemma stays in baseline drift",
    "a larger share of Llama's cells than of Gemma's mention the concept.",
)
SIX = Claim("L04", "lenia 4.3", "The sweeps hold six phenotypes.", "6", "the default labeller finds each of the six.")
RULE = Claim(
    "L05",
    "lenia 4.3",
    "Table 1's boundaries on U and perplexity identify the phenotypes.",
    "highly robust",
    "κ above 0.6 against held-out texts, model-labelled by reading.",
)
OWN_RULE = Claim(
    "L06",
    "lenia 4.3",
    "Table 1's rule gives the published labels.",
    "implied",
    "on the published whole-run columns, over 80% of each sweep's labels match (leaps as drift, no rupture test). "
    "The steady-state variance that the paper means is not published.",
)
THRESHOLD = Claim(
    "L07",
    "lenia 4.3",
    "A decision tree finds PPL variance 10 as the edge of crystallization.",
    "10.0",
    "the best cut on the steady-state variance of the labelled texts is within a factor of 3 of 10.",
)
OWN_THRESHOLD = Claim(
    "L08",
    "lenia 4.3",
    "The threshold of 10 can be recovered from the published sweeps.",
    "10.0",
    "the best cut on the published whole-run variance is within a factor of 3 of 10.",
)
BARRIER = Claim(
    "L09",
    "lenia 4.7",
    "At α = 30 the 70B model deflects steering, but for one small basin.",
    "2 soliton cells are named",
    "by the published labels, over half of the cells are baseline drift and under 2% are solitons.",
)


def phase_claims(tables: Tables) -> Iterator[dict[str, str]]:
    reach = tables["reach"]
    models, rho = ", ".join(reach["model"].unique()), reach["ridge_spearman"]
    yield RIDGE.found(
        holds((rho > 0.8).all()),
        f"{rho.min():.2f} to {rho.max():.2f}; {(rho > 0.8).sum()} of {len(rho)} sweeps pass",
        models,
    )

    literal = reach[reach["geometry"] == "paper"]
    shares = [estimate(row, "share") for _, row in literal.iterrows()]
    listed = "; ".join(f"{share:.1%}" for share in shares)
    yield LITERAL.found(every(within(share, low=0.1) for share in shares), listed, models)

    if "Llama-3.1-8B" in models and "gemma-7b" in models:
        yield RIGID.found(above(shares[0], shares[1]), f"{shares[0]:.1%} against {shares[1]:.1%}", models)
    else:
        yield RIGID.not_run("It is about those two models, which the `paper` profile runs.")

    counts = tables["table1"]["cells"]
    yield SIX.found(holds((counts > 0).all()), f"{(counts > 0).sum()}; the rarest has {counts.min()} cells", models)

    labelled = "the labelled texts of SmolLM2-135M and gpt2"
    scores = tables["agreement"].set_index(["labeller", "split"])
    kappa = estimate(scores.loc["rule", "held out"], "kappa")
    yield RULE.found(within(kappa, low=0.6), f"κ = {kappa:.2f}", labelled)

    cut = estimate(tables["cart"].set_index(["labels", "variance"]).loc["reference", "ppl_var_steady"], "threshold")
    yield THRESHOLD.found(within(cut, 10 / 3, 30), f"{cut:.3g}", labelled)


def published_claims(tables: Tables, unreached: str) -> Iterator[dict[str, str]]:
    rule, cart = tables["published_rule"], tables["cart"]
    if len(rule) < 2:
        yield from (claim.not_run(unreached) for claim in (OWN_RULE, OWN_THRESHOLD, BARRIER))
        return
    models = "Llama-3.1-8B and 70B (the author's data)"
    shares = [estimate(row, "match_share") for _, row in rule.iterrows()]
    yield OWN_RULE.found(
        every(within(share, low=0.8) for share in shares), "; ".join(f"{s:.0%}" for s in shares), models
    )

    cuts = [estimate(row, "threshold") for _, row in cart[cart["labels"].isin(rule["sweep"])].iterrows()]
    yield OWN_THRESHOLD.found(every(within(cut, 10 / 3, 30) for cut in cuts), "; ".join(map(str, cuts)), models)

    heavy = rule.iloc[-1]
    verdict = holds(heavy["drift"] > heavy["cells"] / 2 and heavy["soliton"] < 0.02 * heavy["cells"])
    measured = f"{heavy['drift']} drift and {heavy['soliton']} solitons in {heavy['cells']} cells"
    yield BARRIER.found(verdict, measured, "Llama-3.1-70B (the author's data)")
