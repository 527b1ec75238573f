"""The people in a table, by the headings that any class list may have."""

import re
from dataclasses import dataclass

from autograder.files.tables import Table
from autograder.lms.people import Owner, Person

# The first id that a roster has names a missing student.
IDS = (
    *("student", "username", "identifier", "id", "studentid", "userid", "orgdefinedid", "sisloginid", "sisuserid"),
    *("login", "netid", "idnumber", "studentnumber", "email", "emailaddress"),
)
NAMES = ("fullname", "name", "studentname", "student")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname", "first"), ("lastname", "surname", "familyname", "last")
HEADINGS = (*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES)

SUMMARY = re.compile(
    r"(?i)(class |grand |sub)?(totals?|average|count|points possible|summe|gesamt|durchschnitt|moyenne|promedio)"
    r"[\W\d]*(students?[\W\d]*)?"
)


@dataclass
class PeopleColumns:
    """Where a table says who each row is."""

    ids: list[int]
    name: int | None = None
    first_name: int | None = None
    last_name: int | None = None
    section: int | None = None

    @classmethod
    def by_headings(cls, table: Table) -> "PeopleColumns":
        ids = [column for column in map(table.column, IDS) if column is not None]
        names = table.column(*NAMES), table.column(*FIRST_NAMES), table.column(*LAST_NAMES)
        return cls(ids, *names, table.column("section", "sections", "section membership"))

    @property
    def indexes(self) -> list[int]:
        others = (self.name, self.first_name, self.last_name, self.section)
        return sorted({*self.ids, *(column for column in others if column is not None)})

    def name_in(self, table: Table, row: int) -> str:
        in_parts = f"{table.cell(row, self.first_name)} {table.cell(row, self.last_name)}"
        return in_parts.strip() or table.cell(row, self.name)

    def ids_in(self, table: Table, row: int) -> list[str]:
        """Without the dressing that exports and spreadsheets give them: #007, '007, ="007", 7.0."""
        return [re.sub(r"^[#']|^=\"(.*)\"$|^(\d+)[.,]0+$", r"\1\2", table.cell(row, each)) for each in self.ids]

    def is_summary(self, table: Table, row: int) -> bool:
        """Is it a row such as "Total" or "-----", which somebody added below the class?"""
        cells = {table.cell(row, column) for column in self.indexes}
        with_letters = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
        if with_letters:
            return all(map(SUMMARY.fullmatch, with_letters))
        return any(cells) and not re.search(r"\d", "".join(cells))

    def person(self, table: Table, row: int, who: Owner) -> Person:
        ids = {who.lms_id, *self.ids_in(table, row)}
        ids |= {each.partition("@")[0] for each in ids}
        keys = frozenset(each.casefold() for each in ids if each)
        return Person(who, keys, row, section=table.cell(row, self.section))
