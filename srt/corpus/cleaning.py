"""A text's own words, without markup, links and layout, the lines that it quotes, or a transcript's asides."""

from collections import Counter
from collections.abc import Iterable

import ftfy
import regex

from _semlenia_shared.words import WORD

# Entities, garbled encodings, ligatures and curly quotes. Wide punctuation stays, since it ends sentences.
_MENDS = ftfy.TextFixerConfig(unescape_html=True, fix_character_width=False, explain=False)
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]++))*+\s*+/?>"""
_DOMAINS = "com|org|net|gov|edu|info|io|co|ly|gl|gd|be|me|tv|eu|uk|de|fr|ca|au|jp"  # of a link that has no http://
_ADDRESS = r"(?:[!#-;=?-~\p{Latin}]*[\p{Latin}\d_/])?"  # it ends where another script begins, even with no space
_STEPS = [
    (regex.compile(pattern, regex.I), new)
    for pattern, new in [
        (r"[\u00ad\u200b\u200e\u200f\u2060]", ""),  # soft hyphens, and other marks that cannot be seen
        (r"[\u2010\u2011]", "-"),
        (r"\\[nrt](?-i:(?!\p{Ll}))", "\n"),  # a line break that was saved as two characters
        # Code, and what a reply quotes. An inner quotation is matched whole, so that it does not end the outer one.
        (r"<(style|script)\b[^<>]*+>(?:[^<]++|<(?!/\1))*+(?:</\1\s*+>)?|<!--(?:[^-]++|-(?!->))*+(?:-->)?", " "),
        (r"<blockquote\b[^<>]*+>(?:[^<]++|(?R)|<(?!/blockquote))*+(?:</blockquote>)?", " "),
        (r"\[quote(?:[= ][^\[\]]*+)?\](?:[^\[]++|(?R)|\[(?!/quote))*+(?:\[/quote\])?", " "),
        (r"(?m)^(?:.{0,200} wrote:\s{0,9}\n)?[ \t]{0,3}>(?![\d=]).*", ""),
        (rf"</?(?:a|b|i|u|em|strong|span|font|mark|small|sub|sup){_ATTRIBUTES}", ""),
        (rf"</?[a-z][a-z\d:]*+{_ATTRIBUTES}", " "),
        (r"\[([^\[\]]*+)\]\([^()\s]++\)", r"\1"),  # a link in Markdown
        (rf"(?:https?://|(?<![a-z\d])www\.|(?<![a-z\d.-])(?:[a-z\d-]++\.)++(?-i:{_DOMAINS})/){_ADDRESS}", " "),
        (r"(?<![a-z\d_.+-])[a-z\d_.+-]++@[a-z\d-]++(?:\.[a-z\d-]++)++", " "),
        (r"(?<![\w*])[*_]++(?=\w)|(?<=[\p{L}\p{M}\d.!?])[*_]++(?!\w)", ""),  # emphasis in Markdown
    ]
]
_BROKEN = regex.compile(r"(?<!\w)(\w++)-[^\S\n]*+\n\s*+(?=(\w++))")
_ESCAPED = regex.compile(r"\\([nrt])(\w++)")
_ASIDE = regex.compile(r"[(\[]([^()\[\]]{1,200}+)[)\]]")
_STAGE = regex.compile(r"\W*+(?:\w++ )?(?:applause|laughter|laughs|cheers|booing|crosstalk|inaudible|interruption)\b")
_RECURRING = 3  # texts


def cleaned(texts: Iterable[str]) -> list[str]:
    """Each on one line. Three things are settled by all the texts together.

    A hyphen at a line's end goes if they have that word whole, and never hyphenated. A backslash and an n before a word
    are a line break if they have that word, and none with the n. And what stands in brackets is a transcriber's aside
    if several have the very same.
    """
    mended = list(map(_bare, texts))
    doubtful = any(_BROKEN.search(text) or _ESCAPED.search(text) for text in mended)
    known = {word for text in mended for word in WORD.findall(_ESCAPED.sub(" ", text).lower())} if doubtful else ()

    def rejoined(found: regex.Match[str]) -> str:
        whole = f"{found[1]}{found[2]}".lower() in known and f"{found[1]}-{found[2]}".lower() not in known
        return found[1] if whole else f"{found[1]}-"

    def unescaped(found: regex.Match[str]) -> str:
        return f" {found[2]}" if found[2] in known and found[1] + found[2] not in known else found[0]

    lines = [" ".join(_ESCAPED.sub(unescaped, _BROKEN.sub(rejoined, text)).split()) for text in mended]
    asides = Counter(aside for text in {*lines} for aside in {*_ASIDE.findall(text.lower())})

    def spoken(found: regex.Match[str]) -> str:
        return " " if asides[found[1].lower()] >= _RECURRING or _STAGE.match(found[1].lower()) else found[0]

    return [" ".join(_ASIDE.sub(spoken, text).split()) for text in lines]


def _bare(text: str) -> str:
    text = ftfy.fix_text(text, _MENDS)
    for pattern, new in _STEPS:
        text = pattern.sub(new, text)
    return text
