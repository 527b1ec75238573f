"""What a student is told to think about after each named mistake. `general.toml` has what exercises share."""

import tomllib
from importlib.resources import files

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.checks.mistake import Mistake

NOT_YOUR_FAULT = "The check itself went wrong, so this says nothing about your answer. Show it to your instructor."
GENERAL: dict[str, str] = tomllib.loads(files(__package__).joinpath("general.toml").read_text("utf-8"))["mistakes"]


def advice(exercise: Exercise | None, mistake: str) -> str:
    """An exercise's own words come before its lesson's, and those before the general."""
    if mistake == BROKEN_CHECK:
        return NOT_YOUR_FAULT
    known = GENERAL | (exercise.words.mistakes if exercise else {})
    return known.get(mistake, known["Exception"])


def observation(exercise: Exercise | None, mistake: Mistake, has_cause: bool) -> str:
    """What was seen. A sentence on the student's own values takes the place of the general one."""
    is_general = not (exercise and mistake.name in exercise.words.mistakes)
    if is_general and mistake.name == "wrong" and has_cause:
        return ""
    if is_general and mistake.seen and mistake.name not in ("endless_loop", "unreadable"):
        return mistake.seen
    sentences = [advice(exercise, mistake.name), mistake.seen]
    return " ".join(sentences if is_general else sentences[::-1]).strip()
