"""What `grade` says at the end."""

from collections import Counter
from statistics import mean

from autograder.course import Course
from autograder.files.pages import counted
from autograder.grading.run import Tally
from autograder.grading.todo import next_step, records_option
from autograder.records.grades import Grade
from autograder.terminal import say

STATUSES = ("graded", "review", "failed", "missing", "excused")


def summarise(course: Course, tally: Tally, grades: list[Grade], roster: str) -> None:
    say()
    for lesson in sorted(tally.lessons):
        say(_overview(lesson, [grade for grade in grades if grade.lesson == lesson]), "bold")
    if tally.unchanged:
        say(f"{tally.unchanged} had not changed, and kept their marks.")
    if tally.superseded:
        say(f"{counted(tally.superseded, 'file')} displaced nothing, since a later attempt counts. See files.csv.")
    say(f"The marks are in {course.records / 'grades.csv'}, with a page for each student in feedback/.")
    if tally.stale:
        stale = counted(tally.stale, "other submission")
        say(f"\nThe lesson, the kit or the seed has changed since {stale} got marks.")
        say(f"Next: autograder grade{records_option(course)}", "bold")
        return
    to_settle, to_mark = sum(bool(each.reasons) for each in grades), sum(each.is_to_mark for each in grades)
    counts = [f"{to_settle} for you to look at"] if to_settle else []
    if to_mark:
        counts.append(f"{counted(to_mark, 'written answer')} to mark")
    say(f"\n{', and '.join(counts) or 'Nothing needs a person'}.")
    say(
        f"Next: {f'autograder todo{records_option(course)}' if counts else next_step(course, grades, roster)}",
        "bold",
    )


def _overview(lesson: str, grades: list[Grade]) -> str:
    counts = Counter(grade.status for grade in grades)
    statuses = ", ".join(f"{counts[each]} {each}" for each in STATUSES if counts[each])
    sentences = [f"{lesson}: {statuses}."]
    scores = [grade.score for grade in grades if grade.score is not None]
    if scores and grades[0].max_score:
        sentences.append(f"Mean {mean(scores):.1f} of {grades[0].max_score:g}.")
    if late := sum("late" in grade.notes for grade in grades):
        sentences.append(f"{late} noted as late.")
    return " ".join(sentences)
