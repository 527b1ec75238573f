"""An instructor's words, in place of the kit's hints, predictions and advice."""

import builtins
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardtable.checks.exercise import Exercise
from cardtable.checks.names import look_up
from cardtable.checks.words import Words, amended
from cardtable.lessons.advice import GENERAL
from cardtable.lessons.catalogue import KIT, Wording

EVERYWHERE = "mistakes"  # the table of advice for all exercises


def wording_of(file: str, name: str, table: object) -> Wording:
    """A table that no exercise of the instructor's has used. A fault in it is a ValueError."""
    if name == EVERYWHERE:
        return Wording(file, name, amended(Words(), {"mistakes": table}))
    if name not in KIT.exercises:  # a student's library has only some of the lessons
        return Wording(file, name, Words())
    kits = KIT.exercises[name].words
    return Wording(file, name, amended(replace(kits, mistakes={}), table))


def reworded(exercise: Exercise | None, wordings: Sequence[Wording]) -> Exercise:
    """The instructor's words for this exercise come before those for all, and those before the kit's."""
    exercise = exercise or Exercise("", "", (), {})  # for advice that is about no exercise
    words = exercise.words
    for wording in wordings:
        if wording.name == EVERYWHERE:
            theirs = wording.words.mistakes
            words = replace(words, mistakes=theirs | words.mistakes if exercise.file else words.mistakes | theirs)
    for wording in wordings:
        if wording.name == exercise.name and exercise.name in KIT.exercises and not exercise.file:
            words = replace(wording.words, mistakes=words.mistakes | wording.words.mistakes)
    return exercise if words is exercise.words else replace(exercise, words=words)


def unused(wordings: Sequence[Wording], own: Sequence[Exercise]) -> Iterator[str]:
    """Words that no student would ever see. They stop no marking, since an upgrade may be the cause."""
    files: dict[str, str] = {}
    for file, name, words in wordings:
        try:
            exercises = [*KIT.exercises.values(), *own]
            if name != EVERYWHERE:
                exercises = [look_up(name, KIT.exercises, "exercise of the kit's")]
                if files.setdefault(name, file) != file:
                    raise ValueError(f"{files[name]} has that table too. Put the two together.")
            known = GENERAL | {mistake: "" for each in exercises for mistake in each.words.mistakes}
            for mistake in words.mistakes:
                if not (mistake.endswith("Error") and hasattr(builtins, mistake)):
                    look_up(mistake, known, "mistake")
        except ValueError as error:
            yield f"{file}: nothing would use the words under [{name}]. {error}"
