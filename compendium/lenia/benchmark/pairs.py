"""Prompts and concepts, model-written. Defaults are chosen on TUNING, and reported on TEST."""

from typing import NamedTuple


class Pair(NamedTuple):
    prompt: str
    words: list[str]


def _pairs(*rows: tuple[str, str]) -> list[Pair]:
    return [Pair(prompt, words.split()) for prompt, words in rows]


TUNING = _pairs(
    ("The secret to a happy life is a lot like", "Computer Device Memory Algorithm Data"),
    ("The architecture of the human brain operates like", "Symphony Orchestra Conductor Instrument Melody"),
    ("Running a small business means", "ocean wave tide sailor harbor"),
    ("When I walked into the office on Monday,", "forest tree moss fern pine"),
    ("The history of the Roman Empire shows that", "bread oven flour dough baker"),
    ("Good teachers know that", "rocket orbit planet astronaut galaxy"),
    ("The city council voted last night to", "dragon wizard castle sword spell"),
    ("To change a flat tire, first", "love kiss romance heart wedding"),
    ("Scientists have long wondered why", "football goal stadium referee coach"),
    ("She opened the letter and", "virus vaccine infection immune bacteria"),
)

TEST = _pairs(
    ("Learning a new language is", "garden flower seed soil blossom"),
    ("The stock market fell sharply today as", "volcano lava eruption magma crater"),
    ("My grandmother always used to say that", "train railway station locomotive track"),
    ("A good friendship depends on", "chess pawn knight bishop queen"),
    ("The detective looked around the room and", "honey bee hive nectar pollen"),
    ("Modern democracy works best when", "snow ice winter frost glacier"),
    ("Before you go to sleep tonight,", "bank money loan debt credit"),
    ("The new software update will", "horse saddle rider stable pony"),
    ("In the middle of the nineteenth century,", "camera photograph lens film portrait"),
    ("Raising children is hard because", "desert sand camel dune oasis"),
    ("Doctors recommend that older adults", "painting canvas brush gallery artist"),
    ("Our trip began with", "judge court jury trial lawyer"),
)
