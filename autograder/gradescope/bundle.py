"""`autograder gradescope`: the zip to upload as an assignment's autograder."""

import sysconfig
from contextlib import closing
from pathlib import Path

from msgspec import msgpack

from autograder.course import Course
from autograder.files.zips import require_room, write_zip
from autograder.gradescope.assignment import FILE, Assignment
from autograder.grading.seed import Seeds
from autograder.handout.build import require_built
from autograder.handout.kit import KIT, PACKAGE, files_under, filled, own_exercises, packages_for, whole_library
from autograder.records.records import Records
from autograder.sandbox.job import Sandbox
from autograder.sandbox.workers import Workers
from autograder.terminal import console
from cardtable.lessons.instructor import sources_in


def make_bundle(course: Course, lesson: str, path: Path) -> Assignment:
    require_room(path, "gradescope")
    require_built(course, [lesson])
    assignment = _assignment(course, lesson)
    code = files_under(PACKAGE.parent, "autograder", "*.py")
    files = whole_library() | own_exercises(sources_in(course.exercises)) | files_under(KIT, "requirements.lock")
    files |= {name: data for name, data in code.items() if not name.startswith("autograder/kit/")}
    files |= {
        FILE: msgpack.encode(assignment),
        "setup.sh": filled(
            "gradescope-setup.sh", python=sysconfig.get_python_version(), packages=packages_for("gradescope")
        ),
        "run_autograder": filled("gradescope-run_autograder"),
    }
    write_zip(path, files, "gradescope")
    return assignment


def _assignment(course: Course, name: str) -> Assignment:
    """The seed is the one that `grade` uses, and is drawn now if nothing has been graded yet."""
    with Records.opened(course) as records, closing(Workers(1)) as workers:
        lessons = records.lessons
        with console.status("Trying the model answer"):
            seed = Seeds(course, workers, Sandbox(())).of(lessons[name])
    lesson = lessons[name]
    automatic = {test.name for test in lesson.outline.tests}
    by_hand = {cell: points for cell, points in lesson.graded.items() if cell not in automatic}
    return Assignment(
        lesson.outline, tuple(each.outline for each in lessons.values() if each is not lesson), by_hand, seed
    )
