"""The lessons and exercises that can be checked. `KIT` has every folder of this package."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from cardtable import lessons
from cardtable.bench.history import Helpers
from cardtable.checks.exercise import Exercise, Lesson
from cardtable.checks.names import look_up
from cardtable.checks.words import Words
from cardtable.contests.contest import Contest
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.racko.contest import RACKO


class Wording(NamedTuple):
    """A table in an instructor's file, with words to take the place of the kit's."""

    file: str
    name: str
    words: Words


@dataclass(frozen=True)
class Catalogue:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)
    wordings: list[Wording] = field(default_factory=list)

    def lesson(self, name: str) -> Lesson:
        return look_up(name, self.lessons, "lesson")

    def exercise(self, name: str) -> Exercise:
        return look_up(name, self.exercises, "exercise")

    def tiered_check(self, contest: str) -> Exercise:
        """The exercise that gives a strategy its marks."""
        return look_up(contest, self._tiered_checks(), "game")

    def contest(self, name: str) -> Contest[Any]:
        contest: Contest[Any] = self.tiered_check(name).contest
        return contest

    @property
    def contests(self) -> dict[str, Contest[Any]]:
        """Every game that can be played and measured, under its own rules or a house rule."""
        return {name: exercise.contest for name, exercise in self._tiered_checks().items()}

    def _tiered_checks(self) -> dict[str, Exercise]:
        """A release without lesson 03 or 05 can still play a strategy for its game."""
        spare = [
            Exercise(f"strategy_{each.name}", "", each.roles, {}, bars=each.bars, contest=each)
            for each in (RACKO, QUEEN)
        ]
        return {
            each.contest.name: each for each in [*spare, *self.exercises.values()] if each.contest and each.bars
        }

    @property
    def helpers(self) -> Helpers:
        """Everything that any lesson lends."""
        lent = [helpers for lesson in self.lessons.values() for helpers in (lesson.given, lesson.stand_ins)]
        return {name: helper for helpers in lent for name, helper in helpers.items()}


def _kits_lessons() -> Iterator[tuple[str, Lesson]]:
    """With their folders. In a release, a folder may hold only what another lesson borrows from it."""
    for module in iter_modules(lessons.__path__):
        if module.ispkg:
            package = import_module(f"{lessons.__name__}.{module.name}")
            if hasattr(package, "lesson"):
                yield module.name, package.lesson


def folders() -> dict[str, str]:
    """By the lesson's name."""
    return {lesson.name: folder for folder, lesson in _kits_lessons()}


_LESSONS = sorted((lesson for _, lesson in _kits_lessons()), key=lambda lesson: lesson.name)
KIT = Catalogue(
    {lesson.name: lesson for lesson in _LESSONS},
    {exercise.name: exercise for lesson in _LESSONS for exercise in lesson.exercises},
)
