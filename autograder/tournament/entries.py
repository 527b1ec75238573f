"""Who takes part in a lesson's tournament, from the graded records."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from autograder.course import Course, CourseError
from autograder.intake.naming import Owner, name_key
from autograder.lessons.lesson import digest, load_lesson
from autograder.records.results import counting
from autograder.records.rosters import real_names
from autograder.records.store import FORMAT, Lost, load, save
from autograder.tournament.aliases import draw_aliases
from cardtable.contests.contest import Contest
from cardtable.handin.outline import Check, Outline, Test
from cardtable.handin.reading import Cell


class Aliases(msgspec.Struct):
    """Kept, so that a late submission changes nobody else's alias."""

    by_student: dict[str, str]
    format: int = FORMAT


@dataclass(frozen=True)
class Entrant:
    owner: Owner
    cells: list[Cell]
    marked: bool
    fingerprint: str


@dataclass
class Entries:
    course: Course
    outline: Outline
    contest: Contest[Any]
    test: Test  # the lesson's check of a strategy
    submissions: list[Entrant]

    def __post_init__(self) -> None:
        self.folder: Path = self.course.records / "tournaments" / self.outline.lesson
        # Nobody without the records can know this, and the course's seed cannot be worked out from it.
        self.secret = digest([(each.owner.student, each.fingerprint) for each in self.submissions])
        self.names = real_names(self.course.records, self.outline.lesson, [each.owner for each in self.submissions])
        self._aliases = _kept_aliases(self.folder / "aliases.json")
        words = {word for both in self.names.items() for name in both for word in name_key(name).split()}
        taken = set(self._aliases.values())
        free = (alias for alias in draw_aliases(self.secret, words) if alias not in taken)
        self._aliases |= {student: next(free) for student in self.names if student not in self._aliases}
        self.by_alias = dict(sorted((self._aliases[each.owner.student], each) for each in self.submissions))

    @classmethod
    def read(cls, course: Course, lesson: str) -> "Entries":
        outline = load_lesson(course, course.lesson(lesson)).outline
        contest, test = _contest_of(outline)
        submissions = [
            Entrant(owner, attempt.cells, bool(attempt.marked), attempt.fingerprint)
            for owner, attempt in counting(course.records, outline.lesson)
        ]
        if not any(each.marked for each in submissions):
            raise CourseError(f"{outline.lesson} has no marks in {course.records}. Run `autograder grade` first.")
        return cls(course, outline, contest, test, submissions)

    def keep_aliases(self) -> None:
        save(self.folder / "aliases.json", Aliases(self._aliases))


def _kept_aliases(path: Path) -> dict[str, str]:
    try:
        return load(path, Aliases).by_student if path.exists() else {}
    except Lost:
        raise CourseError(f"{path} is damaged. Put it back, or delete it to draw new aliases.") from None


def _contest_of(outline: Outline) -> tuple[Contest[Any], Test]:
    """Known by the lesson's checks, so that it may have any name."""
    checked = [(test, outline.exercise_of(test)) for test in outline.tests]
    strategies = [(test, exercise) for test, exercise in checked if exercise and exercise.contest]
    if strategies:
        test, exercise = max(strategies, key=lambda each: bool(each[1].bars))  # the tiered one, unless it is out
        tiered = outline.catalogue.tiered_check(exercise.contest.name)
        check = Check(tiered.name, 1, test.check.bars if test.check else {})
        return exercise.contest, Test(test.name, 1, check, shown=test.shown)
    lessons = " or ".join(outline.catalogue.tiered_check(name).lesson for name in outline.catalogue.contests)
    raise CourseError(f"{outline.lesson} asks for no strategy. A tournament needs {lessons}, or a copy of one.")
