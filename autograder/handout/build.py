"""From solutions/ to notebooks/."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.course import Course, CourseError
from autograder.lessons.edition import student_edition
from autograder.lessons.masters import read_master
from autograder.records.gradebook import register_lessons
from cardtable.lessons.instructor import slips_in, sources_in


def differences(course: Course, lessons: Sequence[str] = ()) -> dict[Path, str | None]:
    """What has to change in notebooks/ for these lessons, or for all: a new text, or None if the lesson is gone."""
    if not course.lessons():
        raise CourseError(f"There are no lessons in {course.solutions}.")
    slips = slips_in(sources_in(course.exercises))
    for path in course.exercises.glob("[!.]*.toml.txt"):  # as Notepad saves it
        slips.append(f"exercises/{path.name}: nothing would use it. Take `.txt` off its name.")
    if slips:
        raise CourseError("\n".join(f"course/{slip}" for slip in slips))
    wanted: dict[Path, str | None] = {
        path: None for path in course.notebooks.glob("*/*.ipynb") if path.stem == path.parent.name and not lessons
    }
    with TemporaryDirectory() as folder:
        db_url = _scratch_gradebook(Path(folder, "gradebook.db"))
        for lesson in lessons or course.lessons():
            wanted[course.notebooks / lesson / f"{lesson}.ipynb"] = student_edition(course, lesson, db_url)
    return {path: text for path, text in wanted.items() if not path.exists() or path.read_text("utf-8") != text}


def _scratch_gradebook(path: Path) -> str:
    """It has a table already, since nbgrader spends seconds on running alembic for an empty one."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE scratch (unused)")
    return f"sqlite:///{path.as_posix()}"


def require_built(course: Course, lessons: Sequence[str] = ()) -> None:
    """Refuse a lesson that the course does not have, or whose student edition is stale."""
    lessons = [*map(course.lesson, lessons)]
    if stale := ", ".join(path.stem for path in differences(course, lessons)):
        raise CourseError(f"notebooks/ is out of date: {stale}. Run `autograder build`.")


def build(course: Course) -> list[Path]:
    """Bring notebooks/ up to date, or leave it untouched if any lesson is refused. Returns what changed."""
    changes = differences(course)
    if course.gradebook.exists():
        register_lessons(course)
    for path, text in changes.items():
        if text is None:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    return list(changes)


def misstated_totals(course: Course, lessons: Sequence[str]) -> Iterator[str]:
    """A lesson's first cell says what it is worth, and that is easily forgotten when points change."""
    for lesson in lessons:
        cells = read_master(course, lesson).cells
        total = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
        said = re.search(r"worth (\d+(?:\.\d+)?) points", cells[0].source if cells else "")
        if said and float(said[1]) != total:
            yield f'{lesson} is now worth {total:g} points, but its first cell says "{said[0]}".'
