"""Answers that students might write, in a text file for each lesson.

A line `=== EXERCISE OUTCOME` starts each one. The outcome is `right`, or a mistake's name and the marks it gets.
A class lists only the methods in which it differs from the model answer.
"""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from students import answer_cells


class Answer(NamedTuple):
    exercise: str
    mistake: str | None
    score: float | None
    source: str

    def __str__(self):
        return f"{self.exercise}-{self.mistake or 'right'}"


def completed(source, lesson):
    """The source, with the model answer's other methods in the class that it starts with."""
    heading = source.partition("\n")[0]
    for model in answer_cells(lesson):
        if heading.startswith("class ") and model.startswith(heading):
            own = re.findall(r"(?m)^\s*def (\w+)", source)
            methods = [each for each in ast.parse(model).body[0].body if isinstance(each, ast.FunctionDef)]
            others = [f"    {ast.get_source_segment(model, each)}\n" for each in methods if each.name not in own]
            return source.replace(heading, "\n".join([heading, *others]), 1)
    return source


ANSWERS = [
    Answer(
        exercise,
        None if outcome == "right" else outcome,
        float(score) if score else None,
        completed(source.strip(), path.stem),
    )
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for exercise, outcome, score, source in re.findall(
        r"^=== (\w+) (\w+) ?([\d.]*)\n(.*?)(?=^===|\Z)", path.read_text(encoding="utf-8"), re.M | re.S
    )
]
RIGHT = [answer for answer in ANSWERS if not answer.mistake]
WRONG = [answer for answer in ANSWERS if answer.mistake]
