"""A class list, or an LMS's gradebook, as people really save it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course import CourseError
from autograder.intake.naming import Owner, name_key, owner
from cardtable.handin.reading import decode

MAX_ROSTER_BYTES = 50 * 2**20

# Headings, with all but their letters taken out. The first id that a roster has names a missing student.
IDS = (
    *("student", "username", "identifier", "id", "studentid", "userid", "orgdefinedid", "sisloginid", "sisuserid"),
    *("login", "netid", "idnumber", "studentnumber", "email", "emailaddress"),
)
NAMES = ("fullname", "name", "studentname", "student")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname", "first"), ("lastname", "surname", "familyname", "last")
PARTICIPANT = re.compile(r"[^\d\s][^\d]*\s(\d+)")  # Moodle's "Participant 5678", in any language


@dataclass(frozen=True)
class Person:
    owner: Owner  # as a download would name them
    ids: frozenset[str]
    row: int
    late: bool = False  # Moodle reports it here, not in the download


@dataclass
class Roster:
    """Every row of the file is kept, with the way it was saved, so that it can be written back filled in."""

    path: Path
    rows: list[list[str]]
    header_row: int
    encoding: str
    delimiter: str
    newline: str
    all_quoted: bool

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    def column(self, *headings: str) -> int | None:
        keys = [heading_key(cell) for cell in self.header]
        return next((keys.index(heading) for heading in headings if heading in keys), None)

    def cell(self, row: int, column: int | None) -> str:
        return "" if column is None else "".join(self.rows[row][column : column + 1]).strip()

    @property
    def body(self) -> range:
        return range(self.header_row + 1, len(self.rows))

    @property
    def lms(self) -> str:
        if self.column("student") == 0 and self.column("id") == 1:
            return "canvas"
        if self.column("endoflineindicator", "orgdefinedid") is not None:
            return "brightspace"
        if _are_participants(self.rows[self.header_row + 1 :]):
            return "moodle"
        if self.column("username") is not None and self.column("lastaccess", "availability") is not None:
            return "blackboard"
        return ""

    def people(self) -> list[Person]:
        lms, people = self.lms, {}
        columns = [column for heading in IDS if (column := self.column(heading)) is not None]
        names = [self.column(*NAMES), self.column(*FIRST_NAMES), self.column(*LAST_NAMES)]
        if lms in ("canvas", "moodle"):
            names[0], columns = (0, columns[1:]) if lms == "canvas" else (1, [0, *columns])
        for row in self.body:
            ids = [_tidy_id(self.cell(row, column), lms == "moodle" and not column) for column in columns]
            full, first, last = (self.cell(row, column) for column in names)
            name = f"{first} {last}".strip() or full
            if self.rows[row] != self.header and (who := _owner(lms, name, ids)):
                late = lms == "moodle" and self.cell(row, self.column("status")).endswith(" late")
                logins = {each.partition("@")[0] for each in ids}
                people[row] = Person(who, frozenset(each.casefold() for each in {*ids, *logins} if each), row, late)
        return list(people.values())

    def text(self) -> bytes:
        quoting: int = csv.QUOTE_ALL if self.all_quoted else csv.QUOTE_MINIMAL
        out = io.StringIO()
        csv.writer(out, delimiter=self.delimiter, lineterminator=self.newline, quoting=quoting).writerows(self.rows)  # type: ignore[arg-type]
        return out.getvalue().encode(self.encoding, errors="replace")


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _tidy_id(cell: str, is_participant: bool) -> str:
    if is_participant and (match := PARTICIPANT.fullmatch(cell)):
        return match[1]
    return re.sub(r"^[#']|^=\"(.*)\"$|^(\d+)[.,]0+$", r"\1\2", cell)  # as Brightspace and spreadsheets dress ids up


def _owner(lms: str, name: str, ids: list[str]) -> Owner | None:
    """None for a row that is nobody, such as Canvas's "Points Possible"."""
    first = next(filter(None, ids), "")
    if lms == "canvas":
        sortable = re.sub(r"\W", "", name.lower())
        return owner(f"{sortable}_{first}", name, lms, first) if ids[0] and name != "Student, Test" else None
    if lms == "moodle":
        return owner(f"{name}_{first}", name, lms, first) if ids[0].isdigit() else None
    return owner(first or name, name, lms, first) if first or name else None


def _are_participants(rows: list[list[str]]) -> bool:
    cells = [row[0].strip() for row in rows if len(row) > 3 and row[0].strip()]
    return 2 * sum(bool(PARTICIPANT.fullmatch(cell)) for cell in cells) > len(cells)


def read_roster(path: Path) -> Roster:
    try:
        if path.stat().st_size > MAX_ROSTER_BYTES:
            raise CourseError(f"{path} is over {MAX_ROSTER_BYTES >> 20} MB, which is too large for a roster.")
        data = path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be opened: {error.strerror}.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is a spreadsheet's own file. Save it as CSV, and give that.")
    text, encoding = decode(data)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    readings = []
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=False))
        except csv.Error as error:
            raise CourseError(f"{path} cannot be read as CSV: {error}.") from None
        for number, row in enumerate(rows[:20]):
            known = len({*map(heading_key, row)} & {*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES})
            is_worksheet = len(row) > 3 and row[0].strip() and not _are_participants([row])
            known += bool(is_worksheet and _are_participants(rows[number + 1 : number + 4]))
            quoted = delimiter.join(f'"{cell}"' for cell in row) in text
            readings.append((known, -number, Roster(path, rows, number, encoding, delimiter, newline, quoted)))
    known, _, roster = max(readings, key=lambda reading: reading[:2], default=(0, 0, None))
    if not (known and roster):
        raise CourseError(
            f"{path} has no column that names students. Head one of them Student, ID, Username or Name."
        )
    if not roster.people():
        raise CourseError(f"{path} lists no students under its headings.")
    return roster


class Register:
    """Finds a submission's owner among the people of a roster."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            keys = {("id", each) for each in person.ids} | {("name", name_key(person.owner.name))}
            for key in keys | {(person.owner.lms, person.owner.lms_id.casefold())}:
                self._index[key].append(person)
        self._kinds = {kind for kind, _ in self._index}

    def matches(self, who: Owner) -> list[Person]:
        """One person, or none, or several namesakes. An LMS's own id is never overruled by a name."""
        if who.lms_id and who.lms in self._kinds:
            return self._index.get((who.lms, who.lms_id.casefold()), [])
        keys = [("id", who.lms_id.casefold()), ("id", who.student.casefold()), ("name", name_key(who.name))]
        return next((self._index[key] for key in keys if key[1] and key in self._index), [])
