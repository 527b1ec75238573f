"""From solutions/ to notebooks/."""

from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.course import Course, CourseError
from autograder.edition import student_edition
from autograder.gradebook import register_lessons


def differences(course: Course) -> dict[Path, str | None]:
    """What has to change in notebooks/: the new text of a notebook, or None if its lesson is gone."""
    if not course.lessons():
        raise CourseError(f"There are no lessons in {course.solutions}.")
    wanted: dict[Path, str | None] = {
        path: None for path in course.notebooks.glob("*/*.ipynb") if path.stem == path.parent.name
    }
    with TemporaryDirectory() as folder:
        db_url = f"sqlite:///{Path(folder, 'gradebook.db').as_posix()}"
        for lesson in course.lessons():
            wanted[course.notebooks / lesson / f"{lesson}.ipynb"] = student_edition(course, lesson, db_url)
    return {path: text for path, text in wanted.items() if not path.exists() or path.read_text("utf-8") != text}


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
