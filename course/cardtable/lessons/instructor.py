"""An instructor's own exercises. They live outside the library, so that an upgrade leaves them alone."""

import os
import re
import tomllib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardtable.checks.exercise import Exercise, Lesson

VARIABLE = "CARDTABLE_EXERCISES"  # names their folder
HANDED_OUT = Path(__file__).parent.parent / "own"  # where a student's copy of the library has them

Files = tuple[tuple[str, bytes], ...]  # names and contents, which can travel to a worker that has no such folder


class Slip(ValueError):
    """A fault in one of these files, in words for the instructor."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The library's own frames would push the cause off the screen."""
        return ["The instructor's exercises have a fault, so this cell cannot run.", str(self)]


@dataclass
class Own:
    """What the files add."""

    lessons: dict[str, Lesson] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """The Python file that is being run, for `cardtable.authoring` to add to."""

    own: Own
    file: str
    words: dict[str, Any]  # the TOML file beside it


READING: ContextVar[Reading] = ContextVar("reading")
_IN_USE: ContextVar[Files | None] = ContextVar("in_use", default=None)


def files_in(folder: Path | str | None) -> Files:
    """The files of this folder, or if there is none, those that came with the library."""
    paths = sorted((Path(folder) if folder and Path(folder).is_dir() else HANDED_OUT).glob("[!.]*"))
    return tuple((path.name, path.read_bytes()) for path in paths if path.suffix in (".py", ".toml"))


@contextmanager
def using(files: Files | None) -> Iterator[None]:
    """Take these files in place of the folder's, in this thread alone."""
    token = _IN_USE.set(files)
    try:
        yield
    finally:
        _IN_USE.reset(token)


def own() -> Own:
    """The folder is read each time, so that an edit needs no restart of the kernel."""
    files = _IN_USE.get()
    return _load(files_in(os.environ.get(VARIABLE)) if files is None else files)


def fault_in(file: str, error: BaseException) -> str:
    """Where an error met an instructor's file, and its cause."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    cause = str(error) if isinstance(error, Slip) else f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.lineno and not lines:
        lines, cause = [error.lineno], f"SyntaxError: {error.msg}"
    return f"{file}{f', line {lines[-1]}' if lines else ''}: {cause}"


@lru_cache(maxsize=4)
def _load(files: Files) -> Own:
    texts = {f"exercises/{name}": data for name, data in files}
    added = Own()
    for stem in dict.fromkeys(file.rpartition(".")[0] for file in texts):
        code, words = f"{stem}.py", f"{stem}.toml"
        with _blaming(words):
            if code not in texts:
                raise Slip(f"it has no {code} beside it, so nothing would use it.")
            reading = Reading(added, code, tomllib.loads(_text(texts.get(words, b""))))
        with _blaming(code):
            _run(_text(texts[code]), reading)
    return added


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise Slip(fault_in(file, error)) from None


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Slip(f"line {line} is not in UTF-8. Save the file again, with UTF-8 as its encoding.") from None


def _run(source: str, reading: Reading) -> None:
    code, token = compile(source, reading.file, "exec"), READING.set(reading)
    try:
        exec(code, {"__name__": __name__})
    finally:
        READING.reset(token)
    if re.search(r"(?m)^\s*(from random |import (\w+, *)*random\b)", source):
        raise Slip("it imports `random`, so a mark could differ from run to run. Draw cases from `trial.rng`.")
    for exercise in reading.own.exercises.values():
        if not exercise.parts:
            raise Slip(
                f"{exercise.name} has no part. Put `@{exercise.name}.part()` above a function that tries it."
            )
