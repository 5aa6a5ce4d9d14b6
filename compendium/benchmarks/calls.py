"""The documented calls, on a small input and on one ten times as large. Each stands beside a yardstick."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd
import torch

import semlenia as sl
import srt
from semlenia.analysis.divergence import compare
from semlenia.phenotypes import label
from srt.model.backbone import padded
from srt.signs.measures.discovery import survey
from srt.signs.measures.readers import use_vectors

from ..srt.run import press
from ..study import Study
from ..timing import machine
from . import peers, rivals
from .records import Clock, options, record, task

PROMPT, WORDS = "My first winter in the north taught me that", ["violin", "bow", "string", "concert", "tune"]
TEXTS = 2072  # in the larger corpus


def calls(study: Study, scales: tuple[float, ...] = (0.1, 1)) -> None:
    """All of them, into data/recorded/calls.csv."""
    clock = Clock()
    with tempfile.TemporaryDirectory() as folder:
        for part in (writing, sweeping, reading, corpora):
            for scale in scales:
                part(clock, study, scale, Path(folder))
        starting(clock, Path(folder))
    record(study, pd.DataFrame(clock.rows).assign(**machine()), "calls")


def writing(clock: Clock, study: Study, scale: float, _folder: Path) -> None:
    """One text, on each of the profile's models."""
    steps = round(80 * scale)
    for model in study["substrates"].values():
        substrate = sl.Substrate.load(**model)
        clock.size = f"{steps} tokens of {substrate.name}"
        ids = torch.tensor([substrate.encode(PROMPT)], device=substrate.model.device)
        stock = partial(substrate.model.generate, ids, **_sampling(steps))
        clock("transformers' generate", stock, yardstick=True)

        kernel = cache(partial(substrate.kernel, WORDS))
        write = partial(_write, substrate, max_new_tokens=steps, suppress_eos=True)
        clock("the first generate", partial(write, kernel), once=True)
        clock("generate, with a new kernel", partial(write, partial(substrate.kernel, WORDS)))
        clock("generate", partial(write, kernel))
        clock("stream", partial(write, kernel, lambda *given, **more: list(sl.stream(*given, **more))))
        with sl.steering(substrate, kernel()) as processor:
            clock("steering", partial(stock, logits_processor=[processor]))
        clock("generate, best_of=1", partial(write, kernel, best_of=1), yardstick=True)
        _peer(clock, substrate, 1, steps, steps)


def _write(substrate: sl.Substrate, kernel: Callable[[], sl.Kernel], call: Any = sl.generate, **options: Any) -> Any:
    return call(substrate, PROMPT, kernel(), **options)


