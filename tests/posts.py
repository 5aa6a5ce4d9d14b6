"""Small corpora in which it is known what differs."""

import numpy as np
import pandas as pd

SIGNS = ["computer", "device", "memory"]


def posts(count=240, stem="word"):
    """Community b gives "computer" other company, after 2010 only. It says "device" thrice as often, in one sense."""
    random, rows = np.random.default_rng(0), []
    for number in range(count):
        community, year = "ab"[number % 2], 2000 + number * 20 // count
        sign = random.choice(SIGNS, p=[0.5, 0.1, 0.4] if community == "a" else [0.5, 0.3, 0.2])
        first = 8 if sign == "computer" and community == "b" and year >= 2010 else 0
        words = [f"{stem}{n}" for n in first + random.integers(8, size=8)]
        rows.append((" ".join([*words[:4], sign, *words[4:]]), community, year, f"author {number % 24}"))
    return pd.DataFrame(rows, columns=["text", "community", "date", "author"])


def habits(authors=16, each=12, seed=0, kinds=None):
    """Each author has favourite words, or each of `kinds` of author has. The communities mean nothing."""
    random, rows = np.random.default_rng(seed), []
    favourites = random.integers(60, size=(authors, 6))
    for author in range(authors):
        own = favourites[author if kinds is None else kinds[author]]
        for _ in range(each):
            words = [*(f"word{n}" for n in [*random.choice(own, 4), *random.integers(60, size=4)]), *SIGNS]
            rows.append((" ".join(random.permutation(words)), "ab"[author % 2], f"author {author}"))
    return pd.DataFrame(rows, columns=["text", "community", "author"])
