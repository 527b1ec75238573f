"""What `run_autograder` runs: from submission/ to results/results.json."""

import os
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean
from time import monotonic
from typing import Any

from msgspec import msgpack

from autograder.files.zips import made_by
from autograder.gradescope import results
from autograder.gradescope.assignment import FILE, Assignment
from autograder.gradescope.nobody import NOBODY
from autograder.intake.naming import Origin, Owner
from autograder.intake.submissions import MAX_STUDENT_FILES, Submission, submissions_of
from autograder.intake.unpacking import in_folder
from cardtable.checks.marking import PRACTICE_SEED, judge
from cardtable.checks.mistake import Mistake
from cardtable.child.pipe import Pipe
from cardtable.child.process import Child, ChildEnded, python_for
from cardtable.contests.contests import CONTESTS, RACKO, outcome_of
from cardtable.handin.marker import mark_cells
from cardtable.handin.outline import Outline
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import recover
from cardtable.handin.session import Session

PRACTICE_SECONDS, MARKING_SECONDS = 90, 420  # by the clock: after 10 minutes, Gradescope keeps nothing


class Launcher:
    """Starts children until the time is up, and then ends them, so that the marks so far are kept."""

    def __init__(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds

    @property
    def ran_out(self) -> bool:
        return monotonic() >= self.deadline

    @contextmanager
    def __call__(self, folder: str) -> Iterator[tuple[int, Pipe]]:
        if self.ran_out:
            raise ChildEnded("too_slow")
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
        streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(**python_for("autograder.gradescope.nobody"), **streams, cwd=folder) as process:
            assert process.stdin and process.stdout
            alarm = threading.Timer(self.deadline - monotonic(), process.kill)
            alarm.start()
            try:
                yield process.pid, Pipe(process.stdout.fileno(), process.stdin.fileno())
            finally:
                alarm.cancel()
                process.kill()


def lock_away(root: Path) -> None:
    """Keep the seed and the results from other users. Building the image may have left a copy of the zip, too."""
    zips = [path for folder in (root, root.parent, Path(tempfile.gettempdir())) for path in folder.glob("*.zip")]
    private = [root / name for name in ("source", "submission", "results", "submission_metadata.json")]
    for path in (*filter(Path.exists, private), *(each for each in zips if made_by(each, "gradescope"))):
        path.chmod(path.stat().st_mode & 0o700)
    root.chmod(0o755)


def handed_in(folder: Path, assignment: Assignment) -> list[Submission]:
    owner = Owner("student", lms="gradescope")
    files = [(file, Origin(owner)) for file in islice(in_folder(folder, skip=folder), MAX_STUDENT_FILES)]
    return submissions_of(owner, files, [assignment.outline, *assignment.others])[0]


def grade(folder: Path, assignment: Assignment) -> results.Results:
    submissions, outline = handed_in(folder, assignment), assignment.outline
    submission = next((each for each in submissions if each.lesson == outline.lesson and each.cells), None)
    if not (submission and submission.cells):
        return results.unmarked(assignment, submissions)
    launch = Launcher(PRACTICE_SECONDS)
    Child(launch).close()  # if none can start, a check would blame the student's code
    # What students see at once is settled before their code meets a secret deal or a hidden test.
    checks = replace(outline, tests=tuple(test for test in outline.tests if test.check))
    practice = mark_cells(submission.cells, checks, PRACTICE_SEED, launch)
    leaderboard = list(standings(submission.cells, checks, launch))
    if launch.ran_out:
        practice.notes.append(results.OUT_OF_TIME)
    launch = Launcher(MARKING_SECONDS)
    marked = mark_cells(submission.cells, outline, assignment.seed, launch)
    if launch.ran_out:
        marked.doubts.append(results.OUT_OF_TIME)
    return results.marked(assignment, submission, practice, marked, leaderboard)


def standings(cells: list[Cell], outline: Outline, launch: Launcher) -> Iterator[results.Results]:
    """For a strategy that plays all the practice deals without a forfeit. Everybody sees a leaderboard at once."""
    exercises = {test.check.exercise for test in outline.tests if test.check}
    for contest in (each for each in CONTESTS.values() if each.exercise.name in exercises):
        with closing(Session(launch, recover(cells, outline), {})) as session:
            try:
                games = judge(session.run, contest.exercise.name, 1, {}, seconds=PRACTICE_SECONDS).games
            except Exception:  # the checks have reported it
                continue
        if games and not any(isinstance(game, Mistake) for game in games):
            values = [outcome_of(game if isinstance(game, tuple) else (game, 0)).value for game in games]
            if contest is RACKO:
                yield {"name": "Games won", "value": sum(values), "order": "desc"}
            else:
                yield {"name": "Mean score", "value": round(mean(values), 2), "order": "asc"}


def main() -> None:
    root = Path(sys.argv[1])
    try:
        lock_away(root)
        assignment = msgpack.decode((root / "source" / FILE).read_bytes(), type=Assignment)
        outcome = grade(root / "submission", assignment)
    except Exception:
        traceback.print_exc()  # for the instructor alone
        outcome = results.broken()
    results.write(root / "results" / "results.json", outcome)


if __name__ == "__main__":
    main()
