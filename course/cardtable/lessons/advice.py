"""The words that go with each exercise: its prediction, its hints, and advice for each named mistake.

Each lesson has a TOML file here. `general.toml` has the advice that several exercises share.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.lessons.catalogue import LESSONS

NOT_YOUR_FAULT = "The check itself went wrong, so this says nothing about your answer. Show it to your instructor."


@cache
def read(name: str) -> dict[str, Any]:
    file = "general.toml" if name == "general" else f"{name[3:].replace('-', '_')}/words.toml"
    return tomllib.loads(files(__package__).joinpath(file).read_text(encoding="utf-8"))


def words_for(exercise: Exercise) -> dict[str, Any]:
    words: dict[str, Any] = exercise.words or read(exercise.lesson)[exercise.name]
    return words


def advice(exercise: Exercise | None, mistake: str) -> str:
    """What to think about next. An exercise's own words come before its lesson's, and those before the general."""
    if mistake == BROKEN_CHECK:
        return NOT_YOUR_FAULT
    tables = [words_for(exercise)] if exercise else []
    tables += [read(exercise.lesson)] if exercise and exercise.lesson in LESSONS else []
    tables.append(read("general"))
    found = (table["mistakes"][mistake] for table in tables if mistake in table.get("mistakes", {}))
    return str(next(found, read("general")["mistakes"]["Exception"]))
