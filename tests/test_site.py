"""The built site: every link leads somewhere, and every page fits a phone and fetches nothing from elsewhere."""

import subprocess
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

ROOT = Path(__file__).parents[1]
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", ".", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def pages(site):
    return [
        path for path in sorted(site.rglob("*.html")) if "_static" not in path.parts and "figures" not in path.parts
    ]


def test_no_link_is_dead(site):
    @cache
    def read(path):
        return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")

    assert len(pages(site)) > 50
    for path in pages(site):
        for link in {urlsplit(tag.get("href") or tag["src"]) for tag in read(path).select("[href], [src]")}:
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file(), (path, link)
                assert not link.fragment or read(target).find(id=unquote(link.fragment)), (path, link)


def test_each_page_fits_a_phone(site, address, browser):
    page, outside = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.route(
        lambda url: not url.startswith(address), lambda route: outside.append(route.request.url) or route.abort()
    )
    for path in pages(site):
        if path.parent.name != "run":
            page.goto(address + path.relative_to(site).as_posix())
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
    assert not outside


@pytest.mark.parametrize(
    ("query", "wanted", "among"),
    [
        ("how to steer your own prompt", "steering your own prompt", 10),
        ("sweep", "semlenia.sweep", 1),
        ("backbone", "the semiotic-reflexive", 99),
    ],
)
def test_search(address, browser, query, wanted, among):
    page = browser.new_page()
    page.goto(f"{address}search.html?q={query}")
    expect(page.locator(".search-summary")).to_contain_text("found", timeout=60_000)
    assert any(one.lower().startswith(wanted) for one in page.locator("ul.search li > a").all_text_contents()[:among])


def test_a_claim_leads_to_its_figure(address, browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{address}docs/claims.html")
    page.locator("#the-scoreboard").get_by_role("link", name="L01").first.click()
    expect(page.locator("#l01 strong").first).to_be_in_viewport(ratio=1)
    page.locator("#l01").get_by_role("link", name="Figure 1").click()
    expect(page.locator("#figure-1 h2")).to_be_in_viewport()
    page.locator("#figure-1 img").first.click()
    page.wait_for_url("**/*.png")


def test_the_api_lists_fields_with_their_defaults(site):
    page = BeautifulSoup((site / "docs" / "api.html").read_text(encoding="utf-8"), "html.parser")
    for name, field in {"srt.SRTConfig": "heads: PositiveInt = 4", "semlenia.Dose": "wait: int = 3"}.items():
        assert field in " ".join(page.find(id=name).parent.text.split())
