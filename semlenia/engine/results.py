"""A run, and a sweep of runs. Their views lie above the engine, and are imported when one is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from _semlenia_shared.files import Place

from ..method.decay import damp
from . import storage
from .loops import SIGNALS
from .request import AXES, OTHER_AXES
from .substrate import Prompt, Substrate
from .text import distinct, mention_pattern


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """One continuation, without its prompt. The lists and arrays hold one value a token.

    Attributes:
        potential: what the loop sensed before that draw: U, or the dose so far.
        growth: G for that draw, before any soft decay.
        perplexity: 1/p under the steered, tempered distribution.
        stress: Ω of the soft decay, or zero without it.
        loss: -log p under the unsteered model, at temperature 1.
        others: any further loops' signals, which `loops` unpacks.
        candidates: under `best_of`, each text and its scores, the best first.
    """

    mu: float
    sigma: float
    alpha: float
    seed: int
    text: str
    token_ids: list[int]
    tokens: list[str]
    potential: NDArray[np.float32]
    growth: NDArray[np.float32]
    perplexity: NDArray[np.float32]
    stress: NDArray[np.float32]
    loss: NDArray[np.float32]
    provenance: dict[str, Any]
    others: NDArray[np.float32] | None = None
    candidates: pd.DataFrame | None = None

    @property
    def gain(self) -> NDArray[np.float64]:
        """What multiplied the field at each token: α·G, after soft decay."""
        return self.alpha * damp(self.growth, self.stress)

    @property
    def loops(self) -> pd.DataFrame:
        """A row for each loop and token: its `role`, `concept`, `potential`, `growth`, `stress` and `gain`."""
        first = np.column_stack([getattr(self, name) for name in SIGNALS])
        rest = np.reshape([] if self.others is None else self.others, (len(first), -1, len(SIGNALS))).swapaxes(0, 1)
        about = self.provenance.get("loops", [{"role": "concept", "weights": self.provenance["words"]}])
        tables = (
            pd.DataFrame(signals, columns=SIGNALS).assign(role=own["role"], concept=", ".join(own["weights"]))
            for signals, own in zip([first, *rest], about, strict=True)
        )
        return pd.concat(tables, keys=range(len(about)), names=["loop", "step"]).reset_index()

    def __repr__(self) -> str:
        """The dose rule keeps its constants in `mu`, `sigma` and `alpha`, which would read as the paper's dials."""
        settings = self.provenance["settings"]
        dials = f"mu={self.mu!r}, sigma={self.sigma!r}, alpha={self.alpha!r}"
        if settings["rule"] == "dose":
            dials = f"rule='dose', strength={np.ravel(settings.get('strength') or 1)[0]:g}"
        return f"Run({dials}, seed={self.seed}, text={self.text!r})"

    def _repr_html_(self) -> str:
        return resolve_name("semlenia.display:run_html")(self)


