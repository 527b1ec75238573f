"""Who marks whom."""

import re
from collections import defaultdict
from collections.abc import Sequence

from autograder.course import CourseError
from autograder.records.grades import Grade

NO_SECTION = "no section"


def file_name(marker: str) -> str:
    return re.sub(r"\W+", "-", marker.casefold())[:60].strip("-") or "marker"


def share_out(grades: Sequence[Grade], markers: Sequence[str], by_section: bool) -> dict[str, list[Grade]]:
    """By marker. A section is never split, and with no markers each is its own."""
    if len(set(map(file_name, markers))) < len(markers):
        raise CourseError(f"Two of the markers have the same name: {', '.join(markers)}.")
    shares = _by_section(grades, markers) if by_section else _evenly(grades, markers or ["marker"])
    return {marker: share for marker, share in shares.items() if share}


def _evenly(grades: Sequence[Grade], markers: Sequence[str]) -> dict[str, list[Grade]]:
    ends = [len(grades) * count // len(markers) for count in range(len(markers) + 1)]
    return {marker: list(grades[ends[index] : ends[index + 1]]) for index, marker in enumerate(markers)}


def _by_section(grades: Sequence[Grade], markers: Sequence[str]) -> dict[str, list[Grade]]:
    sections = defaultdict(list)
    for grade in grades:
        sections[grade.section or NO_SECTION].append(grade)
    if list(sections) == [NO_SECTION]:
        raise CourseError("No student has a section. Grade again with a --roster that has a column Section.")
    if not markers:
        return dict(sorted(sections.items()))
    shares: dict[str, list[Grade]] = {marker: [] for marker in markers}
    for _, section in sorted(sections.items(), key=lambda each: (-len(each[1]), each[0])):
        min(shares.values(), key=len).extend(section)
    return shares
