"""A sentence box for Jupyter, and each community's reading of what is typed in it. It needs ipywidgets."""

from html import escape
from typing import Any

import ipywidgets as widgets

from .inference.analysis import Report, analyze
from .model import SRT


class Readings(widgets.VBox):
    """Reads the sentence again when Enter is pressed. `report` is the latest reading."""

    report: Report | None

    def __init__(self, model: SRT, sentence: str) -> None:
        self._model, self.view = model, widgets.HTML()
        self.sentence = widgets.Text(sentence, description="Sentence", continuous_update=False, layout={"width": "95%"})
        super().__init__([self.sentence, self.view])
        self.sentence.observe(self._refresh, "value")
        self._refresh()

    def _refresh(self, _change: Any = None) -> None:
        self.view.value = '<p role="status">Reading…</p>'
        try:
            self.report = analyze(self._model, self.sentence.value)
            self.view.value = self.report._repr_html_()
        except ValueError as error:
            self.report, self.view.value = None, f'<p role="alert" style="color:#b3261e">{escape(str(error))}</p>'
