"""Who should have handed each lesson in, and with whom."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from autograder.intake.roster import Register
from autograder.lms.people import Owner, Person
from autograder.records.store import FORMAT, load, save


class Enrolment(msgspec.Struct):
    """A file in rosters/. It is for one lesson, since Moodle numbers students afresh for each."""

    people: list[Person] = []
    listings: list[list[str]] = []  # the students of each section of each roster that was given
    groups: list[list[Owner]] = []
    format: int = FORMAT

    def add(self, people: list[Person], unnamed_section: str) -> None:
        """Rosters add up. One that has most of an earlier section is its new list, so those who left it go."""
        register = Register(people)
        stays = {each.owner.student: each for each in self.people if not _is_listed(each, register)}
        listings = []
        for listing in self.listings or [[each.owner.student for each in self.people]]:
            rest = [student for student in listing if student in stays]
            if 2 * len(rest) >= len(listing) > 0:
                listings.append(rest)
        sections = defaultdict(list)
        for person in people:
            sections[person.section].append(person.owner.student)
        self.people = [stays[student] for listing in listings for student in listing]
        self.people += [replace(person, section=person.section or unnamed_section) for person in people]
        self.listings = [*listings, *sections.values()]

    def pair(self, groups: list[list[Owner]]) -> None:
        """Whoever is in one of these groups leaves any earlier one."""
        named = {who.student for group in groups for who in group}
        earlier = [[who for who in group if who.student not in named] for group in self.groups]
        self.groups = [group for group in (*earlier, *groups) if len(group) > 1]

    def remove(self, students: set[str]) -> None:
        self.people = [person for person in self.people if person.owner.student not in students]
        self.listings = [[each for each in listing if each not in students] for listing in self.listings]
        self.pair([[Owner(student)] for student in students])


def _is_listed(person: Person, register: Register) -> bool:
    """A name alone does not say so: two sections may each have a Li Wang."""
    matches = register.matches(person.owner)
    return any(person.owner.student == each.owner.student or person.ids & each.ids for each in matches)


def enrolment(folder: Path, lesson: str) -> Enrolment:
    path = folder / "rosters" / f"{lesson}.json"
    return load(path, Enrolment) if path.exists() else Enrolment()


def enrolments(folder: Path) -> dict[str, Enrolment]:
    return {path.stem: load(path, Enrolment) for path in sorted(folder.glob("rosters/*.json"))}


def save_enrolment(folder: Path, lesson: str, enrolled: Enrolment) -> None:
    enrolled.format = FORMAT
    save(folder / "rosters" / f"{lesson}.json", enrolled)


def everybody(enrolled: Iterable[Enrolment]) -> list[Person]:
    return list({person.owner: person for each in enrolled for person in each.people}.values())


def the_one(who: Owner, register: Register) -> Person | None:
    matches = register.matches(who)
    return matches[0] if len({person.owner for person in matches}) == 1 else None


def real_names(folder: Path, lesson: str, owners: Iterable[Owner]) -> dict[str, str]:
    """By student, the best name that the records have. Some downloads give only an id, and the roster the rest."""
    register = Register(enrolment(folder, lesson).people)
    return {owner.student: real_name(owner, the_one(owner, register)) for owner in owners}


def real_name(owner: Owner, person: Person | None) -> str:
    if person and owner.name in ("", owner.student):
        return person.owner.name or owner.student
    return owner.name or owner.student
