"""`cardtable check`: what the grader will find in a file, on the practice deals."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import validate
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.child.process import plain_child
from cardtable.handin.marker import mark_cells
from cardtable.handin.outline import Check, Outline, Test, defined_names, named_in, parse_check, recognise
from cardtable.handin.reading import MAX_FILE_BYTES, Cell, Unreadable, read_cells
from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.lessons.instructor import Fault, Sources, catalogue_with, sources_here

GET_THEM = f"Use the cardtable that your instructor handed out, or set {EXERCISES_VARIABLE} to course/exercises"


def preview(path: Path) -> tuple[str, bool]:
    """The report, and whether everything that carries points has passed."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"is over {MAX_FILE_BYTES >> 20} MB. Clear its outputs, and save it again")
        cells = read_cells(path.name, path.read_bytes())
        outline = _outline_of(cells, path.name, sources_here())
    except Fault as error:
        return f"The checks cannot run, through no fault of yours. Show this to your instructor:\n{error}", False
    except (OSError, Unreadable) as error:
        return f"{path} {f'cannot be opened: {error.strerror}' if isinstance(error, OSError) else error}.", False
    marked = mark_cells(cells, replace(outline, edition=_examples(cells, outline)), PRACTICE_SEED, plain_child)
    lines = [outline.lesson, "", *(mark.message.text for mark in marked.marks), ""]
    lines += [f"Note: {note}." for note in marked.notes + marked.doubts]
    lost = [test.name for test in outline.tests if not test.shown]
    if lost:
        lines.append(
            f"The check cell of {', '.join(lost)} is missing. The grader has its own; here it counts 1 point."
        )
    unknown = sorted(_checks_in(cells).keys() - outline.catalogue.exercises.keys())
    if unknown:
        lines.append(f"No check is known here for {', '.join(unknown)}. {GET_THEM}.")
    if any(
        cell.kind == "markdown" and cell.grade_id and cell.source.strip() in ("", "YOUR ANSWER HERE")
        for cell in cells
    ):
        lines.append("Your written answer is still empty.")
    score, points = sum(mark.score for mark in marked.marks), sum(mark.points for mark in marked.marks)
    lines.append(f"Automatic checks: {score:g} of {points:g} points. Your instructor may use other deals.")
    return "\n".join(lines), not unknown and all(mark.passed for mark in marked.marks if mark.points)


def _examples(cells: Sequence[Cell], outline: Outline) -> tuple[Cell, ...]:
    """Text that shows code, but no answer. It is the lesson's, which the grader knows and does not run."""
    fenced = [cell for cell in cells if cell.kind != "code" and "```" in cell.source]
    return tuple(cell for cell in fenced if not defined_names(cell.source) & outline.graded_names)


def _checks_in(cells: Sequence[Cell]) -> dict[str, tuple[Check, str]]:
    return {check.exercise: (check, cell.source) for cell in cells if (check := parse_check(cell.source))}


def _outline_of(cells: Sequence[Cell], file: str, added: Sources) -> Outline:
    """Students have no master notebook, so their own cells say which exercises count, and for how much."""
    sources, checks = [cell.source for cell in cells], _checks_in(cells)
    set_up = named_in(sources, "setup")
    catalogue = catalogue_with(added, min(set_up, default=""))
    lessons, exercises = catalogue.lessons, catalogue.exercises
    usual = {lesson: [each for each in exercises.values() if each.lesson == lesson] for lesson in lessons}
    outlines = [_outline(lesson, usual[lesson], checks, added) for lesson in lessons]
    outline = recognise(cells, [each for each in outlines if each.lesson in set_up] or outlines, file)
    if outline is None:
        raise Unreadable(
            f"is not one of the lessons that are known here. {GET_THEM}" if set_up else "is not one of the lessons"
        )
    if not checks:  # the answers alone, as in a script
        return outline
    # An exercise that the instructor took out leaves no trace. One whose check cell a student lost does.
    traces = named_in(sources, "(?:check|hint|predict)") | {cell.grade_id for cell in cells}
    lost = [each for each in usual[outline.lesson] if each.name in traces and each.name not in checks]
    return _outline(
        outline.lesson, [*(exercises[name] for name in checks if name in exercises), *lost], checks, added
    )


def _outline(
    lesson: str, exercises: Sequence[Exercise], checks: dict[str, tuple[Check, str]], added: Sources
) -> Outline:
    tests = []
    for exercise in exercises:
        try:
            check, source = checks[exercise.name]
            validate(exercise, check.points, check.bars)
        except (KeyError, ValueError):
            check, source = Check(exercise.name, 1), ""
        tests.append(Test(exercise.name, check.points, check, source, source))
    names = {name for exercise in exercises for function in exercise.functions for name in function.names}
    setup = f"import random\nimport cardtable\ncardtable.setup({lesson!r})"
    return Outline(lesson, (setup,), tuple(tests), frozenset(names), added=added)
