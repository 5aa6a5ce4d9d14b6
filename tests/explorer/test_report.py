"""The report on contested words, from the command to a real browser."""

import json
import sys

import pandas as pd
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
    assert page.locator("#rows a").all_text_contents() == expected["sign"].tolist()
    assert page.locator("#rows td:nth-child(2)").all_text_contents() == [f"{one:.3f}" for one in expected["divergence"]]
    assert page.locator("#plot circle").count() == len(SIGNS)
    assert page.locator("#index tr td:first-child").all_text_contents() == ["2000–2009", "2010–2019"]
    assert "by 24 authors" in page.text_content("#method")

    summary = page.text_content("#summary")
    assert "1 clearly differs in use between a and b <i>$x$: “computer”" in summary
    assert "Polarization rose" in summary
    assert page.locator("#rows th").all_text_contents() == ["Clear", "Not clear: their order may be chance"]

    page.fill("#search", "MEMO")
    assert page.locator("#rows a").all_text_contents() == ["memory"]
    assert "“memo” was not scored" in page.text_content("#found")
    page.press("#rows a", "Enter")
    assert page.evaluate("document.activeElement.textContent") == "memory"
    assert 0 <= page.locator("#detail h3").bounding_box()["y"] < 500
    assert {*page.locator("#detail mark").all_text_contents()} == {"memory"}
    assert "</script x><b x>" in page.text_content("#detail")
    _, author, date = page.locator("#detail cite").first.text_content().split(", ")
    assert ((rows["author"] == author) & (rows["date"] == int(date[:4]))).any()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not [one["id"] for one in Axe().run(page).response["violations"] if one["impact"] in ("serious", "critical")]


def test_addresses_search_sorting_and_export(page, tmp_path, monkeypatch):
    rows = posts().replace({"text": {"device": "device =cmd"}, "community": {"b": "=b"}})
    rows.to_csv(source := tmp_path / "posts.csv", index=False)
    options = ["-o", path := tmp_path / "page.html", "--signs", *SIGNS, "word1", "word10", "--export", tmp_path / "out"]
    with pytest.warns(UserWarning, match="word10"):
        command(monkeypatch, source, *options, "--seed", 3)
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{path.as_uri()}#word=device")
    assert (page.text_content("#detail h3"), 0 <= page.locator("#detail h3").bounding_box()["y"] < 400) == (
        "device",
        True,
    )
    page.fill("#search", "Word1 ")
    assert page.text_content("#detail h3") == page.locator("#rows a").first.text_content() == "word1"
    page.press("#search", "Enter")
    assert page.url.endswith("#word=word1")
    page.go_back()
    assert page.text_content("#detail h3") == "device"
    page.fill("#search", "")
    for expected in (["device", "memory"], ["memory", "device"]):
        page.click("#columns button >> text=Word")
        assert [one for one in page.locator("#rows a").all_text_contents() if one in expected] == expected

    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_bytes() == (tmp_path / "out/signs.csv").read_bytes()
    saved, expected = pd.read_csv(tmp_path / "out/signs.csv"), [*SIGNS, "word1"]
    expected = srt.contested_signs(None, srt.read_corpus(rows), signs=expected, reader="words", seed=3)
    assert saved["p_value"].tolist() == pytest.approx(expected["p_value"].tolist())
    assert {*pd.read_csv(tmp_path / "out/passages.csv")["community"]} == {"a", "'=b"}
    about = json.loads((tmp_path / "out/srt-report.json").read_text())
    assert (about["seed"], about["versions"]["pandas"]) == (3, pd.__version__)
    assert all("<image" not in (tmp_path / f"out/{name}.svg").read_text() for name in ("signs", "index"))


def test_a_result_of_nothing_is_no_ranking(page, tmp_path):
    srt.report(srt.read_corpus(posts()), tmp_path / "page.html", signs=SIGNS[1:], reader="words")
    page.goto((tmp_path / "page.html").as_uri())
    assert page.text_content("#summary").startswith("None of 2")
    assert "could have shown is about 0." in page.text_content("#summary")
    assert page.locator("#detail h3").count() == 0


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
    source = source.rename(tmp_path / "signs.csv")
    with pytest.raises(SystemExit, match="which no export wrote"):
        command(monkeypatch, source, "-o", tmp_path / "page.html", "--export", tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_typing_a_word_gives_an_address_that_reopens_it(page, tmp_path):
    rows = posts().replace({"text": {"memory": "a disgrace, corporate rate", "device": "dont"}}, regex=True)
    srt.report(srt.read_corpus(rows), tmp_path / "page.html", signs=["computer", "rate", "dont"], reader="words")
    page.goto((tmp_path / "page.html").as_uri())
    assert page.text_content("#detail h3") == "computer"  # which is clear
    assert page.locator("#rows .chosen td").last.text_content() == "About equal"
    assert "would be 0.5" in page.text_content("#summary")

    page.locator("#search").press_sequentially("rate")
    address = page.url
    page.goto("about:blank")
    page.goto(address)
    assert page.text_content("#detail h3") == "rate"
    assert page.locator("#detail mark").first.evaluate("mark => mark.previousSibling.data").endswith("corporate ")
    assert page.locator("#rows .chosen td").last.text_content() == "a"

    page.locator("#search").press_sequentially("rates")
    assert page.text_content("#detail") == "“rates” was not scored."
    page.fill("#search", "Don’t")
    assert page.text_content("#detail h3") == "dont"
    page.fill("#search", "race")
    assert page.locator("#rows a").count() == 0
