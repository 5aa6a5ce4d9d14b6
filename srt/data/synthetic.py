"""Annotation phase 3: simulated trajectories as text, with labels that come from the simulation.

Each word is a verdict on a sign, chosen by x alone. The opening is drawn apart from r. So r shows only in how the
verdicts move: whether they settle in the middle or at a pole, and how fast.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .pitchfork import NEAR_CRITICAL, trajectories
from .schema import Attractor, Basin, Document, Metapragmatics

_AGAINST = ["plain", "dull", "odd", "weak", "poor", "bad", "wrong", "awful", "terrible", "evil"]
_FOR = ["okay", "fair", "fine", "nice", "sound", "good", "great", "excellent", "wonderful", "perfect"]
VERDICTS = [*reversed(_AGAINST), *_FOR]
_BOUNDS = np.array([0.02, 0.05, 0.1, 0.18, 0.3, 0.45, 0.6, 0.75, 0.9])  # fine near 0, where a consensus trembles
_OPENINGS = [
    "Each week they called {}:",
    "Verdicts on {}, in turn:",
    "One by one, readers found {}:",
    "Daily views of {}:",
]
_IN_BASIN = 0.3
_LABEL_EVERY = 4


def verdicts(path: NDArray) -> list[str]:
    return [VERDICTS[level] for level in np.digitize(path, np.r_[-_BOUNDS[::-1], 0, _BOUNDS])]


def synthetic_documents(count: int, signs: Sequence[str], steps: int = 32, seed: int = 0) -> list[Document]:
    """r is uniform on [-1, 1] and σ on [0.01, 0.3], as in the paper. A fifth are asymmetric, a fifth subcritical.

    Args:
        count: how many documents.
        signs: the words that their openings are about.
        steps: how many verdicts each has.
        seed: of the settings and the noise.

    Returns:
        Documents whose second halves are labelled with r and a basin.
    """
    random = np.random.default_rng([seed, 1])
    r, sigma, form = random.uniform(-1, 1, count), random.uniform(0.01, 0.3, count), random.integers(5, size=count)
    bias = np.where(form == 0, random.uniform(-0.1, 0.1, count), 0)
    paths = trajectories(r, sigma, steps=steps, bias=bias, subcritical=form == 1, seed=seed)
    openings = [str(random.choice(_OPENINGS)).format(random.choice(signs)) for _ in range(count)]
    return [
        _document(f"simulation-{seed}-{run}", openings[run], paths[run], float(r[run]), form[run] == 1)
        for run in range(count)
    ]


def _document(name: str, opening: str, path: NDArray, r: float, subcritical: bool) -> Document:
    """Only the second half is labelled: before that, the text cannot have shown r."""
    words = verdicts(path)
    ends = (len(opening) + np.cumsum([len(word) + 1 for word in words])).tolist()
    labels = [
        Attractor(start=ends[step] - len(words[step]), end=ends[step], basin=_basin(path[step], r), r=r)
        for step in reversed(range(len(path) - 1, len(path) // 2 - 1, -_LABEL_EVERY))
    ]
    about = {"r": r, "basin": labels[-1].basin, "phase": phase(r)}
    if subcritical and r < 0 and abs(path[-1]) > 2 * _IN_BASIN:
        about["phase"] = "hysteresis"
    text, whole = " ".join([opening, *words]), Metapragmatics.model_validate(about)
    return Document(id=name, text=text, origin="simulated", attractors=labels, metapragmatics=whole)


def phase(r: float) -> str:
    return "pre-bifurcation" if r < -NEAR_CRITICAL else "post-bifurcation" if r > NEAR_CRITICAL else "near-critical"


def _basin(x: float, r: float) -> Basin:
    if abs(x) > _IN_BASIN:
        return "basin A" if x > 0 else "basin B"
    return "consensus" if r < 0 else "boundary"
