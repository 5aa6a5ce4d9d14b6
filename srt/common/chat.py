"""A client for an OpenAI-compatible chat server."""

from collections.abc import Callable
from typing import Any

import requests
from urllib3.util import Retry

Messages = list[dict[str, str]]
_BUSY = (408, 429, 500, 502, 503, 504)


class UnreadableReplyError(ConnectionError):
    """The server answered, but not with a chat completion."""


def chat_client(
    url: str, model: str, *, temperature: float, api_key: str | None, timeout: float, retries: int
) -> Callable[[Messages], str]:
    """A function from messages to the reply's text. Timeouts, lost connections and busy replies are retried."""
    session, endpoint = requests.Session(), f"{url.rstrip('/')}/chat/completions"
    retry = Retry(retries, backoff_factor=0.5, status_forcelist=_BUSY, allowed_methods=None, raise_on_status=False)
    session.mount(endpoint, requests.adapters.HTTPAdapter(max_retries=retry))
    if api_key:
        session.headers["Authorization"] = f"Bearer {api_key}"

    def ask(messages: Messages) -> str:
        body: dict[str, Any] = {"model": model, "messages": messages, "temperature": temperature}
        try:
            response = session.post(endpoint, json=body, timeout=timeout)
        except requests.RequestException as error:
            raise ConnectionError(f"The model at {url} did not answer in {retries + 1} tries: {error}") from None
        if not response.ok:
            raise ConnectionError(f"The model at {url} answered {response.status_code}: {response.text[:200]}")
        try:
            return str(response.json()["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise UnreadableReplyError(f"The model at {url} gave no usable answer: {response.text[:200]}") from None

    return ask
