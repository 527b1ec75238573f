"""Every lesson and exercise that can be checked. The two tables hold the kit's; an instructor may add more."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

from cardtable import lessons
from cardtable.checks.exercise import Exercise, Lesson
from cardtable.lessons.instructor import own

Found = TypeVar("Found")

_MODULES = [import_module(f"{__package__}.{each.name}") for each in iter_modules(lessons.__path__) if each.ispkg]
LESSONS: dict[str, Lesson] = dict(
    sorted((module.lesson.name, module.lesson) for module in _MODULES if hasattr(module, "lesson"))
)
EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson.exercises
}


def look_up(name: str, known: dict[str, Found], kind: str) -> Found:
    if isinstance(name, str) and name in known:
        return known[name]
    close = get_close_matches(str(name), known, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(known)}."
    raise ValueError(f"There is no {kind} called {name!r}. {advice}")


def all_lessons() -> dict[str, Lesson]:
    return LESSONS | own().lessons


def all_exercises() -> dict[str, Exercise]:
    return EXERCISES | own().exercises


# The kit's are found without the instructor's files, so that a half-written one does not stop a lecture.
def find_lesson(name: str) -> Lesson:
    return look_up(name, LESSONS if str(name) in LESSONS else all_lessons(), "lesson")


def find_exercise(name: str) -> Exercise:
    return look_up(name, EXERCISES if str(name) in EXERCISES else all_exercises(), "exercise")
