"""Claims about orbits, hardware, scaling and lifespan (sections 4.4-5)."""

from collections.abc import Iterator

from .verdicts import Claim, Tables, above, estimate, every, within

LINEAR = Claim(
    "L10", "lenia 4.5", "Linear steering at α = 15 collapses into loops.", "Dist-3 = 0.342", "mean Dist-3 is below 0.5."
)
CYCLE = Claim(
    "L11",
    "lenia 4.5",
    "A soliton is a limit cycle.",
    "a self-sustaining limit cycle",
    "in over half of the solitons, the state's autocorrelation rebounds more than in shuffled order (p ≤ 0.05).",
)
ROTATION = Claim(
    "L12",
    "lenia 4.5",
    "A soliton's angular velocity shows rotation about the concept.",
    "ω = 1.29 rad a step",
    "net winding about the kernel is at least a quarter of the unsigned ω. For a true orbit the two are equal.",
)
BREATHING = Claim(
    "L13",
    "lenia 4.5",
    "A soliton's radius varies more than unsteered text's.",
    "0.00036 against 0.00014",
    "the solitons' radius variance in the full space is above the unsteered runs'.",
)
DEPTH = Claim(
    "L14",
    "lenia 4.5",
    "Hijacks come closest to the concept, then solitons, then unsteered text.",
    "1.382, 1.394, 1.403",
    "the mean radii in the full space have that order, with intervals apart.",
)
PLANE = Claim(
    "L15",
    "lenia 4.5",
    "Table 2's radii are distances in the plane of two principal components.",
    "1.35 to 1.42",
    "unsteered text's radius in its own plane is between 1.3 and 1.5.",
)
NOISE = Claim(
    "L16",
    "lenia 4.6",
    "Errors near 1e-4 change about a fifth of the texts.",
    "18.74%",
    "under simulated relative noise of 1e-4 on the state, the share is within a factor of 2 of the paper's.",
)
EDGES = Claim(
    "L17",
    "lenia 4.6",
    "Texts diverge at the boundaries between phenotypes.",
    "exclusively",
    "on each back end where 10 or more cells differ, boundary cells differ more often than the rest.",
)
STABLE = Claim(
    "L18",
    "lenia 5",
    "The phenotypes' shares survive a change of arithmetic.",
    "structurally stable",
    "on every back end the shares move by at most 0.1 in total variation.",
)
AMPLIFIED = Claim(
    "L19",
    "lenia 5",
    "Steering amplifies rounding errors that unsteered text damps.",
    "highly probable",
    "on each back end where 10 or more cells differ, steered texts differ more often than unsteered ones.",
)
GPUS = Claim("L20", "lenia 4.6", "Ampere and Blackwell GPUs differ in 146 of 779 texts.", "146", "")
SIZE = Claim(
    "L21",
    "lenia 4.7",
    "Larger models need a larger α.",
    "15 at 8B, 30 to 50 at 70B",
    "the exponent b in (critical α) ∝ parameters^b is above 0.",
)
TASK = Claim(
    "L22",
    "lenia 4.4",
    "Brain→Symphony needs a larger α than Happy→Computer.",
    "50 against 15",
    "the ratio of their critical α is above 1.",
)
ENTROPY = Claim(
    "L23",
    "lenia 4.4",
    "The more predictable the prompt's continuation, the larger the α needed.",
    "a scaling law",
    "with the concept fixed, the slope of critical α on the prompt's next-token entropy is below 0.",
)
OUTLIVES = Claim(
    "L24",
    "lenia 4.5",
    "Lenia runs last 150 tokens where linear steering does not.",
    "T > 150 against about 50",
    "at the same α, a larger share of Lenia runs is free of loops at token 150.",
)
AGING = Claim(
    "L25",
    "lenia 5",
    "Over 800 tokens, steered runs age into crystallization.",
    "a finite lifespan",
    "fewer than half of the Lenia runs are free of loops at the end.",
)


