"""Finds a student by whatever the instructor calls them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from autograder.course import CourseError
from autograder.intake.roster import Register
from autograder.lms.people import Owner, Person, name_key
from autograder.records.rosters import the_one

STUDENT, ID, NAME = range(3)  # the best kind of match first


class Students:
    def __init__(self, owners: Iterable[Owner], people: Iterable[Person]) -> None:
        self._index: dict[tuple[int, str], dict[str, Owner]] = defaultdict(dict)
        unclaimed = {person.owner: person for person in people}
        register = Register(unclaimed.values())
        for who in owners:
            person = the_one(who, register)
            self._add(who, person)
            unclaimed.pop(person.owner if person else who, None)
        for person in unclaimed.values():
            self._add(person.owner, person)

    def _add(self, who: Owner, person: Person | None) -> None:
        keys = [(STUDENT, who.student), (ID, who.lms_id), (NAME, name_key(who.name))]
        if person:
            keys += [(ID, each) for each in (*person.ids, person.owner.student)]
            keys.append((NAME, name_key(person.owner.name)))
        for kind, key in keys:
            if key:
                self._index[kind, key.casefold()][who.student] = who

    def all_called(self, text: str) -> list[Owner]:
        """By the name in grades.csv, or else by any id in a roster, or else by their real name."""
        key = unicodedata.normalize("NFC", text).strip().casefold()
        for each in (STUDENT, key), (ID, key), (NAME, name_key(text)):
            if each in self._index:
                return list(self._index[each].values())
        return []

    def find(self, text: str) -> Owner:
        found = self.all_called(text)
        if len(found) > 1:
            raise CourseError(f"{text} may be {' or '.join(who.student for who in found)}. Say which.")
        if not found:
            names = [key for kind, key in self._index if kind == STUDENT]
            alike = [each for each in names if text.casefold() in each] or get_close_matches(text, names)
            hint = (
                f" Did you mean {' or '.join(alike[:3])}?" if alike else " Give a name from grades.csv, or an id."
            )
            raise CourseError(f"There is no student called {text}.{hint}")
        return found[0]
