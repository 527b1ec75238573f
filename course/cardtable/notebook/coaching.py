"""Predictions and hints. They open with a click, and need no kernel once they are shown."""

from typing import Any

from cardtable.lessons.advice import words_for
from cardtable.lessons.catalogue import find_exercise
from cardtable.views.output import render


def prediction_for(exercise: str) -> dict[str, Any]:
    words = words_for(find_exercise(exercise))
    if "prediction" not in words:
        raise ValueError(f"{exercise} has no prediction: its TOML file has no [{exercise}.prediction].")
    return dict(words["prediction"])


def predict(exercise: str) -> None:
    """Ask the exercise's question. Each choice hides its reply."""
    prediction = prediction_for(exercise)
    question, code = prediction.get("question", "What does this print?"), prediction.get("code", "").rstrip()
    text = "\n".join([f"Predict: {question}", code, *(f"  - {choice}" for choice in prediction["replies"])])
    render("prediction", text, **prediction | {"question": question, "code": code}).display()


def hint(exercise: str) -> None:
    """Offer the exercise's hints. Opening one offers the next."""
    hints = words_for(find_exercise(exercise))["hints"]
    text = "\n".join(f"Hint {number}: {hint}" for number, hint in enumerate(hints, start=1))
    render("hints", text, hints=hints).display()
