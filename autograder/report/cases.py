"""A real case of a mistake, from the report that its student was given, with nobody's name in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from autograder.intake.naming import name_key
from cardtable.views.report import Report

WORD = re.compile(r"[^\W\d_]{2,}|\d{3,}")
LABELS = {"You can try it": "The case", "Then type": "Typed"}
MOST_SHOWN = 240  # characters of one fact


@dataclass(frozen=True)
class Case:
    rule: str  # what the exercise asks for
    facts: tuple[tuple[str, str], ...]  # such as the call, what was expected and what came
    advice: str

    @classmethod
    def of(cls, report: Report) -> "Case":
        facts = [_for_the_class(label, value) for label, value in report.facts if label != "In game"]
        return cls(report.lead, tuple(facts), report.advice)

    @property
    def size(self) -> int:
        return sum(len(value) for _, value in self.facts)


def _for_the_class(label: str, value: str) -> tuple[str, str]:
    if label.startswith("Line "):
        value = re.sub(r"""^((?:[^"'#]|"[^"]*"|'[^']*')*)#.*""", r"\1", value).rstrip()  # a comment may be personal
    label = LABELS.get(label) or re.sub("^Your ", "Actual ", label)
    return label, value if len(value) <= MOST_SHOWN else f"{value[:MOST_SHOWN].rpartition(' ')[0]} …"


class Censor:
    """Blanks the class's names and ids. Students put them in variables, comments and what they print."""

    def __init__(self, names: Iterable[str], lesson_text: str) -> None:
        self.words = {word for name in names for word in WORD.findall(name_key(name))}
        # A student may be called Max or Rack, but `max` and `rack` belong to the lesson.
        self.innocent = set(WORD.findall(lesson_text))

    def clean(self, case: Case, student: str) -> Case:
        own = WORD.findall(name_key(student))  # Canvas runs a name together, as in doejane_1234

        def is_a_name(word: str) -> bool:
            is_own = len(word) > 2 and any(each.startswith(word) or each.endswith(word) for each in own)
            return is_own or word in self.words

        def blank(match: re.Match[str]) -> str:
            word = match[0]
            if word in self.innocent and not word.istitle():
                return word
            parts = [word, word.removesuffix("s"), *re.split(r"(?<=[a-z])(?=[A-Z])", word)]  # janes, janeDoe
            return "…" if any(is_a_name(name_key(part)) for part in parts) else word

        def cleaned(label: str, value: str) -> tuple[str, str]:
            is_a_line = label.startswith("Line ")  # the one label that holds a name of the student's choosing
            return WORD.sub(blank, label) if is_a_line else label, WORD.sub(blank, value)

        return replace(case, facts=tuple(cleaned(*fact) for fact in case.facts))
