"""One run of `autograder grade`. Each submission is recorded as soon as it is marked, so a kill loses nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from autograder.course import Course
from autograder.files.sheets import write_sheet
from autograder.grading.seed import secret_seed
from autograder.intake.download import Download, read_downloads
from autograder.intake.roster import Roster
from autograder.intake.submissions import Submission, submissions_of
from autograder.lessons.lesson import digest
from autograder.records.grades import Grade, publish
from autograder.records.records import Records, known_students
from autograder.sandbox.job import Job, Sandbox
from autograder.sandbox.workers import Workers, warn_of_gaps
from autograder.terminal import console, warn


@dataclass
class Tally:
    """What a run met."""

    handed_in: dict[tuple[str, str], int] = field(default_factory=dict)  # by student and lesson, its download
    unchanged: int = 0
    files: list[tuple[str, str, str]] = field(default_factory=list)  # file, student, outcome

    @property
    def lessons(self) -> Counter[str]:
        return Counter(lesson for _, lesson in self.handed_in if lesson)

    def main_lessons(self) -> dict[int, str]:
        """By download, the lesson that most of it is for."""
        counts = Counter((download, lesson) for (_, lesson), download in self.handed_in.items() if lesson)
        return dict(pair for pair, _ in reversed(counts.most_common()))


def grade(
    course: Course,
    paths: Sequence[Path],
    roster: Roster | None,
    seed: int | None,
    workers: Workers,
    confine: bool = True,
) -> tuple[Tally, list[Grade]]:
    download = read_downloads(paths, course.lessons(), course.records, known_students(course, roster))
    sandbox = Sandbox(tuple(str(path.resolve()) for path in (course.solutions, course.records, *paths)), confine)
    warn_of_gaps(workers, sandbox)
    with Records.opened(course) as records:
        with console.status("Trying the model answers"):
            seed = (
                secret_seed(course, list(records.lessons.values()), workers, sandbox, warn)
                if seed is None
                else seed
            )
        run = Run(records, seed, sandbox)
        try:
            run.mark(download, workers)
            if roster:
                for_one_assignment = roster.lms == "moodle"
                records.enrol(
                    roster, run.tally.main_lessons().values() if for_one_assignment else run.tally.lessons
                )
        finally:
            write_sheet(course.records / "files.csv", ("file", "student", "outcome"), run.tally.files)
            grades = publish(records)
    return run.tally, grades


class Run:
    def __init__(self, records: Records, seed: int, sandbox: Sandbox) -> None:
        self.records, self.seed, self.sandbox = records, seed, sandbox
        self.tally = Tally()
        self._unmarkable: list[Submission] = []
        self._from_an_lms: set[int] = set()  # such a download is for one assignment
        columns = TextColumn("Grading"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        self._progress = Progress(*columns, console=console)

    def mark(self, download: Download, workers: Workers) -> None:
        self.tally.files += [(file.shown, "", f"ignored: {reason}") for file, reason in download.ignored]
        with self._progress:
            self._task = self._progress.add_task("", total=len(download.students))
            for (submission, fingerprint), marked in workers.mark_all(self._jobs(download)):
                if isinstance(marked, Exception):
                    submission.doubts.append(f"the grader failed on it: {type(marked).__name__}: {marked}")
                    self.records.fail(submission)
                else:
                    self.records.keep(submission, fingerprint, marked)
                self._progress.advance(self._task)
        self._settle()

    def _settle(self) -> None:
        """What can only be decided once the lesson of each download is known."""
        main = self.tally.main_lessons()
        usual = next((lesson for lesson, _ in self.tally.lessons.most_common(1)), "")
        for (student, lesson), download in self.tally.handed_in.items():
            if lesson != main[download] and download in self._from_an_lms:
                self.records.came_with(student, lesson, main[download])
        for submission in self._unmarkable:
            submission.lesson = submission.lesson or main.get(submission.download, usual)
            if (submission.owner.student, submission.lesson) not in self.tally.handed_in:
                self.tally.handed_in[submission.owner.student, submission.lesson] = submission.download
                self.records.fail(submission)

    def _jobs(self, download: Download) -> Iterator[tuple[tuple[Submission, str], Job]]:
        outlines = [lesson.outline for lesson in self.records.lessons.values()]
        total = len(download.students)
        for owner, files in download.students.items():
            submissions, fates = submissions_of(owner, files, outlines)
            self.tally.files += [(file, owner.student, fate) for file, fate in fates]
            self._progress.update(self._task, total=(total := total + len(submissions) - 1))
            for submission in submissions:
                if submission.cells is None:
                    self._unmarkable.append(submission)
                    self._progress.advance(self._task)
                    continue
                self.tally.handed_in[owner.student, submission.lesson] = submission.download
                if files[0][1].owner.lms:
                    self._from_an_lms.add(submission.download)
                lesson = self.records.lessons[submission.lesson]
                fingerprint = digest(submission.cells, lesson.digest, self.seed)
                if self.records.keep_unchanged(submission, fingerprint):
                    self.tally.unchanged += 1
                    self._progress.advance(self._task)
                else:
                    yield (submission, fingerprint), Job(submission.cells, lesson.outline, self.seed, self.sandbox)
