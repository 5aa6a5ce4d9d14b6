import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from compendium import pages
from compendium.claims import collect
from compendium.pages import anchor
from compendium.verdicts import Tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted(path for path in ROOT.glob("notebooks/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts)
LINKED = [*PAGES, ROOT / "CHANGELOG.md", ROOT / "notebooks" / "README.md", *NOTEBOOKS]


def code(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S))


def prose(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix != ".ipynb":
        return text
    return "\n".join("".join(one["source"]) for one in json.loads(text)["cells"] if one["cell_type"] == "markdown")


def printed(source, folder):
    done = subprocess.run([sys.executable, "-c", source], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES[1:] if code(page)], ids=lambda page: page.name)
def test_the_python_runs_on_a_smaller_model(page, tmp_path):
    printed(code(page).replace("HuggingFaceTB/SmolLM2-135M", "EleutherAI/pythia-14m"), tmp_path)


@pytest.mark.slow
def test_the_readme_shows_what_its_code_prints(tmp_path):
    text = PAGES[0].read_text(encoding="utf-8")
    shown = re.findall(r"(?m)\| …(.*)… \|$", text) + re.findall(r"```text\n(.*?)```", text, re.S)
    assert printed(code(PAGES[0]), tmp_path).split() == " ".join(shown).split()


@pytest.mark.parametrize("page", LINKED, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, place in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if place:
            assert place in map(anchor, re.findall(r"(?m)^#+ (.*)", prose(target)))


@pytest.mark.parametrize("name", pages.PAGES)
def test_the_findings_and_the_claims_have_the_stored_numbers(name):
    tables = Tables(ROOT / "figures" / "laptop")
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == pages.page(name, collect(tables), tables)


def test_the_findings_say_so_when_a_new_run_wrote_bridges_that_have_no_labels(tmp_path):
    for path in (ROOT / "figures" / "laptop").glob("*.csv"):
        shutil.copy(path, tmp_path)
    tasks = tmp_path / "srt_tasks.csv"
    pd.read_csv(tasks).query("set == 'outcome'").to_csv(tasks, index=False)
    text = pages.page("findings.md", collect(Tables(tmp_path)), Tables(tmp_path))
    assert "have not been judged" in text
    assert "on the right side" not in text


def test_the_readmes_findings_are_sentences_of_the_findings():
    section = prose(PAGES[0]).partition("## What held")[2].partition("\n## ")[0]
    points, findings = re.findall(r"(?m)^- .*", section), prose(ROOT / "docs" / "findings.md").splitlines()
    assert len(points) >= 8
    assert not [point for point in points if point not in findings]
    assert not re.search(r"\d%|\d\.\d\d", re.sub(r"(?m)^- .*|95%", "", section))