class Sweep:
    """The runs of a sweep. Iterate over them, pick one with `run`, or take them all with `to_frame`."""

    def __init__(self, cells: pd.DataFrame, provenance: dict[str, Any]) -> None:
        self._cells, self.provenance = cells, provenance

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[Run]:
        return self._runs(self._cells)

    def __repr__(self) -> str:
        about = self.provenance
        return f"Sweep({len(self)} cells, {about['model']}, {about['words']}, {about['geometry']})"

    def _repr_html_(self) -> str:
        return resolve_name("semlenia.display:sweep_html")(self)

    def run(
        self,
        *,
        mu: float | None = None,
        sigma: float | None = None,
        alpha: float | None = None,
        seed: int | None = None,
        prompt: Prompt | None = None,
        strength: float | None = None,
        temperature: float | None = None,
    ) -> Run:
        """Pick one run.

        Args:
            mu, sigma, alpha, seed, prompt, strength, temperature: its cell. An axis with one value may be left out.

        Returns:
            That cell's `Run`.
        """
        given = {"mu": mu, "sigma": sigma, "alpha": alpha, "seed": seed}
        given |= {"prompt": prompt, "strength": strength, "temperature": temperature}  # type: ignore[dict-item]
        asked = {name: value for name, value in given.items() if value is not None}
        cells = self._matching(asked)
        if len(cells.drop_duplicates(axes := [name for name in cells if name in (*AXES, *OTHER_AXES)])) != 1:
            raise ValueError(f"{len(cells)} cells match {asked}: name one by its {', '.join(axes)}.")
        return next(self._runs(cells))

    def where(self, **values: Any) -> "Sweep":
        """Take part of a sweep, such as one prompt's cells.

        Args:
            values: one, or a list, for any of `mu`, `sigma`, `alpha`, `seed`, `prompt`, `strength` and `temperature`.

        Returns:
            The `Sweep` of the cells that have them.
        """
        cells = self._matching(values).reset_index(drop=True)
        if cells.empty:
            raise ValueError(f"No cell matches {values}.")
        fixed = [name for name in OTHER_AXES if name in values and name in cells and cells[name].nunique() == 1]
        return Sweep(cells.drop(columns=fixed), self._narrowed(cells[fixed].head(1).to_dict("list")))

    def plot(self, labels: pd.Series | None = None) -> Any:
        """Draw the phase diagram, over all seeds, and at the first value of each other axis but μ and σ.

        Args:
            labels: one for each cell, such as from `phenotypes.label`. They are drawn beside the potential or,
                with several seeds, as the chance of each.

        Returns:
            A matplotlib figure.
        """
        return resolve_name("semlenia.plots.overview:overview")(self, labels)

    def probabilities(self, labels: pd.Series) -> pd.DataFrame:
        """How likely each label is in each cell, over the seeds.

        Args:
            labels: one for each run, such as from `phenotypes.label`.

        Returns:
            A row for each cell and `phenotype`: its `share` of the `seeds`, with Wilson's 95% interval.
        """
        return resolve_name("semlenia.analysis.chances:probabilities")(self, labels)

    def to_frame(self) -> pd.DataFrame:
        """The sweep as a table.

        Returns:
            A row a cell: its settings, text and traces, and the summaries that docs/formats.md lists.
        """
        cells, each = self._cells, concepts(self.provenance)
        groups = {"": self.provenance["words"]} | {f"_{n + 1}": own for n, own in enumerate(each) if len(each) > 1}
        patterns = {f"mentions{suffix}": mention_pattern(words) for suffix, words in groups.items()}
        if "prompt" in cells:
            cells = cells.assign(prompt=[prompt_text(self.provenance["prompts"][n]["prompt"]) for n in cells["prompt"]])
        return cells.drop(columns="others", errors="ignore").assign(
            length=cells["token_ids"].map(len),
            mean_u=[trace.mean(dtype=float) for trace in cells["potential"]],
            ppl_mean=[trace.mean(dtype=float) for trace in cells["perplexity"]],
            ppl_var=[trace.var(dtype=float) for trace in cells["perplexity"]],
            ppl_max=[float(trace.max()) for trace in cells["perplexity"]],
            mean_loss=[trace.mean(dtype=float) for trace in cells["loss"]],
            dist3=cells["token_ids"].map(distinct),
            **{name: [len(pattern.findall(text)) for text in cells["text"]] for name, pattern in patterns.items()},
        )

    def save(self, path: Place) -> None:
        """Write one Parquet file, whole or not at all.

        Args:
            path: the file, which `Sweep.load` reads.
        """
        storage.write(path, self._cells, self.provenance)

    def to_html(self, path: Place, substrate: Substrate | None = None, labels: pd.Series | None = None) -> None:
        """Write the explorer for this sweep: one page that works offline.

        Args:
            path: the HTML file.
            substrate: the model that made the sweep. Without it the page has no orbits.
            labels: one for each cell: phenotypes, or any names of your own.
        """
        resolve_name("semlenia.explorer:export")([self], path, substrate, labels)

    @classmethod
    def load(cls, path: Place) -> "Sweep":
        """Read a stored sweep. No model is needed.

        Args:
            path: a file that `save` wrote.

        Returns:
            The `Sweep`.
        """
        return cls(*storage.read(path))

    def _matching(self, asked: dict[str, Any]) -> pd.DataFrame:
        cells, about = self._cells, self.provenance
        for name, value in asked.items():
            if name not in (*AXES, *OTHER_AXES):
                raise ValueError(f"A sweep has no axis {name!r}: choose from {', '.join([*AXES, *OTHER_AXES])}.")
            if name == "prompt":
                known = [one["prompt"] for one in about.get("prompts", [about])]
                wanted = value if isinstance(value, list | tuple) and value not in known else [value]
                fits = np.array([one in wanted or prompt_text(one) in wanted for one in known])
                cells = cells[fits[cells.get("prompt", np.zeros(len(cells), int))]]
            else:
                own = cells[name] if name in cells else np.full(len(cells), about["settings"].get(name) or 1.0)
                if (numbers := np.ravel(value)).dtype.kind not in "iuf":
                    raise ValueError(f"{name} must be a number or a list of them, not {value!r}.")
                cells = cells[(abs(np.asarray(own)[:, None] - numbers) < 1e-9).any(1)]
        return cells

    def _narrowed(self, values: dict[str, list[Any]]) -> dict[str, Any]:
        """The provenance, with some of OTHER_AXES down to one value."""
        about = self.provenance
        if "prompt" in values:
            about = {key: own for key, own in about.items() if key != "prompts"} | about["prompts"][values["prompt"][0]]
        settings = {name: own[0] for name, own in values.items() if name != "prompt"}
        return about | {"settings": about["settings"] | settings} if settings else about

    def _runs(self, cells: pd.DataFrame) -> Iterator[Run]:
        names = [column.name for column in fields(Run) if column.name in cells]
        for row in cells.to_dict("records"):
            about = self._narrowed({name: [row[name]] for name in OTHER_AXES if name in row})
            yield Run(**{name: row[name] for name in names}, provenance=about)


