"""Whose a file is, where no LMS has named it."""

import re
from collections.abc import Iterable, Sequence

from autograder.lms.people import Owner as Owner
from autograder.lms.people import name_key as name_key
from autograder.lms.people import owner as owner

EXTENSIONS = re.compile(r"(\.(ipynb|json|txt|py|zip|pdf|html?|docx?|png|jpe?g|rar|7z|tar|gz))+$", re.I)
COPY_NUMBER = re.compile(r"(\s*\(\d+\)|-Copy\d+|[ -]+copy( \d+)?)+$", re.I)
ABOUT_THE_WORK = re.compile(
    r"(?i)untitled|final|draft|old|new|copy|backup|v|version|attempt|try|test|part|week|lab|hw|homework|assignment"
    r"|lesson|notebook|work|my|answers?|solutions?|submission|worthless|of"
)


def plain_student(parts: Sequence[str], lessons: Iterable[str]) -> str:
    """`<student>.ipynb` or `<student>/...`. A lesson's name is nobody's, so it is passed over."""
    for part in [*parts[:-1], COPY_NUMBER.sub("", EXTENSIONS.sub("", parts[-1]))]:
        for lesson in sorted(lessons, key=len, reverse=True):
            part = re.sub(rf"(?i)[ _.-]*{re.escape(lesson)}(-\d+$)?[ _.-]*", " ", part)
        if part.strip():
            return part.strip()
    return ""


def may_be_a_person(name: str, lessons: Iterable[str]) -> bool:
    """Not if it only says what the work is, as "racko final v2" does. A long number may be a student's id."""
    in_lessons = set(name_key(" ".join(lessons)).split())
    words = re.findall(r"[^\W\d]+|\d{4,}", name_key(name))
    return any(word not in in_lessons and not ABOUT_THE_WORK.fullmatch(word) for word in words)
