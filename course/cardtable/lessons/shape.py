"""The shape of an exercise's table in a TOML file, against which an instructor's own is held."""

from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert

from cardtable.lessons.instructor import Slip


class Prediction(Struct, forbid_unknown_fields=True):
    answer: str
    replies: dict[str, str]
    question: str = ""
    code: str = ""

    def __post_init__(self) -> None:
        if self.answer not in self.replies:
            raise ValueError(f"The answer {self.answer!r} is not among the replies")
        if not (self.question or self.code):
            raise ValueError("A prediction needs `code` or a `question`")


class Words(Struct, forbid_unknown_fields=True):
    hints: Annotated[list[str], Meta(min_length=1)]
    prediction: Prediction | None = None
    mistakes: dict[str, str] = {}


def sound_words(tables: dict[str, Any], exercise: str, file: str) -> dict[str, Any]:
    if exercise not in tables:
        raise Slip(f'{exercise} has no hints. In {file}, write [{exercise}], and under it hints = ["..."].')
    try:
        convert(tables[exercise], Words)
    except ValidationError as error:
        raise Slip(f"in {file}, under [{exercise}]: {str(error).replace('`$.', '`')}.") from None
    return dict(tables[exercise])
