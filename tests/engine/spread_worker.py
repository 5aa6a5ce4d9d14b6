"""What each process of test_spread.py runs: python spread_worker.py FOLDER [die]"""

import os
import signal
import sys
from itertools import count
from pathlib import Path

from accelerate import PartialState

from semlenia.engine import sweeps
from tests import tiny

folder, rank = Path(sys.argv[1]), PartialState(cpu=True).process_index
substrate, calls = tiny.substrate(), count()
sweeps.CHECKPOINT_SECONDS = 0


def count_call(*_):
    if next(calls) == 6 and "die" in sys.argv and rank == 1:
        os.kill(os.getpid(), signal.SIGKILL)


substrate.head.register_forward_pre_hook(count_call)
result = tiny.sweep(substrate, spread=True, checkpoint=folder / "checkpoints")
result.provenance["calls"] = next(calls)
result.save(folder / f"{rank}.parquet")
