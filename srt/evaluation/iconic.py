"""Axis 4: does the iconic subspace hear what people hear, and does it steady the attractors?"""

import unicodedata
from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch.nn.functional import cosine_similarity

from ..grounding.phonetics import phonosemantics
from ..model import SRT, reading
from ..model.backbone import padded
from ..model.modes import Mode
from ..model.probes import linear_head
from .answers import answers, with_shuffled

ROUND, SPIKY = ("bouba", "maluma"), ("kiki", "takete")
# The nearest English letters for phonetic symbols. Clicks, glottal stops and diacritics are dropped.
_SOUNDS = """
    ɾɽɺɹɻʁ:r ʃʂɕ:sh ʒʐ:zh ŋ:ng ɲɳ:n ɨɪ:i ɔɒɵ:o ɛəɘ:e ʊɯʌ:u ɑæ:a xχħ:kh q:k βʋ:v ɸ:f θð:th ɟɢɠ:g
    ɬɮɭʎ:l ɗɖ:d ʈ:t ɓ:b jʝ:y
"""
_LETTERS = {symbol: pair.split(":")[1] for pair in _SOUNDS.split() for symbol in pair.split(":")[0]}


def pseudowords(count: int) -> pd.DataFrame:
    """Made-up words from the sounds that studies of the effect call round or spiky. The label is that rule's."""
    random, rows = np.random.default_rng(0), []
    for is_round, consonants, vowels in ((True, "bmlng", "ou"), (False, "ktpz", "ie")):
        syllables = ["".join(pair) for pair in product(consonants, vowels)]
        words = sorted({"".join(parts) for parts in product(syllables, repeat=3)} - {*ROUND, *SPIKY})
        rows += [(str(word), is_round) for word in random.choice(words, count // 2, replace=False)]
    return pd.DataFrame(rows, columns=["word", "label"])


def in_letters(transcription: str) -> str:
    """A phonetic transcription as an English reader might spell it."""
    symbols = unicodedata.normalize("NFKD", transcription.split("/")[0].lower())
    return "".join(_LETTERS.get(symbol, symbol if symbol in ascii_lowercase else "") for symbol in symbols)


@torch.no_grad()
def spaces(model: SRT, words: Sequence[str]) -> dict[str, NDArray]:
    """Each word in each space. In the model's own, it is the mean of its tokens."""
    ids, mask = padded(model.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"])
    ids, share = ids.to(model.backbone.device), (mask / mask.sum(1, keepdim=True))[..., None]

    def pooled(vectors: torch.Tensor) -> NDArray:
        return (vectors.cpu().float() * share).sum(1).numpy()

    letters = np.array([[word.count(letter) for letter in ascii_lowercase] for word in words])
    return {
        "iconic subspace": pooled(model.semiotic.sel.iconic(ids, model.config.mode)),
        "phonetic encoder, whole words": phonosemantics(words).nan_to_num().numpy(),
        "letter counts": letters / np.maximum(letters.sum(1, keepdims=True), 1),
        "backbone embedding": pooled(model.backbone.get_input_embeddings()(ids)),
    }


def roundness(model: SRT, rows: pd.DataFrame, metric: str = "AUROC") -> pd.DataFrame:
    """Score each `word` along the line from kiki and takete to bouba and maluma, with nothing fitted."""
    anchors = spaces(model, [*ROUND, *SPIKY])
    along = {
        name: vectors @ (anchors[name][: len(ROUND)].mean(0) - anchors[name][len(ROUND) :].mean(0))
        for name, vectors in spaces(model, rows["word"].tolist()).items()
    }
    chance = {"AUROC": 0.5, "Spearman": 0}
    return with_shuffled(lambda labels: answers(along, metric, labels, rows.get("family")), rows["label"], chance)


def ratings(model: SRT, rows: pd.DataFrame, held_out: int) -> pd.DataFrame:
    """Predict each `word`'s `label` by a linear head on each space. The last `held_out` rows are the test."""
    words = rows["word"].tolist()
    features = spaces(model, words) | {"word length": np.array([[len(word)] for word in words])}

    def run(labels: NDArray) -> pd.DataFrame:
        heads = {name: linear_head(x[:-held_out], labels[:-held_out]) for name, x in features.items()}
        fitted = {name: head.predict(features[name][-held_out:].astype(float)) for name, head in heads.items()}
        return answers(fitted, "Spearman", labels[-held_out:])

    return with_shuffled(run, rows["label"], {"Spearman": 0})


def attractor_drift(model: SRT, prompts: Sequence[str], tokens: int, mode: Mode) -> NDArray:
    """For a sampled continuation of each prompt: the cosine distance in e^A between its first and last thirds."""
    ids, mask = padded(model.tokenizer(list(prompts))["input_ids"], "left")
    attractors: list[torch.Tensor] = []
    if not mode.sel:
        raise ValueError("Without the SEL there is no attractor subspace to drift.")
    with (
        reading(model),
        torch.random.fork_rng(),
        model.semiotic.sel.register_forward_hook(lambda _, __, sign: attractors.append(sign.attractor[0, :, -1])),
    ):
        torch.manual_seed(0)
        sampling: dict[str, Any] = {"do_sample": True, "temperature": 0.8, "top_k": 0, "top_p": 1.0, "pad_token_id": 0}
        model.generate(ids, mask, mode=mode, min_new_tokens=tokens, max_new_tokens=tokens, **sampling)
    path, third = torch.stack(attractors, 1), max(1, tokens // 3)
    return 1 - cosine_similarity(path[:, :third].mean(1), path[:, -third:].mean(1)).cpu().numpy()
