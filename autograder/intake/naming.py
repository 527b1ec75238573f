"""Whose a file is, from its path in a download."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

EXTENSIONS = re.compile(r"(\.(ipynb|json|txt|py|zip|pdf|html?|docx?|png|jpe?g|rar|7z|tar|gz))+$", re.I)
COPY_NUMBER = re.compile(r"(\s*\(\d+\)|-Copy\d+|[ -]+copy( \d+)?)+$", re.I)
ABOUT_THE_WORK = re.compile(
    r"(?i)untitled|final|draft|old|new|copy|backup|v|version|attempt|try|test|part|week|lab|hw|homework|assignment"
    r"|lesson|notebook|work|my|answers?|solutions?|submission|worthless|of"
)


@dataclass(frozen=True)
class Owner:
    student: str  # safe as a folder's name, and in formgrader's pages
    name: str = ""
    lms: str = ""
    lms_id: str = ""  # what the LMS's gradebook calls this student, where a download says


@dataclass(frozen=True)
class Origin:
    owner: Owner
    attempt: float = 0  # a later one has a higher number
    late: bool = False
    is_receipt: bool = False
    doubt: str = ""  # about whose it is
    download: int = 0  # which of the paths on the command line it came from


def name_key(name: str) -> str:
    """The same for "Doe, José" and "jose doe"."""
    name = " ".join(reversed(name.split(",")))
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", plain.casefold())))


def owner(student: str, name: str = "", lms: str = "", lms_id: str = "") -> Owner:
    student = re.sub("['’]", "", student)
    letters = (each if unicodedata.category(each)[0] in "LMN" or each in " .,@+-" else "_" for each in student)
    safe = "".join(letters).strip(" .").lstrip("@+-")[:50]
    if safe != student or re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|", safe):
        safe += "_" + hashlib.sha256(student.encode()).hexdigest()[:6]  # so that two odd names stay two students
    return Owner(safe, name, lms, lms_id)


def canvas(part: str) -> Origin | None:
    if match := re.fullmatch(r"(LATE_)?anon_([^\W_]+)_(?:(\d+)_.+|(?:text|link)\.html)", part):
        late, user, attachment = match.groups()
        return Origin(owner(f"anon_{user}", "", "canvas", user), int(attachment or 0), bool(late))
    if match := re.fullmatch(r"([^\s\d]\S*?)_(LATE_)?(\d{1,18})_(?:(\d{1,18})_.+|(?:text|link)\.html)", part):
        name, late, user, attachment = match.groups()
        is_a_date = re.search(r"_20\d\d_\d\d_\d\d(\D|$)", part[: match.end(3) + 7])  # ada_2026_10_02.ipynb
        if name == name.lower() and not is_a_date:
            return Origin(owner(f"{name}_{user}", "", "canvas", user), int(attachment or 0), bool(late))
    return None


def moodle(part: str) -> Origin | None:
    if match := re.match(r"(.+)_(\d+)_assignsubmission_[a-z]+(_|$)", part):
        return Origin(owner(f"{match[1]}_{match[2]}", match[1], "moodle", match[2]))
    return None


def blackboard(part: str) -> Origin | None:
    """Both the assignment's title and the username may hold `_`, so `student` has both: see `split_usernames`."""
    if match := re.fullmatch(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(\.txt|_.+)", part):
        return Origin(
            Owner(match[1], lms="blackboard"), int(match[2].replace("-", "")), is_receipt=match[3] == ".txt"
        )
    return None


def split_usernames(receipts: dict[str, str], known: set[str]) -> dict[str, tuple[Owner, str]]:
    """For each `Title_username`, with its receipt if it has one: the student, and any doubt about that."""
    titles: dict[str, list[list[str]]] = defaultdict(list)
    for stem in receipts:
        titles[stem.partition("_")[0]].append(stem.split("_")[:-1])
    shared = {
        first: len(list(takewhile(lambda words: len(set(words)) == 1, zip(*all_words, strict=False))))
        for first, all_words in titles.items()
    }
    found = {}
    for stem, receipt in receipts.items():
        words, name, doubt = stem.split("_"), "", ""
        options = ["_".join(words[start:]) for start in range(1, shared[words[0]] + 1)]
        match = re.search(r"(?m)^[^:\n]+: (.*) \((\S+)\)\s*$", receipt)
        if match and stem.endswith(f"_{match[2]}"):
            name, username = match.groups()
        else:
            username = next((each for each in options if each.casefold() in known), options[-1])
            if len(options) > 1 and len(titles[words[0]]) == 1 and username.casefold() not in known:
                doubt = f"without its receipt, the username might be {' or '.join(options)}"
        found[stem] = owner(username, name, "blackboard", username), doubt
    return found


def brightspace(part: str) -> Origin | None:
    pattern = r"(\d+)-\d+ - (.+?) - (\w+\.? \d+, \d{4}) (\d\d?)\D?(\d\d)\s*([AP]M)(?: - .+)?"
    if match := re.fullmatch(pattern, part):
        user, name, day, hour, minute, half = match.groups()
        attempt = 0
        with suppress(ValueError):
            when = datetime.strptime(
                f"{day[:3]} {day.partition(' ')[2]} {hour}:{minute} {half}", "%b %d, %Y %I:%M %p"
            )
            attempt = int(f"{when:%Y%m%d%H%M}")
        return Origin(owner(f"{name}_{user}", name, "brightspace"), attempt)
    if match := re.fullmatch(r"(\d+)-\d+ - (.+?) - .*\d{4}.*", part):  # a date in some other language
        return Origin(owner(f"{match[2]}_{match[1]}", match[2], "brightspace"))
    return None


FORMATS: tuple[Callable[[str], Origin | None], ...] = (moodle, blackboard, brightspace, canvas)


def lms_origin(parts: Sequence[str]) -> Origin | None:
    """The outermost name that an LMS made. Anything inside it is the student's own doing."""
    found = (read(part) for part in parts for read in FORMATS)
    return next(filter(None, found), None)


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
