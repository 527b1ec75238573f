"""What the records say about each lesson, as counts and sentences."""

import builtins
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean, median

from autograder.course import Course, CourseError
from autograder.files.pages import counted
from autograder.files.sheets import number
from autograder.lessons.lesson import Lesson
from autograder.records.database import Entry
from autograder.records.grades import Grade
from autograder.records.publish import publish
from autograder.records.records import Records, require_records
from autograder.records.rosters import enrolments, everybody
from autograder.report.cases import Case, Censor
from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.handin.marks import Mark
from cardtable.lessons.advice import advice
from cardtable.views.report import NO_FAULT, NOT_BEGUN

FULL, PART, WRONG, UNSTARTED, UNMARKED = "Full marks", "Some marks", "No marks", "Not started", "Still to mark"
UNNAMED = {"", "wrong", "hidden_test", "garbled", "above_the_points", BROKEN_CHECK, *NO_FAULT}
MOST_BARS = 26


@dataclass
class Tally:
    """How the class did in one exercise."""

    name: str
    points: float
    states: Counter[str] = field(default_factory=Counter)
    earned: float = 0

    @property
    def tried(self) -> int:
        return self.states[FULL] + self.states[PART] + self.states[WRONG]

    @property
    def share(self) -> float:
        """Of the points, among those who tried it and have a mark."""
        return self.earned / (self.tried * self.points) if self.tried else 1

    def add(self, entry: Entry, mark: Mark | None) -> None:
        score = entry.score
        if score is None:
            self.states[UNMARKED] += 1
        elif not score and (mark.mistake in NOT_BEGUN if mark else entry.auto == 0):  # 0 is a blank answer's
            self.states[UNSTARTED] += 1
        else:
            self.states[FULL if score >= self.points else PART if score > 0 else WRONG] += 1
            self.earned += min(score, self.points)


@dataclass
class Slip:
    """A named mistake in one exercise."""

    exercise: str
    name: str
    cases: list[Case] = field(default_factory=list)  # one for each student

    @property
    def title(self) -> str:
        """`leaves_the_card` in words. Python's own errors keep their names."""
        return self.name.replace("_", " ").capitalize() if self.name.islower() else self.name

    @property
    def case(self) -> Case:
        """A small one, and if possible one from which nothing had to be cut."""
        return min(self.cases, key=lambda case: (not case.facts, "…" in str(case.facts), case.size, case.facts))


