"""The lessons and exercises that can be checked. `KIT` has every folder of this package."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules

from cardtable import lessons
from cardtable.bench.history import Helpers
from cardtable.checks.exercise import Exercise, Lesson
from cardtable.checks.names import look_up


@dataclass(frozen=True)
class Catalogue:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)

    def lesson(self, name: str) -> Lesson:
        return look_up(name, self.lessons, "lesson")

    def exercise(self, name: str) -> Exercise:
        return look_up(name, self.exercises, "exercise")

    def tiered_check(self, contest: str) -> Exercise:
        """The exercise that gives a strategy its marks."""
        return next(each for each in self.exercises.values() if each.contest == contest and each.bars)

    @property
    def helpers(self) -> Helpers:
        """Everything that any lesson lends."""
        lent = [helpers for lesson in self.lessons.values() for helpers in (lesson.given, lesson.stand_ins)]
        return {name: helper for helpers in lent for name, helper in helpers.items()}


def _kits_lessons() -> Iterator[Lesson]:
    for module in iter_modules(lessons.__path__):
        if module.ispkg:
            yield import_module(f"{lessons.__name__}.{module.name}").lesson


_LESSONS = sorted(_kits_lessons(), key=lambda lesson: lesson.name)
KIT = Catalogue(
    {lesson.name: lesson for lesson in _LESSONS},
    {exercise.name: exercise for lesson in _LESSONS for exercise in lesson.exercises},
)
