"""Files in the records. Each is replaced whole or not at all, and each JSON file says which format it has."""

from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.course import CourseError

Stored = TypeVar("Stored")

FORMAT = 1


def write_whole(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(data)
        if path.exists():
            path.chmod(0o644)  # stock nbgrader leaves its files read-only
        draft.replace(path)
    except OSError as error:
        raise CourseError(f"{path} cannot be written: {error.strerror}. Is it open in another program?") from None


def save(path: Path, value: object) -> None:
    write_whole(path, msgspec.json.encode(value))


class Versioned(msgspec.Struct):
    format: int


def load(path: Path, kind: type[Stored]) -> Stored:
    data = path.read_bytes()
    try:
        if msgspec.json.decode(data, type=Versioned).format > FORMAT:
            raise CourseError(f"{path} was written by a later version of the kit. Upgrade this one.")
        return msgspec.json.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it, or delete it and grade again.") from None
