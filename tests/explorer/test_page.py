"""The explorer and the notebook views, in a real browser."""

import time
from itertools import takewhile
from pathlib import Path

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import semlenia as sl
import srt
from semlenia.explorer import export
from tests import tiny

PUBLISHED = Path(__file__).parents[2] / "figures/laptop/explorer.html"
HOSTILE = '</script><script>window.hit=1</script><img src=x onerror="window.hit=1"> $data $js ${x} $1$ &amp; <!--'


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
    for sweep, number, alpha in zip(sweeps, "01", (8, 3), strict=True):
        page.select_option("[name=sweep]", number)
        page.select_option("[name=alpha]", str(alpha))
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
    assert (page.locator(".cell").count(), page.locator("#tokens span").count()) == (4, 1)  # two α by two seeds


def test_notebook_views_keep_text_as_text(page, hostile):
    for thing in (hostile, next(iter(hostile))):
        page.set_content(thing._repr_html_())
        assert HOSTILE in page.text_content(".mathjax_ignore")
        assert page.locator("img").count() == 1


@pytest.fixture
def opened(page, llama, tmp_path):
    sweep = tiny.sweep(llama, alpha=[8, 30])
    export(sweep, tmp_path / "page.html", llama, pd.Series(["mine", "<b>yours</b>"] * 12))
    show(page, tmp_path / "page.html")
    return sweep


def state(page):
    return page.text_content("#heading"), page.text_content("#legend"), page.text_content("#compare")


def test_a_run_plays_token_by_token(page, opened):
    page.locator(".cell").nth(3).click()
    page.fill("#step", "3")
    assert page.locator("#tokens span:visible").count() == page.locator("#orbit circle").count() == 3
    assert [page.get_attribute(f"#{name} polyline", "points").count(",") for name in ("potential", "perplexity")] == [
        3,
        3,
    ]
    page.click("#play")
    page.wait_for_function("() => document.querySelector('#play').textContent === 'Play'")
    assert page.locator("#tokens span:not(.later)").count() == len(
        opened.run(mu=0.55, sigma=0.1, alpha=8, seed=1).tokens
    )


def test_the_unsteered_cells_and_the_kept_one_are_marked(page, opened, llama):
    plain = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), rule="none", seed=1, max_new_tokens=14)
    assert (
        page.locator(".unsteered").count() == sum(run.text == plain.text for run in opened.where(alpha=8, seed=1)) > 0
    )
    page.locator(".cell").nth(2).click()
    page.click("#pin")
    page.locator(".cell").first.click()
    assert [page.get_attribute("#kept", name) for name in "xy"] == [
        page.locator(".cell").nth(2).get_attribute(name) for name in "xy"
    ]


def test_a_sweep_over_strength_and_seeds_has_those_axes(page, llama, tmp_path):
    sweep = sl.sweep(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), strength=[0.3, 1, 3], seed=[4, 5], max_new_tokens=6)
    sweep.to_html(tmp_path / "page.html", llama)
    show(page, tmp_path / "page.html")
    assert page.locator(".cell").count() == 6
    assert "σ" not in page.text_content("#map")
    page.locator(".cell").first.click()
    for key in ("ArrowRight", "ArrowUp"):
        page.press("#map", key)
    assert page.text_content("#heading") == "strength = 1, seed = 5"
    assert "".join(page.locator("#tokens span").all_text_contents()) == sweep.run(strength=1, seed=5).text


def test_an_alpha_that_follows_the_strength_gets_no_menu(page, llama, tmp_path):
    tiny.sweep(llama, alpha=None, strength=[1, 3], max_new_tokens=3).to_html(tmp_path / "page.html")
    show(page, tmp_path / "page.html")
    page.select_option("[name=strength]", "3")
    assert (page.locator(".cell").count(), page.locator("[name=alpha]").count()) == (6, 0)


def test_on_a_phone_a_tap_a_key_and_a_link_bring_the_whole_text_into_view(page):
    def is_in_view():
        return 0 <= page.locator("#tokens").bounding_box()["y"] <= 600

    page.set_viewport_size({"width": 390, "height": 700})
    show(page, PUBLISHED)
    assert not is_in_view()
    assert page.evaluate(
        "[...document.querySelectorAll('.text')].every((one) => one.scrollHeight <= one.clientHeight + 1)"
    )
    page.locator(".cell").nth(400).click()
    assert is_in_view()
    page.evaluate("scrollTo(0, 0)")
    page.press("#map", "ArrowRight")
    assert is_in_view()
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    page.wait_for_selector(".cell")
    assert is_in_view()
    assert "stuck in a loop" in page.text_content("#legend")


def test_a_view_survives_reloading_and_back(page, opened):
    first = state(page)
    assert "<b>yours</b>" in first[1]
    page.select_option("[name=colour]", "variety")
    second = state(page)
    page.select_option("[name=alpha]", "30")
    page.locator(".cell").nth(5).click()
    last = state(page)
    page.reload()
    page.wait_for_selector(".cell")
    assert state(page) == last != second != first
    for _ in range(2):
        page.go_back()
    assert state(page) == second


