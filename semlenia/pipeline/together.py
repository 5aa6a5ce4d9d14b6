"""The runs of notebook 21: an SRT writes about a contested sign, with and without the homeostatic loop."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tqdm import tqdm

import srt
from srt.data.sentences import WORD
from srt.evaluation import proxies
from srt.evaluation.probes import BARE
from srt.evaluation.responses import write
from srt.evaluation.statistics import compare
from srt.modes import MODES
from srt.training.examples import Example
from srt.training.scoring import item_losses

from .. import reflexive
from ..engine.sweeps import sweep
from . import srt_evaluation, srt_models
from .labelling import encoder
from .study import Study

TWO_LOOPS, ONE_LOOP = "a loop for each reading", "one loop for both"
TRAINED, AWARE = "fixed λ, as trained", "fixed λ = 0.5"
_LOOPING = 0.85  # the share of distinct word triples below which a text repeats itself


def readings(document: srt.Document) -> list[list[str]]:
    """The content words that are in one community's chain, and not in the other's."""
    a, b = ({*WORD.findall(" ".join(link.text for link in chain.links))} for chain in document.chains)
    return [sorted(own - other - ENGLISH_STOP_WORDS - {document.id}) for own, other in ((a, b), (b, a))]


def runs(study: Study) -> pd.DataFrame:
    """A row for each system, sign and seed, with its text and scores."""
    own, model = study.settings.together, srt_models.trained(study, "srt_pretrained")
    documents = srt_evaluation.signs(study, "test", only_contested=True)[: own.signs]
    texts = pd.DataFrame(_texts(model, documents, own.seeds, own.max_new_tokens), columns=["system", "id", "text"])
    scored = proxies.score(texts.assign(task="bridge"), documents, encoder(study.settings.encoder))
    words = {document.id: readings(document) for document in documents}
    said = [{*WORD.findall(text.lower())} for text in texts["text"]]
    return scored.assign(
        both=[float(all(used & {*side} for side in words[sign])) for sign, used in zip(texts["id"], said, strict=True)],
        loss=_losses(model, texts),
        loops=[float(proxies.distinct_trigrams(text) < _LOOPING) for text in texts["text"]],
    )


def summary(scored: pd.DataFrame) -> pd.DataFrame:
    """Intervals resample signs."""
    systems = scored.groupby("system", sort=False)
    names = {"both": "share with words of both sides", "loss": "loss under the backbone", "loops": "share that loop"}
    return pd.concat(
        compare({str(name): part[metric] for name, part in systems}, groups=systems.get_group(TWO_LOOPS)["id"]).assign(
            metric=names.get(metric, metric)
        )
        for metric in scored.select_dtypes("number")
    )


def _prompt(sign: str) -> str:
    return f'When people argue about "{sign}", what they have in mind is'


def _texts(model: srt.SRT, documents: list[srt.Document], seeds: int, tokens: int) -> Iterator[tuple[str, str, str]]:
    """Every system reads under the even blend of the sign's two communities, and writes the same number of tokens."""
    length = {"min_new_tokens": tokens, "max_new_tokens": tokens, "pad_token_id": model.tokenizer.eos_token_id}
    blends = [{chain.community: 1.0 for chain in document.chains} for document in documents]
    torch.manual_seed(0)
    for document, blend in zip(tqdm(documents, "steering", unit="sign"), blends, strict=True):
        substrate, prompt, (a, b) = (
            reflexive.substrate(model, blend, "standard"),
            _prompt(document.id),
            readings(document),
        )
        for text in reflexive.hold_between(substrate, prompt, [a, b], seeds, **length):
            yield TWO_LOOPS, document.id, text
        options = {"seed": list(range(seeds)), "max_new_tokens": tokens, "suppress_eos": True, "progress": False}
        for text in sweep(substrate, prompt, substrate.kernel(a + b), **options).to_frame()["text"]:  # type: ignore[arg-type]
            yield ONE_LOOP, document.id, text
    signs = np.repeat([document.id for document in documents], seeds).tolist()
    sampling = {
        "do_sample": True,
        "temperature": 0.8,
        "top_k": 0,
        "community": np.repeat(np.array(blends), seeds).tolist(),
    }
    for name, mode in {"no steering": MODES["standard"], TRAINED: model.config.mode, AWARE: MODES["aware"]}.items():
        texts = write(model, [_prompt(sign) for sign in signs], mode=mode, **sampling, **length)
        yield from ((name, sign, text) for sign, text in zip(signs, texts, strict=True))


def _losses(model: srt.SRT, texts: pd.DataFrame) -> pd.Series:
    encode = model.tokenizer.encode
    examples = [
        Example(encode(_prompt(sign) + text), None, str(row), len(encode(_prompt(sign))))
        for row, sign, text in texts[["id", "text"]].itertuples()
    ]
    items = item_losses(model, examples, BARE).query("loss == 'language'")
    return items.groupby(items["group"].astype(int))["value"].mean()
