"""Axes 1 and 2: the bridges and commentaries that each system writes for the same signs. Decoding is greedy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd
from tqdm import tqdm

from ..data.schema import Document
from ..model import SRT, reading
from ..model.backbone import padded
from ..model.commentary import bridges, commentaries
from ..model.modes import Mode
from ..model.slots import Writer

Task = Literal["bridge", "commentary"]
_INSTRUCTIONS = {
    "bridge": "A bridge traces each community's chain of interpretants for a sign, says where the chains part, "
    "and names what both sides share.",
    "commentary": "A commentary names a sign's interpretants, the figures that it calls up, its indexical order "
    "(1, 2 or 3), and the ideologies behind it.",
}


@dataclass(frozen=True)
class System:
    """`tuned` fills the slots of fine-tuning. `plain` is the paper's B1, and `semiotic` its B2, with an example."""

    model: SRT
    mode: Mode | None = None
    prompting: Literal["tuned", "plain", "semiotic"] = "tuned"


def responses(
    systems: dict[str, System], task: Task, documents: Sequence[Document], example: Document, tokens: int
) -> pd.DataFrame:
    """A row for each system and document: `system`, `task`, `id` and `text`. `example` must be from training.

    Every system is told the sign. A prompted one may write `tokens` tokens.
    """
    signs, rows = [document.triples[0].sign for document in documents], []
    for name, system in tqdm(systems.items(), task, unit="system"):
        writer = Writer(system.model, system.mode)
        if system.prompting != "tuned":
            prompts = [_prompt(system.prompting, task, sign, example) for sign in signs]
            texts = [text.strip() for text in write(system.model, prompts, mode=system.mode, max_new_tokens=tokens)]
            texts = [text.partition("\n\n")[0] for text in texts] if system.prompting == "semiotic" else texts
        elif task == "bridge":
            texts = bridges(writer, signs, [chain.community for chain in example.chains])
        else:
            texts = commentaries(writer, signs)
        rows += [(name, task, document.id, text) for document, text in zip(documents, texts, strict=True)]
    return pd.DataFrame(rows, columns=["system", "task", "id", "text"])


def reference(task: Task, document: Document) -> str:
    """What a document's own annotations say, in the form of a tuned system's answer."""
    readings = document.triples[0].interpretants
    if task == "bridge":
        lines = [
            f"{chain.community}: {', then '.join(link.text for link in chain.links)}." for chain in document.chains
        ]
        return "\n".join([*lines, str(document.bridge)])
    interpretants = "; ".join(f"{one.community}, {one.text}" for one in readings)
    figures = "; ".join(str(one.figure) for one in readings)
    return f"Interpretants: {interpretants}.\nFigures: {figures}.\n{document.commentary}"


def _prompt(prompting: str, task: Task, sign: str, example: Document) -> str:
    if prompting == "plain":
        return f"Question: Explain how different groups interpret the word '{sign}'.\nAnswer:"
    return f"{_INSTRUCTIONS[task]}\n\nSign: {example.triples[0].sign}.\n{reference(task, example)}\n\nSign: {sign}.\n"


def write(model: SRT, prompts: Sequence[str], **options: Any) -> list[str]:
    """Continue each prompt, greedily unless `options` for `SRT.generate` say otherwise."""
    ids, mask = padded(model.tokenizer(list(prompts))["input_ids"], "left")
    end = model.tokenizer.eos_token_id
    with reading(model):
        sequences = model.generate(
            ids, mask, **{"do_sample": False, "eos_token_id": end, "pad_token_id": end} | options
        )
    return model.tokenizer.batch_decode(sequences[:, ids.shape[1] :], skip_special_tokens=True)  # type: ignore[index]
