"""An instructor's exercises and words. They live outside the library, so that an upgrade leaves them alone."""

import os
import re
import tomllib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardtable.checks.exercise import Exercise, Lesson
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.checks.mistake import Fatal
from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.lessons.catalogue import KIT, Catalogue
from cardtable.lessons.rewording import reworded, unused, wording_of

HANDED_OUT = Path(__file__).parent.parent / "own"  # where a student's copy of the library has them

Sources = tuple[tuple[str, bytes], ...]  # names and contents, which can travel to a worker that has no such folder


class Fault(ValueError):
    """A fault in one of these files, in words for the instructor."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The library's own frames would push the cause off the screen."""
        return ["The instructor's exercises have a fault, so this cell cannot run.", str(self)]


@dataclass(frozen=True)
class RunningFile:
    """The Python file that is being run, for `cardtable.authoring` to add to."""

    name: str
    tables: dict[str, Any]  # the TOML file beside it
    added: Catalogue  # by all the files so far


RUNNING: ContextVar[RunningFile] = ContextVar("running")


def sources_in(folder: Path | str | None) -> Sources:
    """The files of this folder, or if there is none, those that came with the library."""
    paths = sorted((Path(folder) if folder and Path(folder).is_dir() else HANDED_OUT).glob("[!.]*"))
    return tuple((path.name, path.read_bytes()) for path in paths if path.suffix in (".py", ".toml"))


def sources_here() -> Sources:
    """For a notebook, and `cardtable check`. They are read each time, so that an edit needs no restart."""
    return sources_in(os.environ.get(EXERCISES_VARIABLE))


def catalogue_with(sources: Sources, lesson: str = "") -> Catalogue:
    """The kit's and the instructor's together, for a notebook that sets this lesson up.

    A later kit may bring a name that the instructor has used. Theirs then holds, except in the kit's own lesson.
    """
    added = added_by(sources)
    exercises = KIT.exercises | added.exercises
    if lesson in KIT.lessons and lesson not in added.lessons:
        for exercise in KIT.lessons[lesson].exercises:
            if exercises[exercise.name].lesson != lesson:
                exercises[exercise.name] = exercise
    lessons = {name: _giving(each, exercises) for name, each in (KIT.lessons | added.lessons).items()}
    exercises = {name: reworded(each, added.wordings) for name, each in exercises.items()}
    return Catalogue(lessons, exercises, added.wordings)


def _giving(lesson: Lesson, exercises: dict[str, Exercise]) -> Lesson:
    """Students need the function that they are to test, unless they write it in this very lesson."""
    its = [each for each in exercises.values() if each.lesson == lesson.name]
    written = {name for each in its for name in each.names}
    tested = {each.tested: each.helpers[each.tested] for each in its if each.tested and each.tested not in written}
    return replace(lesson, given={**lesson.given, **tested}) if tested else lesson


def worded_here(exercise: Exercise | None) -> Exercise:
    """For advice outside a check, which a half-written file must not stop."""
    try:
        return reworded(exercise, added_by(sources_here()).wordings)
    except Fault:
        return reworded(exercise, [])


def slips_in(sources: Sources) -> list[str]:
    """Why some of the instructor's words would not be shown."""
    try:
        added = added_by(sources)
    except Fault as fault:
        return [str(fault)]
    return list(unused(added.wordings, list(added.exercises.values())))


def broken_check(file: str, error: BaseException) -> Fatal:
    """For an error in an instructor's code while a student's is being checked."""
    return Fatal(BROKEN_CHECK, facts=[("The fault", _fault_in(file, error))])


def _fault_in(file: str, error: BaseException) -> str:
    """Where an error met an instructor's file, and its cause."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    cause = str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.lineno and not lines:
        lines, cause = [error.lineno], f"SyntaxError: {error.msg}"
    return f"{file}{f', line {lines[-1]}' if lines else ''}: {cause}"


@lru_cache(maxsize=4)
def added_by(sources: Sources) -> Catalogue:
    texts = {f"exercises/{name}": data for name, data in sources}
    added = Catalogue()
    for stem in dict.fromkeys(name.rpartition(".")[0] for name in texts):
        code, words = f"{stem}.py", f"{stem}.toml"
        with _blaming(words):
            file = RunningFile(code, tomllib.loads(_text(texts.get(words, b""))), added)
        with _blaming(code):
            _run(_text(texts.get(code, b"")), file)
        with _blaming(words):
            _take_wordings(words, file)
    return added


def _take_wordings(toml: str, file: RunningFile) -> None:
    used = {name for name, exercise in file.added.exercises.items() if exercise.file == file.name}
    for name, table in file.tables.items():
        if name not in used:
            try:
                file.added.wordings.append(wording_of(toml, name, table))
            except ValueError as error:
                raise Fault(f"under [{name}]: {error}.") from None


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise Fault(_fault_in(file, error)) from None


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Fault(f"line {line} is not in UTF-8. Save the file again, with UTF-8 as its encoding.") from None


def _run(source: str, file: RunningFile) -> None:
    code, token = compile(source, file.name, "exec"), RUNNING.set(file)
    try:
        exec(code, {"__name__": file.name})
    finally:
        RUNNING.reset(token)
    if re.search(r"(?m)^\s*(from random |import (\w+, *)*random\b)", source):
        raise Fault("it imports `random`, so a mark could differ from run to run. Draw cases from `trial.rng`.")
    for exercise in file.added.exercises.values():
        if not exercise.parts:
            raise Fault(
                f"{exercise.name} has no part. Put `@{exercise.name}.part()` above a function that tries it."
            )
