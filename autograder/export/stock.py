"""`nbgrader export`, with what nbgrader's own tables cannot hold: decisions, and partners' shared marks."""

import csv
import io
from pathlib import Path

from nbgrader.api import Assignment, Gradebook, Student
from nbgrader.plugins import CsvExportPlugin

from autograder.course import Course, CourseError
from autograder.files.whole import write_whole
from autograder.records.grades import Grade, grades_of
from autograder.records.records import Records

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)


class ExportWithDecisions(CsvExportPlugin):  # type: ignore[misc]
    """The same columns and options. A name with a comma in it is quoted, which nbgrader omits."""

    def export(self, gradebook: Gradebook) -> None:
        path, out = Path(self.to or "grades.csv"), io.StringIO()
        self.log.info("Exporting grades to %s", path)
        try:
            rows = _rows(gradebook, _beyond_nbgrader(Course.find()))
            writer = csv.DictWriter(out, COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(row for row in rows if self._is_wanted(row))
            write_whole(path, out.getvalue().encode())
        except CourseError as error:
            raise SystemExit(f"Error: {error}") from None

    def _is_wanted(self, row: dict[str, object]) -> bool:
        asked_for = {"student_id": self.student, "assignment": self.assignment}
        return all(not names or str(row[column]) in map(str, names) for column, names in asked_for.items())


def _beyond_nbgrader(course: Course) -> dict[tuple[str, str], Grade]:
    """By lesson and student."""
    if not (course.records / "results").exists():  # only nbgrader has marked here
        return {}
    with Records.opened(course, to_read=True) as records:
        grades = [grade for grade in grades_of(records) if grade.decisions or grade.partners]
    return {(each.lesson, each.owner.student): each for each in grades if each.score is not None or each.excused}


def _rows(gradebook: Gradebook, grades: dict[tuple[str, str], Grade]) -> list[dict[str, object]]:
    students = {student.id: student for student in gradebook.students}
    for _, name in grades:  # nbgrader has no row for somebody who handed nothing in themselves
        students.setdefault(name, Student(id=name))
    rows = []
    for lesson in gradebook.assignments:
        scores = _stock_scores(lesson)
        for student in students.values():
            row = {"assignment": lesson.name, "duedate": lesson.duedate, "max_score": lesson.max_score}
            row |= {"student_id": student.id, "last_name": student.last_name, "first_name": student.first_name}
            row |= {"email": student.email, "raw_score": 0.0, "late_submission_penalty": 0.0, "score": 0.0}
            row |= scores.get(student.id, {})
            grade = grades.get((lesson.name, student.id))
            if grade:
                row["score"] = None if grade.score is None else float(grade.score)
            rows.append(row)
    return rows


def _stock_scores(lesson: Assignment) -> dict[str, dict[str, object]]:
    return {
        work.student_id: {
            "timestamp": work.timestamp,
            "raw_score": work.score,
            "late_submission_penalty": work.late_submission_penalty,
            "score": max(0.0, work.score - work.late_submission_penalty),
        }
        for work in lesson.submissions
    }
