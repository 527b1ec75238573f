"""Gradescope's results.json.

A student may submit many times, and code can pass a deal on in an error message, or a bit at a time in its marks.
So nothing that comes from the secret seed is shown until the instructor publishes the grades.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.gradescope.assignment import Assignment
from autograder.intake.submissions import Submission
from cardtable.handin.marks import Mark, Marked

Results = dict[str, Any]

OUT_OF_TIME = "the time ran out, so the last checks were cut short"


def marked(
    assignment: Assignment, submission: Submission, practice: Marked, secret: Marked, leaderboard: list[Results]
) -> Results:
    assert submission.file
    score, points = sum(each.score for each in practice.marks), sum(each.points for each in practice.marks)
    lines = [
        f"{submission.file.name} was marked as {submission.lesson}.",
        f"On the practice deals, your checks give {score:g} of {points:g} points.",
        "Your mark comes from other deals. You will see it when the grades are published.",
        *(f"Your instructor marks {name} by hand, out of {most:g}." for name, most in assignment.by_hand.items()),
        *(f"Note: {note}." for note in submission.doubts + submission.notes + practice.doubts + practice.notes),
        "",
        *(mark.message.text for mark in practice.marks),
    ]
    tests = [_test(mark, is_extra=bool(assignment.points) and not mark.points) for mark in secret.marks]
    doubts = submission.doubts + secret.doubts
    if doubts:  # never "hidden": while any test is, Gradescope shows the student no total
        review = {"name": "For the instructor to review", "score": 0, "max_score": 0, "status": "failed"}
        tests.append(review | _text(doubts) | {"visibility": "after_published"})
    return _results(sum(mark.score for mark in secret.marks), lines, tests) | {"leaderboard": leaderboard}


def unmarked(assignment: Assignment, submissions: Sequence[Submission]) -> Results:
    lesson = assignment.outline.lesson
    causes = [doubt for each in submissions if not each.cells for doubt in each.doubts]
    causes += [f"{each.file.name} is the lesson {each.lesson}" for each in submissions if each.file]
    lines = [
        f"Nothing could be marked: {'; '.join(causes)}.",
        f"This assignment is {lesson}. Save your notebook, and submit the file {lesson}.ipynb.",
    ]
    test = {"name": "A notebook to mark", "score": 0, "max_score": assignment.points, "status": "failed"}
    return _results(0, lines, [test | _text(lines) | {"visibility": "visible"}])


def broken() -> Results:
    return _results(0, ["The grader itself failed, so this 0 is not your mark. Tell your instructor."], [])


def write(path: Path, results: Results) -> None:
    path.write_text(json.dumps(results, indent=1), encoding="ascii")


def _results(score: float, lines: list[str], tests: list[Results]) -> Results:
    return {"score": score, **_text(lines), "visibility": "visible", "stdout_visibility": "hidden", "tests": tests}


def _test(mark: Mark, is_extra: bool) -> Results:
    return {
        "name": mark.name + " (extra credit)" * is_extra,
        "score": mark.score,
        "max_score": mark.points,
        "status": "passed" if mark.passed else "failed",
        **_text([mark.message.text, *(f"\n{paragraph}" for paragraph in mark.verdict)]),
        "visibility": "after_published",
    }


def _text(lines: list[str]) -> Results:
    """Students choose some of it, so Gradescope must not read it as HTML, nor meet a character that it refuses."""
    return {
        "output": re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]", "?", "\n".join(lines)),
        "output_format": "text",
    }
