"""What counts as a word."""

import re

WORD = re.compile(r"\w+(?:['’-]\w+)*")
