"""A prompt, a concept and sliders, for Jupyter. It needs ipywidgets."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets as widgets

from .display import run_html
from .dose.choice import BEST_OF
from .engine.results import Run
from .engine.substrate import Substrate
from .engine.writing import stream

_CELL = ("mu", "sigma", "alpha")
_HINT = "Words or phrases, with commas between them"
_ERROR = '<div role="alert" style="color:#8c1d18;background:#fdecea;border-left:4px solid;padding:0 .6em">⚠ {}</div>'
_WRITING = (
    '<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap;line-height:1.6;max-width:52em">'
    "<b>{}</b>{}</div>"
)


class Playground(widgets.VBox):
    """Writes a new text whenever a control changes. `run` is the latest one.

    It runs in the notebook's kernel, so it answers only while no cell is running.
    """

    run: Run

    def __init__(
        self, substrate: Substrate, prompt: str, words: list[str], seed: int = 42, max_new_tokens: int = 60
    ) -> None:
        self._substrate, self._syncing = substrate, False
        wide, calm = {"layout": {"width": "46em", "max_width": "98%"}}, {"continuous_update": False}
        self.controls = {
            "prompt": widgets.Text(prompt, description="Prompt", **wide, **calm),
            "words": widgets.Text(", ".join(words), description="Concept", placeholder=_HINT, **wide, **calm),
            "strength": widgets.FloatLogSlider(
                1, min=-0.6, max=0.6, description="Strength", readout_format=".2f", **calm
            ),
            "best_of": widgets.IntSlider(BEST_OF, min=1, max=16, description="Best of", **calm),
            "max_new_tokens": widgets.IntSlider(
                max_new_tokens, min=1, max=max(300, max_new_tokens), description="Tokens", **calm
            ),
            "seed": widgets.IntSlider(seed, min=0, max=max(99, seed), description="Seed", **calm),
            "manual": widgets.Checkbox(False, description="Use the paper's rule"),
            "mu": widgets.FloatSlider(
                0.5, min=0.3, max=0.7, step=0.0001, description="μ", readout_format=".4f", **calm
            ),
            "sigma": widgets.FloatSlider(
                0.04, min=0.005, max=0.2, step=0.0001, description="σ", readout_format=".4f", **calm
            ),
            "alpha": widgets.FloatSlider(15, min=0, max=100, step=0.1, readout_format=".1f", description="α", **calm),
            "decay": widgets.Checkbox(False, description="Soft decay"),
        }
        self.status, self.view = widgets.HTML(), widgets.HTML()
        controls = list(self.controls.values())
        parts = controls[2:6], controls[6:7], controls[7:]
        rows = [widgets.HBox(part, layout={"flex_flow": "wrap"}) for part in parts]
        self._papers = rows[-1].layout  # of the controls that only the paper's rule has
        hint = widgets.HTML(f"<small>{_HINT}</small>", layout={"margin": "-6px 0 0 90px"})
        super().__init__([*controls[:2], hint, *rows, self.status, self.view])
        for control in controls:
            control.observe(self._refresh, "value")
        self._refresh()

    def _refresh(self, _change: Any = None) -> None:
        if self._syncing:
            return
        values = {name: control.value for name, control in self.controls.items()}
        prompt, words, manual = (values.pop(name) for name in ("prompt", "words", "manual"))
        self._papers.display = None if manual else "none"
        unused = ["best_of", *["strength"] * (not values["decay"])] if manual else [*_CELL, "decay"]
        for name in values:
            self.controls[name].disabled = name in unused
        values = {name: value for name, value in values.items() if name not in unused}
        self.status.value, outcome, text = "<i>Writing…</i>", _ERROR.format("Stopped."), ""
        try:
            for piece in self._pieces(prompt, words, values):
                text += piece
                self.view.value = _WRITING.format(escape(prompt), escape(text) + "▍")
            self._show_values_in_use()
            outcome = ""
        except Exception as error:
            outcome = _ERROR.format(escape(str(error) or type(error).__name__))
        finally:
            so_far = text and _WRITING.format(escape(prompt), escape(text))
            self.status.value, self.view.value = outcome, so_far if outcome else run_html(self.run)

    def _pieces(self, prompt: str, words: str, values: dict[str, Any]) -> Iterator[str]:
        kernel = self._substrate.kernel([one for one in re.split("[,;，、]", words) if one.strip()])
        self.run = yield from stream(self._substrate, prompt, kernel, **values)

    def _show_values_in_use(self) -> None:
        self._syncing = True
        try:
            if self.controls["strength"].disabled:
                self.controls["strength"].value = 1
        finally:
            self._syncing = False
