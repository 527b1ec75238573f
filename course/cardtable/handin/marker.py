"""Marks one submission. The student's code runs in a child; the checks, the deals and the marks stay here."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from math import inf

from cardtable.bench.probes import fingerprint
from cardtable.bench.twins import twins_in
from cardtable.checks.exercise import Exercise
from cardtable.checks.inquiry import with_cause
from cardtable.checks.marking import Result, judge
from cardtable.checks.mistake import RUNAWAYS, Fatal, Mistake
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.child.process import REQUEST_SECONDS, Launcher
from cardtable.contests.appraisal import appraisal
from cardtable.handin.asserts import run_asserts
from cardtable.handin.doubts import graders_faults, shares_shown, students_doubts
from cardtable.handin.failing_case import with_trace
from cardtable.handin.marks import STOPPED, UNSURE, Judged, Mark, Marked
from cardtable.handin.outline import Check, Outline, Test, named_in
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import as_it_stands, is_code_as_text, recover
from cardtable.handin.session import ACCIDENTS, Interpretation, Session
from cardtable.lessons.helpers_at_fault import at_fault
from cardtable.lessons.rewording import reworded
from cardtable.views.caveats import twins_for_the_grader
from cardtable.views.report import report

MOST_COPIES = 4  # of one check's cell, that are each given their own reading


def mark_cells(cells: Sequence[Cell], outline: Outline, seed: int, launch: Launcher) -> Marked:
    judged = practice = judge_cells(cells, outline, seed, launch)
    shown = shares_shown(cells, outline)
    short = tuple(test for test in outline.tests if shown.get(test.name, 0) > judged[test.name].share)
    if short and seed != PRACTICE_SEED:  # the screen showed the practice deals
        practice = judged | judge_cells(cells, replace(outline, tests=short), PRACTICE_SEED, launch)
    return summed_up(judged, practice, cells, outline)


def summed_up(
    judged: dict[str, Judged], practice: dict[str, Judged], cells: Sequence[Cell], outline: Outline
) -> Marked:
    """`practice` is the same on the practice deals, wherever that may matter."""
    twins = twins_in([cell.source for cell in cells if cell.kind == "code"], outline.graded_names)
    marks = [_with_caveats(judged[test.name], judged, twins, outline) for test in outline.tests]
    notes = [f"{mark.name} {STOPPED[mark.mistake]}" for mark in marks if mark.mistake in STOPPED]
    notes += [f"{name} is defined twice, and the better one counts" for name in twins]
    for mark in marks:
        if practice[mark.name].mark.score > mark.score:
            notes.append(f"{mark.name} earns {practice[mark.name].mark.score:g} on the practice deals")
    skipped = {place for each in judged.values() for place in each.program.skipped}
    if skipped:
        notes.append(f"left out {len(skipped)} stray statement(s) that ran away or crashed")
    if any(is_code_as_text(cell, outline) for cell in cells):
        notes.append("code in a text cell was run")
    faults = graders_faults(judged, practice, cells, outline)
    provisional = bool(faults) or any(mark.mistake in UNSURE for mark in marks)
    return Marked(marks, notes, [*students_doubts(judged, cells, outline), *faults], provisional)


def _with_caveats(one: Judged, judged: dict[str, Judged], twins: list[str], outline: Outline) -> Mark:
    if not one.result:
        return one.mark
    failed = {each.result.exercise.name for each in judged.values() if each.result and each.result.mistake}
    faulty = at_fault(one.result.own_helpers, outline.catalogue, lambda exercise: exercise.name in failed)
    own_twins = [name for name in twins if name in one.result.exercise.names]
    if not (faulty or own_twins):
        return one.mark
    return replace(one.mark, message=report(one.result, faulty).noting(twins_for_the_grader(own_twins)))


def judge_cells(cells: Sequence[Cell], outline: Outline, seed: int, launch: Launcher) -> dict[str, Judged]:
    """By test, the better of two readings: with the last definitions, and as its cell sees a run from the top."""
    whole = Interpretation(recover(cells, outline), outline.given)
    # An instructor's tests come last: the child must see them, and a check's message could pass them on.
    groups = [test for test in outline.tests if test.check], [test for test in outline.tests if not test.check]
    best: dict[str, Judged] = {}
    for tests in filter(None, groups):
        tried: dict[str, set[str]] = {}  # by test that fell short, the fingerprints of the code that it was given
        with closing(Session(launch, whole)) as session:
            for test in tests:
                best[test.name] = _try(session, test, outline, seed)
                if not best[test.name].mark.passed:
                    tried[test.name] = {_fingerprint(session, test, outline)} - {""}
        short = [test for test in tests if test.name in tried]
        with closing(Session(launch, replace(whole, blocks=[]))) as session:
            for test, program in from_the_top(short, cells, outline, whole):
                session.go_on_to(program)
                if not best[test.name].mark.passed and _fingerprint(session, test, outline) not in tried[test.name]:
                    other = _try(session, test, outline, seed)
                    best[test.name] = max(best[test.name], other, key=lambda each: each.share)
    return best


def from_the_top(
    tests: Sequence[Test], cells: Sequence[Cell], outline: Outline, whole: Interpretation
) -> list[tuple[Test, Interpretation]]:
    """Each test with the cells above its own, in the notebook's order."""
    blocks = as_it_stands(cells, outline) if tests else []
    readings = []
    for test in tests:
        places = [place for place, cell in enumerate(cells) if _holds(cell, test)]
        if not places:  # its cell is lost, so take it to have stood right below the answer
            exercise = outline.exercise_of(test)
            names = set(exercise.names) if exercise else outline.graded_names
            places = [block.position + 1 for block in blocks if block.names & names][-1:]
        for place in places[:MOST_COPIES]:
            # A cell that a student has added to is run whole, since their own lines may come before the check.
            last = place if place < len(cells) and _holds(cells[place], test) else place - 1
            readings.append((test, replace(whole, blocks=[block for block in blocks if block.position <= last])))
    return sorted(readings, key=lambda reading: len(reading[1].blocks))


