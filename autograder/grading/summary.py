"""What `grade` says at the end."""

from collections import Counter
from statistics import mean

from autograder.course import Course
from autograder.grading.run import Tally
from autograder.records.grades import Grade
from autograder.terminal import say

MOST_LISTED = 25


def summarise(course: Course, tally: Tally, all_grades: list[Grade], roster: str) -> None:
    lessons = tally.lessons
    grades = [each for each in all_grades if each.lesson in lessons or (each.owner.student, "") in tally.handed_in]
    say()
    for lesson in sorted(lessons):
        say(_overview(lesson, [grade for grade in grades if grade.lesson == lesson]), "bold")
    if tally.unchanged:
        say(f"{tally.unchanged} had not changed, and kept their marks.")
    trouble = sorted(
        (grade for grade in grades if grade.status in ("failed", "review")), key=lambda each: each.status
    )
    say(f"\n{len(trouble)} for you to look at:" if trouble else "\nNo submission needs a second look.", "bold")
    for grade in trouble[:MOST_LISTED]:
        say(f"  {grade.status:6}  {grade.owner.student}, {grade.lesson or 'no lesson'}: {'; '.join(grade.doubts)}")
    if len(trouble) > MOST_LISTED:
        say(f"  ... and {len(trouble) - MOST_LISTED} more, in grades.csv")
    say(f"\nIn {course.records}:", "bold")
    say("  grades.csv, exercises.csv   the marks\n  files.csv                   what became of each file")
    say("  feedback/                   a page for each student")
    say("\nNext:", "bold")
    for number, step in enumerate(_next_steps(course, grades, roster), start=1):
        say(f"  {number}. {step}")


def _overview(lesson: str, grades: list[Grade]) -> str:
    counts = Counter(grade.status for grade in grades)
    statuses = ", ".join(
        f"{counts[each]} {each}" for each in ("graded", "review", "failed", "missing") if counts[each]
    )
    scores = [grade.score for grade in grades if grade.score is not None]
    return f"{lesson}: {statuses}." + (f" Mean {mean(scores):.1f} of {grades[0].max_score:g}." if scores else "")


def _next_steps(course: Course, grades: list[Grade], roster: str) -> list[str]:
    records = "" if course == Course.at(course.root) else f' --records "{course.records}"'
    steps = []
    if any(grade.status == "failed" for grade in grades):
        steps.append(
            "Ask for the failed files again. Name each <student>.ipynb, as in the list above, and grade those."
        )
    if unmarked := sum(grade.unmarked for grade in grades):
        steps.append(f"Mark {unmarked} written answer(s): `autograder lab{records}`, then Nbgrader > Formgrader.")
    lms = next((grade.owner.lms for grade in grades if grade.owner.lms), "canvas|moodle|blackboard|brightspace")
    gradebook = f'"{roster}"' if roster else "GRADEBOOK.csv"
    steps.append(
        f"Fill in your LMS's gradebook: autograder export {lms} --roster {gradebook}{records} --out marks.csv"
    )
    return steps
