"""What the kit has exported before, by which it tells its own cells in a gradebook from somebody else's."""

import hashlib
import html
import re
from dataclasses import dataclass, field

from autograder.files.sheets import number
from autograder.lms.system import number_in
from autograder.records.grades import Grade


@dataclass
class Memory:
    """Every export counts, not only the last, since the kit cannot know which of them were uploaded."""

    memos: dict[tuple[str, str], str] = field(default_factory=dict)  # by student and lesson; "" is the whole class

    def has_sent(self, grade: Grade, cell: str) -> bool:
        return gist(cell) in self.memos.get((grade.owner.student, grade.lesson), "").split()

    def note_sent(self, grade: Grade, cell: str) -> None:
        if not self.has_sent(grade, cell):
            key = grade.owner.student, grade.lesson
            self.memos[key] = f"{self.memos.get(key, '')} {gist(cell)}"

    def heading_for(self, lesson: str) -> str:
        return self.memos.get(("", lesson), "")

    def note_heading(self, lesson: str, heading: str) -> None:
        """A column holds one lesson, so this takes it from any other."""
        self.memos |= {key: "" for key, memo in self.memos.items() if not key[0] and memo == heading}
        self.memos["", lesson] = heading


def gist(cell: str) -> str:
    """A digest that stays the same when an LMS gives 17,50 for 17.5, or marks a comment up in its own way."""
    words = "".join(html.unescape(re.sub(r"<[^<>]*>", "", cell)).casefold().split()).lstrip("'")
    return hashlib.sha256((number(number_in(words)) or words).encode()).hexdigest()[:12]
