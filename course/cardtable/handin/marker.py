"""Marks one submission. The student's code runs in a child; the checks, the deals and the marks stay here."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import BROKEN_CHECK, Result, judge
from cardtable.checks.mistake import RUNAWAYS, Fatal, Mistake
from cardtable.child.process import REQUEST_SECONDS, Launcher
from cardtable.child.running import TEST_LIMITS, run_test
from cardtable.contests.appraisal import appraisal
from cardtable.handin.outline import Check, Outline, Test
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import Block, is_code_as_text, recover
from cardtable.handin.session import Interpretation, Session
from cardtable.views.report import Report, explain, report

# What the instructor is told of a mistake that says little about the answer itself
STOPPED = {
    "endless_loop": "was stopped as an endless loop",
    "MemoryError": "ran out of memory",
    "crashed": "crashed Python",
    "fills_the_disk": "wrote too much to disk",
}
DOUBTFUL = {
    "too_slow": "was too slow to finish, and may be right",
    "waits": "kept waiting for something, and may be right",
    "uses_the_kit": "hands its work to the kit's own code",
    "garbled": "interfered with its check",
    "above_the_points": "gave a mark above its points",
}


@dataclass
class Mark:
    name: str
    score: float
    points: float
    passed: bool
    mistake: str  # its name, or ""
    message: Report
    verdict: list[str] = field(default_factory=list)  # on a strategy, in words


@dataclass
class Marked:
    marks: list[Mark]
    notes: list[str]
    doubts: list[str]  # why a person should look
    provisional: bool = False  # the grader may be to blame for a lost point, so the next run marks it again


class Judged(NamedTuple):
    mark: Mark
    program: Interpretation  # that earned it
    result: Result | None  # of a check


def mark_cells(cells: Sequence[Cell], outline: Outline, seed: int, launch: Launcher) -> Marked:
    return summed_up(judge_cells(cells, outline, seed, launch), cells, outline)


def summed_up(judged: dict[str, Judged], cells: Sequence[Cell], outline: Outline) -> Marked:
    tests, marks = outline.tests, {name: each.mark for name, each in judged.items()}
    skipped = {place for each in judged.values() for place in each.program.skipped}
    ordered = [marks[test.name] for test in tests]
    notes = [f"{mark.name} {STOPPED[mark.mistake]}" for mark in ordered if mark.mistake in STOPPED]
    if skipped:
        notes.append(f"left out {len(skipped)} stray statement(s) that ran away or crashed")
    if any(is_code_as_text(cell, outline) for cell in cells):
        notes.append("code in a text cell was run")
    doubts = [f"{mark.name} {DOUBTFUL[mark.mistake]}" for mark in ordered if mark.mistake in DOUBTFUL]
    for mark, _, result in judged.values():
        if result and mark.mistake == BROKEN_CHECK:
            doubts.append(f"{mark.name} may be right: its check in {result.exercise.file} went wrong")
    undefined = [test for test in tests if marks[test.name].mistake == "not_defined"]
    if absent := [test.name for test in undefined if _is_absent(test, cells)]:
        doubts.append(f"it has no cell of {', '.join(absent)}, so it may be an earlier edition")
    return Marked(ordered, notes, doubts)


def judge_cells(cells: Sequence[Cell], outline: Outline, seed: int, launch: Launcher) -> dict[str, Judged]:
    """By test, the best that any interpretation of the notebook earns."""
    # An instructor's tests come last: the child must see them, and a check's message could pass them on.
    tests = sorted(outline.tests, key=lambda test: test.check is None)
    whole = Interpretation(recover(cells, outline), outline.given)
    with closing(Session(launch, whole)) as session:
        best = {test.name: _try(session, test, outline, seed) for test in tests}
    for test in tests:
        short = best[test.name].mark.score < test.points
        for program in alternatives(test, cells, outline, whole) if short else []:
            with closing(Session(launch, program)) as session:
                best[test.name] = max(
                    best[test.name], _try(session, test, outline, seed), key=lambda each: each.mark.score
                )
    return best


def alternatives(
    test: Test, cells: Sequence[Cell], outline: Outline, whole: Interpretation
) -> list[Interpretation]:
    """Other ways to run the notebook that may do better in this test."""
    above = _blocks_above(test, cells, outline, whole.blocks)
    return [replace(whole, blocks=above)] if above else []


def _is_absent(test: Test, cells: Sequence[Cell]) -> bool:
    """Has a notebook that still has its structure no trace of this test?"""
    has_structure = any(cell.grade_id for cell in cells)
    return has_structure and not any(test.name == cell.grade_id or test.name in cell.source for cell in cells)


def _blocks_above(test: Test, cells: Sequence[Cell], outline: Outline, program: list[Block]) -> list[Block]:
    """The program as the test's own cell saw it, if something further down may have spoilt the answer."""
    exercise = outline.exercise_of(test)
    functions = exercise.functions if exercise else ()
    names = {name for function in functions for name in function.names} or outline.graded_names
    places = [
        place for place, cell in enumerate(cells) if cell.grade_id == test.name or cell.source == test.shown != ""
    ]
    places = places or [block.position for block in program if block.names & names]
    below = [block for block in program if places and block.position > places[-1]]
    above = program[: len(program) - len(below)]
    defined = {name for block in above for name in block.names}
    if any(block.names & defined & names for block in below):
        return []  # the last definition wins
    handed_out = {cell.source for cell in outline.edition}
    own = [each for block in below if block.source not in handed_out for each in block.statements]
    return above if any(not each.defines or each.defines in defined for each in own) else []


