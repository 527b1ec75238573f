"""Predictions and hints. They open with a click, and need no kernel once they are shown."""

import os

from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.lessons.instructor import slips_in, sources_here
from cardtable.notebook.lesson import open_lesson
from cardtable.views.output import render


def predict(exercise: str) -> None:
    """Ask the exercise's question. Each choice hides its reply."""
    prediction = open_lesson().exercise(exercise).prediction()
    choices = [f"  - {choice}" for choice in prediction.replies]
    text = "\n".join([f"Predict: {prediction.question}", prediction.code, *choices])
    render("prediction", text, **vars(prediction)).display()
    _tell_of_slips()


def hint(exercise: str) -> None:
    """Offer the exercise's hints. Opening one offers the next."""
    hints = open_lesson().exercise(exercise).words.hints
    text = "\n".join(f"Hint {number}: {hint}" for number, hint in enumerate(hints, start=1))
    render("hints", text, hints=hints).display()
    _tell_of_slips()


def _tell_of_slips() -> None:
    """An instructor who is trying their own words out should not be left to wonder why the kit's appear."""
    if os.path.isdir(os.environ.get(EXERCISES_VARIABLE, "")):
        for slip in slips_in(sources_here()):
            print(f"For the instructor: course/{slip}")
