"""Where a corpus uses each sign, and how the model reads it there."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from ..data.sentences import WORD, sentences
from ..model import SRT, reading

_WINDOW = 8  # tokens on each side
_BATCH_TOKENS = 2048
_MAX_TOKENS = 256
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 500, 400
_RIDGE = 0.3  # keeps directions in which words hardly vary from being blown up


def find_uses(texts: pd.DataFrame, signs: Sequence[str] | None, most: int) -> pd.DataFrame:
    """A row for a sign's first use in a text, up to `most` a community and period, from texts taken at random.

    A second use in one text, or a copy of a sentence, is no independent evidence, and is left out.
    """
    phrases = sorted((" ".join(sign.split()) for sign in signs or []), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, phrases))})(?!\w)", re.I) if signs else WORD
    rows, counts, copies = [], dict[tuple, int](), set()
    for text in texts.sample(frac=1, random_state=0).itertuples():
        seen = set()
        for sentence in sentences(text.text):
            if (text.community, sentence) in copies:
                continue
            copies.add((text.community, sentence))
            for match in pattern.finditer(sentence):
                sign = match[0].lower()
                if sign in seen or not (signs or (len(sign) > 1 and sign[0].isalpha())):
                    continue
                seen.add(sign)
                key = sign, text.community, text.period
                counts[key] = counts.get(key, 0) + 1
                if counts[key] <= most:
                    rows.append((*key, text.late, sentence, match.end()))
    uses = pd.DataFrame(rows, columns=["sign", "community", "period", "late", "sentence", "end"])
    return uses.assign(texts=[counts[row[:3]] for row in rows])


def use_vectors(model: SRT, uses: pd.DataFrame, texts: pd.DataFrame) -> NDArray[np.float32]:
    """A vector for each use: the MAH's reading of the sign, of its neighbours, and the sentence's mean embedding.

    Each part is whitened, or position and grammar would swamp sense. The scale comes from a sample of all the words
    in `texts`, so that a sign's score does not depend on which others are scored.
    """
    sample = texts.sample(min(len(texts), _SAMPLE_TEXTS), random_state=0).assign(period=0)
    ordinary = find_uses(sample.assign(text=sample["text"].str[:_SAMPLE_CHARACTERS]), None, _SAMPLE_TEXTS)
    parts = _read(model, pd.concat([uses, ordinary]))
    return np.hstack([_whitened(part, len(uses)) for part in parts])


def _read(model: SRT, uses: pd.DataFrame) -> list[NDArray]:
    """Every sentence is read under the same even blend. Its own community would make every word look contested."""
    places = uses.groupby("sentence").indices
    texts, ends = list(places), uses["end"].to_numpy()
    encoded = model.tokenizer(texts, return_offsets_mapping=True, truncation=True, max_length=_MAX_TOKENS)
    order = sorted(range(len(texts)), key=lambda index: -len(encoded["input_ids"][index]))
    blend, table, parts = dict.fromkeys(model.config.communities, 1.0), model.backbone.get_input_embeddings().weight, {}
    with reading(model), tqdm(total=len(order), desc="reading", unit="sentence", mininterval=2, delay=2) as bar:
        while order:
            count = max(1, _BATCH_TOKENS // len(encoded["input_ids"][order[0]]))
            batch, order = order[:count], order[count:]
            rows = [torch.tensor(encoded["input_ids"][index]) for index in batch]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
            readings = model(ids.clamp_min(0), ids >= 0, community=blend, logits_to_keep=1).readings.flatten(2).cpu()
            for index, row, read in zip(batch, rows, readings.numpy(), strict=True):
                starts = [start for start, _ in encoded["offset_mapping"][index]]
                words = table[row].float().mean(0).cpu().numpy()
                for use in places[texts[index]]:
                    parts[use] = *_in_context(read[: len(row)], int(np.searchsorted(starts, ends[use])) - 1), words
            bar.update(len(batch))
    return [np.stack(part) for part in zip(*(parts[use] for use in range(len(uses))), strict=True)]


def _in_context(read: NDArray, token: int) -> tuple[NDArray, NDArray]:
    """A causal model cannot look ahead, hence the neighbours. A text's first state is an outlier, and is left out."""
    body = read[1:] if len(read) > 1 else read
    token = max(token - 1, 0)
    return body[token].copy(), body[max(0, token - _WINDOW) : token + _WINDOW + 1].mean(0)


def _whitened(part: NDArray, count: int) -> NDArray:
    """The first `count` rows, on the scale of the rest, whose mean squared length becomes 1."""
    ordinary = part[count:] if len(part) - count > 1 else part
    centre, spread = ordinary.mean(0), ordinary.std(0) + 1e-6
    variances, axes = np.linalg.eigh(np.cov((ordinary - centre) / spread, rowvar=False))
    scale = np.sqrt((variances + _RIDGE) * max((variances / (variances + _RIDGE)).sum(), 1))
    return (part[:count] - centre) / spread @ (axes / scale).astype(np.float32)
