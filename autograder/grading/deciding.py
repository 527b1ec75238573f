"""`autograder decide`: one decision, on one student's lesson."""

from contextlib import closing
from dataclasses import replace

from autograder.course import Course, CourseError
from autograder.grading.todo import out_of, show_attempts, who
from autograder.lms.people import Owner
from autograder.records.entering import Request, enter, find_attempt
from autograder.records.grades import Grade, grades_of
from autograder.records.publish import publish
from autograder.records.records import Records, require_records, stored_owners
from autograder.records.results import NO_LESSON
from autograder.records.rosters import enrolment, enrolments, everybody
from autograder.records.students import Students
from autograder.terminal import say


def decide(course: Course, request: Request) -> list[Grade]:
    """The request has the student and the lesson as they were typed. Returns every grade, as it now stands."""
    require_records(course)
    lesson = lesson_in(course, request.lesson)
    with Records.opened(course, to_read=True) as records:
        before = grades_of(records, lesson)
        owner = _student(records, before, request.student, lesson)
        request = replace(request, student=owner.student, lesson=lesson)
        if request.kind == "use":
            _mark_the_choice(records, before, request)
        (decision,) = enter(records, decisions=[request], newcomers=[owner])
        grades = publish(records, pages_of=lesson)
    say(f"{'Undone' if request.kind == 'undo' else 'Decided'}: {decision.words}.")
    for grade in grades:
        if (grade.owner.student, grade.lesson) == (owner.student, lesson):
            _show_standing(grade)
    return grades


def show_history(course: Course, student: str, lesson_name: str) -> None:
    """All that a mark rests on, for when it is disputed."""
    require_records(course)
    lesson = lesson_in(course, lesson_name)
    with Records.opened(course, to_read=True) as records:
        grades = grades_of(records, lesson)
        owner = _student(records, grades, student, lesson)
        decided = records.ledger.decisions().get(lesson, {})
    grade = next((each for each in grades if each.owner.student == owner.student), None)
    if not grade:
        raise CourseError(f"The records have nothing of {owner.student} for {lesson}.")
    _show_standing(grade)
    for each in grades:
        if each is grade or each.owner.student in grade.partners:
            show_attempts(records, each, "  ")
    for cell, entry in grade.entries.items():
        if entry.manual is not None:
            where = f"by {grade.markers[cell]}" if cell in grade.markers else "in formgrader"
            say(f"  {cell} was given {entry.manual:g} {where}")
    names = {owner.student, *grade.partners, grade.person.owner.student if grade.person else ""}
    for decision in sorted(
        (each for name in names for each in decided.get(name, [])), key=lambda each: each.number
    ):
        state = "" if decision in grade.decisions or decision.kind == "undo" else ", no longer in force"
        say(f"  {decision.when[:10]}{decision.by and f', by {decision.by}'}: {decision.words}{state}")


def _show_standing(grade: Grade) -> None:
    say(
        f"{who(grade)}, {grade.lesson}: {grade.status}{'' if grade.score is None else f', {out_of(grade)}'}.",
        "bold",
    )
    for doubt in grade.doubts:
        say(f"  {doubt}")


def _student(records: Records, grades: list[Grade], text: str, lesson: str) -> Owner:
    """One of this lesson's, or else of the course's."""
    if not grades:
        raise CourseError(f"Nothing has been graded for {lesson or NO_LESSON}.")
    owners = [grade.owner for grade in grades]
    students = Students(owners, enrolment(records.folder, lesson).people)
    if not students.all_called(text):
        people = everybody(enrolments(records.folder).values())
        students = Students([*stored_owners(records.folder), *owners], people)
    return students.find(text)


def lesson_in(course: Course, name: str) -> str:
    """The records may hold a lesson that has left the course."""
    if name == NO_LESSON:
        return ""
    return name if name in (path.name for path in course.records.glob("results/*")) else course.lesson(name)


def _mark_the_choice(records: Records, grades: list[Grade], request: Request) -> None:
    """An attempt that did not count may never have been marked, or have been on an earlier lesson."""
    from autograder.grading.marking import mark_all
    from autograder.grading.run import sandbox_for, terms_for
    from autograder.sandbox.workers import Workers

    lesson = records.lesson(request.lesson)
    for grade in grades:
        if not lesson or request.student not in (grade.owner.student, *grade.partners):
            continue
        result = records.result(grade.owner.student, request.lesson)
        attempt = find_attempt(result.attempts, request.file) if result else None
        if result and attempt and attempt.readable:
            seed = grade.attempt.given_seed if grade.attempt else None  # the deals that the rest were marked on
            with closing(Workers(1)) as workers:
                terms = terms_for(records, workers, sandbox_for(records.course), seed)
                if terms.is_due(attempt, lesson):
                    list(mark_all(records, terms, workers, [(result, [attempt])]))
