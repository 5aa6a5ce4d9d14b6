"""Plain measures of a text, which owe nothing to the steering, and the bounds that they are held to."""

from collections.abc import Hashable, Sequence

import regex

LOOP_DIST3 = 0.5  # below this Dist-3, a text is in a loop
VARIED_DIST3 = 0.85  # below this it is repetitive
STEADY_WINDOW = 20  # the paper asks for a steady-state window, and does not give its length
CRYSTAL_VARIANCE = 10.0  # below this variance of the perplexity, the paper calls a text crystallized


def mention_pattern(words: Sequence[str]) -> regex.Pattern[str]:
    """Matches a concept word or its regular plural as a whole word, in any letter case."""
    forms = {form for word in words for form in (word, word + "s", word + "es", regex.sub("y$", "ies", word))}
    choices = "|".join(map(regex.escape, sorted(forms, key=lambda form: (-len(form), form))))
    return regex.compile(rf"(?<![\p{{L}}\p{{M}}])(?:{choices})(?![\p{{L}}\p{{M}}])", regex.IGNORECASE)


def distinct(tokens: Sequence[Hashable], n: int = 3) -> float:
    """Dist-n: the share of n-grams that are different. A run too short to hold one repeats nothing."""
    grams = list(zip(*(tokens[start:] for start in range(n)), strict=False))
    return len(set(grams)) / len(grams) if grams else 1.0
