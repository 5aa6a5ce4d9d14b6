import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted(path for path in ROOT.glob("notebooks/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts)
LINKED = [*PAGES, ROOT / "CHANGELOG.md", *NOTEBOOKS]


def code(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S))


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
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        text = "\n".join("".join(one["source"]) for one in json.loads(text)["cells"] if one["cell_type"] == "markdown")
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
