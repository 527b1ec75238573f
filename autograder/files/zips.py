"""Writes zips. The same files give the same bytes."""

import io
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from autograder.course import CourseError
from autograder.files.whole import write_whole

Files = dict[str, bytes]  # by their paths, with forward slashes

UNIX, PROGRAM, DOCUMENT = 3, 0o100755, 0o100644


def made_by(path: Path, command: str) -> bool:
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return archive.comment == label(command)
    return False


def require_room(path: Path, command: str) -> None:
    """A command replaces only a zip of its own: any other may be a class's submissions."""
    if path.suffix.lower() != ".zip":
        raise CourseError(f"The name of the zip to write must end in .zip, and {path} does not.")
    if path.exists() and not made_by(path, command):
        raise CourseError(f"{path} is there already, and `autograder {command}` did not make it. Give a new name.")


def write_zip(path: Path, files: Files, command: str) -> None:
    write_whole(path, zipped(files, label(command)))


def zipped(files: Files, comment: bytes = b"") -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.comment = comment
        for name, data in sorted(files.items()):
            entry = ZipInfo(name, date_time=(2000, 1, 1, 0, 0, 0))
            entry.create_system = UNIX
            entry.external_attr = (PROGRAM if data.startswith(b"#!") else DOCUMENT) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def label(command: str) -> bytes:
    return f"Card Table {command}".encode()
