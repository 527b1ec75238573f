"""What the kit has exported before, by which it tells its own cells in a gradebook from somebody else's."""

import hashlib
import html
import re

from autograder.files.sheets import number
from autograder.lms.system import number_in
from autograder.records.grades import Grade
from autograder.records.ledger import Ledger, Memos


class Sent:
    """Each student's cells of one kind. The last export may not have been uploaded, so earlier ones count too."""

    def __init__(self) -> None:
        self.memos: Memos = {}  # their gists, the latest last

    def has(self, grade: Grade, cell: str) -> bool:
        return gist(cell) in self._gists(grade)

    def add(self, grade: Grade, cell: str) -> None:
        self._keep(grade, [*(each for each in self._gists(grade) if each != gist(cell)), gist(cell)])

    def note_arrival(self, grade: Grade, cell: str) -> None:
        """The gradebook has this cell. If one from before it comes back, a person has put it there."""
        gists = self._gists(grade)
        if gist(cell) in gists:
            self._keep(grade, gists[gists.index(gist(cell)) :])

    def _gists(self, grade: Grade) -> list[str]:
        return self.memos.get((grade.owner.student, grade.lesson), "").split()

    def _keep(self, grade: Grade, gists: list[str]) -> None:
        self.memos[grade.owner.student, grade.lesson] = " ".join(gists)


class Memory:
    """Of the exports to one system."""

    def __init__(self) -> None:
        self.marks, self.comments = Sent(), Sent()
        self._headings: Memos = {}  # for the whole class, whose name is ""
        self._scaling: Memos = {}  # likewise

    def load(self, ledger: Ledger, system: str) -> None:
        for topic, memos in self._topics(system).items():
            memos.update(ledger.memos(topic))

    def save(self, ledger: Ledger, system: str) -> None:
        for topic, memos in self._topics(system).items():
            ledger.set_memos(topic, memos)

    def _topics(self, system: str) -> dict[str, Memos]:
        kinds = {
            "marks": self.marks.memos,
            "comments": self.comments.memos,
            "headings": self._headings,
            "scaling": self._scaling,
        }
        return {f"{kind} exported to {system}": memos for kind, memos in kinds.items()}

    def is_scaled(self, lesson: str, wish: bool | None) -> bool:
        """With no wish, as it was the last time: or a regrade would put raw marks in place of scaled ones."""
        if wish is not None:
            self._scaling["", lesson] = "yes" if wish else "no"
        return self._scaling.get(("", lesson)) == "yes"

    def heading_for(self, lesson: str) -> str:
        return self._headings.get(("", lesson), "")

    def note_heading(self, lesson: str, heading: str) -> None:
        """A column holds one lesson, so this takes it from any other."""
        self._headings |= {key: "" for key, memo in self._headings.items() if memo == heading}
        self._headings["", lesson] = heading


def gist(cell: str) -> str:
    """A digest that stays the same when an LMS gives 17,50 for 17.5, or marks a comment up in its own way."""
    words = "".join(html.unescape(re.sub(r"<[^<>]*>", "", cell)).casefold().split()).lstrip("'")
    return hashlib.sha256((number(number_in(words)) or words).encode()).hexdigest()[:12]
