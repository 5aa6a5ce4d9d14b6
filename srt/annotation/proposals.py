"""Annotation phase 1, continued: a language model proposes a triple and a chain for each side of a sign."""

import inspect
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import pandas as pd

from _semlenia_shared.chat import NoAnswerError, chat_client
from _semlenia_shared.files import Place, fingerprint, public_name, write_text
from _semlenia_shared.identity import identity
from _semlenia_shared.marks import weights_mark
from _semlenia_shared.progress import bar

from ..corpus.terms import Passage
from ..data.schema import Document

Ask = Callable[[str], str]  # a question, to its answer
_MARKS: WeakKeyDictionary[Ask, Callable[[], object]] = WeakKeyDictionary()  # of all that decides each one's answers
_LINKS = 3
_ORDERS = "(1) just refer, (2) show who the speaker is, or (3) comment on how the word is used"


def local(model: Any, tokenizer: Any, max_new_tokens: int = 20) -> Ask:
    """Ask a loaded Hugging Face model.

    Args:
        model, tokenizer: a causal language model, best one that follows instructions.
        max_new_tokens: the longest that an answer may be. A bridge or a commentary needs about 150.

    Returns:
        The `ask` of `propose`.
    """

    def ask(question: str) -> str:
        if tokenizer.chat_template:
            turns = [{"role": "user", "content": question}]
            inputs = tokenizer.apply_chat_template(turns, add_generation_prompt=True, return_tensors="pt")
        else:
            inputs = tokenizer(f"{question}\nAnswer:", return_tensors="pt")
        reply = model.generate(
            **inputs.to(model.device),
            max_new_tokens=max_new_tokens,
            do_sample=False,
            pad_token_id=tokenizer.eos_token_id,
        )
        return tokenizer.decode(reply[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    ask.__name__ = public_name(model.config.name_or_path) or model.config.model_type
    _MARKS[ask] = lambda: [weights_mark(model, tokenizer), model.generation_config.to_json_string(), max_new_tokens]
    return ask


def server(
    url: str,
    model: str,
    *,
    api_key: str | None = None,
    timeout: float = 120,
    retries: int = 4,
    temperature: float | None = 0,
    **options: Any,
) -> Ask:
    """Ask an OpenAI-compatible server.

    Args:
        url: its base, such as http://localhost:8000/v1.
        model: the model's name there.
        api_key, timeout, retries: its key if it needs one, the seconds to wait, and how often to ask again.
        temperature: None leaves it out, for a model that refuses one.
        options: other fields of each request. For a server that refuses `max_completion_tokens`, pass that as None,
            and `max_tokens=2048`.

    Returns:
        The `ask` of `propose`.
    """
    options["temperature"] = temperature
    client = chat_client(url, model, api_key=api_key, timeout=timeout, retries=retries, **options)

    def ask(question: str) -> str:
        return client([{"role": "user", "content": question}])

    ask.__name__ = f"{model} at {urlsplit(url).hostname}"
    _MARKS[ask] = lambda: [url, model, options]
    return ask


def propose(signs: pd.DataFrame, ask: Ask, cache: Place | None = None) -> list[Document]:
    """Have a language model propose a reading and a chain for each example sentence.

    Args:
        signs: some rows of `contested_signs`.
        ask: a function from a question to its answer, such as one from `local` or `server`.
        cache: a folder. With it, the same model is asked no question twice.

    Returns:
        A model-labelled document for each example.
    """
    examples = signs.set_index("sign").filter(regex="^example_").stack().dropna()
    examples = examples[~examples.index.duplicated()]
    documents, folder = [], None if cache is None else Path(cache, _mark(ask)).expanduser()
    for (sign, column), text in bar(list(examples.items()), "proposing"):
        document = _proposal(sign, column.removeprefix("example_"), text, lambda asked: _answer(ask, asked, folder))
        if document is None:
            warnings.warn(f"The model gave no reading of {sign!r} in: {text}", stacklevel=2)
        else:
            documents.append(document)
    return documents


def _mark(ask: Ask) -> str:
    return fingerprint(_MARKS[ask]() if inspect.isfunction(ask) and ask in _MARKS else identity(ask))[:24]


def _proposal(sign: str, community: str, text: str, ask: Ask) -> Document | None:
    setting = f'A member of the community "{community}" wrote: "{text}"\n'
    links = [ask(f'{setting}In at most five words, what does "{sign}" mean to them?')]
    while links[-1] and len(links) < _LINKS:
        links.append(
            ask(f'{setting}"{sign}" makes them think of "{links[-1]}". In at most five words, what does that lead to?')
        )
    place = next(Passage(text).places(sign), None)
    if not (links[0] and place):
        return None
    figure = ask(f'{setting}In at most five words, what kind of person does "{sign}" call to mind for them?')
    order = ask(f'{setting}Does "{sign}" here {_ORDERS}? Give one digit.')
    reading: dict[str, Any] = {"community": community, "text": links[0], "figure": figure or None}
    reading |= {"order": int(digit[0])} if (digit := re.search("[123]", order)) else {}
    span = {"start": place[0], "end": place[1]}
    return Document.model_validate(
        {"id": f"{sign} ({community})", "text": text, "community": community, "group": sign, "origin": "model-labelled"}
        | {"triples": [span | {"sign": text[slice(*place)], "interpretants": [reading]}]}
        | {"chains": [span | {"community": community, "links": [{"text": link} for link in links if link]}]}
    )


def _answer(ask: Ask, question: str, cache: Place | None) -> str:
    """The first line of the reply, without its dressing."""
    path = None if cache is None else Path(cache, fingerprint(question))
    if path and path.exists():
        return path.read_text(encoding="utf-8")
    try:
        reply = ask(question)
    except NoAnswerError:  # one declined question is no reason to lose the rest
        return ""
    answer = reply.rpartition("</think>")[2].strip().partition("\n")[0].strip(' .*"“”')[:120]
    if path and answer:
        write_text(answer, path)
    return answer