@dataclass
class Survey:
    lesson: str
    points: float
    grades: list[Grade]
    exercises: list[Tally]  # the hardest first
    slips: list[Slip]  # the commonest first

    @property
    def scores(self) -> list[float]:
        return [grade.score for grade in self.grades if grade.score is not None]

    @property
    def bars(self) -> list[tuple[str, int]]:
        """The histogram: each range of marks, with how many lie in it."""
        low, high = min(0, *self.scores), max(self.points, *self.scores)
        step = ceil((high - low + 1) / MOST_BARS)
        counts = Counter(int(round(score, 6) // step) for score in self.scores)
        return [(str(bar * step), counts[bar]) for bar in range(int(low // step), int(high // step) + 1)]

    @property
    def on_the_marks(self) -> str:
        scores = self.scores
        if not self.points:
            return f"It is practice, with no points. {counted(len(scores), 'student')} handed it in."
        full = sum(round(score, 6) >= self.points for score in scores)
        return (
            f"The median of {counted(len(scores), 'mark')} is {number(round(median(scores), 1))} out of "
            f"{number(self.points)}, the mean is {fmean(scores):.1f}, and {full or 'nobody'} got full marks."
        )

    @property
    def caveats(self) -> list[str]:
        statuses = Counter("excused" if grade.excused else grade.status for grade in self.grades)
        absent = [
            f"{statuses[status]} {words}"
            for status, words in (
                ("failed", "that could not be marked"),
                ("missing", "not handed in"),
                ("excused", "excused"),
            )
            if statuses[status]
        ]
        notes = [f"Not counted: {', and '.join(absent)}."] if absent else []
        if unmarked := sum(grade.unmarked for grade in self.grades):
            notes.append(f"{counted(unmarked, 'mark')} may rise, with a written answer still to mark.")
        return notes

    @property
    def on_the_exercises(self) -> str:
        if not self.exercises:
            return ""
        if not any(each.tried for each in self.exercises):
            return "Nobody has a mark for trying an exercise."
        hardest, skipped = self.exercises[0], max(self.exercises, key=lambda each: each.states[UNSTARTED])
        words = "Everybody who tried an exercise got it right."
        if hardest.share < 1:
            words = f"The hardest was {hardest.name}: those who tried it earned {hardest.share:.0%} of its points."
        if count := skipped.states[UNSTARTED]:
            words += f" The one most often not started was {skipped.name}, by {counted(count, 'student')}."
        return words

    @property
    def on_the_slips(self) -> str:
        if not self.slips:
            return "The checks found no mistake that they have a name for."
        first, students = self.slips[0], counted(len(self.scores), "student")
        return f"The commonest was “{first.title}” in {first.exercise}, made by {len(first.cases)} of {students}."


def survey(course: Course, names: Sequence[str], section: str = "") -> list[Survey]:
    """Of these lessons, or else of each that has marks. It brings grades.csv up to date, so the two agree."""
    wanted = [*map(course.lesson, names)]
    require_records(course)
    with Records.opened(course, to_read=True) as records:
        grades, lessons = [grade for grade in publish(records) if not grade.is_team], records.lessons
    people = [each for grade in grades for each in (grade.owner.student, grade.name)]
    for person in everybody(enrolments(course.records).values()):
        people += [person.owner.name, *person.ids]
    if section:
        grades = _in_section(grades, section)
    with_marks = {grade.lesson for grade in grades if grade.score is not None}
    marked = sorted(with_marks & lessons.keys(), key=lambda name: (not lessons[name].points, name))  # practice last
    nothing = f"no marks in {section or course.records}. Run `autograder grade` first."
    if unmarked := [name for name in wanted if name not in marked]:
        raise CourseError(f"{unmarked[0]} has {nothing}")
    if not marked:
        raise CourseError(f"There are {nothing}")
    return [
        _survey(lessons[name], [grade for grade in grades if grade.lesson == name], people)
        for name in dict.fromkeys(wanted or marked)
    ]


def _in_section(grades: list[Grade], section: str) -> list[Grade]:
    """Canvas lists a student who is in several as "A and B", or "A, B, and C"."""

    def sections(grade: Grade) -> set[str]:
        return {each.casefold() for each in (grade.section, *re.split(r",? and |, ", grade.section))}

    if found := [grade for grade in grades if section.strip().casefold() in sections(grade)]:
        return found
    known = ", ".join(sorted({grade.section for grade in grades} - {""}))
    hint = f"The sections are: {known}." if known else "Sections come from the rosters that `grade` is given."
    raise CourseError(f"There is no section called {section}. {hint}")


def _marks_of(grade: Grade) -> list[Mark]:
    return grade.attempt.marked.marks if grade.attempt and grade.attempt.marked else []


def _survey(lesson: Lesson, grades: list[Grade], people: list[str]) -> Survey:
    works = [grade for grade in grades if grade.score is not None and grade.attempt and grade.attempt.marked]
    exercises = [Tally(name, points) for name, points in lesson.graded.items() if points]
    for grade in works:
        by_name = {mark.name: mark for mark in _marks_of(grade)}
        for exercise in exercises:
            if exercise.name in grade.entries:
                exercise.add(grade.entries[exercise.name], by_name.get(exercise.name))
    exercises.sort(key=lambda each: (each.share, -each.states[UNSTARTED]))
    censor = Censor(people, "\n".join(cell.source for cell in lesson.model))
    return Survey(lesson.name, lesson.points, grades, exercises, _slips(lesson, works, censor))


def _slips(lesson: Lesson, works: list[Grade], censor: Censor) -> list[Slip]:
    # Several checks may try the same functions, and would each report the same mistake in them.
    checked = {test.name: lesson.outline.exercise_of(test) for test in lesson.outline.tests}
    slips: dict[object, Slip] = {}
    for grade in works:
        made = set()
        for mark in _marks_of(grade):
            exercise = checked.get(mark.name)
            name = _public_name(mark.mistake, exercise)
            key = exercise.functions if exercise else mark.name, name
            excused = mark.points and (grade.entries[mark.name].manual or 0) >= mark.points
            if mark.mistake not in UNNAMED and key not in made and not excused:
                made.add(key)
                slip = slips.setdefault(key, Slip(mark.name, name))
                slip.cases.append(censor.clean(Case.of(mark.message), grade.holder))
    return sorted(slips.values(), key=lambda slip: -len(slip.cases))


def _public_name(mistake: str, exercise: Exercise | None) -> str:
    """A student may raise an error with a name of their own choosing."""
    contest = exercise.contest if exercise else None
    if mistake == "below_the_bar" and contest and contest.unit.factor < 0:  # low scores are the good ones
        return "over_the_bar"
    is_known = hasattr(builtins, mistake) or advice(exercise, mistake) != advice(exercise, "Exception")
    return mistake if is_known else "another_error"
