"""What is on the two kinds of sheet: written answers to mark, and rows of `todo` to decide."""

import re
from dataclasses import dataclass

from autograder.files.sheets import number
from autograder.lessons.lesson import Lesson
from autograder.marking import tickets
from autograder.marking.rubric import Question, answer_to
from autograder.marking.workbook import Column
from autograder.records.grades import Grade

DECISIONS = ("accept", "score", "adjust", "excuse", "use", "undo")
HOW_TO_SAVE = (
    "Save it as .xlsx, or the first worksheet as CSV, and send it back. It may go half done, and again later. "
    "Sort only whole rows, and leave the codes and the headings as they are. If you take a row over from somebody "
    "else, put your name under Marker."
)
HOW_TO_MARK = (
    "Fill in the yellow cells. Give every part of a row a number, even if it is 0, or leave them all empty. "
    "The student will read your comment, as Markdown: put code between `backticks`. The measured results are the "
    "grader's, on other deals than the student's, so expect their figures to differ a little."
)
HOW_TO_DECIDE = (
    "Fill in the yellow cells of each row that you can settle. The student will read what you put under Why.",
    "accept: the mark stands.\nscore: the mark is the points that you give.\n"
    "adjust: the points are added, so -2 takes two off. Say why.\nexcuse: the lesson does not count.\n"
    "use: the attempt whose number you give is the one that counts.\nundo: the last decision is taken back.",
)


@dataclass
class Form:
    """The columns between a row's student and its marker, and what they hold for each student."""

    columns: list[Column]
    notes: list[str]
    rows: dict[tuple[str, str], list[str | float | None]]  # by student and lesson
    cell: str = ""


def answers_form(lesson: Lesson, question: Question, grades: list[Grade], anonymous: bool) -> Form:
    headings = tickets.points_headings([criterion.points for criterion in question.rubric])
    columns = [Column(tickets.ANSWER, 62, in_sight=True), Column("Measured results", 44)]
    rubric = []
    for heading, (points, words) in zip(headings, question.rubric, strict=True):
        columns.append(
            Column(f"{heading}\n{words}".strip(), max(17, len(words) // 4), to_fill_in=True, most=points)
        )
        rubric.append(f"{heading}: {words}".removesuffix(": "))
    columns.append(Column(tickets.COMMENT, 40, to_fill_in=True))
    notes = [f"{lesson.name}: {question.cell}", HOW_TO_MARK, HOW_TO_SAVE, question.asked, question.advice]
    form = Form(columns, [*filter(None, notes), "\n".join(rubric)], {}, question.cell)
    for grade in grades:
        answer = answer_to(question.cell, grade.attempt, lesson) if grade.attempt else ""
        answer = without_names(answer, grade) if anonymous else answer
        form.rows[grade.owner.student, grade.lesson] = [answer or "(Nothing is written here.)", _measured(grade)]
    return form


def todo_form(grades: list[Grade], anonymous: bool) -> Form:
    columns = [Column("Lesson", 19), Column("Status", 9), Column("Score", 7), Column("Out of", 7)]
    columns += [Column(tickets.REASON, 50), Column("Attempts", 40)]
    columns += [
        Column(tickets.DECISION, 11, to_fill_in=True, choices=DECISIONS),
        Column(tickets.VALUE, 14, to_fill_in=True),
        Column(tickets.WHY, 40, to_fill_in=True),
    ]
    form = Form(columns, [*HOW_TO_DECIDE, HOW_TO_SAVE], {})
    for grade in grades:
        texts = ["; ".join(grade.reasons), _attempts(grade)]
        if anonymous:
            texts = [without_names(text, grade) for text in texts]
        form.rows[grade.owner.student, grade.lesson] = [
            grade.lesson,
            grade.status,
            grade.score,
            grade.max_score,
            *texts,
        ]
    return form


def without_names(text: str, grade: Grade) -> str:
    """Students sign their work, and name their files after themselves. A first name alone is not caught."""
    last, _, first = grade.name.partition(", ")
    names = {grade.name, f"{first} {last}", grade.owner.name, grade.owner.student, *grade.partners}
    for attempt in [*grade.attempts, *filter(None, [grade.attempt])]:
        names |= {attempt.name, *("/".join(parts) for parts in attempt.paths)}
        names |= {parts[-1] for parts in attempt.paths}
    names = {name.strip() for name in names if not re.fullmatch(r"\s*\d{0,3}\s*", name)}  # 250 is a result
    if not names:
        return text
    longest_first = sorted(names, key=len, reverse=True)
    return re.sub(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", "[name]", text)


def _measured(grade: Grade) -> str:
    marks = grade.attempt.marked.marks if grade.attempt and grade.attempt.marked else []
    lines = [f"{mark.name}: {number(mark.score)} of {number(mark.points)}" for mark in marks if mark.points]
    return "\n\n".join([*(mark.verdict[0] for mark in marks if mark.verdict), "\n".join(lines)])


def _attempts(grade: Grade) -> str:
    lines = []
    for attempt in grade.attempts:
        outcome = "no mark" if attempt.score is None else f"checks give {number(attempt.score)}"
        counts = ", counts" if attempt is grade.attempt else ""
        lines.append(f"{attempt.number}: {attempt.name} ({outcome}{counts})")
    return "\n".join(lines)
