"""What this kernel knows of the lesson that it is running."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from cardtable.checks.exercise import Bars, Exercise, Lesson
from cardtable.checks.marking import Result
from cardtable.contests.contest import Contest
from cardtable.lessons.catalogue import KIT, Catalogue
from cardtable.lessons.instructor import Fault, catalogue_with, sources_here


@dataclass(frozen=True)
class Checked:
    """An exercise's latest check."""

    result: Result
    points: float | None  # as its own cell has them; a student may call the check with others
    answer: str  # a digest of the code that was checked
    when: float


@dataclass
class OpenLesson:
    name: str = ""  # until the setup cell has run
    checked: dict[str, Checked] = field(default_factory=dict)  # by exercise

    @property
    def lesson(self) -> Lesson | None:
        return self.catalogue(needs_only_the_kit=True).lessons.get(self.name)

    def catalogue(self, needs_only_the_kit: bool) -> Catalogue:
        """A half-written file of the instructor's stops only what may need it, and so not a lecture."""
        try:
            return catalogue_with(sources_here(), self.name)
        except Fault:
            if needs_only_the_kit:
                return KIT
            raise

    def exercise(self, name: str) -> Exercise:
        kits = KIT.exercises.get(str(name))
        return self.catalogue(kits is not None and self.name in ("", kits.lesson)).exercise(name)

    def tiered_check(self, game: str) -> Exercise:
        return self.catalogue(needs_only_the_kit=str(game) in KIT.contests).tiered_check(game)

    def contest(self, game: str) -> Contest[Any]:
        return self.catalogue(needs_only_the_kit=str(game) in KIT.contests).contest(game)

    def bars_of(self, exercise: Exercise) -> Bars:
        """As the instructor has set them in the exercise's check cell."""
        checked = self.checked.get(exercise.name)
        return exercise.bars | (checked.result.bars if checked else {})


def open_lesson() -> OpenLesson:
    return _lesson_in(get_ipython())


@cache
def _lesson_in(shell: object) -> OpenLesson:
    return OpenLesson()
