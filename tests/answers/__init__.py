"""Answers that students might write, in a text file for each lesson.

A line `=== EXERCISE OUTCOME` starts each one. The outcome is `right`, or a mistake's name and the marks it gets.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Answer(NamedTuple):
    exercise: str
    mistake: str | None
    score: float | None
    source: str

    def __str__(self):
        return f"{self.exercise}-{self.mistake or 'right'}"


ANSWERS = [
    Answer(exercise, None if outcome == "right" else outcome, float(score) if score else None, source.strip())
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for exercise, outcome, score, source in re.findall(
        r"^=== (\w+) (\w+) ?([\d.]*)\n(.*?)(?=^===|\Z)", path.read_text(encoding="utf-8"), re.M | re.S
    )
]
RIGHT = [answer for answer in ANSWERS if not answer.mistake]
WRONG = [answer for answer in ANSWERS if answer.mistake]
