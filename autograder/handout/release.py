"""`autograder release`: the zip that students get."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from autograder.course import Course
from autograder.files.zips import Files, require_room, write_zip, zipped
from autograder.handout.build import require_built
from autograder.handout.kit import KIT, edition, files_under, filled, packages_for
from autograder.handout.library import library_for
from cardtable.handin.carrying import as_bytes, stamped
from cardtable.standalone import FIRST_LINE, LAST_LINE


def release(course: Course, path: Path, lessons: Sequence[str]) -> str:
    """Write the zip. Returns the name of the one folder in it."""
    require_room(path, "release")
    require_built(course, lessons)
    files = library_for(course, lessons) | files_under(KIT, "requirements.lock")
    # Beside the library, which is where a kernel looks first.
    files |= {f"{lesson}.ipynb": as_bytes(edition(course, lesson)) for lesson in lessons}
    files |= {
        "README.md": filled("student-README.md", lessons=lessons),
        "start.py": filled("student-start.py", setting_up=_setting_up()),
        "pyproject.toml": filled(
            "student-pyproject.toml", version=version("cardtable"), packages=packages_for("student")
        ),
    }
    return _write(path, files, lessons)


def release_standalone(course: Course, path: Path, lessons: Sequence[str]) -> str:
    """Write a zip of notebooks that each need no other file. Returns the name of the one folder in it."""
    require_room(path, "release")
    require_built(course, lessons)
    return _write(path, {f"{lesson}.ipynb": _standalone(course, lesson) for lesson in lessons}, lessons)


def _standalone(course: Course, lesson: str) -> bytes:
    """The library goes into the first cell that imports it, so that there is no other to remember to run."""
    notebook = edition(course, lesson)
    packed = b64encode(zipped(library_for(course, [lesson]))).decode()
    unpacking = filled("standalone-setup.py", first_line=FIRST_LINE, last_line=LAST_LINE, packed=packed).decode()
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and re.search(r"(?m)^(import|from) .*\bcardtable\b", source):
            cell["source"] = (unpacking + source).splitlines(keepends=True)
            break
    return as_bytes(stamped(notebook, lesson))


def _write(path: Path, files: Files, lessons: Sequence[str]) -> str:
    folder = _folder_for(files, lessons)
    write_zip(path, {f"{folder}/{name}": data for name, data in files.items()}, "release")
    return folder


def _setting_up() -> str:
    """The kit's own start.py, from its imports up to what is for the kit alone."""
    script = (KIT / "start.py").read_text(encoding="utf-8")
    return script[script.index("\nimport ") : script.index("\ndef install_kit(")].strip()


def _folder_for(files: Files, lessons: Sequence[str]) -> str:
    """Named after its contents, so that no release can be unpacked over the work done in another."""
    numbers = [lesson.partition("-")[0] for lesson in lessons]
    which = "-".join(numbers) if len(numbers) < 4 else f"{numbers[0]}-to-{numbers[-1]}"
    return f"cardtable-{which}-{hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:6]}"
