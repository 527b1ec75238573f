"""What a student is told to think about after each named mistake. `general.toml` has what exercises share."""

import tomllib
from importlib.resources import files

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import BROKEN_CHECK

NOT_YOUR_FAULT = "The check itself went wrong, so this says nothing about your answer. Show it to your instructor."
GENERAL: dict[str, str] = tomllib.loads(files(__package__).joinpath("general.toml").read_text("utf-8"))["mistakes"]


def advice(exercise: Exercise | None, mistake: str) -> str:
    """An exercise's own words come before its lesson's, and those before the general."""
    if mistake == BROKEN_CHECK:
        return NOT_YOUR_FAULT
    known = GENERAL | (exercise.words.mistakes if exercise else {})
    return known.get(mistake, known["Exception"])
