"""A text's words, without the markup, links and layout that one source has and another lacks."""

from collections.abc import Iterable

import ftfy
import regex

from _semlenia_shared.words import WORD

# Entities, garbled encodings, ligatures and curly quotes. Wide punctuation stays, since it ends sentences.
_MENDS = ftfy.TextFixerConfig(unescape_html=True, fix_character_width=False, explain=False)
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]++))*+\s*+/?>"""
_STEPS = [
    (regex.compile(pattern, regex.I), new)
    for pattern, new in [
        (r"[\u00ad\u200b\u200e\u200f\u2060]", ""),  # soft hyphens, and other marks that cannot be seen
        (r"[\u2010\u2011]", "-"),
        (rf"</?(?:a|b|i|u|em|strong|span|font|mark|small|sub|sup){_ATTRIBUTES}", ""),
        (rf"</?[a-z][a-z\d:]*+{_ATTRIBUTES}|\\[nrt]", " "),
        (r"\[([^\[\]]*+)\]\([^()\s]++\)", r"\1"),  # a link in Markdown
        (r"""(?:https?://|\bwww\.|(?<![\w.-])(?:[\w-]++\.)++[a-z]{2,}+/)(?:[^\s<>"]*[\w/])?""", " "),
        (r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++", " "),
        (r"(?<![\w*])[*_]++(?=\w)|(?<=[\p{L}\p{M}\d.!?])[*_]++(?!\w)", ""),  # emphasis in Markdown
    ]
]
_BROKEN = regex.compile(r"(?<!\w)(\w++)-[^\S\n]*+\n\s*+(?=(\w++))")


def cleaned(texts: Iterable[str]) -> list[str]:
    """Each on one line. A hyphen at a line's end goes if the texts have that word whole, and never hyphenated."""
    mended = list(map(_bare, texts))
    known = {word for text in mended for word in WORD.findall(text.lower())} if any(map(_BROKEN.search, mended)) else ()

    def rejoined(found: regex.Match[str]) -> str:
        whole = f"{found[1]}{found[2]}".lower() in known and f"{found[1]}-{found[2]}".lower() not in known
        return found[1] if whole else f"{found[1]}-"

    return [" ".join(_BROKEN.sub(rejoined, text).split()) for text in mended]


def _bare(text: str) -> str:
    text = ftfy.fix_text(text, _MENDS)
    for pattern, new in _STEPS:
        text = pattern.sub(new, text)
    return text
