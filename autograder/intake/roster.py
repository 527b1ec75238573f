"""A class list, or an LMS's gradebook, as people really save it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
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
    section: str = ""
    group: str = ""  # those of one group are partners, who get one mark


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
        text = "" if column is None else "".join(self.rows[row][column : column + 1])
        return " ".join(unicodedata.normalize("NFC", text).split())

    @property
    def body(self) -> range:
        return range(self.header_row + 1, len(self.rows))

    def has(self, *headings: str) -> bool:
        return self.column(*headings) is not None

    @cached_property
    def lms(self) -> str:
        if self.has("student") and self.has("id") and (self.column("id") == 1 or self.has("section")):
            return "canvas"
        if self.has("endoflineindicator", "orgdefinedid"):
            return "brightspace"
        if len(self.header) > 5 and _are_participants(
            self.rows[self.header_row + 1 :], self.column("identifier") or 0
        ):
            return "moodle"
        return "blackboard" if self.has("username") and self.has("lastaccess", "availability") else ""

    def people(self) -> list[Person]:
        columns = [self.column(heading) for heading in IDS if self.has(heading)]
        names = [self.column(*NAMES), self.column(*FIRST_NAMES), self.column(*LAST_NAMES)]
        if self.lms == "canvas":
            columns = [self.column("id"), *(each for each in columns if each != self.column("student"))]
        if self.lms == "moodle":  # whose headings may be in any language
            columns = [self.column("identifier") or 0, *columns]
            names[0] = names[0] if self.has(*NAMES) else 1
        people, status, section = [], self.column("status"), self.column("section", "sections")
        for row in self.body:
            ids = [_tidy_id(self.cell(row, column), self.lms == "moodle") for column in columns]
            full, first, last = (self.cell(row, column) for column in names)
            if self.rows[row] != self.header and (who := _owner(self.lms, f"{first} {last}".strip() or full, ids)):
                keys = {key.casefold() for each in ids for key in (each, each.partition("@")[0]) if key}
                late = self.cell(row, status).endswith(" late")
                people.append(Person(who, frozenset(keys), row, late, self.cell(row, section)))
        return people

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


def _are_participants(rows: list[list[str]], column: int = 0) -> bool:
    cells = [row[column].strip() for row in rows if len(row) > max(3, column) and row[column].strip()]
    return 2 * len({cell for cell in cells if PARTICIPANT.fullmatch(cell)}) > len(cells)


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
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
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


def _name_keys(name: str) -> list[tuple[str, str]]:
    """The order of the words counts first, since Li Wang and Wang Li may both be in the class."""
    return [("name", name_key(name)), ("words", " ".join(sorted(name_key(name).split())))]


class Register:
    """Finds a submission's owner among the people of a roster."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            ids = {*person.ids, person.owner.student.casefold()}  # grades.csv shows a missing student by the last
            keys = {("id", each) for each in ids} | set(_name_keys(person.owner.name))
            for key in keys | {(person.owner.lms, person.owner.lms_id.casefold())}:
                self._index[key].append(person)
        self._kinds = {kind for kind, _ in self._index}

    def matches(self, who: Owner) -> list[Person]:
        """One person, or none, or several namesakes. An LMS's own id is never overruled by a name."""
        if who.lms_id and who.lms in self._kinds:
            return self._index.get((who.lms, who.lms_id.casefold()), [])
        keys = [("id", who.lms_id.casefold()), ("id", who.student.casefold()), *_name_keys(who.name)]
        return next((self._index[key] for key in keys if key[1] and key in self._index), [])