def _holds(cell: Cell, test: Test) -> bool:
    if cell.kind != "code":
        return False
    if test.check and test.check.exercise in cell.source:
        return test.check.exercise in named_in([cell.source], "check")
    return cell.grade_id == test.name or cell.source == test.shown != ""


def _fingerprint(session: Session, test: Test, outline: Outline) -> str:
    """Empty where it cannot be had."""
    exercise = outline.exercise_of(test)
    if exercise:
        session.begin_task(REQUEST_SECONDS, exercise.names, exercise.helpers)
        with suppress(Exception):  # the child is the student's, so its replies may be anything
            return str(session.run(fingerprint, exercise.names, exercise.helpers))
    return ""


def _try(session: Session, test: Test, outline: Outline, seed: int) -> Judged:
    judged = _try_once(session, test, outline, seed)
    return _try_once(session, test, outline, seed) if judged.mark.mistake in ACCIDENTS else judged


def _try_once(session: Session, test: Test, outline: Outline, seed: int) -> Judged:
    exercise = outline.exercise_of(test)
    if exercise and test.check:
        result = _check(session, exercise, test.check, seed)
        judged = Judged(_mark_of(test.name, result), replace(session.program, keep_own=result.kept_own), result)
    else:
        adviser = reworded(None, outline.catalogue.wordings)
        judged = Judged(run_asserts(session, test, adviser), session.program, None)
    if judged.mark.mistake in (*RUNAWAYS, "garbled"):  # which may have used the child's memory up
        session.close()
    return judged


def _check(session: Session, exercise: Exercise, check: Check, seed: int) -> Result:
    session.begin_task(REQUEST_SECONDS, exercise.names, exercise.helpers)
    try:
        result = judge(session.run, exercise, check.points, check.bars, seed, inf, session.archive)
    except Exception as error:  # the child is the student's, so its replies may be anything
        return Result(exercise, check.points, 0, error if isinstance(error, Fatal) else Mistake("garbled"))
    return with_trace(session.run, with_cause(session.run, result, seed), seed)


def _mark_of(name: str, result: Result) -> Mark:
    mistake = result.mistake.name if result.mistake else ""
    return Mark(name, result.score, result.points, result.share >= 1, mistake, report(result), appraisal(result))
