"""Each student's standing in each lesson: the automatic marks, with whatever a person has added since."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.files.sheets import write_sheet
from autograder.files.whole import write_whole
from autograder.intake.naming import Owner, name_key
from autograder.intake.roster import Person, Register
from autograder.records.database import Entry
from autograder.records.feedback import feedback_page
from autograder.records.records import Records, Result


@dataclass
class Grade:
    owner: Owner
    lesson: str
    max_score: float | None
    score: float | None = None
    is_missing: bool = False
    unmarked: bool = False  # it has a written answer that is waiting for a person
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    exercises: list[tuple[str, float, float]] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.score is None:
            return "missing" if self.is_missing else "failed"
        return "review" if self.doubts else "graded"

    @property
    def note(self) -> str:
        unmarked = ["written answer not marked yet"] * self.unmarked
        return "; ".join([*self.doubts, *self.notes, *unmarked, *(f"comment on {each}" for each in self.comments)])


def graded(records: Records) -> Iterator[tuple[Result, dict[str, Entry], Grade]]:
    """Each submission, with its cells in the gradebook and what they add up to."""
    for result in records.results():
        entries = records.database.entries(result.owner.student, result.lesson)
        yield result, entries, _grade(records, result, entries)


def with_the_missing(records: Records, handed_in: list[Grade]) -> list[Grade]:
    grades = list(handed_in)
    for lesson_name, people in records.enrolled().items():
        points = records.lessons[lesson_name].points if lesson_name in records.lessons else None
        absent = _absent(people, [grade for grade in grades if grade.lesson == lesson_name])
        grades += [Grade(who, lesson_name, points, is_missing=True, notes=["nothing handed in"]) for who in absent]
    return grades


def publish(records: Records) -> list[Grade]:
    """Write grades.csv, exercises.csv and the feedback pages, as the records now stand."""
    grades = []
    for result, entries, grade in graded(records):
        grades.append(grade)
        page = records.file("feedback", result.owner.student, result.lesson, ".html")
        if grade.score is None:
            page.unlink(missing_ok=True)
        elif lesson := records.lessons.get(result.lesson):
            write_whole(page, feedback_page(lesson, result, entries, grade.score).encode())
    grades = with_the_missing(records, grades)
    _flag_namesakes(grades)
    grades.sort(key=lambda grade: (grade.lesson, grade.owner.student.casefold()))
    write_sheet(
        records.course.records / "grades.csv",
        ("student", "lesson", "score", "max_score", "status", "note"),
        ((each.owner.student, each.lesson, each.score, each.max_score, each.status, each.note) for each in grades),
    )
    write_sheet(
        records.course.records / "exercises.csv",
        ("student", "lesson", "exercise", "score", "max_score"),
        ((each.owner.student, each.lesson, *exercise) for each in grades for exercise in each.exercises),
    )
    return grades


def _grade(records: Records, result: Result, entries: dict[str, Entry]) -> Grade:
    lesson = records.lessons.get(result.lesson)
    grade = Grade(result.owner, result.lesson, lesson.points if lesson else None)
    grade.doubts, grade.notes = list(result.doubts), ["late"] * result.late + result.notes
    if result.replaced is not None:
        grade.notes.append(f"it replaced a submission whose checks gave {result.replaced:g}")
    if not result.marked:
        return grade
    if not all(mark.name in entries for mark in result.marked.marks):
        grade.doubts.append("its marks are no longer in the gradebook, so grade it again")
        return grade
    grade.score = sum((entry.score or 0) + (entry.extra or 0) for entry in entries.values())
    grade.exercises = [(mark.name, entries[mark.name].score or 0, mark.points) for mark in result.marked.marks]
    grade.unmarked = any(entry.score is None for name, entry in entries.items() if lesson and name in lesson.graded)
    grade.comments = [
        f"{name}: {' '.join(entry.comment.split())}" for name, entry in entries.items() if entry.comment
    ]
    grade.doubts += result.marked.doubts
    grade.notes += result.marked.notes
    if grade.max_score:
        grade.notes += [
            f"extra credit earned: {each.name}" for each in result.marked.marks if each.passed and not each.points
        ]
    if result.outdated_marks and result.outdated_marks == records.manual_marks(result.owner.student, result.lesson):
        grade.doubts.append("its manual marks were given to an earlier version")
    return grade


def _absent(people: list[Person], grades: list[Grade]) -> set[Owner]:
    """Those who handed nothing in. A submission that is not plainly one person's gets a doubt."""
    register, claims = Register(people), defaultdict(list)
    for grade in grades:
        matches = register.matches(grade.owner)
        if len({person.owner for person in matches}) != 1:
            grade.doubts.append(
                f"{len(matches)} people on the roster have this name" if matches else "not on the roster"
            )
        elif matches[0].late and "late" not in grade.notes:
            grade.notes.insert(0, "late")
        for who in {person.owner for person in matches}:
            claims[who].append(grade)
    for rivals in claims.values():
        marked = [grade for grade in rivals if grade.score is not None and not grade.doubts]
        for grade in marked if len(marked) > 1 else ():
            grade.doubts.append("another submission fits the same row of the roster")
    return {person.owner for person in people} - claims.keys()


def _flag_namesakes(grades: list[Grade]) -> None:
    """Brightspace's gradebook can only be matched by name."""
    named = [grade for grade in grades if grade.owner.lms == "brightspace" and not grade.is_missing]
    counts = Counter((grade.lesson, name_key(grade.owner.name)) for grade in named)
    for grade in named:
        if counts[grade.lesson, name_key(grade.owner.name)] > 1:
            grade.doubts.append("another submission has the same name")
