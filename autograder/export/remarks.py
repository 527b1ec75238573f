"""What a student reads in a gradebook's column for words."""

from autograder.export.placing import has_something_to_say
from autograder.files.sheets import number
from autograder.records.grades import Grade


def comments_on(grade: Grade) -> list[str]:
    """What people have said, and why a mark is not what the checks gave."""
    changes = [decision.words for decision in grade.decisions if decision.kind in ("score", "adjust")]
    if grade.late_penalty:
        changes.append(f"late penalty of {number(grade.late_penalty)}")
    return [*changes, *grade.comments]


def summary_of(grade: Grade) -> str:
    """In place of the page, for a system that takes no files."""
    if not has_something_to_say(grade):
        return ""
    if grade.excused:
        return f"{grade.lesson}: excused."
    total = "no mark yet" if grade.score is None else f"{number(grade.score)} of {number(grade.max_score)} points"
    lines = [f"{grade.lesson}: {total}."]
    if grade.cause:
        lines.append(f"What you handed in could not be marked: {grade.cause}.")
    if grade.unmarked:
        lines.append("Your written answer is not marked yet.")
    marks = grade.attempt.marked.marks if grade.attempt and grade.attempt.marked else []
    faults = {mark.name: mark.message.lead for mark in marks if not mark.passed}
    for name, score, points in grade.exercises:
        if score < points:
            lines.append(f"{name}: {number(score)} of {number(points)}. {faults.get(name, '')}".strip())
    return "\n".join([*lines, *comments_on(grade)])
