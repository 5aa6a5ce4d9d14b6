"""Sphinx's settings for `make site`. The site has the checkout's own layout, so every relative link works in both."""

import dataclasses
import inspect
import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from pydantic import BaseModel

ROOT = Path(__file__).parents[1]
PLAIN_PAGES = ["figures/laptop/explorer.html", "figures/laptop/report.html"]
MENUS = {  # the pages that each page leads to
    "README": "docs/findings docs/lenia docs/srt notebooks/README docs/reproducing docs/api docs/glossary",
    "docs/findings": "docs/claims",
    "docs/lenia": "docs/steering docs/rules docs/plotting docs/analysis",
    "docs/srt": "docs/signs docs/training docs/evaluation srt/pretrained/congress/README",
    "notebooks/README": "notebooks/executed/* notebooks/run/*",
    "docs/reproducing": "docs/performance docs/extending docs/formats CHANGELOG",
}
SHORT_TITLES = {"docs/lenia": "Semantic Lenia", "docs/srt": "The SRT"}

project = html_title = "Semantic Lenia and the SRT"
root_doc = "README"
include_patterns = ["*.md", "docs/*.md", "srt/pretrained/*/README.md", "notebooks/README.md", "notebooks/*/*.ipynb"]
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_render_markdown_format = "gfm"
default_role = "code"
autodoc_default_options = {"members": True, "exclude-members": "model_config"}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
html_theme = "pydata_sphinx_theme"
html_theme_options = {"header_links_before_dropdown": 7, "navbar_end": [], "secondary_sidebar_items": ["page-toc"]}
html_context = {"default_mode": "light"}  # the figures and the models' texts are drawn on white
html_static_path = ["site.css", "site.js"]
html_css_files = ["site.css"]
html_js_files = [("site.js", {"defer": "defer"})]
html_math_renderer = "mathml"
html_show_copyright = html_copy_source = False


def with_menu(_app: Any, name: str, source: list[str]) -> None:
    """Add a page's menu. A link to a plain HTML page would become a download, so it is written as HTML."""
    source[0] = re.sub(r"\[([^][\n]+)\]\(([./\w]+\.html)\)", r"<a href='\2'>\1</a>", source[0])
    if name in MENUS:
        pages = (f"{SHORT_TITLES[one]} </{one}>" if one in SHORT_TITLES else f"/{one}" for one in MENUS[name].split())
        source[0] += "\n".join(["\n```{toctree}", ":hidden:", ":glob:", *pages, "```"])


def with_fields(_app: Any, what: str, _name: str, thing: Any, _options: Any, lines: list[str]) -> None:
    """List a class's fields as its source declares them, with their defaults and comments."""
    lines[:] = [re.sub(r"(`\w+`)(?=\w)", r"\1\\ ", line) for line in lines]  # as in `Run`s, which reST cannot read
    if what == "class" and (dataclasses.is_dataclass(thing) or issubclass(thing, BaseModel)):
        fields = re.findall(r"(?m)^    ([a-z]\w*: .*?)(?:  # (.*))?$", inspect.getsource(thing))
        lines += ["", ":Fields:", *(f"    - ``{field}`` {comment}" for field, comment in fields)]


def mathml(translator: Any, node: nodes.Element) -> None:
    """Browsers draw MathML themselves, so the page fetches no script."""
    translator.body.append(convert(node.astext(), display="inline" if isinstance(node, nodes.math) else "block"))
    raise nodes.SkipNode


def copy_plain_pages(app: Any, error: Exception | None) -> None:
    if error:
        return
    shutil.copyfile(app.outdir / "README.html", app.outdir / "index.html")
    for name in PLAIN_PAGES:
        (app.outdir / name).parent.mkdir(parents=True, exist_ok=True)
        text = (ROOT / name).read_text("utf-8")
        (app.outdir / name).write_text(text.replace("docs/findings.md", "docs/findings.html"), "utf-8")


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (mathml, None), (mathml, None))
    app.connect("source-read", with_menu)
    app.connect("autodoc-process-docstring", with_fields)
    app.connect("build-finished", copy_plain_pages)
