"""`autograder release`: the zip that students get."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from autograder.course import Course
from autograder.files.zips import Files, require_room, write_zip
from autograder.handout.build import require_built
from autograder.handout.kit import KIT, filled, library, packages_for


def release(course: Course, path: Path, lessons: Sequence[str]) -> str:
    """Write the zip. Returns the name of the one folder in it."""
    require_room(path, "release")
    require_built(course, lessons)
    files = library(course)
    # Beside the library, which is where a kernel looks first.
    files |= {f"{lesson}.ipynb": (course.notebooks / lesson / f"{lesson}.ipynb").read_bytes() for lesson in lessons}
    files |= {
        "README.md": filled("student-README.md", lessons=lessons),
        "start.py": filled("student-start.py", setting_up=_setting_up()),
        "pyproject.toml": filled(
            "student-pyproject.toml", version=version("cardtable"), packages=packages_for("student")
        ),
    }
    folder = _folder_for(files, lessons)
    write_zip(path, {f"{folder}/{name}": data for name, data in files.items()}, "release")
    return folder


def _setting_up() -> str:
    """The kit's own start.py, from its imports up to its `main`."""
    script = (KIT / "start.py").read_text(encoding="utf-8")
    return script[script.index("\nimport ") : script.index("\ndef main(")].strip()


def _folder_for(files: Files, lessons: Sequence[str]) -> str:
    """Named after its contents, so that no release can be unpacked over the work done in another."""
    numbers = [lesson.partition("-")[0] for lesson in lessons]
    which = "-".join(numbers) if len(numbers) < 4 else f"{numbers[0]}-to-{numbers[-1]}"
    return f"cardtable-{which}-{hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:6]}"
