"""Two ways to put a question to a language model."""

import copy
import warnings
from collections.abc import Callable
from os.path import commonprefix
from typing import Any

import torch

from _semlenia_shared.chat import Messages, NoAnswerError, chat_client
from _semlenia_shared.models.caches import cache_argument

from ..engine.substrate import Substrate


def chat_server(url: str, model: str, **options: Any) -> Callable[[Messages], str]:
    """Ask an OpenAI-compatible server. A text that its model declines to judge is warned of, and gets no label."""
    client = chat_client(url, model, **options)

    def ask(messages: Messages) -> str:
        try:
            return client(messages)
        except NoAnswerError as error:
            warnings.warn(str(error), stacklevel=2)
            return ""

    return ask


def local_choice(substrate: Substrate, choices: list[str]) -> Callable[[Messages], str]:
    """Ask a local model which of some one-token answers it would give. The rubric is read only once."""
    model, chat = substrate.model, bool(substrate.tokenizer.chat_template)
    lead = "" if chat else " "
    answers = [substrate.tokenizer.encode(lead + choice, add_special_tokens=False)[-1] for choice in choices]
    rubrics: dict[tuple[int, ...], dict[str, Any]] = {}

    def encode(rubric: str, question: str) -> list[int]:
        text = f"{rubric}\n\n{question}"  # one turn, since some templates have no system role
        return substrate.encode([{"role": "user", "content": text}] if chat else f"{text}\nAnswer:")

    def forward(ids: list[int], cache: dict[str, Any]) -> Any:
        return model(torch.tensor([ids], device=model.device), use_cache=True, logits_to_keep=1, **cache)

    @torch.no_grad()
    def ask(messages: Messages) -> str:
        rubric, question = messages[0]["content"], messages[-1]["content"]
        ids = encode(rubric, question)
        if substrate.context and len(ids) > substrate.context:
            raise ValueError(f"A question of {len(ids)} tokens is past the context of {substrate.name!r}.")
        shared = tuple(commonprefix([ids, encode(rubric, "?")]))
        if shared not in rubrics:
            rubrics[shared] = cache_argument(forward(list(shared), {}))
        logits = forward(ids[len(shared) :], copy.deepcopy(rubrics[shared])).logits
        return choices[int(logits[0, -1, answers].argmax())]

    return ask