def test_an_address_that_makes_no_sense_opens_the_first_view(page, opened):
    first = state(page)
    page.goto(page.url + "#sweep=9&alpha=x&cell=<img>&with=7_-1&colour=__proto__")
    assert state(page) == first


def test_comparing_with_no_steering_and_with_another_cell(page, opened, llama):
    page.select_option("[name=alpha]", "30")
    own = opened.run(mu=0.55, sigma=0.1, alpha=30, seed=1)
    plain = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), rule="none", seed=1, max_new_tokens=14)
    for other in (plain, opened.run(mu=0.45, sigma=0.03, alpha=30, seed=1)):
        page.locator(".cell").nth(3).click()
        shared = len(list(takewhile(bool, map(str.__eq__, own.tokens, other.tokens))))
        assert page.locator("#compare .shared").all_text_contents() == ["".join(own.tokens[:shared])] * 2
        rests = ["".join(run.tokens[shared:]).replace("<eos>", "") for run in (own, other)]
        assert page.locator("#compare .parted").all_text_contents() == rests
        page.locator(".cell").first.click()
        page.click("#pin")


def test_the_tree_has_a_leaf_for_each_text(page, opened):
    texts = {tuple(run.token_ids) for run in opened if (run.alpha, run.seed) == (8, 1)}
    assert f"6 cells, {len(texts)} texts" in page.text_content("#tree")
    seen = set()
    for key in ["ArrowUp"] * 6 + ["ArrowDown"] * 6:
        page.press("#tree", key)
        seen.add(page.text_content("#tokens"))
    assert len(seen) == len(texts)


def test_arrows_after_a_click_keep_focus_and_place_and_hide_the_tooltip(page):
    show(page, PUBLISHED)
    page.evaluate("scrollTo(0, 120)")
    page.locator(".cell").nth(400).click()
    before = page.evaluate("scrollY"), page.text_content("#heading")
    for key in ["ArrowRight", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    assert page.evaluate("[document.activeElement.id, scrollY]") == ["map", before[0]]
    assert page.is_hidden("#tip")
    assert page.text_content("#heading") != before[1]


def test_every_control_is_reached_by_tab(page):
    show(page, PUBLISHED)
    controls, reached = page.locator("select, button, svg[tabindex]").count(), []
    for _ in range(controls + 12):
        page.keyboard.press("Tab")
        reached.append(
            page.evaluate(
                "[...document.querySelectorAll('select, button, svg[tabindex]')].indexOf(document.activeElement)"
            )
        )
    assert set(reached) >= set(range(controls))
    page.focus("[name=colour]")
    page.keyboard.press("ArrowDown")
    assert "colour=mentions" in page.url
    assert page.evaluate("document.activeElement.name") == "colour"


def test_it_explains_itself_and_opens_on_a_good_specimen(page):
    show(page, PUBLISHED)
    assert page.text_content("#heading").startswith("Homeostatic soliton")
    assert "automatic labeller" in page.text_content("#colour-note")
    assert page.locator("#growth circle").count() == page.locator("#tokens span").count()
    for number in range(page.locator("[name=sweep] option").count()):
        page.select_option("[name=sweep]", str(number))
        cards = [card.rpartition("…")[0].partition("…")[2] for card in page.locator(".specimen").all_text_contents()]
        assert len(set(cards)) == len(cards) > 2
        assert page.locator("#defaults p").count() == 4
        assert not any(flaw in page.inner_text("main") for flaw in ("<|endoftext|>", " 1 mentions", "NaN", "undefined"))


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_clipped_and_axe_finds_nothing_serious(browser, width):
    page = browser.new_page(offline=True, bypass_csp=True, viewport={"width": width, "height": 800})
    show(page, PUBLISHED)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    outside = """[...document.querySelectorAll('svg text')].filter((text) => {
        const [own, frame] = [text, text.ownerSVGElement].map((node) => node.getBoundingClientRect());
        return own.left < frame.left - 1 || own.right > frame.right + 1 || own.height < 11;
    }).map((text) => text.textContent)"""
    assert page.evaluate(outside) == []
    found = Axe().run(page).response["violations"]
    assert [one["id"] for one in found if one["impact"] in ("serious", "critical")] == []


@pytest.mark.slow
def test_it_opens_in_two_seconds(page):
    seconds = []
    for _ in range(3):
        page.goto("about:blank")
        began = time.perf_counter()
        show(page, PUBLISHED)
        seconds.append(time.perf_counter() - began)
    print(f"The explorer opened in {min(seconds):.2f} s")
    assert min(seconds) <= 2


def test_an_analysis_fits_a_narrow_notebook(page):
    model = srt.SRT.from_backbone(tiny.model(), tiny.tokenizer(), srt.SRTConfig(communities=["a", HOSTILE]))
    page.set_viewport_size({"width": 500, "height": 800})
    page.set_content(srt.analyze(model, tiny.PROMPT)._repr_html_())
    assert page.evaluate("document.documentElement.scrollWidth") <= 500
    assert page.locator("img").count() == 0
