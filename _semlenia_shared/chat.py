"""A client for an OpenAI-compatible chat server."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import requests
from pydantic import BaseModel, Field, ValidationError
from urllib3.util import Retry

Messages = list[dict[str, str]]
_BUSY = (408, 429, 500, 502, 503, 504)
MAX_TOKENS = 2048  # of one reply, with any reasoning before it


class _Message(BaseModel):
    content: str | None = None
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
    url: str, model: str, *, temperature: float | None, api_key: str | None, timeout: float, retries: int
) -> Callable[[Messages], str]:
    """A function from messages to the reply's whole text. A `temperature` of None is left out of the request."""
    session, who = requests.Session(), f"The model at {url}"
    if api_key:
        session.headers["Authorization"] = f"Bearer {api_key}"
    settings: dict[str, Any] = {"model": model, "max_completion_tokens": MAX_TOKENS}
    settings |= {} if temperature is None else {"temperature": temperature}

    def ask(messages: Messages) -> str:
        post = partial(session.post, f"{url.rstrip('/')}/chat/completions", json=settings | {"messages": messages})
        response = _retried(partial(post, timeout=timeout), retries, who)
        if not response.ok:
            if _error(response).get("code") == "content_filter":
                raise NoAnswerError(f"{who} was stopped by its content filter.")
            hint = " Pass temperature=None to leave it out." * ("temperature" in _complaint(response))
            raise ConnectionError(f"{who} answered {response.status_code}: {_complaint(response)}{hint}")
        try:
            choice = _Completion.model_validate_json(response.content).choices[0]
        except ValidationError:
            raise UnreadableReplyError(f"{who} gave no chat completion: {_complaint(response)}") from None
        return _text(choice, who)

    return ask


def _retried(post: Callable[[], requests.Response], retries: int, who: str) -> requests.Response:
    """Ask again after a timeout, a lost connection, a busy reply or a body that was cut short."""
    for attempt in range(retries + 1):
        wait = min(0.25 * 2**attempt, 60)
        try:
            response = post()
            if response.ok and response.content.lstrip()[:1] in (b"", b"{"):
                response.json()
            if response.status_code not in _BUSY or attempt == retries:
                return response
            wait = Retry().get_retry_after(response.raw) or wait
        except requests.RequestException as error:
            failure = error
        time.sleep(wait * (attempt < retries))
    raise ConnectionError(f"{who} did not answer in {retries + 1} tries: {failure}")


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


def _error(response: requests.Response) -> dict[str, Any]:
    try:
        return dict(response.json()["error"])
    except (ValueError, LookupError, TypeError):
        return {}


def _complaint(response: requests.Response) -> str:
    """The API's `error.message`, or else the start of the body."""
    return str(_error(response).get("message", response.text))[:300]
