"""Four scores of a text. No method sees the encoder or the judge."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from _semlenia_shared.words import WORD
from semlenia.analysis.encoder import Encoder
from semlenia.dose.keywords import is_content
from semlenia.engine.substrate import Substrate
from semlenia.engine.text import distinct, mention_pattern

from ...study import Study
from .lone import LONE
from .pairs import NEW, Pair

_BATCH = 12


def concept(encoder: Encoder, texts: Sequence[str], words: list[str]) -> NDArray:
    """Each text's cosine with the concept's words, once those words are cut out of it."""
    return encoder.closeness([mention_pattern(words).sub("", text) for text in texts], ", ".join(words))


def losses(judge: Substrate, prompts: Sequence[str], texts: Sequence[str]) -> NDArray:
    """Each text's mean loss under the judge, after its prompt, in nats a token."""
    starts = [len(judge.encode(prompt)) for prompt in prompts]
    rows = [judge.encode(prompt + text) for prompt, text in zip(prompts, texts, strict=True)]
    order, found = np.argsort(list(map(len, rows))), np.empty(len(rows))
    with judge.running():
        for batch in tqdm(np.array_split(order, -(-len(rows) // _BATCH)), judge.name, unit="batch", mininterval=5):
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(rows[n]) for n in batch], batch_first=True)
            for n, own, logits in zip(batch, ids, judge.model(ids.to(judge.model.device)).logits, strict=True):
                start, end = max(min(starts[n], len(rows[n]) - 1), 1), len(rows[n])
                found[n] = torch.nn.functional.cross_entropy(logits[start - 1 : end - 1].float().cpu(), own[start:end])
    return found


def of_benchmark(study: Study, folder: Path) -> pd.DataFrame:
    """The texts of run/blends.ipynb, with their scores.

    Those of a chat, and of lone concepts, are judged as the first model's are, and read by one encoder.
    """
    encoders = [study.encoder(study[name]) for name in ("encoder", "blends.second_encoder")]
    texts = pd.concat(map(pd.read_parquet, sorted(folder.glob("*-*.parquet"))), ignore_index=True)
    parts = []
    for role, own in texts.groupby("role"):
        judge, readers = ("first", encoders[:1]) if role in ("chat", "lone") else (role, encoders)
        pairs = LONE if role == "lone" else NEW
        gap = "\n\n" if role == "chat" else ""
        parts.append(with_scores(own, pairs, readers, study.load(study[f"blends.judges.{judge}"]), gap))
    return pd.concat(parts).drop(columns="token_ids")


def with_scores(
    runs: pd.DataFrame, pairs: list[Pair], encoders: Sequence[Encoder], judge: Substrate, gap: str = ""
) -> pd.DataFrame:
    """Add the scores. `gap` follows the prompt.

    `subject_cut` is `subject` with the prompt's own words cut out too. `concept_second` is under the last encoder, and
    all else under the first.
    """
    runs, encoder = runs.assign(dist3=runs["token_ids"].map(distinct)), encoders[0]
    for number, part in runs.groupby("pair"):
        (prompt, words), texts = pairs[number], part["text"].tolist()
        halves, own = [text[len(text) // 2 :] for text in texts], mention_pattern(_content(prompt))
        runs.loc[part.index, "concept"] = concept(encoder, texts, words)
        runs.loc[part.index, "concept_second"] = concept(encoders[-1], texts, words)
        runs.loc[part.index, "subject"] = encoder.closeness(halves, prompt)
        runs.loc[part.index, "subject_cut"] = encoder.closeness([own.sub("", half) for half in halves], prompt)
    return runs.assign(judged=losses(judge, [pairs[n].prompt + gap for n in runs["pair"]], runs["text"].tolist()))


def _content(prompt: str) -> list[str]:
    return [word for word in WORD.findall(prompt) if is_content(word)]
