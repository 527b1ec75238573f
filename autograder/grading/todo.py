"""What needs a person, and the one thing to do next."""

import re
from itertools import groupby

from autograder.course import Course
from autograder.files.pages import counted
from autograder.files.sheets import number
from autograder.lms.catalogue import SYSTEMS
from autograder.records.grades import Grade
from autograder.records.records import Records
from autograder.records.results import NO_LESSON, lessons_with_results
from autograder.terminal import say

MOST_NAMED = 10  # of the written answers to mark; more would bury the rest of the list
MOST_BY_HAND = 15  # to settle with a command for each
URGENCY = {"review": 0, "failed": 1, "missing": 2}


def lesson_in(course: Course, name: str) -> str:
    """The records may hold a lesson that has left the course."""
    if name == NO_LESSON:
        return ""
    return name if name in lessons_with_results(course.records) else course.lesson(name)


def show_todo(records: Records, grades: list[Grade]) -> None:
    waiting = [grade for grade in grades if grade.reasons or grade.is_to_mark]
    for lesson, group in groupby(waiting, key=lambda grade: grade.lesson):
        rows = list(group)
        say(lesson or NO_LESSON, "bold")
        for grade in sorted((each for each in rows if each.reasons), key=lambda each: URGENCY[each.status]):
            _show(records, grade)
        if unmarked := [grade.owner.student for grade in rows if grade.is_to_mark]:
            whose = f": {', '.join(unmarked)}" if len(unmarked) <= MOST_NAMED else ""
            say(f"  {counted(len(unmarked), 'written answer')} to mark{whose}")
        say()
    if not waiting:
        say("Nothing needs a person.")
    elif any(grade.reasons and grade.attempts for grade in waiting):
        say(f"The files are in {records.folder}.")
    say(f"Next: {next_step(records.course, grades)}", "bold")


def _show(records: Records, grade: Grade) -> None:
    say(f"  {grade.status:8} {who(grade)}{f', {out_of(grade)}' if grade.score is not None else ''}")
    if grade.status != "missing":
        for reason in grade.reasons:
            say(f"             {reason}")
    show_attempts(records, grade, " " * 13)


def show_attempts(records: Records, grade: Grade, indent: str) -> None:
    for attempt in grade.attempts:
        file = records.kept_file(grade.owner.student, grade.lesson, attempt)
        shown = str(file.relative_to(records.folder)) if file else attempt.name
        if len(grade.attempts) > 1:
            worth = "" if attempt.score is None else f", whose checks give {number(attempt.score)}"
            say(
                f"{indent}attempt {attempt.number}{worth}{' (counts)' if attempt is grade.attempt else ''}: {shown}"
            )
        elif file:
            say(f"{indent}{shown}")


def who(grade: Grade) -> str:
    name = f" ({grade.name})" if grade.name != grade.owner.student else ""
    return grade.owner.student + name + (f", with {' and '.join(grade.partners)}" if grade.partners else "")


def out_of(grade: Grade) -> str:
    return f"{number(grade.score)} of {number(grade.max_score)}"


def next_step(course: Course, grades: list[Grade], roster: str = "") -> str:
    records = records_option(course)
    sheets = f"  autograder sheets{records}"
    unsettled = [grade for grade in grades if grade.reasons]
    if len(unsettled) > MOST_BY_HAND:
        return (
            f"settle these with `autograder decide`, or all at once on the spreadsheet that this makes:\n{sheets}"
        )
    if unsettled:
        first = min(unsettled, key=lambda grade: (grade.lesson, URGENCY[grade.status]))
        ways = "--accept, --score N, --adjust N, --excuse or --use FILE"
        how = "--score 0" if first.score is None and first.lesson else "--accept"
        example = f"autograder decide {_quoted(first.owner.student)} {first.lesson or NO_LESSON} {how}{records}"
        return f"grade any file that is sent again, and settle the rest by {ways}, as in\n  {example}"
    if any(grade.is_to_mark for grade in grades):
        return f"mark the written answers, in formgrader or on the spreadsheets that this makes:\n{sheets}"
    lms = next((grade.owner.lms for grade in grades if grade.owner.lms), "|".join(SYSTEMS))
    gradebook = _quoted(roster or "GRADEBOOK.csv")
    return f"autograder export {lms} --roster {gradebook}{records} --out marks.csv --feedback feedback.zip"


def records_option(course: Course) -> str:
    return "" if course == Course.at(course.root) else f" --records {_quoted(str(course.records))}"


def _quoted(word: str) -> str:
    """Double quotes work in the shells of every system."""
    return word if re.fullmatch(r"[\w./@+-]+", word) else f'"{word}"'
