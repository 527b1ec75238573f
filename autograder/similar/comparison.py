"""One run of `autograder similar`. It reads the records, and writes only in their similar/ folder."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from autograder.course import Course, CourseError
from autograder.files.sheets import write_sheet
from autograder.files.whole import write_whole
from autograder.lessons.lesson import Lesson
from autograder.records.grades import grades_of
from autograder.records.records import Records, require_records
from autograder.similar.pairs import Pair, find_pairs
from autograder.similar.sources import earlier_work, given_cells, library_modules, own_cells, provided_names
from cardtable.handin.reading import Cell

MAX_ANSWERS = 5_000  # in this term and the others together
MAX_CHARACTERS = 50_000_000  # in all of them
CLASS, LIBRARY = "this class", "the library"


class Author(NamedTuple):
    id: str
    name: str
    where: str  # CLASS, LIBRARY, or the folder of another term


@dataclass
class Comparison:
    course: Course
    lesson: Lesson
    students: dict[str, list[Cell]] = field(default_factory=dict)
    earlier: dict[str, list[Cell]] = field(default_factory=dict)  # by a key such as "term-1/ada"
    authors: dict[str, Author] = field(default_factory=dict)  # by the keys of both

    @classmethod
    def read(cls, course: Course, name: str, against: Sequence[Path] = ()) -> "Comparison":
        name = course.lesson(name)
        require_records(course)
        with Records.opened(course, to_read=True) as records:
            grades = grades_of(records, name)
            lesson = records.lesson(name)
        if not lesson:
            raise CourseError(f"{name} no longer fits its marks, so its answers cannot be compared.")
        self = cls(course, lesson)
        for grade in grades:
            student = grade.owner.student
            if grade.attempt and grade.attempt.cells and grade.holder == student:  # partners are one author
                self.students[student] = own_cells(grade.attempt.cells, lesson)
                self.authors[student] = Author(student, grade.name, CLASS)
        if not self.students:
            raise CourseError(f"{name} has no graded work in {course.records}. Run `autograder grade` first.")
        for term, folder in enumerate(dict.fromkeys(against), start=1):
            for student, real_name, cells in earlier_work(course, folder, lesson):
                self.earlier[f"term-{term}/{student}"] = cells
                self.authors[f"term-{term}/{student}"] = Author(student, real_name, str(folder))
        return self

    def path(self, suffix: str) -> Path:
        return self.course.records / "similar" / f"{self.lesson.name}{suffix}"

    def author(self, key: str) -> Author:
        return self.authors.get(key, Author(key, "", LIBRARY))

    def pairs(self, crowd: int | None = None) -> list[Pair]:
        answers = [*self.students.values(), *self.earlier.values()]
        size = sum(len(cell.source) for cells in answers for cell in cells)
        if len(answers) > MAX_ANSWERS or size > MAX_CHARACTERS:
            raise CourseError(
                f"There are {len(answers):,} answers with {size:,} characters, and the most to compare at "
                f"once is {MAX_ANSWERS:,} with {MAX_CHARACTERS:,}. Give --against one term at a time."
            )
        given, provided = given_cells(self.course, self.lesson), provided_names(self.lesson)
        return find_pairs(self.students, given, provided, self.earlier, library_modules(), crowd)

    def write_table(self, pairs: list[Pair]) -> None:
        rows = []
        for pair in pairs:
            other = self.author(pair.other.name)
            figures = len(pair.student.alike), round(pair.share, 2), round(pair.evidence)
            rows.append((pair.student.name, other.id, other.where, *figures))
        write_sheet(self.path(".csv"), ("student", "other", "other_is_in", "lines", "share", "evidence"), rows)

    def write_scripts(self) -> Path:
        """Each student's own code as a file, for another tool, and the lesson's for it to ignore."""
        folder = self.path("")
        if folder.exists():
            shutil.rmtree(folder)
        files = {f"students/{student}": cells for student, cells in self.students.items()} | self.earlier
        for name, cells in (files | {"given": list(self.lesson.outline.edition)}).items():
            code = "\n\n\n".join(cell.source.strip("\n") for cell in cells if cell.kind == "code")
            without_magics = re.sub(r"(?m)^([ \t]*)([!%]+[a-z])", r"\1pass  # \2", code)
            write_whole(folder / f"{name}.py", f"{without_magics}\n".encode())
        return folder
