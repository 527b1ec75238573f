"""Canvas. See its lib/content_zipper.rb, lib/gradebook_importer.rb and app/models/abstract_assignment.rb."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from autograder.files.sheets import number
from autograder.files.tables import Format, Rows, Table
from autograder.lms.class_list import PeopleColumns
from autograder.lms.people import Directory, Origin, Owner, Person, owner
from autograder.lms.system import MarkColumn, Origins, Parts, System, number_in

ANONYMOUS = "anon"
ENDING = r"_(?:(?P<attachment>\d{1,18})_(?P<file>.+)|(?:text|link)\.html)"
ANONYMOUS_NAME = re.compile(rf"(?P<late>LATE_)?(?P<who>{ANONYMOUS})_(?P<user>[^\W_]+){ENDING}")
USUAL_NAME = re.compile(rf"(?P<who>\S*?)_(?P<late>LATE_)?(?P<user>\d{{1,18}}){ENDING}")

# The importer wants these first, in this spelling and this order.
IDENTITY = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")


class FileName(NamedTuple):
    who: str  # a student's sortable name, or a group's
    late: str
    user: str
    attachment: str  # none for a text entry or a link
    file: str

    def origin(self) -> Origin:
        who = owner(f"{self.who}_{self.user}", "", Canvas.name, self.user)
        return Origin(who, upload=int(self.attachment or 0), late=bool(self.late))


def parse(part: str) -> FileName | None:
    if match := ANONYMOUS_NAME.fullmatch(part):
        return FileName(**match.groupdict(""))
    match = USUAL_NAME.fullmatch(part)
    if not match or match["who"] != match["who"].lower():
        return None
    if re.search(r"(^|_)20\d\d_\d\d_\d\d(\D|$)", part[: match.end("user") + 7]):  # ada_2026_10_02.ipynb
        return None
    name = FileName(**match.groupdict(""))
    if not name.who[:1].isalpha() and "0" in (name.user[0], name.attachment[:1]):  # 20261_01_02_racko.ipynb
        return None
    return name


class Canvas(System):
    name = "canvas"
    has_loose_names = True
    has_lasting_ids = True
    feedback_is_for_one_assignment = False  # it passes over the attachments of any other
    excused = "EX"
    group_id_heading = "canvas group id"
    member_id_heading = "canvas user id"

    def read_name(self, part: str) -> Origin | None:
        name = parse(part)
        return name.origin() if name else None

    def settle(self, origins: Origins, ids: Collection[str], start_of: Callable[[Parts], str]) -> Origins:
        neighbours = defaultdict(set)
        for parts, origin in origins.items():
            neighbours[parts[:-1]].add(origin.owner)
        settled = {}
        for parts, origin in origins.items():
            if not parse(parts[0]) and len(neighbours[parts[:-1]]) < 2:
                continue  # ada/cs_101_01_racko.ipynb only looks like one of Canvas's
            name = next(filter(None, map(parse, parts)))
            other = _shifted(name)
            settled[parts] = other.origin() if other and other.user in ids and name.user not in ids else origin
        return settled

    def is_gradebook(self, table: Table) -> bool:
        if table.has("student") and table.has("id"):
            return table.column("id") == 1 or table.has("section")
        return all(map(table.has, ("lastname", "firstname", "id", "section"))) and (
            table.header[:2] == ["LastName", "FirstName"] or table.has("sis login id", "sis user id")
        )

    def people_columns(self, table: Table) -> PeopleColumns:
        ids = [column for column in map(table.column, IDENTITY[:4]) if column is not None]
        return replace(PeopleColumns.by_headings(table), ids=ids)

    def people(self, table: Table) -> list[Person]:
        columns, people = self.people_columns(table), []
        for row in table.body:
            user, *other_ids = columns.ids_in(table, row)
            in_parts = f"{table.cell(row, columns.last_name)}, {table.cell(row, columns.first_name)}"
            sortable = table.cell(row, columns.name) or in_parts
            if user and not _is_test_student(sortable, other_ids) and not columns.is_summary(table, row):
                who = owner(_student(sortable, user), columns.name_in(table, row), self.name, user)
                people.append(columns.person(table, row, who))
        return people

    def find(self, who: Owner, directory: Directory) -> list[Person]:
        """An anonymous id may happen to be all digits."""
        return [] if _is_anonymous(who) else super().find(who, directory)

    def why_not_found(self, who: Owner, directory: Directory) -> str:
        if not _is_anonymous(who):
            return ""
        return (
            "the download is anonymous, and its ids are in no gradebook. Enter the marks in SpeedGrader, or end "
            "the assignment's anonymous grading, download the submissions again and grade those"
        )

    def member(self, lms_id: str, name: str) -> Owner:
        return owner(_student(name, lms_id), name, self.name, lms_id)

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        points_row, columns = _points_row(table), []
        for index, heading in enumerate(table.header):
            match = re.fullmatch(r"(?s)(.+) \(\d+\)", heading.strip())
            points = "" if points_row is None else table.cell(points_row, index)
            if match and not points.startswith("("):  # as in (read only)
                columns.append(MarkColumn(index, match[1], number_in(points), "," in points))
        return columns

    def add_mark_column(self, table: Table, title: str, points: float) -> MarkColumn:
        index, points_row = table.add_column(title), _points_row(table)
        if points_row is not None:
            table.put(points_row, index, number(points))
        return MarkColumn(index, title, caution="it is new, so the import will offer to make an assignment")

    def is_mark(self, cell: str) -> bool:
        return cell != "N/A" and super().is_mark(cell)

    def dropped(self, table: Table, column: MarkColumn, marks: dict[int, float]) -> dict[int, str]:
        return {
            row: "the assignment is not assigned to them" for row in marks if table.cell(row, column.index) == "N/A"
        }

    def upload(self, table: Table, filled: Collection[int]) -> Rows:
        names = ["Student"] if table.has("student") else ["LastName", "FirstName"]
        headings = [*names, *filter(table.has, IDENTITY[:-1]), "Section"]
        if not table.has("section"):
            table.add_column("Section")
        identity = [column for column in map(table.column, headings) if column is not None]
        columns, points_row = self.people_columns(table), _points_row(table)
        body = [row for row in table.body if row == points_row or not columns.is_summary(table, row)]
        rows = table.select(body, [*identity, *sorted(filled)])
        rows[0][: len(headings)] = headings
        return rows

    def reads(self, saved: Format) -> bool:
        return saved.is_utf8 and saved.delimiter in ",;"

    def marks_step(self, path: str) -> str:
        return f"In Canvas, open Grades, choose Import, and upload {path}."

    def feedback_name(self, lesson: str, given: list[str], who: Owner) -> str:
        """Canvas shows the file under the name of the student's own attachment, so it keeps that ending."""
        parsed = [name for name in map(parse, given) if name]
        names = [name for each in parsed for name in (each, _shifted(each)) if name and name.user == who.lms_id]
        if not names or not names[-1].attachment:
            return ""
        name = max(names, key=lambda each: int(each.attachment or 0))  # only the current submission's is taken
        # It takes the first two numbers between underscores for the ids, and a last part "link..." for a link.
        file = re.sub(r"(^|_)link(?=[^_]*$)", r"\1-link", name.file)
        if name.who == ANONYMOUS:
            return f"{name.late}{ANONYMOUS}_{name.user}_{name.attachment}_{file}"
        start = name.who if name.who and not any(map(str.isdigit, name.who.split("_"))) else "group"
        return f"{start}_{name.late}{name.user}_{name.attachment}_{file}"

    def feedback_step(self, path: str) -> str:
        return f"On the page of each lesson's assignment, choose Re-Upload Submissions, and upload {path}."


