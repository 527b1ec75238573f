"""One run of `autograder grade`. Each submission is recorded as soon as it is marked, so a kill loses nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from autograder.course import Course, CourseError
from autograder.files.sheets import write_sheet
from autograder.grading.groups import read_groups
from autograder.grading.marking import Terms, mark_all
from autograder.grading.seed import Seeds
from autograder.intake.download import Download, read_downloads
from autograder.intake.roster import Roster
from autograder.intake.submissions import Submission, submissions_of
from autograder.lms.people import Owner
from autograder.records.attempts import Attempt, Result, latest
from autograder.records.grades import Grade, grades_of
from autograder.records.publish import publish
from autograder.records.records import Records, known_students, require_records
from autograder.records.rosters import enrolment, enrolments, everybody, save_enrolment
from autograder.records.students import Students
from autograder.sandbox.job import Sandbox
from autograder.sandbox.workers import Workers, warn_of_gaps
from autograder.terminal import console

Due = Iterator[tuple[Result, list[Attempt]]]


@dataclass
class Tally:
    """What a run met."""

    handed_in: dict[tuple[str, str], int] = field(default_factory=dict)  # by student and lesson, its download
    unchanged: int = 0
    superseded: int = 0  # files that were seen before, where another attempt counts
    stale: int = 0  # submissions to these lessons that were not in the run, and were marked on other terms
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
    groups: Path | None = None,
    force: bool = False,
) -> tuple[Tally, list[Grade]]:
    """With no paths, it marks again what the records hold."""
    if paths:
        known = known_students(course, roster, prefer_roster=bool(groups))
        download = read_downloads(paths, course.lessons(), course.records, known)
    elif roster or groups:
        raise CourseError("Give the download too, which says what lesson the roster or the groups are for.")
    else:
        require_records(course)
        download = Download()
    partners = _read_partners(course, groups, download, roster) if groups else []
    sandbox = sandbox_for(course, paths, confine)
    with Records.opened(course) as records:
        warn_of_gaps(workers, sandbox)
        run = Run(records, terms_for(records, workers, sandbox, seed, force))
        try:
            run.mark(download, workers)
            run.enrol(roster, partners)
        finally:
            if paths:
                write_sheet(course.records / "files.csv", ("file", "student", "outcome"), run.tally.files)
            grades = publish(records)
        run.count_the_stale(grades)
    return run.tally, grades


def sandbox_for(course: Course, paths: Sequence[Path] = (), confine: bool = True) -> Sandbox:
    return Sandbox(tuple(str(path.resolve()) for path in (course.solutions, course.records, *paths)), confine)


def terms_for(records: Records, workers: Workers, sandbox: Sandbox, seed: int | None, force: bool = False) -> Terms:
    return Terms(Seeds(records.course, workers, sandbox) if seed is None else seed, sandbox, force)


def _read_partners(course: Course, path: Path, download: Download, roster: Roster | None) -> list[list[Owner]]:
    people = roster.people() if roster else []
    people = people + everybody(enrolments(course.records).values())
    return read_groups(path, Students(download.students, people), has_roster=bool(people))


class Run:
    def __init__(self, records: Records, terms: Terms) -> None:
        self.records, self.terms = records, terms
        self.tally = Tally()
        self._unsaved: dict[tuple[str, str], Result] = {}
        self._unmarkable: list[Submission] = []
        self._replacing: dict[tuple[str, str], int] = {}  # the number of an attempt from an LMS that displaced one
        decided = records.ledger.decisions()
        self._used = {each.uses for logs in decided.values() for log in logs.values() for each in log}
        columns = TextColumn("Grading"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        self._progress = Progress(*columns, console=console)
        self._task = self._progress.add_task("", total=None)

    def mark(self, download: Download, workers: Workers) -> None:
        self.tally.files += [(file.shown, "", f"ignored: {reason}") for file, reason in download.ignored]
        due = self._due_in(download) if download.students else self._due_in_the_records()
        with self._progress:
            for result in mark_all(self.records, self.terms, workers, due):
                self._unsaved.pop((result.owner.student, result.lesson), None)
                self._progress.advance(self._task)
        self._doubt_strays()
        self._keep_the_unmarkable()

    def enrol(self, roster: Roster | None, partners: list[list[Owner]]) -> None:
        lessons, main = self.tally.lessons, set(self.tally.main_lessons().values())
        for lesson, count in lessons.items() if roster or partners else ():
            enrolled = enrolment(self.records.folder, lesson)
            if roster and (lesson in main or not roster.for_one_assignment):
                enrolled.add(roster.people(), roster.table.path.stem)
            if 2 * count >= max(lessons.values()):  # not a lesson that a few handed in by mistake, or late
                enrolled.pair(partners)
            if enrolled.people or enrolled.listings or partners:
                save_enrolment(self.records.folder, lesson, enrolled)

    def count_the_stale(self, grades: list[Grade]) -> None:
        if self.terms.given_seed is not None:
            return
        lessons = self.tally.lessons
        counting = {(each.holder, each.lesson): each.attempt for each in grades if each.lesson in lessons}
        for (student, lesson), attempt in counting.items():
            if attempt and attempt.marked and (student, lesson) not in self.tally.handed_in:
                wanted = self.terms.fingerprint(attempt, self.records.lessons[lesson])
                self.tally.stale += attempt.fingerprint != wanted

    def _due_in(self, download: Download) -> Due:
        outlines = [lesson.outline for lesson in self.records.lessons.values()]
        total = len(download.students)
        for owner, files in download.students.items():
            submissions, fates = submissions_of(owner, files, outlines)
            total += len(submissions) - 1
            self._progress.update(self._task, total=total)
            for submission in submissions:
                if submission.cells is None:
                    self._unmarkable.append(submission)
                    self._progress.advance(self._task)
                    continue
                result, attempt = self._take_in(submission)
                if attempt is not latest(result.attempts) and submission.file:
                    self.tally.superseded += 1
                    kept = submission.file.shown, "not marked: a later attempt counts"
                    fates = [kept if fate == (kept[0], f"marked as {result.lesson}") else fate for fate in fates]
                yield from self._due(result)
            self.tally.files += [(file, owner.student, fate) for file, fate in fates]

    def _due_in_the_records(self) -> Due:
        results = [result for result in self.records.results() if result.lesson in self.records.lessons]
        self._progress.update(self._task, total=len(results))
        for result in results:
            self.tally.handed_in[result.owner.student, result.lesson] = 0
            yield from self._due(result)

    def _take_in(self, submission: Submission) -> tuple[Result, Attempt]:
        key = submission.owner.student, submission.lesson
        result = self._unsaved.get(key) or self.records.result(*key) or Result(submission.owner, submission.lesson)
        self._unsaved[key], self.tally.handed_in[key] = result, submission.download
        attempt = self.records.take_in(result, submission)
        candidate, earlier = submission.candidates[0], result.attempts[: attempt.number - 1]
        came_so_first = candidate.origin.owner.lms and attempt.paths[:1] == [candidate.file.parts]
        if came_so_first and any(each.marked and each.work != attempt.work for each in earlier):
            self._replacing[key] = attempt.number
        return result, attempt

    def _due(self, result: Result) -> Due:
        """The attempts that count, or that would after an undo, if their marks are out of date."""
        lesson, last = self.records.lessons[result.lesson], latest(result.attempts)
        wanted = [each for each in result.attempts if each is last or (each.digest and each.digest in self._used)]
        due = [attempt for attempt in wanted if self.terms.is_due(attempt, lesson)]
        if due:
            yield result, due
        else:
            self.records.save(result)
            self._unsaved.pop((result.owner.student, result.lesson), None)
            self.tally.unchanged += bool(last and last.readable)
            self._progress.advance(self._task)

    def _doubt_strays(self) -> None:
        """An LMS's download is for one assignment, so work for another may be an old copy."""
        main = self.tally.main_lessons()
        for (student, lesson), number in self._replacing.items():
            meant = main[self.tally.handed_in[student, lesson]]
            if lesson != meant and (result := self.records.result(student, lesson)):
                attempt = result.attempts[number - 1]
                attempt.doubts = list(dict.fromkeys([*attempt.doubts, f"it came with the download for {meant}"]))
                self.records.save(result)

    def _keep_the_unmarkable(self) -> None:
        """Last, because such a file may be known only by the lesson of the rest of its download."""
        main, usual = self.tally.main_lessons(), [lesson for lesson, _ in self.tally.lessons.most_common(1)]
        for submission in self._unmarkable:
            student = submission.owner.student
            if not submission.lesson:
                submission.lesson = main.get(submission.download) or "".join(usual) or self._awaited_from(student)
            key = student, submission.lesson
            result = self.records.result(*key) or Result(submission.owner, submission.lesson)
            count = len(result.attempts)
            attempt = self.records.take_in(result, submission)
            if key in self.tally.handed_in and attempt.number > count:
                attempt.chosen = False  # another of this run's files is the real one
            self.tally.handed_in.setdefault(key, submission.download)
            self.records.save(result)

    @cached_property
    def _grades_so_far(self) -> list[Grade]:
        return grades_of(self.records)

    def _awaited_from(self, student: str) -> str:
        """The lesson that a lone file must be for, if the records leave only one."""
        theirs = [each for each in self._grades_so_far if each.lesson and each.owner.student == student]
        lessons = {each.lesson for each in theirs if each.score is None} or {each.lesson for each in theirs}
        return lessons.pop() if len(lessons) == 1 and lessons <= self.records.lessons.keys() else ""
