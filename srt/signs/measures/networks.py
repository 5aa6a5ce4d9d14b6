"""The two readers that run a network: a pretrained encoder, and an SRT."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers
from numpy.typing import NDArray

from _semlenia_shared.models.matmul import fast_linear_layers
from _semlenia_shared.models.processes import processes
from _semlenia_shared.words import WORD

from ...model import SRT, reading
from ...model.backbone import batches

_WINDOW = 8  # tokens on each side
_BATCH_TOKENS = 1024
_MAX_TOKENS = 256
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 500, 400
_RIDGE = 0.3  # keeps directions in which words hardly vary from being blown up


def _batches(tokenizer: Any, uses: pd.DataFrame, progress: bool) -> Iterator[tuple[torch.Tensor, torch.Tensor, list]]:
    """The ids and the mask of each sentence, once. For each row: its uses, and the first and last token of each."""
    places, spans = uses.groupby("sentence").indices, uses[["start", "end"]].to_numpy(int)
    options = {"truncation": True, "max_length": _MAX_TOKENS, "split_special_tokens": True}
    encoded, found = tokenizer(list(places), return_offsets_mapping=True, **options), []
    for own, offsets in zip(places.values(), encoded["offset_mapping"], strict=True):
        ends = np.maximum.accumulate(np.array(offsets)[:, 1])[:-1]
        first, last = np.searchsorted(ends, spans[own, 0], "right"), np.searchsorted(ends, spans[own, 1])
        found.append(np.column_stack([own, first, last]).tolist())
    for rows, ids, mask in batches(encoded["input_ids"], _BATCH_TOKENS, progress):
        yield ids, mask, [found[row] for row in rows]


@torch.no_grad()
def encoded(name: str, uses: pd.DataFrame, progress: bool) -> tuple[NDArray, NDArray, float]:
    """The mean of an encoder's states at each sign, the same over its sentence, and the share of unknown tokens."""
    device = processes().device
    dtype = torch.bfloat16 if device.type == "cpu" and torch.cpu._is_avx512_bf16_supported() else torch.float32
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModel.from_pretrained(name, dtype=dtype, use_safetensors=True, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise OSError(
            f"The reader {name!r} cannot be loaded ({str(error).splitlines()[0]}). reader='words' needs no download."
        ) from None
    (vectors, sentences), unknown = np.empty((2, len(uses), model.config.hidden_size), np.float32), []
    with fast_linear_layers(model.to(device).eval()):
        for ids, mask, found in _batches(tokenizer, uses, progress):
            padded = ids.where(mask, tokenizer.pad_token_id or 0).to(device)
            states = model(padded, attention_mask=mask.to(device)).last_hidden_state.float().cpu()
            unknown += (ids[mask].numpy() == tokenizer.unk_token_id).tolist()
            for row, real, own in zip(states, mask, found, strict=True):
                whole = row[real].mean(0)
                for use, first, last in own:
                    vectors[use], sentences[use] = row[first : max(first, last) + 1].mean(0), whole
    return vectors, sentences, float(np.mean(unknown))


def read_by(model: Any, uses: pd.DataFrame, texts: pd.DataFrame, progress: bool, seed: int) -> NDArray:
    """An SRT's vector for each use, on the scale of the ordinary words of some of the `texts`."""
    if not isinstance(model, SRT):
        raise ValueError("reader='srt' needs a model, such as one from srt.fit(corpus).")
    sample = texts["text"].sample(min(len(texts), _SAMPLE_TEXTS), random_state=seed).str[:_SAMPLE_CHARACTERS]
    found = [(text, *word.span()) for text in sample for word in WORD.finditer(text) if len(word[0]) > 2]
    parts = _read(model, pd.concat([uses, pd.DataFrame(found, columns=["sentence", "start", "end"])]), progress)
    return np.hstack([_whitened(part, len(uses)) for part in parts])


def _read(model: SRT, uses: pd.DataFrame, progress: bool) -> list[NDArray]:
    """The MAH's reading of the sign, that of its neighbours, and the sentence's mean embedding.

    Every sentence is read under the same even blend. Its own community would make every word look contested.
    """
    blend, table, parts = dict.fromkeys(model.config.communities, 1.0), model.backbone.get_input_embeddings().weight, {}
    with reading(model):
        for ids, mask, found in _batches(model.tokenizer, uses, progress):
            readings = model(ids, mask, community=blend, logits_to_keep=1).readings.flatten(2).cpu()
            for row, real, read, own in zip(ids, mask, readings.numpy(), found, strict=True):
                words = table[row[real]].float().mean(0).cpu().numpy()
                for use, _, last in own:
                    parts[use] = *_in_context(read[: int(real.sum())], last), words
    return [np.stack(part) for part in zip(*(parts[use] for use in range(len(uses))), strict=True)]


def _in_context(read: NDArray, token: int) -> tuple[NDArray, NDArray]:
    """A causal model cannot look ahead, hence the neighbours. A text's first state is an outlier, and is left out."""
    body = read[1:] if len(read) > 1 else read
    token = max(token - 1, 0)
    return body[token].copy(), body[max(0, token - _WINDOW) : token + _WINDOW + 1].mean(0)


def _whitened(part: NDArray, count: int) -> NDArray:
    """The first `count` rows, on the scale of the rest, which are ordinary words. Unwhitened, grammar swamps sense."""
    ordinary = part[count:] if len(part) - count > 1 else part
    centre, spread = ordinary.mean(0), ordinary.std(0) + 1e-6
    variances, axes = np.linalg.eigh(np.cov((ordinary - centre) / spread, rowvar=False))
    scale = np.sqrt((variances + _RIDGE) * max((variances / (variances + _RIDGE)).sum(), 1))
    return (part[:count] - centre) / spread @ (axes / scale).astype(np.float32)
