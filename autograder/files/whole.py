"""A file is replaced whole, or not at all."""

import errno
import sys
from contextlib import suppress
from pathlib import Path

from autograder.course import CourseError


def write_whole(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        if path.exists():
            path.chmod(0o644)  # stock nbgrader leaves its files read-only
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> CourseError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Make room, and run the same command again"
    elif error.errno == errno.EROFS:
        cause = "it is on a disk that is read-only. Copy the folder to one that is not"
    elif isinstance(error, PermissionError) and sys.platform == "win32":
        cause = "it is open in another program, or read-only"
    elif isinstance(error, PermissionError):
        cause = "it is read-only, or somebody else's"
    else:
        cause = error.strerror or str(error)
    return CourseError(f"{path} cannot be written: {cause}.")
