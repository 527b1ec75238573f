"""Marks an instructor's own test cell, which runs in the child."""

from cardtable.checks.exercise import Exercise
from cardtable.checks.mistake import Fatal, Mistake
from cardtable.child.process import REQUEST_SECONDS
from cardtable.child.running import TEST_LIMITS, run_test
from cardtable.handin.marks import DOUBTFUL, STOPPED, Mark
from cardtable.handin.outline import Test
from cardtable.handin.session import Session
from cardtable.views.report import Report, explain


def run_asserts(session: Session, test: Test, adviser: Exercise) -> Mark:
    """nbgrader's rule: an error gives 0, a number from 0 to the points is the mark, and all else full marks."""
    session.begin_task(TEST_LIMITS[1] + REQUEST_SECONDS)
    try:
        seen = session.run(run_test, f"test-{test.name}", test.source)
        if "error" in seen:
            return _failed(test, adviser, str(seen["error"]), str(seen["message"]), int(seen["line"]))
        value = str(seen["value"])
    except Exception as error:
        return _failed(test, adviser, error.name if isinstance(error, Fatal) else "garbled")
    try:
        score = float(value) if float(value) >= 0 else test.points
    except ValueError:
        score = test.points
    if score > test.points:
        return _failed(test, adviser, "above_the_points")
    title = f"{test.name}: {score:g} of {test.points:g} points"
    message = Report("passed", f"✓ {title}") if score == test.points else Report("failed", f"✗ {title}")
    return Mark(test.name, score, test.points, score == test.points, "", message)


def _failed(test: Test, adviser: Exercise, cause: str, message: str = "", line: int = 0) -> Mark:
    """Students read this, so it quotes only a line that their own edition has."""
    title = f"{test.name}: 0 of {test.points:g} points"
    source = "".join(test.source.split("\n")[line - 1 : line]).strip()
    if cause in STOPPED or cause in DOUBTFUL:
        output = explain(adviser, Mistake(cause), title)
    elif source and source in map(str.strip, test.shown.split("\n")):
        facts = [("The test", source), ("Python says", f"{cause}: {message}".removesuffix(": "))]
        output = Report("failed", f"✗ {title}", "Your answer did not pass this test.", facts)
    else:
        output, cause = Report("failed", f"✗ {title}", "Your answer did not pass a hidden test."), "hidden_test"
    return Mark(test.name, 0, test.points, False, cause, output)
