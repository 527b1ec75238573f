"""Which of a student's helpers are wrong, going by the helpers' own exercises."""

from collections.abc import Callable, Iterable

from cardtable.checks.exercise import Exercise
from cardtable.lessons.catalogue import Catalogue


def at_fault(helpers: Iterable[str], catalogue: Catalogue, fails: Callable[[Exercise], bool]) -> list[str]:
    faulty = []
    for helper in helpers:
        exercises = [each for each in catalogue.exercises.values() if each.names[0] == helper]
        if any(map(fails, exercises)):
            faulty.append(helper)
    return faulty
