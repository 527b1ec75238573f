"""Predictions and hints. They open with a click, and need no kernel once they are shown."""

from cardtable.notebook.lesson import open_lesson
from cardtable.views.output import render


def predict(exercise: str) -> None:
    """Ask the exercise's question. Each choice hides its reply."""
    prediction = open_lesson().exercise(exercise).prediction()
    choices = [f"  - {choice}" for choice in prediction.replies]
    text = "\n".join([f"Predict: {prediction.question}", prediction.code, *choices])
    render("prediction", text, **vars(prediction)).display()


def hint(exercise: str) -> None:
    """Offer the exercise's hints. Opening one offers the next."""
    hints = open_lesson().exercise(exercise).words.hints
    text = "\n".join(f"Hint {number}: {hint}" for number, hint in enumerate(hints, start=1))
    render("hints", text, hints=hints).display()
