"""What `srt-report` costs, from a file to the page."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from compendium.srt import press
from compendium.study import Study

from .records import gigabytes, record


def report(study: Study) -> None:
    """On the later press releases, and on ten times as many texts.

    An encoder reads at most 120 uses a sign, whatever the corpus. So growth is timed with the bag of words, which
    leaves only the steps that do grow.
    """
    settings, rows = study.settings.srt_own, []
    texts = press.evenly(press.corpus(study), settings.paragraphs)[["text", "community", "author", "date"]]
    with tempfile.TemporaryDirectory() as folder:
        for corpus, reader in ((texts, settings.reader), (texts, "words"), (tenfold(texts), "words")):
            corpus.to_csv(source := Path(folder, "corpus.csv"), index=False)
            rows.append({"texts": len(corpus), "reader": reader} | _cost(source, reader))
            print(rows[-1], flush=True)
    table = pd.DataFrame(rows).assign(threads=torch.get_num_threads(), cpu=torch.backends.cpu.get_cpu_capability())
    record(study, table, "report")


def tenfold(texts: pd.DataFrame) -> pd.DataFrame:
    """The texts, and nine sets with each text's words in another order, so that none is dropped as a near-copy."""
    random = np.random.default_rng(0)
    mixed = ([" ".join(random.permutation(text.split())) for text in texts["text"]] for _ in range(9))
    return pd.concat([texts, *(texts.assign(text=own) for own in mixed)])


def _cost(source: Path, reader: str) -> dict[str, float]:
    command = [sys.executable, "-m", "srt", str(source), "-o", str(source.with_suffix(".html")), "--reader", reader]
    began = time.perf_counter()
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise OSError("srt-report failed.")
    return {"seconds": time.perf_counter() - began, "peak_gb": gigabytes(usage.ru_maxrss)}
