"""A file is replaced whole, or not at all."""

from pathlib import Path

from autograder.course import CourseError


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
