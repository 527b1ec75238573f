"""Reads who works with whom."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from autograder.course import CourseError
from autograder.files.tables import Table, heading_key, read_tables
from autograder.lms.catalogue import SYSTEMS
from autograder.lms.people import Owner, owner
from autograder.records.students import Students

GROUP_IDS = [system.group_id_heading for system in SYSTEMS.values() if system.group_id_heading]
MEMBER_IDS = {system.member_id_heading: system for system in SYSTEMS.values() if system.member_id_heading}
GROUP = ("group name", "group", "team", "team name", "groups", "group code", "pair", *GROUP_IDS, "group id")
NO_GROUP = {"", "defaultgroup", "none", "nogroup"}
WHO = (*MEMBER_IDS, "student", "username", "login id", "id", "user id", "student id", "email", "email address")
NAME = ("name", "full name", "student name")
OF_PARTNERS = re.compile(r"(student|partner|member|name|id|username)s?(id)?[\dab]?")


def read_groups(path: Path, students: Students, has_roster: bool) -> list[list[Owner]]:
    """From a row for each student with a column for the group, or else from a row for each group."""
    groups: dict[object, dict[str, Owner]] = defaultdict(dict)
    group_of: dict[str, object] = {}
    for table in read_tables(path, _fit)[:1]:
        for row, group, names in _students_in(table):
            try:
                who = _student(names, students, has_roster)
                if group_of.setdefault(who.student, group) != group:
                    raise CourseError(f"{who.student} is in two groups.")
            except CourseError as error:
                raise CourseError(f"{path}, row {row + 1}: {error} Nothing was graded.") from None
            groups[group][who.student] = who
    if not groups:
        raise CourseError(
            f"{path} names no groups. Give it the columns Student and Group, or a row for each group."
        )
    return [list(members.values()) for members in groups.values()]


def _fit(rows: list[list[str]]) -> int:
    headings = {heading_key(cell) for cell in rows[0]}
    if len(rows[0]) > 1 and headings & set(map(heading_key, GROUP)):
        return 3
    return 2 if len(rows[0]) > 1 else 1


def _students_in(table: Table) -> list[tuple[int, object, dict[str, str]]]:
    """Each one's row and group, and what they are called, by heading."""
    found: list[tuple[int, object, dict[str, str]]] = []
    group = table.column(*GROUP)
    partners = [index for index, each in enumerate(table.header) if OF_PARTNERS.fullmatch(heading_key(each))]
    is_by_group = group is None or any(re.search(r"(?i)partner|member|\d", table.header[each]) for each in partners)
    if is_by_group or not table.has(*WHO, *NAME):
        has_headings = bool(partners) or group is not None
        for row in table.body if has_headings else range(len(table.rows)):
            columns = [each for each in range(len(table.rows[row])) if each != group]
            found += [(row, row, {"": table.cell(row, each)}) for each in columns if table.cell(row, each)]
        return found
    for row in table.body:
        name = unicodedata.normalize("NFKC", table.cell(row, group)).casefold().rstrip(".")
        cells = {heading: table.cell(row, table.column(heading)) for heading in (*WHO, *NAME)}
        if any(cells.values()):
            alone = heading_key(name) in NO_GROUP
            found.append((row, row if alone else name, {heading: text for heading, text in cells.items() if text}))
    return found


def _student(names: dict[str, str], students: Students, has_roster: bool) -> Owner:
    for text in names.values():
        if len(found := students.all_called(text)) == 1:
            return found[0]
    first = next(iter(names.values()))
    if has_roster or students.all_called(first):
        return students.find(first)  # which says what is wrong
    name = next((names[heading] for heading in NAME if heading in names), "")
    for heading, system in MEMBER_IDS.items():
        if heading in names:
            return system.member(names[heading], name)
    return owner(first, name or first)
