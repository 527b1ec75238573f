"""The kit's own files, whether it runs from a checkout or is installed."""

import tomllib
from pathlib import Path
from typing import Any

import autograder
import cardtable
from autograder.course import Course
from autograder.files.pages import PAGES
from autograder.files.zips import Files
from cardtable.handin.carrying import Notebook, read, stamped
from cardtable.lessons.instructor import Sources

PACKAGE = Path(autograder.__path__[0])
# A wheel carries the course inside this package, which students' code is never allowed to read.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent


def filled(template: str, **values: object) -> bytes:
    return PAGES.get_template(f"handout/templates/{template}.jinja").render(values).encode()


def project() -> dict[str, Any]:
    return tomllib.loads((KIT / "pyproject.toml").read_text(encoding="utf-8"))


def packages_for(group: str) -> list[str]:
    """One of the dependency groups in pyproject.toml."""
    return list(project()["dependency-groups"][group])


def edition(course: Course, lesson: str) -> Notebook:
    """The student edition, stamped so that work done in it can be carried into a later one."""
    return stamped(read(course.notebooks / lesson / f"{lesson}.ipynb"), lesson)


def files_under(top: Path, part: str, pattern: str = "*") -> Files:
    """The file or the folder `part`, if it is there, without what editors and Python leave behind."""
    paths = [path.relative_to(top) for path in (top / part, *(top / part).rglob(pattern)) if path.is_file()]
    return {
        path.as_posix(): (top / path).read_bytes()
        for path in paths
        if not any(name.startswith(".") or name == "__pycache__" for name in path.parts)
    }


def whole_library() -> Files:
    return files_under(Path(cardtable.__path__[0]).parent, "cardtable")


def own_exercises(sources: Sources) -> Files:
    """The instructor's files, where a library that has left the course looks for them."""
    return {f"cardtable/own/{name}": data for name, data in sources}
