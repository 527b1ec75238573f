"""Who somebody is: in a download, and on a roster."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Owner:
    student: str  # safe as a folder's name, and in formgrader's pages
    name: str = ""
    lms: str = ""
    lms_id: str = ""  # what the LMS's gradebook calls this student, where a download says

    @property
    def is_known_by_name(self) -> bool:
        """The download gave no id that a gradebook has, so namesakes cannot be told apart."""
        return bool(self.lms) and not self.lms_id


@dataclass(frozen=True)
class Origin:
    """What a file's place in a download says of it."""

    owner: Owner
    attempt: float = 0  # a later one has a higher number; 0 if the download does not say
    upload: int = 0  # the same for a file, where the attempt is not known
    late: bool = False
    is_receipt: bool = False
    doubt: str = ""  # about whose it is
    download: int = 0  # which of the paths on the command line it came from


@dataclass(frozen=True)
class Person:
    """A row of a roster."""

    owner: Owner  # as a download would name them
    ids: frozenset[str]
    row: int
    late: bool = False  # where the roster reports it
    section: str = ""
    group: str = ""  # those of one group are partners, who get one mark
    labels: tuple[str, ...] = ()  # cells that may name their group, where the headings do not say which does


@cache
def name_key(name: str) -> str:
    """The same for "Doe, José" and "jose doe"."""
    name = " ".join(reversed(name.split(",")))
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", plain.casefold())))


def letters_of(name: str) -> str:
    """The same for "R&D_2" and "RD 2": what is left of a name in any file's name."""
    return "".join(name_key(name.replace(",", "")).split())


def owner(student: str, name: str = "", lms: str = "", lms_id: str = "") -> Owner:
    student = re.sub("['’]", "", student)
    letters = (each if unicodedata.category(each)[0] in "LMN" or each in " .,@+-" else "_" for each in student)
    safe = "".join(letters).strip(" .").lstrip("@+-")[:50]
    if safe != student or re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|", safe):
        safe += "_" + hashlib.sha256(student.encode()).hexdigest()[:6]  # so that two odd names stay two students
    return Owner(safe, name, lms, lms_id)


class Directory:
    """A roster's people, by everything that they go by."""

    def __init__(self, people: Iterable[Person]) -> None:
        people = list(people)
        self.systems = {person.owner.lms for person in people}
        self.has_names = any(person.owner.name for person in people)
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            who = person.owner
            keys = {("name", name_key(who.name)), ("words", _sorted_words(who.name))}
            keys.add((f"id in {who.lms}", who.lms_id.casefold()))
            keys.add(("id", who.student.casefold()))  # as grades.csv shows them while they are missing
            keys.update(("id", each) for each in person.ids)
            keys.update(("label", letters_of(each)) for each in (person.group, *person.labels))
            for key in keys:
                self._index[key].append(person)

    def with_id(self, text: str) -> list[Person]:
        return self._look_up("id", text.casefold())

    def with_lms_id(self, who: Owner) -> list[Person]:
        return self._look_up(f"id in {who.lms}", who.lms_id.casefold())

    def with_label(self, text: str) -> list[Person]:
        return self._look_up("label", letters_of(text))

    def named(self, name: str) -> list[Person]:
        """The order of the words counts first, since Li Wang and Wang Li may both be in the class."""
        return self._look_up("name", name_key(name)) or self._look_up("words", _sorted_words(name))

    def _look_up(self, kind: str, key: str) -> list[Person]:
        return self._index.get((kind, key), []) if key else []


def _sorted_words(name: str) -> str:
    return " ".join(sorted(name_key(name).split()))
