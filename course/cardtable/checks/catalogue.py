"""Every lesson and exercise that can be checked."""

from difflib import get_close_matches
from typing import TypeVar

from cardtable.checks.exercise import Exercise, Lesson
from cardtable.checks.exercises import queen_game, queen_strategy, racko_game, racko_lists, racko_strategy, start

Found = TypeVar("Found")

LESSONS: dict[str, Lesson] = {
    module.lesson.name: module.lesson
    for module in (start, racko_lists, racko_game, racko_strategy, queen_game, queen_strategy)
}
EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson.exercises
}


def look_up(name: str, known: dict[str, Found], kind: str) -> Found:
    if isinstance(name, str) and name in known:
        return known[name]
    close = get_close_matches(str(name), known, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(known)}."
    raise ValueError(f"There is no {kind} called {name!r}. {advice}")


def find_lesson(name: str) -> Lesson:
    return look_up(name, LESSONS, "lesson")


def find_exercise(name: str) -> Exercise:
    return look_up(name, EXERCISES, "exercise")
