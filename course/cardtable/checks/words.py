"""The words that go with an exercise, from its table in a TOML file. A fault in the table is a ValueError."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

KINDS: dict[type, str] = {str: "text in quotes", list: "a list", dict: "a table"}
PREDICTION = {"question": str, "code": str, "answer": str, "replies": dict}


@dataclass(frozen=True)
class Prediction:
    question: str
    code: str
    answer: str
    replies: dict[str, str]  # by choice


@dataclass(frozen=True)
class Words:
    hints: list[str] = field(default_factory=list)
    prediction: Prediction | None = None
    mistakes: dict[str, str] = field(default_factory=dict)  # the advice for each


def words_in(table: object) -> Words:
    words = amended(Words(), table)
    if not words.hints:
        raise ValueError("`hints` needs at least one hint")
    return words


def amended(words: Words, table: object) -> Words:
    """These words, but for those that the table has. A prediction with new code or a new answer is all new."""
    fields = _fields(table, {"hints": list, "prediction": dict, "mistakes": dict})
    hints, mistakes = fields.get("hints", words.hints), fields.get("mistakes", {})
    if "hints" in fields and not hints:
        raise ValueError("`hints` needs at least one hint")
    _require_text("hints", hints)
    _require_text("mistakes", mistakes.values())
    words = replace(words, hints=hints, mistakes=words.mistakes | mistakes)
    if "prediction" not in fields:
        return words
    asked, old = _fields(fields["prediction"], PREDICTION), words.prediction
    if old and not asked.keys() & {"code", "answer"}:
        asked = vars(old) | asked | {"replies": old.replies | asked.get("replies", {})}
    return replace(words, prediction=_prediction_in(asked))


def _prediction_in(fields: dict[str, Any]) -> Prediction:
    answer, replies = fields.get("answer"), fields.get("replies", {})
    _require_text("replies", replies.values())
    if answer is None:
        raise ValueError("a prediction needs an `answer`")
    if answer not in replies:
        raise ValueError(f"the answer {answer!r} is not among the replies")
    if not (fields.get("question") or fields.get("code")):
        raise ValueError("a prediction needs `code` or a `question`")
    question, code = fields.get("question", "What does this print?"), fields.get("code", "").rstrip()
    return Prediction(question, code, answer, replies)


def _fields(table: object, kinds: Mapping[str, type]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"there should be a table, with {' and '.join(kinds)}")
    for name, value in table.items():
        if name not in kinds:
            raise ValueError(f"there is an unknown field `{name}`. Choose from: {', '.join(kinds)}")
        if not isinstance(value, kinds[name]):
            raise ValueError(f"`{name}` should be {KINDS[kinds[name]]}")
    return table


def _require_text(name: str, values: Any) -> None:
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"everything in `{name}` should be text in quotes")
