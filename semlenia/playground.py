"""A prompt, a concept and sliders, for Jupyter. It needs ipywidgets."""

from html import escape
from typing import Any

import ipywidgets as widgets

from .display import run_html
from .engine.substrate import Substrate
from .engine.sweeps import generate


class Playground(widgets.VBox):
    """Writes a new text whenever a control changes. `run` is the latest one."""

    def __init__(self, substrate: Substrate, prompt: str, words: list[str]) -> None:
        self._substrate = substrate
        wide, calm = {"layout": {"width": "46em"}}, {"continuous_update": False}
        self.controls = {
            "prompt": widgets.Text(prompt, description="Prompt", **wide, **calm),
            "words": widgets.Text(", ".join(words), description="Concept", **wide, **calm),
            "strength": widgets.FloatLogSlider(
                1, min=-0.6, max=0.6, description="Strength", readout_format=".2f", **calm
            ),
            "max_new_tokens": widgets.IntSlider(60, min=10, max=300, step=10, description="Tokens", **calm),
            "seed": widgets.IntSlider(42, min=0, max=99, description="Seed", **calm),
            "decay": widgets.Checkbox(True, description="Soft decay"),
            "manual": widgets.Checkbox(False, description="Set μ, σ and α myself"),
            "mu": widgets.FloatSlider(0.5, min=0.3, max=0.7, step=0.005, description="μ", readout_format=".3f", **calm),
            "sigma": widgets.FloatSlider(
                0.04, min=0.005, max=0.2, step=0.005, description="σ", readout_format=".3f", **calm
            ),
            "alpha": widgets.FloatSlider(15, min=0, max=100, step=1, description="α", **calm),
        }
        self.status, self.view = widgets.HTML(), widgets.HTML()
        controls = list(self.controls.values())
        rows = (
            widgets.HBox(controls[start:end], layout={"flex_flow": "wrap"}) for start, end in ((2, 5), (5, 7), (7, 10))
        )
        super().__init__([*controls[:2], *rows, self.status, self.view])
        for control in controls:
            control.observe(self._refresh, "value")
        self._refresh()

    def _refresh(self, _change: Any = None) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        prompt, words, manual = (values.pop(name) for name in ("prompt", "words", "manual"))
        for name in ("mu", "sigma", "alpha", "strength"):
            self.controls[name].disabled = (manual and not values["decay"]) if name == "strength" else not manual
        values = {name: value for name, value in values.items() if not self.controls[name].disabled}
        self.status.value = "<i>Writing…</i>"
        try:
            kernel = self._substrate.kernel(words.replace(",", " ").split())
            self.run = generate(self._substrate, prompt, kernel, **values)
        except ValueError as error:
            self.status.value = f"<b>{escape(str(error))}</b>"
        else:
            self.status.value, self.view.value = "", run_html(self.run)
