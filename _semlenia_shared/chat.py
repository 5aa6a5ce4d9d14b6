"""A client for an OpenAI-compatible chat server."""

from collections.abc import Callable
from typing import Annotated, Any

import requests
from pydantic import BaseModel, Field, ValidationError
from urllib3.util import Retry

Messages = list[dict[str, str]]
_BUSY = (408, 429, 500, 502, 503, 504)
MAX_TOKENS = 2048  # of one reply, with any reasoning before it


class _Message(BaseModel):
    content: str | None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: Annotated[list[_Choice], Field(min_length=1)]


class UnreadableReplyError(ConnectionError):
    """The server answered, but not with a chat completion."""


class NoAnswerError(UnreadableReplyError):
    """The model refused, was stopped by a filter, or reached the limit on its output."""


def chat_client(
    url: str, model: str, *, temperature: float, api_key: str | None, timeout: float, retries: int
) -> Callable[[Messages], str]:
    """A function from messages to the reply's whole text. Timeouts, lost connections and busy replies are retried."""
    session, endpoint = requests.Session(), f"{url.rstrip('/')}/chat/completions"
    retry = Retry(retries, backoff_factor=0.5, status_forcelist=_BUSY, allowed_methods=None, raise_on_status=False)
    session.mount(endpoint, requests.adapters.HTTPAdapter(max_retries=retry))
    if api_key:
        session.headers["Authorization"] = f"Bearer {api_key}"

    def ask(messages: Messages) -> str:
        body: Any = {
            "model": model,
            "messages": messages,
            "temperature": temperature,
            "max_completion_tokens": MAX_TOKENS,
        }
        try:
            response = session.post(endpoint, json=body, timeout=timeout)
        except requests.RequestException as error:
            raise ConnectionError(f"The model at {url} did not answer in {retries + 1} tries: {error}") from None
        if not response.ok:
            raise ConnectionError(f"The model at {url} answered {response.status_code}: {_complaint(response)}")
        try:
            choice = _Completion.model_validate_json(response.content).choices[0]
        except ValidationError:
            raise UnreadableReplyError(f"The model at {url} gave no chat completion: {_complaint(response)}") from None
        return _text(choice, f"The model at {url}")

    return ask


def _text(choice: _Choice, who: str) -> str:
    if choice.message.refusal:
        raise NoAnswerError(f"{who} refused: {choice.message.refusal[:200]}")
    if choice.finish_reason == "length":
        raise NoAnswerError(f"{who} was cut off, at {MAX_TOKENS:,} tokens or at the end of its context.")
    if choice.finish_reason == "content_filter":
        raise NoAnswerError(f"{who} was stopped by its content filter.")
    if not (choice.message.content or "").strip():
        raise NoAnswerError(f"{who} wrote no text, and gave {choice.finish_reason!r} as its reason for stopping.")
    return str(choice.message.content)


def _complaint(response: requests.Response) -> str:
    """The API's `error.message`, or else the start of the body."""
    try:
        return str(response.json()["error"]["message"])[:300]
    except (ValueError, LookupError, TypeError):
        return response.text[:200]