def _student(sortable_name: str, user: str) -> str:
    return re.sub(r"\W", "", sortable_name.lower()) + f"_{user}"


def _shifted(name: FileName) -> FileName | None:
    """The other way to read team_1_1001_50001_racko.ipynb: as the work of the group team_1."""
    match = re.fullmatch(r"(\d{1,18})_(.+)", name.file)
    if not match or name.late or name.who == ANONYMOUS:
        return None
    return FileName(f"{name.who}_{name.user}", "", name.attachment, match[1], match[2])


def _is_anonymous(who: Owner) -> bool:
    return who.student == f"{ANONYMOUS}_{who.lms_id}"


def _is_test_student(name: str, ids: list[str]) -> bool:
    """The one behind Student View. Whatever its name is in a language, its login is 40 hexadecimal digits."""
    return name == "Student, Test" or any(re.fullmatch("[0-9a-f]{40}", each) for each in ids)


def _points_row(table: Table) -> int | None:
    """In any language, "Points Possible" has a label where a name would be, and no ID."""
    name, user = table.column("student", "lastname"), table.column("id")
    for row in table.body:
        if "pointspossible" in table.cell(row, name).casefold().replace(" ", ""):
            return row
    return next((row for row in table.body[:2] if table.cell(row, name) and not table.cell(row, user)), None)


SYSTEM = Canvas()
