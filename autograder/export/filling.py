"""Fills the marks into the gradebook that the instructor downloaded, without undoing anybody else's."""

import html
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from autograder.export.memory import Memory, gist
from autograder.export.placing import Placed
from autograder.export.remarks import comments_on, summary_of
from autograder.files.pages import counted
from autograder.files.sheets import as_text, number
from autograder.intake.roster import Roster
from autograder.lms.system import MarkColumn
from autograder.records.grades import Grade

EXCUSED = ("ex", "excused", "exempt")


@dataclass(frozen=True)
class Filling:
    """Of one gradebook."""

    roster: Roster
    memory: Memory
    scale: bool | None  # None for as before
    overwrite: bool
    with_summaries: bool = False  # where the system has a place for them


class ColumnFiller:
    """Fills one lesson's column, and says what it did and what it left."""

    def __init__(self, filling: Filling, column: MarkColumn, placed: list[Placed]) -> None:
        self.filling, self.column, self.placed = filling, column, placed
        self.table, self.system, self.memory = filling.roster.table, filling.roster.system, filling.memory
        self.lesson, self.out_of = placed[0].grade.lesson, placed[0].grade.max_score
        self.factor = column.points / self.out_of if column.points and self.out_of else 1
        self.is_scaled = self.memory.is_scaled(self.lesson, filling.scale)
        self.filled: list[Grade] = []
        self._cautions = [column.caution]
        self._listed: dict[str, list[str]] = defaultdict(list)  # students, by what there is to say of them

    def fill_marks(self) -> None:
        factor = self.factor if self.is_scaled else 1
        marks = {row: round(grade.score * factor, 2) for row, grade in self._rows() if grade.score is not None}
        dropped = self.system.dropped(self.table, self.column, marks)
        for row, grade in self._rows():
            self.memory.marks.note_arrival(grade, self.table.cell(row, self.column.index))
            if row in dropped:
                self._list(f"Left out, since {dropped[row]}", grade, f"({number(marks[row])})")
            elif row in marks:
                self._fill_mark(row, grade, marks[row])
            else:
                self._fill_no_mark(row, grade)

    def fill_words(self) -> list[int]:
        """Fill the column for words beside the marks, if there is one. Returns the columns that were filled."""
        if self.filling.with_summaries:
            column, caution = self.system.summary_column(self.table, self.column)
            self._cautions.append(caution)
            if column is not None:
                self._fill_comments(column, summary_of)
                return [column]
        column = self.system.comment_column(self.table, self.column)
        if column is None:
            return []
        self._fill_comments(column, lambda grade: "; ".join(comments_on(grade)))
        return [column]

    def _fill_comments(self, column: int, words_for: Callable[[Grade], str]) -> None:
        """They go in as HTML, and in ASCII unless the file has room for every letter."""
        encoding = "utf-8" if self.table.format.encoding.startswith("utf") else "ascii"
        for row, grade in self._rows():
            text = html.escape(words_for(grade), quote=False).replace("\n", "<br>")
            text, old = as_text(text.encode(encoding, "xmlcharrefreplace").decode()), self.table.cell(row, column)
            self.memory.comments.note_arrival(grade, old)
            is_the_kits = self.memory.comments.has(grade, old)
            if text and old and gist(old) != gist(text) and not (is_the_kits or self.filling.overwrite):
                self._list("Somebody's comments were kept, and --overwrite replaces them", grade)
            elif text or (old and is_the_kits):
                self.system.put_comment(self.table, row, column, text)
                if text:
                    self.memory.comments.add(grade, text)

    def _rows(self) -> list[tuple[int, Grade]]:
        return [(person.row, grade) for person, grade in self.placed]

    def _fill_mark(self, row: int, grade: Grade, mark: float) -> None:
        text = number(mark).replace(".", ",") if self.column.decimal_comma else number(mark)
        if self._put(row, grade, text) and self.system.above_the_points and mark > (self.column.points or mark):
            self._list(self.system.above_the_points, grade, f"({text})")

    def _fill_no_mark(self, row: int, grade: Grade) -> None:
        old, is_excused = self.table.cell(row, self.column.index), grade.excused
        if is_excused and self.system.excused:
            self._put(row, grade, self.system.excused)
        elif is_excused and old.casefold() not in EXCUSED:
            self._list(f"No upload can excuse a student, so do that in {self.system.title}", grade)
        elif not is_excused and old and self.memory.marks.has(grade, old):
            self._list(f"An earlier export no longer holds, so clear it in {self.system.title}", grade, f"({old})")

    def _put(self, row: int, grade: Grade, text: str) -> bool:
        old = self.table.cell(row, self.column.index)
        is_excused, is_the_kits = old.casefold() in EXCUSED, self.memory.marks.has(grade, old)
        if gist(old) != gist(text) and (is_excused or self.system.is_mark(old)):
            if is_excused and not is_the_kits:
                self._list(f"Left out, since the gradebook has {old} there", grade, f"({text})")
                return False
            if not (is_the_kits or self.filling.overwrite):
                kept = (
                    f"Marks that somebody entered in {self.system.title} were kept, and --overwrite replaces them"
                )
                self._list(kept, grade, f"{old} (not {text})")
                return False
            self._list("Marks that the gradebook had already have changed", grade, f"{old} to {text}")
        self.table.put(row, self.column.index, text)
        self.memory.marks.add(grade, text)
        self.filled.append(grade)
        return True

    def _list(self, saying: str, grade: Grade, detail: str = "") -> None:
        self._listed[saying].append(f"{grade.owner.student} {detail}".strip())

    @property
    def done(self) -> str:
        count = len(self.filled)
        words = f"{counted(count, 'mark')} for {self.lesson} {'is' if count == 1 else 'are'}"
        words += f' in the column "{self.column.title}"'
        if self.is_scaled and self.factor != 1:
            words += f", scaled from {self.out_of:g} to {self.column.points:g}"
        return f"{words}."

    @property
    def warnings(self) -> list[str]:
        warnings = [
            f"{self.lesson}: {saying}: {', '.join(dict.fromkeys(whom))}." for saying, whom in self._listed.items()
        ]
        warnings += [f'The column "{self.column.title}": {caution}.' for caution in self._cautions if caution]
        if self.factor != 1 and not self.is_scaled:
            warnings.append(
                f"{self.lesson} is out of {self.out_of:g}, but its column is out of {self.column.points:g}. "
                "--scale converts."
            )
        unmarked = sum(grade.unmarked for grade in self.filled)
        if unmarked:
            warnings.append(
                f"{self.lesson} has {counted(unmarked, 'written answer')} not marked yet, counted as 0."
            )
        doubtful = sum(grade.status == "review" for grade in self.filled)
        if doubtful:
            warnings.append(
                f"{self.lesson} has {counted(doubtful, 'mark')} still to review: see `autograder todo`."
            )
        return warnings
