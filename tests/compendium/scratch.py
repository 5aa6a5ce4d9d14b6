"""What a user does to a scratch copy of the project, which is the current folder."""

import subprocess
import sys
from pathlib import Path

import nbformat

from compendium.study import start


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


def write_notebook(name, parameters, *cells, tags=()):
    first = nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})
    rest = [nbformat.v4.new_code_cell(cell, metadata={"tags": list(tags)}) for cell in cells]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[first, *rest], metadata=kernel), f"notebooks/{name}.ipynb")


def add_stage(text):
    edit("dvc.yaml", "\nplots:", f"\n{text}\nplots:")


def add_run(name, work, deps=(), setting="sampling.seed"):
    """A run notebook and its stage. It has one `value` from the profile, and writes `work` to out.txt."""
    write_notebook(
        f"run/{name}",
        "value = None\nword = 'own'\nprofile = None",
        "from compendium.public import public_file\nfrom compendium.runs import Job, stored\n"
        f"job = Job({name!r}, globals(), value={setting!r})\nstudy = job.study\n"
        f"(job.folder / 'out.txt').write_text(str({work}))\njob.finish()",
    )
    add_stage(
        f"  run_{name}:\n    cmd: ${{notebook}} run/{name}\n    deps: {list(deps)}\n"
        f'    params: [{setting}, "data/${{profile}}/inputs.yaml": [run/{name}]]\n'
        f'    outs: ["data/${{profile}}/{name}": *kept]'
    )


def study_with(**typed):
    """As a notebook would start, with sampling__seed=7 for a parameter that stands for sampling.seed."""
    return start("test", dict(typed), **{name: name.replace("__", ".") for name in typed})


def call(*command, fails=False):
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stdout[-2000:] + done.stderr[-3000:]
    return done.stdout + done.stderr


def make(*words, fails=False):
    return call("make", f"VENV={sys.prefix}", "READY=", "--old-file=requirements.lock", *words, fails=fails)
