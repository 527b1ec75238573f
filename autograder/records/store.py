"""The JSON files in the records. Each says which format it has."""

from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.course import CourseError
from autograder.files.whole import write_whole

Stored = TypeVar("Stored")

FORMAT = 2


class Lost(CourseError):
    """A record is missing or damaged."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} Put it back, or run `autograder grade --recover`, which takes the copy in the records' "
            "backup/ folder, or else says what is lost and goes on without it."
        )


class Versioned(msgspec.Struct):
    format: int


def save(path: Path, value: object) -> None:
    write_whole(path, msgspec.json.encode(value))


def load(path: Path, kind: type[Stored], of_format_1: type[Stored] | None = None) -> Stored:
    data = path.read_bytes()
    try:
        stored_as = msgspec.json.decode(data, type=Versioned).format
        if stored_as > FORMAT:
            raise CourseError(f"{path} was written by a later version of the kit. Upgrade this one.")
        return msgspec.json.decode(data, type=of_format_1 if of_format_1 and stored_as == 1 else kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Lost(f"{path} is damaged ({error}).") from None
