"""Which pieces of work are alike in ways that few others are. Nothing here knows of files or records.

A fingerprint weighs 1 if only two people have it, less the more have it, and nothing if the lesson has it. A
passage is evidence against whoever has most of its weight: what they have of it, less what they lack.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autograder.similar.fingerprints import Fingerprint, Passage, Work, length_of, read_work
from cardtable.handin.reading import Cell

Answers = Mapping[str, Sequence[Cell]]
ByWork = NDArray[np.float64]  # a number for each work in an Index

STRONG = 22  # evidence that is enough by itself; an unusual line gives three or four
SOME, NEARLY_ALL = 10, 0.8  # less will do if the other has this share of the whole work
FEWEST_LINES = 15
SMALLEST_CLASS = 20  # in a smaller one, what a few have is still not common
LARGE_CLASS = 100  # in a larger one, what only two have is rarer still, and weighs more than 1


@dataclass(frozen=True)
class Side:
    name: str
    lines: list[str]
    alike: frozenset[int]  # indexes into the lines


@dataclass(frozen=True)
class Pair:
    student: Side
    other: Side
    evidence: float
    share: float  # of what is unusual in one of the two, that the other has too


class Likeness(NamedTuple):
    evidence: float
    share: float
    name: str
    other: str


def usual_crowd(people: int) -> int:
    """The most who may share a passage before it is taken for the natural way to write it."""
    return min(20, max(5, people // 20))


def find_pairs(
    students: Answers,
    given: Iterable[Cell],
    provided: Collection[str],
    earlier: Answers | None = None,
    library: Answers | None = None,
    crowd: int | None = None,
) -> list[Pair]:
    """The likely copies, the likeliest first. Each has one of `students` on its first side.

    `given` is what everybody may share: the lesson and its model answer. `provided` are its functions' names.
    """
    people = {name: read_work(cells, provided) for name, cells in {**students, **(earlier or {})}.items()}
    modules = {name: read_work(cells, provided) for name, cells in (library or {}).items()}
    index = Index(people, modules, read_work(given, provided).fingerprints(), crowd or usual_crowd(len(people)))
    pairs = {}  # of the two directions, the stronger comes later and stays
    for evidence, share, name, other in sorted(each for person in people for each in index.likenesses(person)):
        first, second = sorted((name, other), key=lambda each: (each not in students, each))
        if first in students:
            pairs[first, second] = Pair(*index.sides(first, second), evidence, share)
    return sorted(pairs.values(), key=lambda pair: (-pair.evidence, pair.student.name, pair.other.name))


class Index:
    """Who has each fingerprint, and what it weighs."""

    def __init__(
        self, people: dict[str, Work], modules: dict[str, Work], given: set[Fingerprint], crowd: int
    ) -> None:
        self.works, self.crowd = people | modules, crowd
        self.names = list(self.works)
        self.people = len(people)  # who come first
        holders = defaultdict(list)
        for number, work in enumerate(self.works.values()):
            for fingerprint in work.fingerprints() - given:
                holders[fingerprint].append(number)
        self.holders = {fingerprint: np.array(numbers) for fingerprint, numbers in holders.items()}
        size = max(len(people), SMALLEST_CLASS)
        heaviest = max(1, log(size / 2) / log(LARGE_CLASS / 2))
        self.weights: dict[Fingerprint, float] = {}
        for fingerprint, numbers in holders.items():
            count = max(2, sum(number < len(people) for number in numbers))
            self.weights[fingerprint] = heaviest * (log(size / count) / log(size / 2)) ** 1.5

    def likenesses(self, name: str) -> Iterator[Likeness]:
        """Each work that this one may be a copy of, or the source of."""
        work = self.works[name]
        evidence, lines = np.zeros(len(self.works)), np.zeros(len(self.works))
        seen: set[Fingerprint] = set()
        for passage in sorted(work.passages, key=len, reverse=True):
            fresh = [each for each in passage if each not in seen]  # a function that is there twice counts once
            seen.update(fresh)
            shared, whole = self._shared(fresh)
            found = np.maximum(0, shared - (whole - shared))
            if self.people > self.crowd:  # what a whole crowd has is no evidence against any of them
                of_people = found[: self.people]
                found[: self.people] = np.maximum(0, of_people - np.sort(of_people)[-self.crowd - 1])
            evidence += found
            lines += (found > 0) * length_of(passage, fresh)
        shared, whole = self._shared(each for passage in work.passages for each in passage)
        evidence += self._spelt_alike(work)
        is_likely = (evidence >= STRONG) | ((evidence >= SOME) & (shared >= NEARLY_ALL * whole))
        for number in np.flatnonzero(is_likely & (lines >= FEWEST_LINES)):
            if self.names[number] != name:
                yield Likeness(float(evidence[number]), float(shared[number] / whole), name, self.names[number])

    def _spelt_alike(self, work: Work) -> ByWork:
        """Common lines are often spelt alike, so a spelling is evidence only if over 4 parts in 5 are shared."""
        evidence = np.zeros(len(self.works))
        seen: set[Fingerprint] = set()
        for passage in work.spellings:
            shared, whole = self._shared(each for each in passage if each not in seen)
            seen.update(passage)
            evidence += np.maximum(0, shared - 4 * (whole - shared))
        return evidence

    def _shared(self, fingerprints: Iterable[Fingerprint]) -> tuple[ByWork, float]:
        """How much of their weight each work has, and how much there is."""
        shared, whole = np.zeros(len(self.works)), 0.0
        for fingerprint in dict.fromkeys(fingerprints):
            if weight := self.weights.get(fingerprint):
                shared[self.holders[fingerprint]] += weight
                whole += weight
        return shared, whole

    def sides(self, name: str, other: str) -> tuple[Side, Side]:
        """What is pointed out on one side is pointed out on the other too."""
        lines: dict[str, set[int]] = {name: set(), other: set()}
        for one, another in ((name, other), (other, name)):
            for passage, its_like in self._alike(self.works[one], self.works[another]):
                for fingerprint in passage.keys() & its_like.keys():
                    lines[one].update(passage[fingerprint])
                    lines[another].update(its_like[fingerprint])
        first, second = (Side(each, self.works[each].lines, frozenset(lines[each])) for each in (name, other))
        return first, second

    def _alike(self, work: Work, other: Work) -> Iterator[tuple[Passage, Passage]]:
        """Each passage of whose weight the other has over a third, and the passage where it has most of that."""
        places = {each: place for place, passage in enumerate(other.passages) for each in passage}
        for passage in work.passages:
            shared: dict[int, float] = defaultdict(float)
            for each in filter(places.__contains__, passage):
                shared[places[each]] += self.weights.get(each, 0)
            if sum(shared.values()) > sum(self.weights.get(each, 0) for each in passage) / 3:
                yield passage, other.passages[max(shared, key=shared.__getitem__)]
