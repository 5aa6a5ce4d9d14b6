"""Concepts of one word or phrase, model-written, and every other one abstract. No rule was tuned on them."""

from .pairs import Pair

_ROWS = """
The best thing about living in a small town is | loneliness
When the meeting finally ended, | lighthouse
A good teacher knows how to | free will
The history of the railways shows that | coral reef
My sister called last night to say that | jealousy
The easiest way to save money is | submarine
Most visitors to the city never notice | inflation
Before signing a lease, you should | grand piano
The coach told the team that | mortality
Learning to cook at home can | glacier
The new manager's first decision was to | game theory
On the way to the airport, we | haunted house
People who work night shifts often | gratitude
The report on local schools found that | octopus
After the storm had passed, the villagers | democracy
A long marriage depends on | steam engine
The trouble with modern phones is | forgiveness
Her first novel tells the story of | vineyard
If you want to run a marathon, | natural selection
The doctor looked at the results and | solar eclipse
Every spring, my grandfather would | ambition
The company grew quickly because | cathedral
What I remember most about school is | infinity
Good customer service begins with | hot air balloon
"""
LONE = [Pair(prompt, [concept]) for prompt, concept in (row.split(" | ") for row in _ROWS.strip().splitlines())]
