"""The report on contested words, from the command to a real browser."""

import sys

import pytest
from axe_playwright_python.sync_playwright import Axe

import srt
from srt.__main__ import main
from tests.posts import SIGNS, posts

MARKUP = "</script><script>window.hit=1</script><img src=x onerror=window.hit=1> $data &amp;"


def command(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["srt-report", *map(str, arguments), "--reader", "words"])
    main()


@pytest.mark.parametrize("width", [1200, 390])
def test_from_a_file_to_the_page(page, width, tmp_path, monkeypatch):
    rows = posts().replace({"community": {"b": "b <i>$x$"}})
    rows["text"] = rows["text"].str.replace("memory", "memory </script x><b x>")
    rows.rename(columns={"author": "Who"}).to_csv(source := tmp_path / "posts.csv", sep=";", index=False)
    options = ["--author", "who", "--periods", 2, "--title", MARKUP, "--signs", *SIGNS, "absent"]
    with pytest.warns(UserWarning, match="never occurs"):
        command(monkeypatch, source, "-o", tmp_path / "page.html", *options)
    expected = srt.contested_signs(None, srt.read_corpus(rows), signs=SIGNS, reader="words")

    page.set_viewport_size({"width": width, "height": 800})
    page.goto((tmp_path / "page.html").as_uri())
    assert page.text_content("h1") == MARKUP
    assert "'absent' never occurs" in page.text_content("#notes")
    assert page.locator("#rows button").all_text_contents() == expected["sign"].tolist()
    assert page.locator("#rows td:nth-child(2)").all_text_contents() == [f"{one:.3f}" for one in expected["divergence"]]
    assert page.locator("#plot circle").count() == len(SIGNS)
    assert page.locator("#index tr td:first-child").all_text_contents() == ["2000–2009", "2010–2019"]
    assert "by 24 authors" in page.text_content("#method")

    page.fill("#search", "MEMO")
    assert page.locator("#rows button:visible").all_text_contents() == ["memory"]
    page.press("#rows button:visible", "Enter")
    assert page.locator("#detail h3").all_text_contents() == ["a", "b <i>$x$"]
    assert {*page.locator("#detail mark").all_text_contents()} == {"memory"}
    assert "</script x><b x>" in page.text_content("#detail")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not [one["id"] for one in Axe().run(page).response["violations"] if one["impact"] in ("serious", "critical")]


def test_with_no_authors_the_page_calls_nothing_clear(page, tmp_path, monkeypatch):
    posts().rename(columns={"author": "speaker"}).to_csv(source := tmp_path / "posts.csv", index=False)
    options = [source, "-o", tmp_path / "page.html", "--periods", 1990, 2000, 2020, "--signs", *SIGNS]
    with pytest.warns(UserWarning, match="names no authors"):
        command(monkeypatch, *options)
    page.goto((tmp_path / "page.html").as_uri())
    assert "It is not known whether" in page.text_content("#summary")
    assert page.locator("#rows td:nth-child(3)").all_text_contents() == ["not tested"] * 3
    assert (page.locator("#plot .clear").count(), "p-value" in page.text_content("#method")) == (0, False)
    assert "no textsToo little data" in page.text_content("#index")
    command(monkeypatch, *options, "--independent")
    page.reload()
    assert page.locator("#plot .clear").count() == 1


def test_the_command_names_what_is_wrong_and_loses_nothing(tmp_path, monkeypatch):
    posts().to_csv(source := tmp_path / "posts.csv", index=False)
    before = source.read_bytes()
    for corpus in (source, tmp_path):
        with pytest.raises(SystemExit, match="would replace"):
            command(monkeypatch, corpus, "-o", source)
    with pytest.raises(SystemExit, match="party"):
        command(monkeypatch, source, "-o", tmp_path / "page.html", "--community", "party")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