def orbit_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    table = tables["table2"].set_index("kind").reindex(["unsteered", "linear", "soliton", "hijack"])
    plain, linear, soliton, hijack = (row for _, row in table.iterrows())
    dist3 = estimate(linear, "dist3")
    yield LINEAR.found(within(dist3, high=0.5), f"{dist3:.2f}; unsteered {estimate(plain, 'dist3'):.2f}", model)
    cyclic = estimate(soliton, "cyclic")
    yield CYCLE.found(within(cyclic, low=0.5), f"{cyclic:.0%}; unsteered {estimate(plain, 'cyclic'):.0%}", model)
    winding, omega = estimate(soliton, "winding"), soliton["omega_plane"]
    measured = f"winding {winding:.3f}; ω {omega:.2f} in order and {soliton['omega_shuffled_plane']:.2f} shuffled"
    yield ROTATION.found(within(winding, low=omega / 4), measured, model)
    ours, theirs = estimate(soliton, "radius_var_full"), estimate(plain, "radius_var_full")
    yield BREATHING.found(above(ours, theirs), f"{ours:.4f} against {theirs:.4f}", model)
    near, middle, far = (estimate(row, "radius_full") for row in (hijack, soliton, plain))
    yield DEPTH.found(every([above(middle, near), above(far, middle)]), f"{near:.3f}, {middle:.3f}, {far:.3f}", model)
    flat = estimate(plain, "radius_plane")
    yield PLANE.found(within(flat, 1.3, 1.5), f"{flat:.2f} in the plane; {far:.2f} in the full space", model)


def hardware_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    table = tables["divergence"].set_index("backend")
    if (simulated := table[table["noise"] == 1e-4]).empty:
        yield NOISE.not_run("No back end of this profile has noise of 1e-4.")
    else:
        share = estimate(simulated.iloc[0], "share")
        yield NOISE.found(within(share, 0.1874 / 2, 0.1874 * 2), f"{share:.1%} (a simulation)", model)
    moved = dict(list(table[table["differing"] >= 10].iterrows()))
    excess = {name: estimate(row, "edge_excess") for name, row in moved.items()}
    measured = "; ".join(f"{name}: {value:+.2f}" for name, value in excess.items())
    yield EDGES.found(every(within(value, low=0) for value in excess.values()), measured, model)
    shifts = {name: estimate(row, "share_shift") for name, row in table.iterrows()}
    measured = "; ".join(f"{name}: {value:.2f}" for name, value in shifts.items())
    yield STABLE.found(every(within(value, high=0.1) for value in shifts.values()), measured, model)
    pairs = {name: (estimate(row, "share"), estimate(row, "unsteered_share")) for name, row in moved.items()}
    measured = "; ".join(f"{name}: {ours:.0%} against {theirs:.0%}" for name, (ours, theirs) in pairs.items())
    yield AMPLIFIED.found(every(above(*pair) for pair in pairs.values()), measured, model)
    yield GPUS.not_run("It needs those two GPUs. Any two stored sweeps can be compared: see docs/analysis.md.")


def scaling_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    fits, ladder = tables["inertia_fits"].set_index("fit"), tables["inertia_models"]
    size, task, entropy = (estimate(fits.loc[name], "value") for name in ("size", "task", "entropy"))
    yield SIZE.found(within(size, low=0), f"b = {size:.2f}", ", ".join(ladder[ladder["in_fit"]]["model"]))
    yield TASK.found(within(task, low=1), f"{task:.2f}", model)
    yield ENTROPY.found(within(entropy, high=0), f"{entropy:.2f} a nat", model)


def lifespan_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    table = tables["lifespan"].set_index("method")
    lenia, linear, plain = (table.loc[name] for name in ("Lenia", "linear", "unsteered"))
    ours, theirs = estimate(lenia, "alive_150"), estimate(linear, "alive_150")
    yield OUTLIVES.found(above(ours, theirs), f"{ours:.0%} against {theirs:.0%}", model)
    end = estimate(lenia, "alive_end")
    measured = f"{end:.0%} at token {lenia['steps']:.0f}; unsteered {estimate(plain, 'alive_end'):.0%}"
    yield AGING.found(within(end, high=0.5), measured, model)
