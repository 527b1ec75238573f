"""The words that go with each exercise: its prediction, its hints, and advice for each named mistake.

Each lesson has a TOML file here. `general.toml` has the advice that several exercises share.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from cardtable.checks.exercise import Exercise


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def words_for(exercise: Exercise) -> dict[str, Any]:
    words: dict[str, Any] = read(exercise.lesson)[exercise.name]
    return words


def advice(exercise: Exercise | None, mistake: str) -> str:
    """What to think about next. An exercise's own words come before its lesson's, and those before the general."""
    tables = [words_for(exercise), read(exercise.lesson)] if exercise else []
    tables.append(read("general"))
    found = (table["mistakes"][mistake] for table in tables if mistake in table.get("mistakes", {}))
    return str(next(found, read("general")["mistakes"]["Exception"]))
