"""The explorer and the notebook views, in a real browser."""

import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import semlenia as sl
from semlenia.explorer import export
from semlenia.playground import Playground
from tests import tiny

HOSTILE = '</script><script>window.hit=1</script><img src=x onerror="window.hit=1"> $data $js ${x} $1$ &amp; <!--'
BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    yield page
    assert not problems
    assert page.evaluate("window.hit") is None


@pytest.fixture
def hostile(small_sweep):
    cells = small_sweep.to_frame()
    cells = cells.assign(text=HOSTILE, tokens=[[HOSTILE, *tokens[1:]] for tokens in cells["tokens"]])
    return sl.Sweep(cells, small_sweep.provenance | {"prompt": HOSTILE, "model": "<b>m</b>$", "words": [HOSTILE]})


def show(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(".cell")


def test_hover_click_and_switch(page, llama, tmp_path):
    sweeps = [tiny.sweep(llama, decay=True), tiny.sweep(llama, "paper")]
    export(sweeps, tmp_path / "page.html", llama, [pd.Series(["soliton", "drift"] * 12)] * 2)
    show(page, tmp_path / "page.html")
    for sweep, geometry, alpha in zip(sweeps, ("whitened", "paper"), (8, 3), strict=True):
        page.select_option("[name=geometry]", geometry)
        page.select_option("[name=α]", str(alpha))
        run, cell = sweep.run(mu=0.55, sigma=0.1, alpha=alpha, seed=1), page.locator(".cell").nth(3)
        cell.hover()
        assert run.text in page.text_content("#tip")
        cell.click()
        spans = page.locator("#tokens span")
        assert spans.all_text_contents() == run.tokens
        forces = [float(span.get_attribute("title").split()[-1]) for span in spans.all()]
        assert forces == pytest.approx(run.gain / alpha, abs=0.015)
        assert page.locator("#orbit circle").count() == len(run.tokens)
    page.press("#map", "ArrowRight")
    assert "μ = 0.65, σ = 0.1" in page.text_content("#heading")
    page.locator(".specimen").first.click()
    assert page.text_content("#heading").startswith("Homeostatic soliton")


def test_hostile_text_stays_text(page, hostile, tmp_path):
    hostile.to_html(tmp_path / "page.html")
    show(page, tmp_path / "page.html")
    page.locator(".cell").first.hover()
    for place in ("#tip", "#tokens", "#specimens", "#choices"):
        assert HOSTILE in page.text_content(place)
    assert page.locator("img").count() == 0


def test_a_control_of_one_token(page, llama, tmp_path):
    tiny.sweep(llama, rule="linear", mu=None, sigma=None, max_new_tokens=1).to_html(tmp_path / "page.html", llama)
    show(page, tmp_path / "page.html")
    assert page.locator(".cell").count() == page.locator("#tokens span").count() == 1


def test_notebook_views_keep_text_as_text(page, hostile):
    for thing in (hostile, next(iter(hostile))):
        page.set_content(thing._repr_html_())
        assert HOSTILE in page.text_content(".mathjax_ignore")
        assert page.locator("img").count() == 1


def test_the_playground_follows_its_controls_and_explains_bad_input(llama):
    playground = Playground(llama, tiny.PROMPT, tiny.WORDS)
    playground.controls["manual"].value = True
    playground.controls["decay"].value = False
    expected = sl.generate(
        llama, tiny.PROMPT, llama.kernel(tiny.WORDS), mu=0.5, sigma=0.04, alpha=15, max_new_tokens=60
    )
    assert playground.view.value == expected._repr_html_()
    playground.controls["words"].value = ""
    assert "concept is empty" in playground.status.value
