"""`autograder init`: a course folder, laid out like the checkout but with none of the kit's code."""

import os
from pathlib import Path

from autograder.course import CONFIG, CourseError
from autograder.handout.kit import KIT, files_under, filled

# pyproject.toml puts the same into the wheel.
PARTS = ("solutions", "notebooks", "docs", "course/demos", "course/guides", "course/exercises", CONFIG.as_posix())


def make_course(folder: Path) -> None:
    """Write the whole course, or nothing if any file is in its way."""
    files = {"README.md": filled("course-README.md"), ".gitignore": filled("course-gitignore")}
    for part in PARTS:
        files |= files_under(KIT, part)
    folders = {folder / parent for name in files for parent in Path(name).parents}
    in_the_way = [path for path in sorted(folders) if os.path.lexists(path) and not path.is_dir()]
    in_the_way += [folder / name for name in files if os.path.lexists(folder / name)]
    if in_the_way:
        raise CourseError(f"{in_the_way[0]} is there already, so nothing was written. Give a new folder.")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
