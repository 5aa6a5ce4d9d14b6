"""Notebook 08: prompts that invite a topic, and how much of it `avoid=` leaves. All are model-written."""

from typing import Any

import pandas as pd

from semlenia.analysis import intervals
from semlenia.engine.text import mention_pattern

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
    """A row for the given words, the related ones and all, with intervals over prompts."""
    means = runs.assign(all=runs["given"] + runs["related"]).groupby(["method", "prompt"]).mean(numeric_only=True)
    plain, steered = means.loc["no steering"], means.loc["avoid"]

    def row(words: str) -> dict[str, Any]:
        left = intervals.bootstrap(
            lambda some: steered[words].iloc[some].sum() / max(plain[words].iloc[some].sum(), 1e-9), plain.index
        )
        return {"words": words, "unsteered": plain[words].mean()} | left.columns("left")

    excess = intervals.mean(steered["loss"] - plain["loss"]).columns("excess_loss")
    return pd.DataFrame(row(words) | excess for words in ("given", "related", "all"))
