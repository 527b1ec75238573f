"""What `run_autograder` runs: from submission/ to results/results.json."""

import os
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import monotonic

from msgspec import msgpack

from autograder.files.zips import made_by
from autograder.gradescope import nobody, results
from autograder.gradescope.assignment import FILE, Assignment
from autograder.intake.submissions import MAX_STUDENT_FILES, Submission, submissions_of
from autograder.intake.unpacking import in_folder
from autograder.lms.people import Origin, Owner
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.child.pipe import Pipe
from cardtable.child.process import Child, ChildEnded, plain_child
from cardtable.handin.marker import judge_cells, mark_cells, summed_up
from cardtable.handin.marks import Judged

PRACTICE_SECONDS, MARKING_SECONDS = 90, 420  # by the clock: after 10 minutes, Gradescope keeps nothing


class TimedLauncher:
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
            os.chown(folder, nobody.NOBODY, nobody.NOBODY)
        with plain_child(folder, nobody.__name__) as (pid, pipe):
            alarm = threading.Timer(self.deadline - monotonic(), os.kill, (pid, signal.SIGKILL))
            alarm.start()
            try:
                yield pid, pipe
            finally:
                alarm.cancel()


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
    launch = TimedLauncher(PRACTICE_SECONDS)
    Child(launch).close()  # if none can start, a check would blame the student's code
    # What students see at once is settled before their code meets a secret deal or a hidden test.
    checks = replace(outline, tests=tuple(test for test in outline.tests if test.check))
    judged = judge_cells(submission.cells, checks, PRACTICE_SEED, launch)
    practice, leaderboard = summed_up(judged, judged, submission.cells, checks), list(standings(judged.values()))
    if launch.ran_out:
        practice.notes.append(results.OUT_OF_TIME)
    launch = TimedLauncher(MARKING_SECONDS)
    marked = mark_cells(submission.cells, outline, assignment.seed, launch)
    if launch.ran_out:
        marked.doubts.append(results.OUT_OF_TIME)
    return results.marked(assignment, submission, practice, marked, leaderboard)


def standings(judged: Iterable[Judged]) -> Iterator[results.Results]:
    """For a strategy that plays all the practice deals without a forfeit. Everybody sees a leaderboard at once."""
    for result in (each.result for each in judged if each.result):
        contest = result.exercise.contest
        if contest and result.games and not any(played.forfeit for played in result.games):
            figure = contest.figure([contest.outcome(played) for played in result.games])
            yield {
                "name": figure.name,
                "value": figure.value,
                "order": "desc" if figure.higher_is_better else "asc",
            }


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
