"""The JSON files in the records. Each says which format it has."""

from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.course import CourseError
from autograder.files.whole import write_whole
from autograder.records.migration import upgraded

Stored = TypeVar("Stored")

FORMAT = 2


def save(path: Path, value: object) -> None:
    write_whole(path, msgspec.json.encode(value))


class Versioned(msgspec.Struct):
    format: int


def load(path: Path, kind: type[Stored]) -> Stored:
    data = path.read_bytes()
    try:
        stored_as = msgspec.json.decode(data, type=Versioned).format
        if stored_as < FORMAT:
            data = msgspec.json.encode(upgraded(msgspec.json.decode(data)))
        if stored_as > FORMAT:
            raise CourseError(f"{path} was written by a later version of the kit. Upgrade this one.")
        return msgspec.json.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it, or delete it and grade again.") from None
