"""A language model as the judge, with the paper's seven labels."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from _semlenia_shared.files import Place, fingerprint, write_text
from _semlenia_shared.identity import identity
from _semlenia_shared.marks import weights_mark
from _semlenia_shared.progress import bar

from ..engine.results import Sweep, by_prompt
from ..engine.substrate import Substrate
from .backends import Messages, chat_server, local_choice
from .taxonomy import LABELS

_LETTERS = dict(zip("ABCDEFG", LABELS, strict=True))  # one token each, which "3a" is not
_OPTIONS = "\n".join(f"{letter}. {LABELS[code][1]}: {LABELS[code][2]}" for letter, code in _LETTERS.items())
_RUBRIC = (
    "A language model continued an opening while it was steered toward a concept. "
    f"Classify the continuation.\n\n{_OPTIONS}\n\nAnswer with one letter."
)
_ATTEMPTS = 3


class Judge:
    """Make one with `Judge.local` or `Judge.server`, and call it on a sweep.

    With a `cache` folder, each verdict is stored as it arrives, and the same model never judges a text twice.
    """

    def __init__(self, ask: Callable[[Messages], str], name: str, cache: Place | None = None) -> None:
        self._ask, self.name, self._cache = ask, name, cache
        self._mark: Callable[[], str] = lambda: identity(ask)  # of all that decides its verdicts

    @classmethod
    def local(cls, substrate: Substrate, cache: Place | None = None) -> "Judge":
        """A judge that is a Hugging Face model. Its verdict is the likeliest letter, so it always gives one.

        Args:
            substrate: the model.
            cache: a folder in which to keep verdicts.

        Returns:
            A `Judge`, to call on a sweep.
        """
        return _LocalJudge(substrate, cache)

    @classmethod
    def server(
        cls,
        url: str,
        model: str,
        cache: Place | None = None,
        *,
        api_key: str | None = None,
        timeout: float = 120,
        retries: int = 4,
        temperature: float | None = 0.01,
        **options: Any,
    ) -> "Judge":
        """A judge that is any OpenAI-compatible server.

        Args:
            url: its base, such as http://localhost:8000/v1.
            model: the model's name there.
            cache: a folder in which to keep verdicts.
            api_key, timeout, retries: its key if it needs one, the seconds to wait, and how often to ask again.
            temperature: None leaves it out, for a model that refuses one.
            options: other fields of each request. For a server that refuses `max_completion_tokens`, pass that as None,
                and `max_tokens=2048`.

        Returns:
            A `Judge`, to call on a sweep.
        """
        options["temperature"] = temperature
        ask = chat_server(url, model, api_key=api_key, timeout=timeout, retries=retries, **options)
        judge = cls(ask, f"{model} at {url}", cache)
        judge._mark = lambda: fingerprint(options)
        return judge

    def __call__(self, sweep: Sweep) -> pd.Series:
        """Each cell's label ("1", "2", "3a", "3b", "3c", "4" or "5"), or NaN where no reply could be read."""
        mark = "" if self._cache is None else self._mark()
        return pd.concat((self._labels(own, mark) for own in by_prompt(sweep)), ignore_index=True)

    def _labels(self, sweep: Sweep, mark: str) -> pd.Series:
        about, texts = sweep.provenance, sweep.to_frame()["text"]
        task = f"Concept: {', '.join(about['words'])}\nOpening: {about['prompt']}\nContinuation:"
        distinct = bar(texts.unique(), "judging")
        return texts.map({text: self._verdict(f"{task}{text}\n\nWhich letter?", mark) for text in distinct})

    def _verdict(self, question: str, mark: str) -> str | None:
        messages = [{"role": "system", "content": _RUBRIC}, {"role": "user", "content": question}]
        path = None if self._cache is None else Path(self._cache, fingerprint([self.name, mark, messages]))
        if path and path.exists() and (known := path.read_text(errors="replace")) in LABELS:
            return known
        for _ in range(_ATTEMPTS):
            reply = self._ask(messages)
            if code := parse(reply):
                if path:
                    write_text(code, path)
                return code
            retry = {"role": "user", "content": "Answer with just one letter, from A to G."}
            messages = [*messages, {"role": "assistant", "content": reply}, retry]
        return None


class _LocalJudge(Judge):
    def __init__(self, substrate: Substrate, cache: Place | None) -> None:
        super().__init__(local_choice(substrate, list(_LETTERS)), substrate.name, cache)
        self._substrate, self._mark = substrate, partial(weights_mark, substrate.model, substrate.tokenizer)

    def __call__(self, sweep: Sweep) -> pd.Series:
        self._ask = local_choice(self._substrate, list(_LETTERS))  # anew, since the model may have changed
        return super().__call__(sweep)


def parse(reply: str) -> str | None:
    """The one label that a reply gives, by letter or by name. None if it gives none, or several."""
    answer = reply.rpartition("</think>")[2]
    letters = re.findall(r"\b(A(?! +[a-z])|[B-G])\b", answer)  # "A loop" begins with an article
    found = {_LETTERS[letter] for letter in letters}
    found = found or {code for code, (_, name, _) in LABELS.items() if name in answer.lower()}
    return found.pop() if len(found) == 1 else None