def _try(session: Session, test: Test, outline: Outline, seed: int) -> Judged:
    exercise = outline.exercise_of(test)
    if exercise and test.check:
        result = _check(session, exercise, test.check, seed)
        judged = Judged(_mark_of(test.name, result), replace(session.program, keep_own=result.kept_own), result)
    else:
        judged = Judged(_run_asserts(session, test), session.program, None)
    if judged.mark.mistake in (*RUNAWAYS, "garbled"):  # which may have used the child's memory up
        session.close()
    return judged


def _check(session: Session, exercise: Exercise, check: Check, seed: int) -> Result:
    session.begin_task(REQUEST_SECONDS)
    try:
        return judge(session.run, exercise, check.points, check.bars, seed, inf, session.archive)
    except Exception as error:  # the child is the student's, so its replies may be anything
        return Result(exercise, check.points, 0, error if isinstance(error, Fatal) else Mistake("garbled"))


def _mark_of(name: str, result: Result) -> Mark:
    mistake = result.mistake.name if result.mistake else ""
    return Mark(name, result.score, result.points, result.share >= 1, mistake, report(result), appraisal(result))


def _run_asserts(session: Session, test: Test) -> Mark:
    """nbgrader's rule: an error gives 0, a number from 0 to the points is the mark, and all else full marks."""
    session.begin_task(TEST_LIMITS[1] + REQUEST_SECONDS)
    try:
        seen = session.run(run_test, f"test-{test.name}", test.source)
        if "error" in seen:
            return _failed(test, str(seen["error"]), str(seen["message"]), int(seen["line"]))
        value = str(seen["value"])
    except Exception as error:
        return _failed(test, error.name if isinstance(error, Fatal) else "garbled")
    try:
        score = float(value) if float(value) >= 0 else test.points
    except ValueError:
        score = test.points
    if score > test.points:
        return _failed(test, "above_the_points")
    title = f"{test.name}: {score:g} of {test.points:g} points"
    message = Report("passed", f"✓ {title}") if score == test.points else Report("failed", f"✗ {title}")
    return Mark(test.name, score, test.points, score == test.points, "", message)


def _failed(test: Test, cause: str, message: str = "", line: int = 0) -> Mark:
    """Students read this, so it quotes only a line that their own edition has."""
    title = f"{test.name}: 0 of {test.points:g} points"
    source = "".join(test.source.split("\n")[line - 1 : line]).strip()
    if cause in STOPPED or cause in DOUBTFUL:
        output = explain(None, Mistake(cause), title)
    elif source and source in map(str.strip, test.shown.split("\n")):
        facts = [("The test", source), ("Python says", f"{cause}: {message}".removesuffix(": "))]
        output = Report("failed", f"✗ {title}", "Your answer did not pass this test.", facts)
    else:
        output, cause = Report("failed", f"✗ {title}", "Your answer did not pass a hidden test."), "hidden_test"
    return Mark(test.name, 0, test.points, False, cause, output)
