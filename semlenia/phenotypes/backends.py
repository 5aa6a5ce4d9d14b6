"""Two ways to put a question to a language model."""

import copy
from collections.abc import Callable
from typing import Any

import requests
import torch
from urllib3.util import Retry

from ..analysis.divergence import shared_length
from ..engine.substrate import Substrate

Messages = list[dict[str, str]]


def chat_server(url: str, model: str, api_key: str | None, timeout: float, retries: int) -> Callable[[Messages], str]:
    """Ask an OpenAI-compatible server. Timeouts, lost connections and busy replies are retried, with backoff."""
    session, endpoint = requests.Session(), f"{url.rstrip('/')}/chat/completions"
    busy = (408, 429, 500, 502, 503, 504)
    retry = Retry(retries, backoff_factor=0.5, status_forcelist=busy, allowed_methods=None, raise_on_status=False)
    session.mount(endpoint, requests.adapters.HTTPAdapter(max_retries=retry))
    if api_key:
        session.headers["Authorization"] = f"Bearer {api_key}"

    def ask(messages: Messages) -> str:
        body: dict[str, Any] = {"model": model, "messages": messages, "temperature": 0.01}
        try:
            response = session.post(endpoint, json=body, timeout=timeout)
        except requests.RequestException as error:
            raise ConnectionError(f"The judge at {url} did not answer in {retries + 1} tries: {error}") from None
        if not response.ok:
            raise ConnectionError(f"The judge at {url} answered {response.status_code}: {response.text[:200]}")
        try:
            return str(response.json()["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            return ""  # as unreadable as a reply with no label in it, and treated the same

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
        shared = tuple(ids[: shared_length(ids, encode(rubric, "?"))])
        if shared not in rubrics:
            rubrics[shared] = {name: value for name, value in forward(list(shared), {}).items() if name != "logits"}
        logits = forward(ids[len(shared) :], copy.deepcopy(rubrics[shared])).logits
        return choices[int(logits[0, -1, answers].argmax())]

    return ask
