"""Prompts and concepts, model-written. Every method is tuned on VALIDATION, and reported on NEW."""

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

# Soft decay's constants were chosen on TUNING alone, so its long runs are on TEST.
VALIDATION = TUNING + TEST
_NEW = """
The hardest part of moving to a new city is | river stream current delta flood
A successful job interview usually begins with | theater actor stage script audience
The main reason that prices keep rising is | wolf prey hunt pack predator
When the power went out in our building, | cheese milk butter cream dairy
Writing a first novel takes | mountain summit climb rope cliff
The committee released its annual report, which | ghost haunted spirit grave curse
Most people do not realize that sleep | engine piston fuel gear motor
My brother has always been afraid of | tax budget income audit revenue
The best way to settle an argument is | sewing needle thread fabric stitch
Researchers studying the teenage mind have found | airplane pilot runway airport flight
On the morning of the election, | coffee espresso mug caffeine brew
A healthy marriage requires | bridge steel concrete beam engineer
The museum's newest exhibition explores | soldier army battle weapon war
If you want to save for retirement, | farm harvest wheat tractor barn
The old librarian closed the door and | storm thunder lightning rain cloud
Social media has changed the way that | church prayer priest faith worship
Every beginner at programming should | recipe kitchen soup spice chef
The philosophy of Immanuel Kant holds that | bird feather nest wing egg
After the surgery, the patient was told to | guitar drum song concert band
Public transport in large cities is | dinosaur fossil bone extinct reptile
The village where I grew up had | robot sensor circuit battery machine
Good leaders earn trust by | fish net boat bait lake
The causes of the French Revolution include | atom molecule acid chemical reaction
Preparing for a final exam means | marathon runner race sprint athlete
"""
NEW = [Pair(prompt, words.split()) for prompt, words in (row.split(" | ") for row in _NEW.strip().splitlines())]
