"""A class list or an LMS's gradebook, and who on it a submission's owner is."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course import CourseError
from autograder.files.tables import Format, Rows, Table, headed_by, read_tables
from autograder.lms.catalogue import NO_SYSTEM, SYSTEMS, system_named
from autograder.lms.class_list import HEADINGS
from autograder.lms.people import Directory, Owner, Person
from autograder.lms.system import System

NOT_LISTED = "not on the roster"

usual_headings = headed_by(*HEADINGS)


@dataclass(frozen=True)
class Roster:
    table: Table
    system: System

    @property
    def lms(self) -> str:
        """The name of the system whose gradebook it is, or "" for a plain class list."""
        return self.system.name

    @property
    def for_one_assignment(self) -> bool:
        return self.system.gradebook_is_for_one_assignment

    def people(self) -> list[Person]:
        return self.system.people(self.table)


def read_roster(path: Path) -> Roster:
    rosters = [Roster(table, _system_of(table)) for table in read_tables(path, _fit)]
    if not rosters:
        raise CourseError(
            f"{path} has no column that names students. Head one of them Student, ID, Username or Name."
        )
    rosters = [roster for roster in rosters if roster.people()]
    if not rosters:
        raise CourseError(f"{path} lists no students under its headings.")
    rosters = [roster for roster in rosters if roster.lms] or rosters
    if len(rosters) > 1:
        names = ", ".join(roster.table.worksheet for roster in rosters)
        raise CourseError(f"Several worksheets of {path} list students: {names}. Save one as CSV, and give that.")
    return rosters[0]


def _system_of(table: Table) -> System:
    return next((system for system in SYSTEMS.values() if system.is_gradebook(table)), NO_SYSTEM)


def _fit(rows: Rows) -> int:
    """A gradebook's headings may be in any language, and then its form has to show them."""
    fit = usual_headings(rows)
    if len(rows[0]) > 1 and _system_of(Table(Path(), rows, 0, Format())) is not NO_SYSTEM:
        fit += 2
    return fit


class Register:
    """Finds a submission's owner among the people of a roster."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._directory = Directory(people)

    def matches(self, who: Owner) -> list[Person]:
        """One person, or none, or several namesakes. A team is nobody."""
        return system_named(who.lms).find(who, self._directory)

    def team(self, who: Owner) -> list[Person]:
        """The members, if the LMS handed the work in under a team's name."""
        return system_named(who.lms).find_team(who, self._directory)

    def partners(self, who: Owner) -> list[Person]:
        """A student's whole team, if the LMS gave each member a copy of its work."""
        return system_named(who.lms).find_partners(who, self._directory)

    def doubt(self, who: Owner) -> str:
        """Why the work is not plainly one person's or one team's, or "" if it is."""
        count = len({person.owner for person in self.matches(who)})
        if count > 1:
            return f"{count} people on the roster have this name"
        if count == 1 or self.team(who):
            return ""
        return system_named(who.lms).why_not_found(who, self._directory) or NOT_LISTED
