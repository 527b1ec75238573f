"""`total`: a lesson's marks so far, and what is left to do."""

from collections.abc import Iterator
from dataclasses import replace

from cardtable.bench.twins import twins_in
from cardtable.checks.exercise import Exercise
from cardtable.handin.outline import defined_names, named_in, parse_check
from cardtable.lessons.catalogue import Catalogue
from cardtable.notebook.checking import answer_to
from cardtable.notebook.kernel import history
from cardtable.notebook.lesson import Checked, open_lesson
from cardtable.notebook.saved import Saved, saved_notebook
from cardtable.views.caveats import rests_on_the_deals
from cardtable.views.report import NOT_BEGUN
from cardtable.views.total import Line, Total

UNWRITTEN = ("", "YOUR ANSWER HERE")


def total() -> None:
    """Show each exercise's mark and their sum, as the checks have found them since the kernel started."""
    lesson, cells = open_lesson(), history()
    saved = saved_notebook(lesson.name, cells.namespace)
    catalogue = lesson.catalogue(needs_only_the_kit=True)
    points = _points_in(saved, catalogue) if saved else _usual_points(catalogue)
    for name, checked in lesson.checked.items():
        if checked.points is not None or not saved:
            points[name] = checked.result.points if checked.points is None else checked.points
    lines = [_line(name, worth, lesson.checked.get(name), saved) for name, worth in points.items()]
    names = {name for each in points if each in catalogue.exercises for name in catalogue.exercises[each].names}
    Total(
        lines=[*lines, *(_marked_later(saved) if saved else [])],
        twins=twins_in(cells.sources.values() or (saved.code if saved else []), names),
        dealt=[name for name, checked in lesson.checked.items() if rests_on_the_deals(checked.result)],
        stopped=cells.stopped[1] if cells.stopped else None,
        file=saved.name if saved else "",
    ).display()


def _points_in(saved: Saved, catalogue: Catalogue) -> dict[str, float | None]:
    """By exercise. One that the instructor took out leaves no trace, and one whose check a student lost does."""
    points: dict[str, float | None] = {}
    for check in filter(None, map(parse_check, saved.code)):
        points[check.exercise] = check.points if isinstance(check.points, int | float) else None
    for name in sorted(named_in(saved.code, "(?:hint|predict)") & catalogue.exercises.keys()):
        points.setdefault(name, None)
    return points


def _usual_points(catalogue: Catalogue) -> dict[str, float | None]:
    """With no file to go by, the kit's exercises, but for those that a run has passed without meeting them."""
    lesson = open_lesson()
    points: dict[str, float | None] = {}
    has_passed = False
    for exercise in reversed([each for each in catalogue.exercises.values() if each.lesson == lesson.name]):
        has_passed = has_passed or exercise.name in lesson.checked
        if exercise.name in lesson.checked or not has_passed or history().namespace.keys() & exercise.names:
            points[exercise.name] = None
    return dict(reversed(points.items()))


def _line(name: str, points: float | None, checked: Checked | None, saved: Saved | None) -> Line:
    if not checked:
        return Line(name, "lost" if points is None and saved else "not_run", points)
    result = replace(checked.result, points=points or 0)
    if answer_to(result.exercise) != checked.answer or (saved and _is_edited(result.exercise, checked, saved)):
        return Line(name, "changed", points, result.score)
    if not result.mistake:
        return Line(name, "passed", points, result.score)
    return Line(name, "not_started" if result.mistake.name in NOT_BEGUN else "failed", points, result.score)


def _is_edited(exercise: Exercise, checked: Checked, saved: Saved) -> bool:
    """Was its answer's cell changed and saved after the check, but not run?"""
    answers = [cell.source for cell in saved.cells if cell.is_code and cell.marking.get("solution")]
    unseen = [source for source in answers if source not in history().ran]
    return saved.when > checked.when and any(defined_names(source) & set(exercise.names) for source in unseen)


def _marked_later(saved: Saved) -> Iterator[Line]:
    """Written answers, and an instructor's own test cells."""
    for is_code, source, marking in saved.cells:
        points = marking.get("points")
        if isinstance(points, int | float) and points and not parse_check(source):
            name = str(marking.get("grade_id"))
            if not (marking.get("solution") or marking.get("task")):
                if not named_in([source], "check"):
                    yield Line(name, "tested_later", points)
            elif marking.get("task"):
                yield Line(name, "written", points)
            elif is_code:
                yield Line(f"code of {name.removeprefix('answer-')}", "written", points)
            else:
                yield Line("written answer", "unwritten" if source.strip() in UNWRITTEN else "written", points)
