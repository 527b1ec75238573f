"""`autograder decide`: one decision, on one student's lesson."""

from contextlib import closing
from dataclasses import replace

from autograder.course import Course, CourseError
from autograder.files.sheets import number
from autograder.grading.todo import lesson_in, out_of, records_option, show_attempts, who
from autograder.records.decisions import Decision
from autograder.records.entering import Request, add_decision, find_attempt
from autograder.records.grades import Grade, grades_in
from autograder.records.members import teams_of
from autograder.records.publish import publish
from autograder.records.records import Records, require_records, stored_owners
from autograder.records.results import NO_LESSON
from autograder.records.rosters import enrolment, enrolments, everybody
from autograder.records.students import Students
from autograder.records.teams import Member, Team
from autograder.terminal import say


def decide(course: Course, request: Request) -> None:
    """The request has the student and the lesson as they were typed."""
    require_records(course)
    lesson = lesson_in(course, request.lesson)
    with Records.opened(course, to_read=True) as records:
        records.lesson(lesson)  # its points may have changed, and this tells the gradebook
        team, student = _find(records, request.student, lesson)
        if request.kind == "use":
            _mark_the_choice(records, team, request.file)
            team, student = _find(records, student, lesson)
        with records.database.db:
            decision = add_decision(records, team, replace(request, student=student, lesson=lesson))
        grades = publish(records, lesson, [member.owner.student for member in team.members])
    say(f"{'Undone' if request.kind == 'undo' else 'Decided'}: {_words(decision, team)}.")
    for grade in grades:
        if grade.owner.student == student:
            _show_standing(grade)
            if others := [each.words for each in grade.decisions if each.number != decision.number]:
                say(f"  Still in force: {'; '.join(others)}")
    left = sum(bool(grade.reasons) for grade in grades)
    say(f"{left or 'None'} left to settle in this lesson. Next: autograder todo{records_option(course)}")


def show_history(course: Course, text: str, lesson: str) -> None:
    """All that a mark rests on, for when it is disputed."""
    require_records(course)
    with Records.opened(course, to_read=True) as records:
        team, student = _find(records, text, lesson_in(course, lesson))
    grades = grades_in(team)
    grade = next(each for each in grades if each.owner.student == student)
    _show_standing(grade)
    for each in grades:
        show_attempts(records, each, "  ")
    _show_parts(grade, team.points or {})
    _show_log(grade, team)


def _show_parts(grade: Grade, points: dict[str, float]) -> None:
    for cell, entry in grade.entries.items():
        if not (points.get(cell) or entry.manual is not None or entry.extra):
            continue
        mark = "not marked" if entry.score is None else f"{number(entry.score)} of {number(points.get(cell, 0))}"
        if entry.manual is not None:
            mark += f", given by {grade.markers[cell]}" if cell in grade.markers else ", given in formgrader"
        say(f"  {cell}: {mark}{f', and {number(entry.extra)} extra' if entry.extra else ''}")
    for remark in [*grade.notes, *(f"comment on {each}" for each in grade.comments)]:
        say(f"  {remark}")


def _show_log(grade: Grade, team: Team) -> None:
    log = {decision.number: decision for member in team.members for decision in member.log}
    for _, decision in sorted(log.items()):
        words = _words(decision, team)
        if decision.undoes in log:
            words += f": {_words(log[decision.undoes], team)}"
        elif decision not in grade.decisions:
            words += ", no longer in force"
        say(f"  {decision.when[:10]}{decision.by and f', by {decision.by}'}: {words}")


def _words(decision: Decision, team: Team) -> str:
    used = [attempt.name for attempt in team.attempts if decision.kind == "use" and attempt.digest == decision.uses]
    return ": ".join([decision.words, *used[:1]])


def _show_standing(grade: Grade) -> None:
    mark = "" if grade.score is None else f", {out_of(grade)}"
    say(f"{who(grade)}, {grade.lesson or NO_LESSON}: {grade.status}{mark}.", "bold")
    for doubt in grade.doubts:
        say(f"  {doubt}")


def _find(records: Records, text: str, lesson: str) -> tuple[Team, str]:
    """A student of this lesson, or else of the course, with their team."""
    teams = {member.owner: team for team in teams_of(records, lesson) for member in team.members}
    if not teams:
        raise CourseError(f"Nothing has been graded for {lesson or NO_LESSON}.")
    students = Students(teams, enrolment(records.folder, lesson).people)
    if not students.all_called(text):
        students = Students(
            [*stored_owners(records.folder), *teams], everybody(enrolments(records.folder).values())
        )
    owner = students.find(text)
    return teams.get(owner) or Team(lesson, records.database.points(lesson), [Member(owner)]), owner.student


def _mark_the_choice(records: Records, team: Team, file: str) -> None:
    """An attempt that did not count may never have been marked, or have been on an earlier lesson."""
    from autograder.grading.marking import mark_all
    from autograder.grading.run import sandbox_for, terms_for
    from autograder.sandbox.workers import Workers

    lesson = records.lesson(team.lesson)
    seed = team.attempt.given_seed if team.attempt else None  # the deals that the rest were marked on
    for member in team.members:
        result = records.result(member.owner.student, team.lesson)
        attempt = find_attempt(result.attempts, file) if result else None
        if lesson and result and attempt and attempt.readable:
            with closing(Workers(1)) as workers:
                terms = terms_for(records, workers, sandbox_for(records.course), seed)
                if terms.is_due(attempt, lesson):
                    list(mark_all(records, terms, workers, [(result, [attempt])]))
