"""Asking an OpenAI-compatible chat server, and taking only whole answers."""

from collections.abc import Callable
from typing import Any

Messages = list[dict[str, str]]
MAX_TOKENS = 2048  # of one reply, with any reasoning before it
_STOPS = (None, "stop", "eos", "eos_token", "end_turn", "stop_sequence")  # what servers call a reply's natural end
_REASONS = {"length": "was cut off at its limit of tokens", "content_filter": "was stopped by its content filter"}


class NoAnswerError(ConnectionError):
    """The model refused, or its reply did not come to its own end."""


def chat_client(
    url: str, model: str, *, api_key: str | None, timeout: float, retries: int, **options: Any
) -> Callable[[Messages], str]:
    """A function from messages to the reply's text. `options` go into each request, less those that are None."""
    import openai  # slow to import, and seldom needed

    # Left to itself, the client would send the key and the account in the OPENAI_ variables to any server.
    headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project"], openai.omit)
    client = openai.OpenAI(base_url=url, api_key=api_key or "none", timeout=timeout, max_retries=retries)
    options = {"max_completion_tokens": MAX_TOKENS} | options
    body = {name: value for name, value in options.items() if value is not None}
    who = f"The model at {url}"

    def ask(messages: Any) -> str:
        try:
            create = client.chat.completions.with_raw_response.create
            reply = create(model=model, messages=messages, extra_body=body, extra_headers=headers)
        except openai.APIStatusError as error:
            if error.code == "content_filter":
                raise NoAnswerError(f"{who} {_REASONS[error.code]}.") from None
            hints = (f" Pass {name}=None to leave it out." for name in body if name in error.message)
            raise ConnectionError(
                f"{who} answered {error.status_code}: {error.message[:300]}{''.join(hints)}"
            ) from None
        except openai.APIConnectionError as error:
            raise ConnectionError(f"{who} did not answer in {retries + 1} tries: {error}") from None
        try:
            return _text(reply.http_response.json()["choices"][0], who)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ConnectionError(f"{who} gave no chat completion: {reply.text[:300]}") from None

    return ask


def _text(choice: dict[str, Any], who: str) -> str:
    message = choice["message"]
    if message.get("refusal"):
        raise NoAnswerError(f"{who} refused: {message['refusal'][:200]}")
    if (reason := choice.get("finish_reason")) not in _STOPS:
        raise NoAnswerError(f"{who} {_REASONS.get(reason, 'did not finish')} ({reason!r}).")
    if not (message.get("content") or "").strip():
        raise NoAnswerError(f"{who} wrote no text.")
    return message["content"]