def sweeping(clock: Clock, study: Study, scale: float, folder: Path) -> None:
    """The paper's grid, or a tenth of its values of μ, in the geometry that shares the fewest prefixes."""
    substrate, prompt, kernel = own = task(study, study.load(study["substrates.first"]), "paper")
    settings: dict[str, Any] = options(study) | {"progress": False}
    settings["mu"] = settings["mu"][:: round(1 / scale)]
    clock.size = f"{len(settings['mu']) * len(settings['sigma'])} cells"
    sweep = clock("sweep", partial(sl.sweep, *own, **settings), yardstick=True)
    rivals.beside(clock, substrate, kernel, sweep, flat=scale < 1)
    _peer(clock, substrate, min(len(sweep), 256), settings["max_new_tokens"], sweep.to_frame()["length"].sum())
    unsteered = sl.sweep(*own, rule="none", seed=range(42, 46), max_new_tokens=settings["max_new_tokens"])
    labels = clock("label", partial(label, sweep, unsteered))
    for name, work in {
        "suggest_grid": partial(sl.suggest_grid, substrate, prompt, kernel),
        "refine": partial(sl.refine, substrate, sweep, labels, len(sweep) // 20 + 1),
        "to_frame": sweep.to_frame,
        "save": partial(sweep.save, folder / "sweep.parquet"),
        "Sweep.load": partial(sl.Sweep.load, folder / "sweep.parquet"),
        "plot": lambda: sweep.plot(labels).savefig(folder / "plot.png"),
        "to_html": partial(sweep.to_html, folder / "sweep.html", substrate, labels),
        "probabilities": partial(sweep.probabilities, labels),
        "contrast": partial(sl.contrast, labels, labels),
        "compare": partial(compare, sweep, sweep),
    }.items():
        clock(name, work)


def reading(clock: Clock, study: Study, scale: float, _folder: Path) -> None:
    """The shipped SRT, beside its bare backbone."""
    model, bare = srt.load_pretrained(), study.load(srt.load_pretrained().backbone.name_or_path).model
    texts, steps = press.sample(study, "later", round(20 * scale))["text"].tolist(), round(80 * scale)
    sign, long = "school vouchers", " ".join(texts[: max(1, len(texts) // 2)])

    def passes(*some: str) -> None:
        with torch.no_grad():
            for ids in model.tokenizer(list(some))["input_ids"]:
                bare(padded([ids])[0].to(bare.device))

    clock.size = f"{len(texts)} paragraphs"
    clock("a pass of the backbone", partial(passes, *texts), yardstick=True)
    clock("score", partial(srt.score, model, texts))
    clock("monitor", partial(srt.monitor, model, texts))
    clock.size = f"{len(long.split())} words"
    clock("a pass of the backbone", partial(passes, long), yardstick=True)
    clock("analyze", partial(srt.analyze, model, long))
    clock.size, ids = f"{steps} tokens", padded([model.tokenizer.encode(PROMPT)])[0].to(bare.device)
    clock("the backbone's generate", partial(bare.generate, ids, **_sampling(steps)), yardstick=True)
    clock("SRT.generate", partial(model.generate, ids, **_sampling(steps)))
    if scale == 1:  # these have one size
        clock("predict_chain", partial(srt.predict_chain, model, sign, press.PARTIES[0]))
        clock("write_bridge", partial(srt.write_bridge, model, sign, press.PARTIES))
        clock("write_commentary", partial(srt.write_commentary, model, f"Their {sign} will ruin our schools."))
        clock("simulate", partial(srt.simulate, model, 0.3))


def corpora(clock: Clock, study: Study, scale: float, folder: Path) -> None:
    """Press releases, from a CSV file."""
    rows, path, page = press.evenly(press.corpus(study), round(TEXTS * scale)), folder / "posts.csv", folder / "r.html"
    rows.to_csv(path)
    clock.size, corpus = f"{len(rows):,} texts", srt.read_corpus(path)
    quiet: dict[str, Any] = {"reader": "words", "progress": False}
    signs = partial(srt.contested_signs, None, corpus, max_signs=200, **quiet)  # as many as a report has
    first = clock("contested_signs, by words", signs, yardstick=True)["sign"][0]
    clock("read_corpus", partial(srt.read_corpus, path))
    clock("readings, by words", partial(srt.readings, corpus, first, **quiet))
    clock("polarization", partial(srt.polarization, None, corpus, progress=False))
    clock("report, by words", partial(srt.report, corpus, page, **quiet))
    clock("srt-report, by words", partial(_python, "-m", "srt", path, "-o", page, "--reader", "words"))
    clock("fit", partial(srt.fit, corpus, steps=10, progress=False), once=True)
    found, reader = survey(None, corpus, max_signs=200, **quiet), study["srt_own.reader"]
    clock("the encoder alone", partial(use_vectors, reader, None, found.uses, found.texts, False), yardstick=True)
    clock("report", partial(srt.report, corpus, page, reader=reader, progress=False))


def starting(clock: Clock, folder: Path) -> None:
    """Each in a new process. The packages import a name when it is first used, so that is timed too."""
    clock.size = "a new process"
    clock("import torch", partial(_python, "-c", "import torch"), yardstick=True)
    clock("srt-report --help", partial(_python, "-m", "srt", "--help"))
    clock("srt-report, a wrong column", partial(_python, "-m", "srt", folder / "posts.csv", "--text", "no", status=1))
    for number, code in enumerate(
        [
            "import torch, transformers, pandas",
            "import semlenia",
            "import srt",
            "from semlenia import Substrate, generate",
            "from srt import analyze, load_pretrained",
        ]
    ):
        clock(code, partial(_python, "-c", code), yardstick=not number)


def _sampling(steps: int) -> dict[str, Any]:
    return {"do_sample": True, "min_new_tokens": steps, "max_new_tokens": steps, "pad_token_id": 0}


def _peer(clock: Clock, substrate: sl.Substrate, texts: int, steps: int, tokens: int) -> None:
    """Its pace on so many `texts` side by side, scaled to our `tokens`."""
    if shutil.which(peers.PROGRAM) and substrate.model.config.model_type == "llama":
        clock.note("llama.cpp", tokens * peers.seconds_a_token(substrate.model, texts, steps))


def _python(*words: object, status: int = 0) -> None:
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True)
    if done.returncode != status:
        raise OSError(done.stderr)
