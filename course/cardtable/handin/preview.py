"""`cardtable check`: what the grader will find in a file, on the practice deals."""

from collections.abc import Sequence
from pathlib import Path

from cardtable.checks import LESSONS, PRACTICE_SEED
from cardtable.checks.exercise import Lesson
from cardtable.checks.marking import validate
from cardtable.handin.marker import mark_cells
from cardtable.handin.outline import Check, Outline, Test, parse_check, recognise
from cardtable.handin.process import plain_child
from cardtable.handin.reading import MAX_FILE_BYTES, Cell, Unreadable, read_cells


def preview(path: Path) -> tuple[str, bool]:
    """The report, and whether everything that carries points has passed."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"is over {MAX_FILE_BYTES >> 20} MB. Clear its outputs, and save it again")
        cells = read_cells(path.name, path.read_bytes())
        outline = recognise(cells, [_outline(lesson, cells) for lesson in LESSONS.values()], path.name)
        if outline is None:
            raise Unreadable("is not one of the lessons")
    except (OSError, Unreadable) as error:
        return f"{path} {f'cannot be opened: {error.strerror}' if isinstance(error, OSError) else error}.", False
    marked = mark_cells(cells, outline, PRACTICE_SEED, plain_child)
    lines = [outline.lesson, "", *(mark.message.text for mark in marked.marks), ""]
    lines += [f"Note: {note}." for note in marked.notes + marked.doubts]
    if lost := [test.name for test in outline.tests if not test.shown]:
        lines.append(
            f"The check cell of {', '.join(lost)} is missing. The grader has its own; here it counts 1 point."
        )
    if any(
        cell.kind == "markdown" and cell.grade_id and cell.source.strip() in ("", "YOUR ANSWER HERE")
        for cell in cells
    ):
        lines.append("Your written answer is still empty.")
    score, points = sum(mark.score for mark in marked.marks), sum(mark.points for mark in marked.marks)
    lines.append(f"Automatic checks: {score:g} of {points:g} points. Your instructor may use other deals.")
    return "\n".join(lines), all(mark.passed for mark in marked.marks if mark.points)


def _outline(lesson: Lesson, cells: Sequence[Cell]) -> Outline:
    """Students have no master notebook, so the points and the bars come from their own check cells."""
    found = {check.exercise: (check, cell.source) for cell in cells if (check := parse_check(cell.source))}
    tests = []
    for exercise in lesson.exercises:
        try:
            check, source = found[exercise.name]
            validate(exercise, check.points, check.bars)
        except (KeyError, ValueError):
            check, source = Check(exercise.name, 1), ""
        tests.append(Test(exercise.name, check.points, check, source, source))
    names = {name for exercise in lesson.exercises for function in exercise.functions for name in function.names}
    setup = f"import random\nimport cardtable\ncardtable.setup({lesson.name!r})"
    return Outline(lesson.name, (setup,), tuple(tests), frozenset(names))
