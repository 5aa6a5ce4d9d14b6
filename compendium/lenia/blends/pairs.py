"""Prompts and concepts, model-written. Every method is tuned on VALIDATION, and reported on NEW."""

from ..benchmark.pairs import TEST, TUNING, Pair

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
