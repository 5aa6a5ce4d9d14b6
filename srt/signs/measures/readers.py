"""Three ways to turn each use of a sign into a vector: a pretrained encoder, a bag of words, and an SRT."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import py3langid
import torch
import transformers
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer
from tqdm import tqdm

from _semlenia_shared.models.matmul import fast_linear_layers
from _semlenia_shared.models.processes import processes
from _semlenia_shared.words import WORD

from ...corpus.terms import terms, tokens
from ...model import SRT, reading

ENCODER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WINDOW = 8  # tokens on each side
_BATCH_TOKENS = 1024
_MAX_TOKENS = 256
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 500, 400
_RIDGE = 0.3  # keeps directions in which words hardly vary from being blown up


class Vectors(NamedTuple):
    """A row for each use."""

    sign: NDArray
    sentence: NDArray | None = None  # the mean over its whole sentence, from the default encoder alone

    def at(self, rows: Any) -> "Vectors":
        return Vectors(self.sign[rows], None if self.sentence is None else self.sentence[rows])


def use_vectors(
    reader: str, model: SRT | None, uses: pd.DataFrame, texts: pd.DataFrame, progress: bool, seed: int = 0
) -> Vectors:
    """A row for each of the `uses`, which have a `sentence`, and the sign's `start` and `end` in it."""
    if reader == "words":
        around = (
            text[:start] + " . " + text[end:] for text, start, end in uses[["sentence", "start", "end"]].to_numpy()
        )
        bags = HashingVectorizer(analyzer=lambda text: terms(tokens(text)), n_features=2048, dtype=np.float32)
        return Vectors(bags.transform(around).toarray())
    if reader == "encoder":
        _require_english(uses)
    if reader != "srt":
        return _encoded(ENCODER if reader == "encoder" else reader, uses, progress)
    assert model
    sample = texts["text"].sample(min(len(texts), _SAMPLE_TEXTS), random_state=seed).str[:_SAMPLE_CHARACTERS]
    found = [(text, *word.span()) for text in sample for word in WORD.finditer(text) if len(word[0]) > 2]
    parts = _read(model, pd.concat([uses, pd.DataFrame(found, columns=["sentence", "start", "end"])]), progress)
    return Vectors(np.hstack([_whitened(part, len(uses)) for part in parts]))


def _require_english(uses: pd.DataFrame) -> None:
    """The default encoder knows no other language. A short sentence is often misjudged, so a few go together."""
    for community, own in uses.groupby("community")["sentence"]:
        sentences = own.drop_duplicates()
        sample = sentences.sample(min(len(sentences), 300), random_state=0)
        pieces = sample.groupby((sample.str.len().cumsum() - 1).to_numpy() // 100).agg(" ".join)
        languages = pd.Series([py3langid.classify(piece)[0] for piece in pieces])
        if (others := languages[languages != "en"]).size > len(languages) / 3:
            raise ValueError(
                f"The default reader knows only English, and {len(others) / len(languages):.0%} of {community}'s "
                f"sentences seem to be in another language ({others.mode()[0]}). Pass reader={MULTILINGUAL!r}. "
                f"If they are English after all, pass reader={ENCODER!r}."
            )


def _batches(tokenizer: Any, uses: pd.DataFrame, progress: bool) -> Iterator[tuple[torch.Tensor, list[Any]]]:
    """Each sentence once, with -1 as padding. For each row: its uses, and the first and last token of each."""
    places, spans = uses.groupby("sentence").indices, uses[["start", "end"]].to_numpy(int)
    texts, options = list(places), {"truncation": True, "max_length": _MAX_TOKENS, "split_special_tokens": True}
    encoded = tokenizer(texts, return_offsets_mapping=True, **options)
    order = sorted(range(len(texts)), key=lambda index: -len(encoded["input_ids"][index]))
    with tqdm(total=len(order), desc="reading", unit="sentence", mininterval=2, delay=2, disable=not progress) as bar:
        while order:
            count = max(1, _BATCH_TOKENS // len(encoded["input_ids"][order[0]]))
            batch, order, found = order[:count], order[count:], []
            for index in batch:
                ends, own = (
                    np.maximum.accumulate(np.array(encoded["offset_mapping"][index])[:, 1]),
                    places[texts[index]],
                )
                first, last = np.searchsorted(ends, spans[own, 0], "right"), np.searchsorted(ends, spans[own, 1])
                found.append(list(zip(own, first.clip(max=len(ends) - 1), last.clip(max=len(ends) - 1), strict=True)))
            rows = [torch.tensor(encoded["input_ids"][index]) for index in batch]
            yield torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1), found
            bar.update(len(batch))


@torch.no_grad()
def _encoded(name: str, uses: pd.DataFrame, progress: bool) -> Vectors:
    """The mean of the encoder's states at the sign."""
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
        for ids, found in _batches(tokenizer, uses, progress):
            padded = ids.where(ids >= 0, tokenizer.pad_token_id or 0).to(device)
            states = model(padded, attention_mask=(ids >= 0).to(device)).last_hidden_state.float().cpu()
            unknown += (ids[ids >= 0].numpy() == tokenizer.unk_token_id).tolist()
            for row, real, own in zip(states, ids >= 0, found, strict=True):
                for use, first, last in own:
                    vectors[use], sentences[use] = row[first : max(first, last) + 1].mean(0), row[real].mean(0)
    if np.mean(unknown) > 0.05:
        warnings.warn(
            f"{name} does not know {np.mean(unknown):.0%} of these tokens. Try reader={MULTILINGUAL!r}.",
            stacklevel=5,
        )
    return Vectors(vectors, sentences if name == ENCODER else None)


def _read(model: SRT, uses: pd.DataFrame, progress: bool) -> list[NDArray]:
    """The MAH's reading of the sign, that of its neighbours, and the sentence's mean embedding.

    Every sentence is read under the same even blend. Its own community would make every word look contested.
    """
    blend, table, parts = dict.fromkeys(model.config.communities, 1.0), model.backbone.get_input_embeddings().weight, {}
    with reading(model):
        for ids, found in _batches(model.tokenizer, uses, progress):
            readings = model(ids.clamp_min(0), ids >= 0, community=blend, logits_to_keep=1).readings.flatten(2).cpu()
            for row, read, own in zip(ids, readings.numpy(), found, strict=True):
                words = table[row[row >= 0]].float().mean(0).cpu().numpy()
                for use, _, last in own:
                    parts[use] = *_in_context(read[: int((row >= 0).sum())], last), words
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
