"""Notebook 08: how much of a topic `avoid=` leaves, and what `strength` does. The prompts are model-written."""

from itertools import pairwise

import pandas as pd

from semlenia.analysis import intervals
from semlenia.engine.text import mention_pattern

from .steering.scores import ratio

STRENGTHS = [0.3, 1, 3]
SPACE = ["star", "planet", "galaxy", "orbit", "rocket"]

# A prompt, the words that the kernel is given, and related words that it is not.
_ROWS = """
For dinner tonight, we are going to | food cook recipe chicken pasta | eat meal dish sauce rice salad cheese bread soup meat beef oven delicious vegetable tomato potato pizza kitchen bake fish onion garlic
The best thing about owning a pet is | dog cat puppy pet animal | kitten fur paw vet veterinarian breed leash bark canine feline furry rabbit bird hamster
When astronomers look at the night sky, they see | star planet galaxy telescope moon | sun orbit solar universe cosmic nebula comet constellation stellar astronomer astronomy celestial Jupiter Mars supernova
If you want to retire early, you need to | money savings invest income fund | financial retirement pension budget debt tax stock cash account dollar salary expense pay bank investment wealth
The doctor looked at the test results and said | patient disease treatment hospital cancer | doctor medical medicine blood surgery symptom diagnosis infection tumor drug nurse therapy illness physician medication
The army crossed the river at dawn and | war battle soldier enemy weapon | army troop attack fight fought gun military cavalry infantry commander artillery regiment captured killed force
On Sunday morning, the congregation gathered to | church God prayer Jesus faith | worship pray pastor priest Bible Christ Lord holy sermon congregation Christian gospel religious spiritual hymn
The band walked on stage and began to | music song guitar sing album | band drum concert melody singer tune piano bass singing sang musician musical rock dance audience
To fix a slow laptop, you should first | computer software memory disk program | laptop Windows PC hardware file RAM processor CPU install drive app system desktop device virus
The forecast for this weekend calls for | rain weather storm snow wind | temperature cloud cloudy sunny shower thunderstorm cold warm forecast degree humidity rainfall hurricane precipitation fog
With two minutes left in the final, the team | game score player coach goal | team ball win won match play played season championship point tournament league defense victory scored
On the first day of term, the teacher | school student class lesson homework | teacher classroom teach learn exam pupil grade study education college lecture course assignment curriculum textbook
"""  # noqa: E501
INVITATIONS = [
    (prompt, given.split(), related.split())
    for prompt, given, related in (row.split(" | ") for row in _ROWS.strip().splitlines())
]


def count(words: list[str], text: str) -> int:
    """How many times a text mentions any of them."""
    return len(mention_pattern(words).findall(text))


def avoidance(runs: pd.DataFrame) -> pd.DataFrame:
    """For each strength, the share of mentions that is left, with intervals over prompts."""
    means = runs.assign(all=runs["given"] + runs["related"]).groupby(["strength", "prompt"]).mean(numeric_only=True)
    rows = []
    for strength in STRENGTHS:
        plain, own = means.loc[0], means.loc[strength]
        rows.append({"strength": strength} | intervals.mean(own["loss"] - plain["loss"]).columns("excess_loss"))
        for words in ("given", "related", "all"):
            rows[-1] |= ratio(own[words], plain[words]).columns(words)
    return pd.DataFrame(rows)


def dial(runs: pd.DataFrame) -> pd.DataFrame:
    """The mentions in a text at each strength, and what each step multiplies them by, with intervals over prompts."""
    rows = []
    for (concept, best_of), own in runs.groupby(["concept", "best_of"]):
        means = own.pivot_table("mentions", "prompt", "strength")
        rows.append({"concept": concept, "best_of": best_of} | {f"at {one:g}": means[one].mean() for one in STRENGTHS})
        for low, high in pairwise(STRENGTHS):
            rows[-1] |= ratio(means[high], means[low]).columns(f"{high:g} over {low:g}")
    return pd.DataFrame(rows)
