"""The built site: every link leads somewhere, and every page fits a phone and fetches nothing from elsewhere."""

import subprocess
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import markdown
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from compendium.site import shown_output

ROOT = Path(__file__).parents[1]
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-d", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def pages(site):
    return [path for path in sorted(site.rglob("*.html")) if path.stem not in ("404", "explorer", "report")]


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


def test_each_page_fits_a_phone_and_search_finds_a_notebook(site, address, browser):
    page, outside = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.route(
        lambda url: not url.startswith(address), lambda route: outside.append(route.request.url) or route.abort()
    )
    for path in pages(site):
        if path.parent.name != "run":
            page.goto(address + path.relative_to(site).as_posix())
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(address)
    page.get_by_placeholder("Search").press_sequentially("thermostat", delay=100)
    expect(page.locator(".md-search-result")).to_contain_text("Can you change the rule", timeout=60_000)
    assert not outside


def test_what_a_cell_printed_stays_text():
    text = "```\n<script>alert(1)</script>\n````\n# *no* heading"
    page = markdown.markdown("- a list\n\n" + shown_output({"text": text}), extensions=["pymdownx.superfences"])
    assert BeautifulSoup(page, "html.parser").code.text.strip() == text
