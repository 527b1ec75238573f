"""A course of one tiny lesson, for tests of the records. Six points are the checks', and four a person's."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from openpyxl import load_workbook

from autograder.course import Course
from autograder.grading.deciding import decide
from autograder.grading.run import grade
from autograder.handout.build import build
from autograder.intake.roster import read_roster
from autograder.marking.reading import read_sheets
from autograder.marking.writing import Wishes, write_sheets
from autograder.records.entering import ManualMark, Request, enter
from autograder.records.grades import grades_of
from autograder.records.publish import publish
from autograder.records.records import Records
from autograder.sandbox.job import mark
from classes import saved, write
from courses import copy_course

LESSON, ESSAY = "01-tiny", "essay"
PDF = b"%PDF-1.7\n"


def cell(make, name, source, **marking):
    marking = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3} | marking
    return make(source, id=name, metadata={"nbgrader": marking | {"grade_id": name}})


def tiny(answer, essay):
    cells = [
        cell(new_code_cell, "answer", f"def worth():\n{answer}", solution=True),
        cell(new_code_cell, "worth", "worth()", grade=True, locked=True, points=6),
        cell(new_markdown_cell, ESSAY, essay, grade=True, solution=True, points=4),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def work(score, essay="Because."):
    """A notebook to which the checks give this score."""
    return saved(tiny(f"    return {score}", essay))


def script(score):
    return f"def worth():\n    return {score}\n".encode()


def make_tiny_course(folder):
    course = copy_course(folder, [])
    course.master(LESSON).parent.mkdir(parents=True)
    nbformat.write(tiny("    ### BEGIN SOLUTION\n    return 6\n    ### END SOLUTION", "So."), course.master(LESSON))
    build(course)
    with Records.opened(course):
        shutil.copy(course.gradebook, folder / "new gradebook.db")
    shutil.rmtree(course.records)
    return course.root


def filled_in(blank, rows, folder):
    """A marker's copy of a sheet. `rows` has what to write, by student and by the start of a column's heading."""
    book = load_workbook(blank)
    header, *body = book.worksheets[0].rows
    by_student = {row[1].value.splitlines()[0]: row for row in body}
    for student, cells in rows.items():
        for heading, value in cells.items():
            column = next(index for index, each in enumerate(header) if each.value.startswith(heading))
            by_student[student][column].value = value
    book.save(path := folder / f"{blank.parent.name} {blank.name}")
    return path


class InProcess:
    """Workers that are this process. The marks are real, and each piece of work is marked only once."""

    count, marks = 1, {}

    def __init__(self):
        self.jobs = 0

    def gaps(self, sandbox):
        return []

    def close(self):
        pass

    def mark_all(self, jobs):
        for tag, job in jobs:
            self.jobs += 1
            key = repr(([each for each in job.cells if each.kind == "code"], job.outline.tests))
            if key not in self.marks:
                self.marks[key] = mark(job)
            yield tag, self.marks[key]


class Term:
    """What an instructor does, as calls."""

    def __init__(self, tiny_course, folder):
        self.folder, self.workers, self.downloads = Path(folder), InProcess(), 0
        self.course = Course.at(shutil.copytree(tiny_course, self.folder / "course"))
        self.records = self.course.records
        self.records.mkdir(parents=True)
        shutil.copy(tiny_course.parent / "new gradebook.db", self.course.gradebook)

    def download(self, files):
        self.downloads += 1
        return write(self.folder / f"download {self.downloads}", files)

    def table(self, text, name="roster.csv"):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def grade(self, *downloads, roster=None, seed=None, **options):
        paths = [self.download(each) if isinstance(each, dict) else each for each in downloads]
        return grade(self.course, paths, roster and read_roster(roster), seed, self.workers, **options)[0]

    def decide(self, student, kind, value=None, lesson=LESSON, **more):
        decide(self.course, Request(student, lesson, kind, value, **more))

    def enter(self, marks=(), decisions=()):
        """As a marker's sheet does. `marks` has the essay's score by student."""
        marks = [
            ManualMark(student, LESSON, ESSAY, score, "Seen.", "Tess") for student, score in dict(marks).items()
        ]
        with Records.opened(self.course, to_read=True) as records:
            enter(records, marks, decisions)
            publish(records)

    def sheets(self):
        """The paths of "answers" and "todo", if there is anything to put on them."""
        with Records.opened(self.course, to_read=True) as records:
            written = write_sheets(records, None, Wishes(["Tess"], marked_too=True))
        return {"todo" if path.stem == "todo" else "answers": path for path in written.files}

    def read_sheet(self, path, on_conflict="stop"):
        with Records.opened(self.course, to_read=True) as records:
            read_sheets(records, [path], on_conflict)

    def formgrade(self, student, score, name=ESSAY, column="manual_score"):
        query = f"""UPDATE grade SET {column} = ? WHERE cell_id IN (SELECT id FROM base_cell WHERE name = ?)
            AND notebook_id IN (SELECT work.id FROM submitted_notebook AS work
            JOIN submitted_assignment AS handed ON handed.id = work.assignment_id WHERE student_id = ?)"""
        with closing(sqlite3.connect(self.course.gradebook)) as db, db:
            assert db.execute(query, (score, name, student)).rowcount == 1

    def grades(self):
        with Records.opened(self.course, to_read=True) as records:
            return {each.owner.student: each for each in grades_of(records)}

    def outcomes(self):
        return {student: (each.status, each.score) for student, each in self.grades().items()}

    def todo(self):
        return {student: "; ".join(each.reasons) for student, each in self.grades().items() if each.reasons}

    def page(self, student):
        return (self.records / "feedback" / student / LESSON / f"{LESSON}.html").read_text(encoding="utf-8")
