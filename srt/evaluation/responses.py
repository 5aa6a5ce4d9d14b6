"""Axes 1 and 2: the bridges and commentaries that each system writes for the same signs. Decoding is greedy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd
from tqdm import tqdm

from ..data.schema import Document
from ..model import SRT, reading
from ..model.backbone import padded
from ..model.modes import Mode
from ..training.tasks import bridge_prompt, commentary_prompt

Task = Literal["bridge", "commentary"]
_AT_ONCE = 32
_INSTRUCTIONS = {
    "bridge": "A bridge traces each community's chain of interpretants for a sign, says where the chains part, "
    "and names what both sides share.",
    "commentary": "A commentary names a text's chief sign, its interpretants, its indexical order (1, 2 or 3), "
    "the ideologies and figures behind it, and its position (pre-bifurcation, near-critical or post-bifurcation).",
}


@dataclass(frozen=True)
class System:
    """`tuned` is the prompt of fine-tuning, `plain` the paper's B1, and `semiotic` its B2, with a worked example."""

    model: SRT
    mode: Mode | None = None
    prompting: Literal["tuned", "plain", "semiotic"] = "tuned"


def responses(
    systems: dict[str, System], task: Task, documents: Sequence[Document], example: Document, tokens: int
) -> pd.DataFrame:
    """A row for each system and document: `system`, `task`, `id` and `text`. `example` must be from training."""
    rows = []
    for name, system in tqdm(systems.items(), task, unit="system"):
        for first in range(0, len(documents), _AT_ONCE):
            batch = documents[first : first + _AT_ONCE]
            prompts = [prompt(system.prompting, task, document, example) for document in batch]
            blends = [_blend(system.model, document) for document in batch] if task == "bridge" else None
            texts = write(system.model, prompts, community=blends, mode=system.mode, max_new_tokens=tokens)
            for document, text in zip(batch, texts, strict=True):
                own = text.strip().partition("\n\n")[0] if system.prompting == "semiotic" else text.strip()
                rows.append({"system": name, "task": task, "id": document.id, "text": own})
    return pd.DataFrame(rows)


def prompt(prompting: str, task: Task, document: Document, example: Document) -> str:
    sign = document.triples[0].sign
    if prompting == "plain":
        context = f"{document.text}\n" if task == "commentary" else ""
        return f"{context}Question: Explain how different groups interpret the word '{sign}'.\nAnswer:"
    own = bridge_prompt(sign, *_sides(document)) if task == "bridge" else commentary_prompt(document.text)
    if prompting == "tuned":
        return own
    return f"{_INSTRUCTIONS[task]}\n\n{prompt('tuned', task, example, example)} {getattr(example, task)}\n\n{own}"


def write(model: SRT, prompts: Sequence[str], **options: Any) -> list[str]:
    """Continue each prompt, greedily unless `options` for `SRT.generate` say otherwise."""
    ids, mask = padded(model.tokenizer(list(prompts))["input_ids"], "left")
    end = model.tokenizer.eos_token_id
    with reading(model):
        sequences = model.generate(
            ids, mask, **{"do_sample": False, "eos_token_id": end, "pad_token_id": end} | options
        )
    return model.tokenizer.batch_decode(sequences[:, ids.shape[1] :], skip_special_tokens=True)  # type: ignore[index]


def _blend(model: SRT, document: Document) -> dict[str, float] | None:
    """Communities that the model does not know are only named in the prompt."""
    return dict.fromkeys(_sides(document), 1.0) if {*_sides(document)} <= {*model.config.communities} else None


def _sides(document: Document) -> list[str]:
    return [chain.community for chain in document.chains]
