"""The evaluation sets of notebooks 16 to 20, and the systems that are scored on them."""

import pandas as pd

import srt
from srt.data import speeches
from srt.data.sentences import sentences
from srt.data.synthetic import synthetic_documents
from srt.evaluation import contested, datasets, history
from srt.evaluation.probes import BARE
from srt.evaluation.responses import System
from srt.modes import MODES

from . import public, srt_corpus, srt_models
from .study import Study

TEST_SEED = 100  # of simulations; the corpus uses 0 to 2
B1, B2, B4, B6 = "B1, plain prompt", "B2, semiotic prompt", "B4, SRT in standard mode", "B6, LoRA alone"
NO_ICONIC = "no iconic subspace"


def save(study: Study, tables: dict[str, pd.DataFrame], name: str) -> pd.DataFrame:
    """One table from several, by evaluation set. Each row names the model that was tested."""
    table = pd.concat(tables, names=["set"]).reset_index(level=0).reset_index(drop=True)
    table["labels"] = table.get("labels", pd.Series("true", table.index)).fillna("true")
    own = study.settings.srt_ablations
    model = study.settings.srt.backbone.name.split("/")[-1]
    model = f"Llama, {own.depth} layers of width {own.width}, from scratch" if name == "srt_ablations" else model
    return study.save_table(table.assign(model=model), name)


def signs(study: Study, split: str, only_contested: bool = False) -> list[srt.Document]:
    """The seed corpus's signs in context, each followed by its neutral match."""
    found = [one for one in srt_corpus.documents(study, split)["seed"] if one.triples]
    found = found[: 2 * study.settings.srt_evaluation.signs] if split == "test" else found
    return [one for one in found if not only_contested or (one.metapragmatics.r or 0) > 0]


def systems(study: Study) -> dict[str, System]:
    tuned, bare = srt_models.trained(study, "srt_finetuned"), srt_models.trained(study, "srt_pretrained")
    return {
        "SRT": System(tuned),
        B1: System(bare, BARE, "plain"),
        B2: System(bare, BARE, "semiotic"),
        B4: System(tuned, MODES["standard"]),
        B6: System(srt_models.trained(study, "srt_control")),
        NO_ICONIC: System(tuned, without_iconic(tuned)),
    }


def without_iconic(model: srt.SRT) -> srt.Mode:
    return model.config.mode.model_copy(update={"phonosemantic": False, "vision": False})


def simulations(study: Study, count: int) -> list[srt.Document]:
    """New runs, about signs that were never trained on."""
    return synthetic_documents(count, [one.id for one in signs(study, "test")], seed=TEST_SEED)


def unseen_signs(study: Study, split: str) -> pd.DataFrame:
    more = contested.read_pairs(study.root / "data" / "seed" / f"pairs-{split}.csv")
    return pd.concat([contested.signs_of(signs(study, split)), more], ignore_index=True)


def platform_signals(study: Study, model: srt.SRT) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series] | None:
    """What `history.against_votes` takes, or None if the data is out of reach. No trained-on sentence is read."""
    votes = public.evaluation_file(study, "voteview_polarization_data.csv")
    if not (votes and all((study.data / "platforms" / name).exists() for name in speeches.PLATFORMS.values())):
        return None
    distance, texts = datasets.party_distance(votes), speeches.platforms(study.data / "platforms")
    trained = {one.text for one in srt_corpus.documents(study, "train")["speeches"]}
    texts = texts[texts["year"].isin(distance.index)]
    unseen = [" ".join(one for one in sentences(text) if one not in trained) for text in texts["text"]]
    rows = history.passages(texts.assign(text=unseen), study.settings.srt_evaluation.history_signs)
    listed = [one.id for one in signs(study, "train", only_contested=True)]
    return *history.signals(model, rows, listed), distance
