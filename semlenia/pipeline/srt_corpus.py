"""The SRT's training and held-out documents. They fill data/<profile>/srt_corpus/."""

import pandas as pd

import srt
from srt.data import speeches
from srt.data.metapragmatics import measured
from srt.data.seed import seed_documents
from srt.data.synthetic import synthetic_documents

from .labelling import encoder
from .study import Study

SOURCES, SPLITS = ("speeches", "seed", "synthetic"), ("train", "validation", "test")


def political_texts(study: Study) -> pd.DataFrame:
    """The addresses, and the platforms if both parties' could be fetched."""
    folder = study.data / "platforms"
    reached = all((folder / name).exists() for name in speeches.PLATFORMS.values())
    texts = pd.concat([speeches.addresses(), *([speeches.platforms(folder)] if reached else [])], ignore_index=True)
    return texts[texts["year"] >= study.settings.srt_corpus.first_year]


def build(study: Study) -> None:
    own, embed = study.settings.srt_corpus, encoder(study.settings.encoder)
    seed = seed_documents(study.root / "data" / "seed" / "signs.yaml")
    embed([link.text for part in seed.values() for one in part for chain in one.chains for link in chain.links])
    spoken = speeches.speech_documents(political_texts(study), dict(own.sentences))
    for number, split in enumerate(SPLITS):
        signs = [triple.sign for document in seed[split] for triple in document.triples]
        parts = {
            "speeches": spoken[split],
            "seed": [measured(document, embed) for document in seed[split]],
            "synthetic": synthetic_documents(getattr(own.simulations, split), signs, seed=number),
        }
        for source, part in parts.items():
            srt.write_documents(part, study.data / "srt_corpus" / f"{source}-{split}.jsonl")


def documents(study: Study, split: str) -> dict[str, list[srt.Document]]:
    """By source."""
    paths = {source: study.data / "srt_corpus" / f"{source}-{split}.jsonl" for source in SOURCES}
    if not all(path.exists() for path in paths.values()):
        build(study)
    return {source: srt.read_documents(path) for source, path in paths.items()}
