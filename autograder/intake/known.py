"""The students whom the records know already, so that a file sent again does not make a second student."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from autograder.intake.roster import Register
from autograder.lms.catalogue import system_named
from autograder.lms.people import Owner, Person


class Known:
    def __init__(self, graded: Iterable[Owner] = (), people: Iterable[Person] = ()) -> None:
        people = list({person.owner: person for person in people}.values())
        self._register = Register(people)
        self._owners: dict[object, dict[str, Owner]] = defaultdict(dict)
        self.ids = {each for person in people for each in person.ids}
        for owner in graded:
            self.ids.add(owner.student.casefold())
            for key in self._keys(owner, by_roster=True):
                self._owners[key].setdefault(owner.student, owner)

    def is_enrolled(self, name: str) -> bool:
        return bool(self._register.matches(Owner(name, name)))

    def resolve(self, owner: Owner) -> Owner:
        """The owner under whom this student's work is kept. Ada is ada: on Windows they would share a folder."""
        own_keys = set(self._keys(owner, by_roster=False))
        for key in self._keys(owner, by_roster=True):
            if len(self._owners[key]) == 1:
                (known,) = self._owners[key].values()
                if key in own_keys or not (known.lms and owner.lms):  # an LMS's two ids are two students
                    return known if known.lms or not owner.lms or known.student != owner.student else owner
        for person in self._register.matches(owner) if not owner.lms else ():
            if person.owner.student.casefold() == owner.student.casefold():  # named after their `missing` row
                owner = person.owner
        self._owners[owner.student.casefold()][owner.student] = owner
        return owner

    def _keys(self, owner: Owner, by_roster: bool) -> Iterator[object]:
        yield owner.student.casefold()
        if system_named(owner.lms).has_lasting_ids:  # a file's name changes when a student's name does
            yield owner.lms, owner.lms_id
        if by_roster and len(matches := self._register.matches(owner)) == 1:
            yield matches[0].owner
