"""SIGKILL at random moments, saves included, until the work is done. Run as a script: test_kills.py WORK FOLDER"""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import semlenia as sl
import srt
from semlenia.engine import sweeps
from srt.training import loop
from tests import tiny, tiny_training

LONGER = tiny_training.SETTINGS.model_copy(update={"steps": 20})


def sweep(checkpoint):
    return tiny.sweep(tiny.substrate(), max_new_tokens=100, suppress_eos=True, checkpoint=checkpoint)


def training(checkpoint):
    model = tiny_training.model(scratch=True)
    tiny_training.run(model, LONGER, checkpoint=checkpoint)
    return model


def killed_until_done(work, folder):
    """No try lives half as long as the whole job takes, so only resuming can finish it. Returns the number killed."""
    sweeps.CHECKPOINT_SECONDS = loop.CHECKPOINT_SECONDS = 0
    work(folder / "warm")
    began = time.monotonic()
    work(folder / "timed")
    whole, moments = time.monotonic() - began, random.Random(0)
    for kills in range(200):
        if not (child := os.fork()):
            result = work(folder / "killed")
            signal.raise_signal(signal.SIGSTOP)  # done: the parent lets it store the result in peace
            (result.save if work is sweep else result.save_pretrained)(folder / "result")
            os._exit(0)
        time.sleep(whole * moments.uniform(0.1, 0.5))
        if os.waitpid(child, os.WNOHANG | os.WUNTRACED)[0]:
            os.kill(child, signal.SIGCONT)
            os.waitpid(child, 0)
            return kills
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    raise TimeoutError("The work never finished.")


@pytest.mark.parametrize("work", ["sweep", "training"])
@pytest.mark.slow
def test_killed_work_ends_as_if_it_had_run_through(work, tmp_path):
    command = [sys.executable, "-m", "tests.test_kills", work, tmp_path]
    done = subprocess.run(
        command,
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 0
    if work == "sweep":
        assert [run.token_ids for run in sl.Sweep.load(tmp_path / "result")] == [run.token_ids for run in sweep(None)]
    else:
        tiny_training.assert_same(srt.SRT.from_pretrained(tmp_path / "result"), training(None), rtol=0, atol=1e-4)


if __name__ == "__main__":
    print(killed_until_done(globals()[sys.argv[1]], Path(sys.argv[2])))
