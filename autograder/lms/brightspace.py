"""D2L Brightspace, from its help pages and from instructors' scripts."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache

from autograder.files.tables import Rows, Table
from autograder.lms.class_list import PeopleColumns
from autograder.lms.people import Directory, Origin, Owner, Person, name_key, owner
from autograder.lms.system import MarkColumn, Origins, Parts, System, number_in

# 101-22 - Jane Doe - Sep 24, 2024 926 PM. That is a folder, or the start of a file's name.
NAME = re.compile(
    r"(?P<folder>(?P<user>\d+)-\d+ - (?P<who>.+?) ?- (?P<when>(?:(?! - ).)*?(?<!\d)20\d\d(?!\d)(?:(?! - ).)*))"
    r"(?P<file> - .+)?"
)
TIME = re.compile(r"(?i)(?P<day>.+?)[\s,]+(?P<hour>\d\d?) ?[:_.h]? ?(?P<minute>\d\d)\s*(?:(?P<half>[ap])\W*m\W*)?")
LANGUAGES = ("en", "fr", "es", "pt", "de", "nl", "sv", "da", "tr", "cy")
FILLERS = {"de", "del", "at", "a", "as", "las", "um", "om", "kl"}

HEADING = re.compile(r"(?is)(?P<title>.+) Points Grade(?: ?<(?P<about>.*)>)?")
TRANSLATED_HEADING = re.compile(r"(?is)(?!.* (?:Grade|Symbol) ?<)(?P<title>.+?) ?<(?P<about>.*\d.*)>")
END_OF_LINE = "End-of-Line Indicator"


class Brightspace(System):
    name = "brightspace"
    above_the_points = "Brightspace cuts such a mark down, unless the item's Can Exceed is on"

    def read_name(self, part: str) -> Origin | None:
        """The numbers are in no export, so the owner has only a name."""
        match = _parse(part)
        if not match:
            return None
        return Origin(owner(f"{match['who']}_{match['user']}", match["who"], self.name), _moment(match["when"]))

    def settle(self, origins: Origins, ids: Collection[str], start_of: Callable[[Parts], str]) -> Origins:
        """If one of a student's dates cannot be read, the order of the rest says nothing."""
        unordered = {origin.owner for origin in origins.values() if not origin.attempt}
        return {
            parts: replace(origin, attempt=0) if origin.owner in unordered else origin
            for parts, origin in origins.items()
        }

    def is_gradebook(self, table: Table) -> bool:
        return table.has(END_OF_LINE, "OrgDefinedId") or _end_of_line(table) is not None

    def people_columns(self, table: Table) -> PeopleColumns:
        columns = PeopleColumns.by_headings(table)
        if table.has("username", "last name") or _end_of_line(table) is None:
            return columns
        # In any language: the ids, each behind a #, then the last name, the first name and the address.
        leading = range(next((each.index for each in self.mark_columns(table)), len(table.header) - 1))
        cells = {column: table.cells(column) for column in leading}
        ids = [column for column in leading if any(cell[:1] == "#" or "@" in cell for cell in cells[column])]
        names = [column for column in leading if column not in ids]
        last_name, first_name = names[:2] if len(names) > 1 else (None, None)
        return PeopleColumns(ids, None, first_name, last_name)

    def find(self, who: Owner, directory: Directory) -> list[Person]:
        """An institution may put a username, an id or a group beside the name."""
        exactly = directory.with_id(who.student) or directory.named(who.name)
        if exactly:
            return exactly
        words = [word.strip("()[],") for word in who.name.split() if word != "-"]
        ids = [word for word in words if _may_be_an_id(word)]
        by_id = [person for word in ids for person in directory.with_id(word)]
        names = [*who.name.split(" - "), " ".join(word for word in words if word not in ids)]
        for position in (0, len(words) - 1):  # since "van" and "de" look like usernames too
            if words and words[position] in ids:
                names.append(" ".join(words[:position] + words[position + 1 :]))
        by_name = [person for name in names for person in directory.named(name)]
        agreed = [person for person in by_id if person in by_name]
        return list(dict.fromkeys(agreed or by_id + by_name))

    def why_not_found(self, who: Owner, directory: Directory) -> str:
        if directory.has_names:
            return ""
        return (
            "Brightspace's download gives only names, and this roster has none. Export the grades again, with "
            "Last Name and First Name ticked under User Details"
        )

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        columns = []
        for index, heading in enumerate(table.header):
            if match := HEADING.fullmatch(heading.strip()) or TRANSLATED_HEADING.fullmatch(heading.strip()):
                points = "".join(re.findall(r":\s*(\d+(?:[.,]\d+)?)", match["about"] or "")[:1])
                columns.append(MarkColumn(index, match["title"], number_in(points), "," in points))
        return columns

    def add_mark_column(self, table: Table, title: str, points: float) -> MarkColumn | None:
        if not table.has(END_OF_LINE, "username", "OrgDefinedId"):  # its heading would have to be translated
            return None
        caution = "it is new, so let the import create its grade item"
        return MarkColumn(table.add_column(f"{title} Points Grade"), title, caution=caution)

    def upload(self, table: Table, filled: Collection[int]) -> Rows:
        """Every line must end with the indicator."""
        end = table.column(END_OF_LINE) if table.has(END_OF_LINE) else _end_of_line(table)
        header, *rows = super().upload(table, filled)
        return [[*header, END_OF_LINE if end is None else table.header[end]], *([*row, "#"] for row in rows)]

    def marks_step(self, path: str) -> str:
        return f"In Brightspace, open Grades, choose Import under Enter Grades, and upload {path}."

    def feedback_name(self, lesson: str, given: list[str], who: Owner) -> str:
        """The download's own name must stay as it was."""
        matches = [match for match in map(_parse, given) if match]
        if not matches:
            return ""
        latest = max(reversed(matches), key=lambda match: _moment(match["when"]))
        return latest["folder"] + (" - " if latest["file"] else "/") + "feedback.html"

    def feedback_step(self, path: str) -> str:
        return (
            f"On the assignment's submissions page, choose Add Feedback Files, and upload {path}. Then publish it."
        )


def _parse(part: str) -> re.Match[str] | None:
    return NAME.fullmatch(part) if len(part) < 400 else None  # the pattern is slow on a very long name


def _may_be_an_id(word: str) -> bool:
    return word.islower() or any(letter.isdigit() or letter == "@" for letter in word)


def _end_of_line(table: Table) -> int | None:
    last = len(table.header) - 1
    cells = [table.cell(row, last) for row in table.body[:3]]
    return last if cells[:1] == ["#"] and table.cell(table.header_row, last) not in ("", "#") else None


def _moment(when: str) -> int:
    """A number that grows with the date and time, or 0 if they can be read in more than one way."""
    match = TIME.fullmatch(when)
    if not match:
        return 0
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    with suppress(ValueError):
        return int(f"{datetime(*_date(match['day']), hour, int(match['minute'])):%Y%m%d%H%M}")
    return 0


def _date(text: str) -> tuple[int, int, int]:
    """Year, month and day. Raises ValueError unless they are plain."""
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    words = [word for word in re.findall(r"[^\W\d]+", name_key(text)) if word not in FILLERS]
    if len(words) == 1 and words[0] in _months():
        day, year = sorted(numbers)
        return year, _months()[words[0]], day
    first, month, last = numbers
    if not words and first > 31:
        return first, month, last
    if not words and "." in text:
        return last, month, first
    raise ValueError(text)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    months: dict[str, int] = {}
    for language in LANGUAGES:
        for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language)):
            months |= {name_key(name): number for number, name in names.items()}
    return months


SYSTEM = Brightspace()
