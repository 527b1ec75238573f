"""What the kit has to know of an LMS. Each one overrides what it does in its own way."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from autograder.files.tables import Format, Rows, Table
from autograder.lms.class_list import PeopleColumns
from autograder.lms.people import Directory, Origin, Owner, Person, owner

Parts = tuple[str, ...]  # a file's path from the top of its download
Origins = dict[Parts, Origin]


@dataclass(frozen=True)
class MarkColumn:
    index: int
    title: str
    points: float | None = None
    decimal_comma: bool = False
    caution: str = ""  # for whoever fills it


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", cell) else None


class System:
    """As it stands, it is no LMS at all: plain files, and any class list."""

    name = ""  # on the command line, and in the records
    has_loose_names = False  # its pattern fits other systems' names too, so it is tried last
    has_lasting_ids = False  # an id in a download is one student's in every assignment
    gradebook_is_for_one_assignment = False
    feedback_is_for_one_assignment = True
    format = Format()  # of the upload, if the gradebook came as a workbook
    excused = ""  # what excuses a student in an upload, if anything can
    above_the_points = ""  # what may become of such a mark, if it is taken at all

    @property
    def title(self) -> str:
        return self.name.title()

    # Its download

    def read_name(self, part: str) -> Origin | None:
        """What the name of a file or a folder says, if this system made it."""
        return None

    def settle(self, origins: Origins, ids: Collection[str], start_of: Callable[[Parts], str]) -> Origins:
        """Correct what only shows in all of a download's names, the class's ids, or the start of a file."""
        return origins

    # Its gradebook

    def is_gradebook(self, table: Table) -> bool:
        """It may be shown no more than the headings and three rows."""
        return False

    def people_columns(self, table: Table) -> PeopleColumns:
        return PeopleColumns.by_headings(table)

    def people(self, table: Table) -> list[Person]:
        columns, people = self.people_columns(table), []
        for row in table.body:
            name, first_id = columns.name_in(table, row), next(filter(None, columns.ids_in(table, row)), "")
            if (name or first_id) and not columns.is_summary(table, row):
                people.append(columns.person(table, row, owner(first_id or name, name, self.name, first_id)))
        return people

    def find(self, who: Owner, directory: Directory) -> list[Person]:
        """Whom a download means: one person, or none, or several namesakes. An LMS's id overrules a name."""
        if who.lms_id and who.lms in directory.systems:
            return directory.with_lms_id(who)
        return directory.with_id(who.lms_id) or directory.with_id(who.student) or directory.named(who.name)

    def find_team(self, who: Owner, directory: Directory) -> list[Person]:
        """The members, if a download means a whole team."""
        return []

    def find_partners(self, who: Owner, directory: Directory) -> list[Person]:
        """The whole team, if a download has a copy of its work under each member's name."""
        return []

    def why_not_found(self, who: Owner, directory: Directory) -> str:
        """The cause and its remedy, if there is more to say than that they are not on the roster."""
        return ""

    # Its file of groups

    group_id_heading = ""
    member_id_heading = ""

    def member(self, lms_id: str, name: str) -> Owner:
        """A student of that file, as a download would name them."""
        return owner(lms_id, name, self.name, lms_id)

    # Marks, for upload

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        return []

    def add_mark_column(self, table: Table, title: str, points: float) -> MarkColumn | None:
        """None if an upload cannot make one."""
        return None

    def is_mark(self, cell: str) -> bool:
        """Not if it only says that there is none yet."""
        return cell not in ("", "-")

    def dropped(self, table: Table, column: MarkColumn, marks: dict[int, float]) -> dict[int, str]:
        """Of these marks, by row, those that the system would not take, with the reason."""
        return {}

    def comment_column(self, table: Table, column: MarkColumn) -> int | None:
        """Where a marker's comments go, as HTML."""
        return None

    def put_comment(self, table: Table, row: int, column: int, html: str) -> None:
        table.put(row, column, html)

    def upload(self, table: Table, filled: Collection[int]) -> Rows:
        """Only who the students are, and what was filled in: a stale copy of a mark would undo a newer one."""
        columns = self.people_columns(table)
        rows = [row for row in table.body if not columns.is_summary(table, row)]
        return table.select(rows, sorted({*columns.indexes, *filled}))

    def reads(self, saved: Format) -> bool:
        """Does its importer take a file that was saved in this way?"""
        return saved.delimiter in ",\t"

    def marks_step(self, path: str) -> str:
        return f"Upload {path} to {self.title}."

    # Feedback, for upload

    def summary_column(self, table: Table, column: MarkColumn) -> tuple[int | None, str]:
        """Where a summary goes, as HTML, in a system that takes no files; and a caution. It may add the column."""
        return None, ""

    def feedback_name(self, lesson: str, given: list[str], who: Owner) -> str:
        """The path of a student's feedback in the zip, or "" if it cannot reach them. Its ending says its form.

        `given` are the names that downloads gave their work, the latest last.
        """
        return ""

    def feedback_step(self, path: str) -> str:
        return f"Upload {path} to {self.title}."