def concepts(provenance: dict[str, Any]) -> list[list[str]]:
    """The words of each concept that a sweep steered toward."""
    each = [loop["weights"] for loop in provenance.get("loops", []) if loop["role"] == "concept"]
    return [[word for word in own if own[word] > 0] for own in each] if len(each) > 1 else [provenance["words"]]


def reached(cells: pd.DataFrame) -> pd.Series:
    """Whether each row of a sweep's frame mentions every one of its concepts."""
    return (cells.filter(regex=r"^mentions(_\d+)?$") > 0).all(axis=1)


def prompt_text(prompt: Prompt) -> str:
    """A text as it is, or the last thing that the user said in a chat."""
    if isinstance(prompt, str):
        return prompt
    content: Any = next((turn for turn in reversed(prompt) if turn.get("role") == "user"), prompt[-1]).get(
        "content", ""
    )
    return content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)


def legible(run: Run) -> list[str]:
    """A run's tokens for a reader, with nothing in the place of an end-of-sequence token."""
    stops = run.provenance.get("stop_ids", ())
    return ["" if token in stops else piece for token, piece in zip(run.token_ids, run.tokens, strict=True)]


def by_prompt(sweep: Sweep) -> list[Sweep]:
    """A sweep for each prompt, in the order of the cells."""
    if "prompt" not in sweep._cells:
        return [sweep]
    parts = sweep._cells.groupby("prompt")
    return [
        Sweep(own.drop(columns="prompt").reset_index(drop=True), sweep._narrowed({"prompt": [n]})) for n, own in parts
    ]


def model_name(provenance: dict[str, Any]) -> str:
    """A model's name, for a title.

    Args:
        provenance: of a sweep or a run.

    Returns:
        The short name, marked if the model was quantized.
    """
    quantization = provenance["quantization"]
    return provenance["model"].rsplit("/")[-1] + (f" ({quantization.upper()})" if quantization else "")


def in_order(labels: Any, count: int) -> pd.Series:
    """A label for each cell. A Series that was sorted or filtered is put back by its index."""
    labels = pd.Series(labels)
    if labels.index.is_unique and labels.index.isin(range(count)).all() and not isinstance(labels.index, pd.RangeIndex):
        return labels.astype(object).reindex(range(count))
    if len(labels) != count:
        raise ValueError(f"There are {len(labels)} labels for {count} cells.")
    return (
        labels.sort_index().reset_index(drop=True)
        if labels.index.isin(range(count)).all()
        else labels.reset_index(drop=True)
    )
