"""What counts as a word, in any script."""

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_LETTERS = rf"[[\w\p{{N}}]--{UNSPACED}]+"  # with their vowel signs and joiners
# The l' of l'immigration, in French, Italian or Catalan, is a word of its own.
_ELIDED = r"(?i:(?:[cdjlmnst]|\p{L}{0,4}qu|(?:a|da|de|ne|su|que)ll|un|quest)['’](?=[aeiouhyàâèéêëìîïòôùûœ]))"
# A script with no spaces is read a character at a time.
WORD = regex.compile(rf"{_ELIDED}|{_LETTERS}(?:['’-]{_LETTERS})*|{UNSPACED}\p{{M}}*", regex.V1)
