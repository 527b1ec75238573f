"""Moodle. See gradingtable.php, classes/downloader.php and feedback/{offline,file}/ in its mod/assign/."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from autograder.course import CourseError
from autograder.files.tables import Format, Rows, Table
from autograder.lms.class_list import PeopleColumns
from autograder.lms.people import Directory, Origin, Owner, Person, letters_of, name_key, owner
from autograder.lms.system import MarkColumn, System, number_in

# The number is a participant's, or since Moodle 4.1 a team's. The team of those who are in none has no number.
FOLDER = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(_|$)")
PARTICIPANT = re.compile(r"(?P<word>[^\d\s]\D*?)\s?(?P<number>\d+)")  # "Participant 5678", "Teilnehmer/in5678"
TIME = re.compile(r"-|(?=.*\d\d)(?=.*\d[:.h ]+\d\d).{8,60}")  # of a change, or "-" for never
LATE = re.compile(r" - (?![^-]*(:|\d{4}))[^-]*\d+ ?[^\W\d]")  # a duration, but not "overdue by: ..." nor a date
NO_GROUP = ("Default group", "Not a member of any group", "Member of more than one group")
NO = {"no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "nem", "nu", "ei", "нет", "ні", "否", "いいえ"}
TRANSLATED_DATES = (
    "Moodle reads only English dates, so it may take the rows that were graded before for stale. If its preview "
    "lacks them, upload again and allow updating records that have been modified more recently"
)


@dataclass(frozen=True)
class Worksheet:
    """Its columns. The headings are in the instructor's language, but the order is always the same:

    identifier, [name, other fields], status, [group], [marker], grade, maximum or scale, [workflow],
    whether the grade can be changed, [time submitted, online text], time graded, [feedback comments].
    """

    identifier: int
    grade: int | None
    maximum: int | None
    can_change: int | None
    comments: int | None
    times: list[int]

    @classmethod
    def of(cls, table: Table) -> "Worksheet":
        identifier = table.column("identifier") or 0
        rows = [row for row in table.body if PARTICIPANT.fullmatch(table.cell(row, identifier))]
        values = [{table.text(row, column).strip() for row in rows} for column in range(len(table.header))]
        times = [column for column, cells in enumerate(values) if cells and all(map(TIME.fullmatch, cells))]
        maxima = [column for column, cells in enumerate(values) if column > 2 and _is_maximum(cells)]
        before_times = [column for column in maxima if times and column < times[-1]]
        maximum = _either(table.column("maximum grade", "scale"), max(before_times or maxima, default=None))
        grade = can_change = comments = None
        if maximum is not None:
            times = [column for column in times if column > maximum]
            grade = maximum - 1
            can_change = times[0] - 1 if times else None
            comments = times[-1] + 1 if times and times[-1] + 1 < len(values) else None
        if table.has("identifier") and table.has("grade"):  # in English, the order need not be relied on
            grade, can_change, comments = map(table.column, ("grade", "grade can be changed", "feedback comments"))
        return cls(identifier, grade, maximum, can_change, comments, times)


class Moodle(System):
    name = "moodle"
    gradebook_is_for_one_assignment = True  # and so are its participants' numbers

    def read_name(self, part: str) -> Origin | None:
        match = FOLDER.match(part)
        if not match:
            return None
        name, number = match["name"], match["number"]
        if not number:
            doubt = "Moodle shares this work among all who are in no group"
            return Origin(owner(name, name, self.name, "no group"), doubt=doubt)
        return Origin(owner(f"{name}_{number}", name, self.name, number))

    def is_gradebook(self, table: Table) -> bool:
        identifier = table.column("identifier") or 0
        headings = [heading for heading in table.header if heading.strip()]
        if len(headings) < 5 or PARTICIPANT.fullmatch(table.cell(table.header_row, identifier)):
            return False
        if not any(map(PARTICIPANT.fullmatch, table.cells(identifier)[:3])):
            return False
        if table.has("identifier") and table.has("grade", "status"):
            return True
        sheet = Worksheet.of(table)
        return sheet.maximum is not None and bool(sheet.times)

    def people_columns(self, table: Table) -> PeopleColumns:
        sheet, columns = Worksheet.of(table), PeopleColumns.by_headings(table)
        columns.ids = [sheet.identifier, *(each for each in columns.ids if each != sheet.identifier)]
        if not table.has("identifier"):
            fields = {column: table.cells(column) for column in range(1, sheet.grade or 0)}
            columns.ids += [column for column, cells in fields.items() if any("@" in cell for cell in cells)]
            if columns.name is None and len(fields) > 1 and table.column("status") != 1 and _are_names(fields[1]):
                columns.name = 1  # which blind marking leaves out
        return columns

    def people(self, table: Table) -> list[Person]:
        sheet, columns, people = Worksheet.of(table), self.people_columns(table), []
        others = [column for column in range(1, sheet.grade or 0) if column not in columns.indexes]
        status, group = table.column("status"), table.column("group")
        for row in table.body:
            match = PARTICIPANT.fullmatch(table.cell(row, sheet.identifier))
            if not match or columns.is_summary(table, row):
                continue
            name, number = columns.name_in(table, row), match["number"]
            student = f"{name or match['word'].replace('/', '')}_{number}"
            person = columns.person(table, row, owner(student, name, self.name, number))
            labels = [table.cell(row, column) for column in others if column != status]
            statuses = labels if status is None else [table.cell(row, status)]
            person = replace(person, late=any(map(LATE.search, statuses)))
            if group is not None and not table.cell(row, group).startswith(NO_GROUP):
                person = replace(person, group=table.cell(row, group))
            elif group is not None or not table.has("identifier"):
                person = replace(person, labels=tuple(labels))
            people.append(person)
        return people

    def find(self, who: Owner, directory: Directory) -> list[Person]:
        if self.name not in directory.systems:
            return directory.with_id(who.student) or directory.named(who.name)
        numbered = directory.with_lms_id(who)
        if any(_words(person.owner.name) and _words(person.owner.name) <= _words(who.name) for person in numbered):
            return numbered  # a folder's name may have a team's or a username before the student's own
        if self._members(who.name, directory):
            return []
        return [person for person in numbered if _may_be_meant(person, who)]

    def find_team(self, who: Owner, directory: Directory) -> list[Person]:
        return [] if self.find(who, directory) else self._members(who.name, directory)

    def find_partners(self, who: Owner, directory: Directory) -> list[Person]:
        """Before 4.1 a folder was `Team A-Ada Lee`, and either name may have a hyphen of its own."""
        for hyphen in re.finditer("-", who.name):
            members = self._members(who.name[: hyphen.start()], directory)
            if any(person in members for person in self.find(who, directory)):
                return members
        return []

    def _members(self, team: str, directory: Directory) -> list[Person]:
        """A folder's name has lost some punctuation, so two teams may fit it. Then it is neither's."""
        name = team.replace("amp;", "")  # what is left of &amp;
        members = directory.with_label(name)
        teams = {label for person in members for label in _labels(person) if letters_of(label) == letters_of(name)}
        return members if len(teams) == 1 else [person for person in members if name in _labels(person)]

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        sheet = Worksheet.of(table)
        if sheet.grade is None:
            raise CourseError(f"{table.path} has no Grade column. Download the assignment's grading worksheet.")
        maxima = [table.cell(row, sheet.maximum) for row in table.body]
        maximum = next((cell for cell in maxima if number_in(cell) is not None), "")
        was_graded = any(cell.strip("-") for column in sheet.times[-1:] for cell in table.cells(column))
        caution = TRANSLATED_DATES if was_graded and not table.has("last modified (grade)") else ""
        return [MarkColumn(sheet.grade, table.header[sheet.grade], number_in(maximum), "," in maximum, caution)]

    def dropped(self, table: Table, column: MarkColumn, marks: dict[int, float]) -> dict[int, str]:
        sheet, reasons = Worksheet.of(table), {}
        for row, mark in marks.items():
            if sheet.maximum is not None and column.points is None:
                reasons[row] = "Moodle skips a number where it wants one of a scale. Set the grade's type to Point"
            elif table.cell(row, sheet.can_change).casefold() in NO:
                reasons[row] = "Moodle skips a grade that is locked or overridden in its gradebook"
            elif mark < 0:
                reasons[row] = "Moodle skips a mark below 0"
            elif column.points is not None and mark > column.points:
                reasons[row] = f"Moodle skips a mark above the maximum grade, which is {column.points:g}"
        return reasons

    def comment_column(self, table: Table, column: MarkColumn) -> int | None:
        return Worksheet.of(table).comments

    def upload(self, table: Table, filled: Collection[int]) -> Rows:
        """The worksheet stays whole: it is for this assignment alone, and Moodle skips a row that is stale."""
        return table.select([person.row for person in self.people(table)], range(len(table.header)))

    def reads(self, saved: Format) -> bool:
        return saved.is_utf8 and saved.delimiter == ","

    def marks_step(self, path: str) -> str:
        return f"Among the assignment's submissions in Moodle, choose Upload grading worksheet, and upload {path}."

    def feedback_name(self, lesson: str, given: list[str], who: Owner) -> str:
        names = [match["name"] for match in map(FOLDER.match, given) if match and match["number"] == who.lms_id]
        name = names[-1] if names else who.student.partition("_")[0]
        name = re.sub(r"[_/\\]", " ", name)  # the number has to be the second part
        return f"{name}_{who.lms_id}_assignsubmission_file_/feedback.html" if who.lms_id.isdigit() else ""

    def feedback_step(self, path: str) -> str:
        return (
            f"Choose Upload multiple feedback files in a zip, and upload {path}. Feedback files must be on in the "
            "assignment's settings. Do this last, or Moodle takes the worksheet for stale."
        )


def _either(first: int | None, second: int | None) -> int | None:
    return second if first is None else first


def _is_maximum(cells: set[str]) -> bool:
    """The same in every row: a number, or the lines of a scale."""
    return len(cells) == 1 and any(number_in(cell) is not None or "\n" in cell for cell in cells)


def _are_names(cells: list[str]) -> bool:
    return 2 * len(set(cells)) > len(cells) and not any(" - " in cell for cell in cells)


def _labels(person: Person) -> tuple[str, ...]:
    return person.group, *person.labels


def _words(name: str) -> set[str]:
    return set(name_key(name).split())


def _may_be_meant(person: Person, who: Owner) -> bool:
    """Where there may be teams, a number alone is not enough: it may be that of a team which has been renamed."""
    as_if_blind = letters_of(who.name.rpartition("-")[2] + who.lms_id)  # from "Team A-Participant_41"
    return (
        not any(_labels(person))
        or as_if_blind in map(letters_of, person.ids)
        or not _words(who.name).isdisjoint(_words(person.owner.name))
    )


SYSTEM = Moodle()
