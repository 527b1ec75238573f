"""Reads one student's files, and chooses the one to mark for each lesson."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from autograder.intake.naming import EXTENSIONS
from autograder.intake.unpacking import File, in_zip
from autograder.lms.people import Origin, Owner
from cardtable.handin.outline import Outline, recognise
from cardtable.handin.reading import Cell, Unreadable, is_script, read_cells
from cardtable.handin.recovery import answered

MAX_CANDIDATES = 100  # notebooks, scripts and zips of one student
MAX_STUDENT_BYTES = 500 * 2**20
MAX_STUDENT_FILES = 50_000  # room for a whole virtual environment, zipped by mistake
TIMESTAMP_FILE, SECRET_FILE = "timestamp.txt", "submission_secret.txt"  # from nbgrader's exchange

Fates = list[tuple[str, str]]  # what became of each file


@dataclass
class Submission:
    owner: Owner
    lesson: str  # "" if nothing says which
    file: File | None = None
    cells: list[Cell] | None = None  # None if there is nothing that can be marked
    late: bool = False
    download: int = 0
    timestamp: str = ""  # from nbgrader's timestamp.txt
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    candidates: list["Candidate"] = field(default_factory=list)  # all that it was chosen from, the chosen first
    order: float = 0  # of the student's attempts in the LMS, where the download says


@dataclass
class Candidate:
    file: File
    origin: Origin
    lesson: str = ""
    cells: list[Cell] | None = None
    trouble: str = ""
    work: frozenset[str] = frozenset()  # the cells that are not as they were handed out
    outline: Outline | None = None

    @cached_property
    def answers(self) -> int:
        """How many of the graded functions are more than a stub."""
        return len(answered(self.cells, self.outline)) if self.cells and self.outline else 0

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.file.name.lower() and not self.file.name.lower().endswith((".pdf", ".html", ".py"))

    @property
    def complaint(self) -> str:
        return f"{self.file.name} {self.trouble}"


def submissions_of(
    owner: Owner, files: list[tuple[File, Origin]], outlines: Sequence[Outline]
) -> tuple[list[Submission], Fates]:
    fates: Fates = []
    stamps = {file.parts[:-1]: file for file, _ in files if file.name == TIMESTAMP_FILE and file.size < 100}
    candidates = list(_candidates(files, outlines, fates))
    submissions = [_choose(owner, group, stamps) for group in _groups(candidates)]
    chosen = {id(each.file): each for each in submissions if each.cells is not None}
    for candidate in candidates:
        if submission := chosen.get(id(candidate.file)):
            fates.append((candidate.file.shown, f"marked as {submission.lesson}"))
        else:
            reason = candidate.trouble or ("another file was chosen" if candidate.work else "has no work in it")
            fates.append((candidate.file.shown, f"not marked: {reason}"))
    return submissions or [Submission(owner, "", doubts=["no file was handed in"])], fates


def _groups(candidates: list[Candidate]) -> list[list[Candidate]]:
    """The files to choose among, for each lesson."""
    working = {each.origin.download for each in candidates if each.work}
    by_lesson: dict[str, list[Candidate]] = defaultdict(list)
    for each in candidates:
        # An untouched notebook beside real work came along in the same folder, and was not handed in.
        if each.lesson and (each.work or each.trouble or each.origin.download not in working):
            by_lesson[each.lesson].append(each)
    groups = list(by_lesson.values())
    for download in sorted({each.origin.download for each in candidates if not each.lesson}):
        # A file of no known lesson may be the one that was meant, for whatever came with it.
        strays = [each for each in candidates if not each.lesson and each.origin.download == download]
        beside = [group for group in by_lesson.values() if any(each.origin.download == download for each in group)]
        for group in beside:
            group += strays
        if not beside:
            groups.append(strays)
    return groups


def _candidates(files: list[tuple[File, Origin]], outlines: Sequence[Outline], fates: Fates) -> Iterator[Candidate]:
    waiting, opened, size = files[::-1], 0, 0
    while waiting:
        file, origin = waiting.pop()
        if file.is_clutter or file.name in (TIMESTAMP_FILE, SECRET_FILE):
            fates.append((file.shown, "ignored: made by the system or an editor"))
            continue
        named = [outline.lesson for outline in outlines if outline.lesson in "/".join(file.parts).lower()]
        candidate = Candidate(file, origin, max(named, key=len, default=""))
        try:
            is_the_only_one = len(files) == 1 and not waiting
            if not (file.is_zip or _may_hold_code(file.name) or is_the_only_one):
                raise Unreadable("is not a notebook")
            opened, size = opened + 1, size + min(file.size, MAX_STUDENT_BYTES // 5)
            if opened > MAX_CANDIDATES or size > MAX_STUDENT_BYTES:
                candidate.work = frozenset({"unknown"})
                raise Unreadable(
                    f"is past one student's limit of {MAX_CANDIDATES} files or {MAX_STUDENT_BYTES >> 20} MB"
                )
            if file.is_zip:
                inside = [replace(each, parts=file.parts + each.parts) for each in in_zip(file)]
                if len(inside) + len(waiting) + len(fates) > MAX_STUDENT_FILES:
                    raise Unreadable(f"holds more than {MAX_STUDENT_FILES:,} files")
                waiting += [(each, origin) for each in sorted(inside, key=lambda each: ".ipynb" in each.name)]
                fates.append((file.shown, "opened"))
                continue
            _read(candidate, outlines)
        except Unreadable as error:
            candidate.trouble = str(error)
        yield candidate


def _may_hold_code(name: str) -> bool:
    return (
        ".ipynb" in name.lower() or is_script(name) or name.lower().endswith((".json", ".txt")) or "." not in name
    )


def _read(candidate: Candidate, outlines: Sequence[Outline]) -> None:
    cells = read_cells(candidate.file.name, candidate.file.read())
    outline = recognise(cells, outlines, "/".join(candidate.file.parts))
    if outline is None:
        raise Unreadable("is not one of this course's lessons")
    handed_out = {_gist(cell.source) for cell in outline.edition}
    candidate.work = frozenset(_gist(cell.source) for cell in cells) - handed_out - {""}
    candidate.lesson, candidate.cells, candidate.outline = outline.lesson, cells, outline


def _gist(source: str) -> str:
    """A cell without its comments and blank lines, in which an export or an editor may differ."""
    return "\n".join(line.rstrip() for line in source.split("\n") if line.strip() and line.lstrip()[0] != "#")


def _copy_number(candidate: Candidate) -> int:
    match = re.search(r"(?:\(|-|Copy)(\d{1,3})\)?$", EXTENSIONS.sub("", candidate.file.name))
    return int(match[1]) if match else 0


def _choose(owner: Owner, group: list[Candidate], stamps: dict[tuple[str, ...], File]) -> Submission:
    """The latest file with work in it."""
    readable = [each for each in group if each.cells is not None]
    if not readable:
        group.sort(key=lambda each: (bool(each.lesson), each.is_notebook, _order(each)), reverse=True)
        origin, complaints = group[0].origin, [each.complaint for each in group[:3]]
        submission = Submission(owner, group[0].lesson, None, None, origin.late, origin.download, doubts=complaints)
        submission.candidates, submission.order = group, group[0].origin.attempt
        return submission
    best = readable[0] if len(readable) == 1 else max(readable, key=_preference)
    submission = Submission(owner, best.lesson, best.file, best.cells, best.origin.late, best.origin.download)
    submission.candidates = [best, *(each for each in group if each is not best)]
    submission.order = best.origin.attempt
    if stamp := stamps.get(best.file.parts[:-1]):
        with suppress(Unreadable):
            submission.timestamp = stamp.read().decode(errors="replace").strip()
    others = [each for each in readable if each.work and each.work != best.work]
    which = f"of {len(others) + 1} files with different work, {'/'.join(best.file.parts)} was marked"
    if any(_rank(each) == _rank(best) or each.answers > best.answers for each in others):
        submission.doubts.append(
            which if owner.lms else f"{which} (if they are several students', name each for its student)"
        )
    elif not owner.lms and len(downloads := {each.origin.download for each in group}) > 1:
        submission.doubts.append(f"this name is in {len(downloads)} downloads, and {best.file.shown} was marked")
    elif others:
        submission.notes.append(f"{which}, as the latest")
    if not best.work and best.outline and any(test.points for test in best.outline.tests):
        submission.doubts.append(f"{best.file.name} has no work in it, so it may be the wrong copy")
    if is_script(best.file.name):
        submission.doubts.append(f"{best.file.name} is a script, not a notebook")
    unread = [each for each in group if each.trouble and _may_be_meant(each, best)]
    submission.doubts += [f"{each.complaint}, so {best.file.name} was marked" for each in unread[:1]]
    if best.origin.doubt:
        submission.doubts.append(best.origin.doubt)
    return submission


def _rank(each: Candidate) -> tuple[bool, bool, float, bool]:
    return each.answers > 0, bool(each.work), each.origin.attempt, not is_script(each.file.name)


def _order(each: Candidate) -> float:
    return each.origin.attempt or each.origin.upload


def _preference(each: Candidate) -> tuple[tuple[bool, bool, float, bool], float, int, int]:
    """Where the rank leaves it unclear, a best guess."""
    return _rank(each), _order(each), each.answers, _copy_number(each)


def _may_be_meant(unread: Candidate, best: Candidate) -> bool:
    """Might a file that could not be read be the student's real answer?"""
    if unread.origin.attempt != best.origin.attempt:
        return unread.origin.attempt > best.origin.attempt or not best.answers
    return bool(unread.work) or unread.is_notebook or unread.file.is_zip or not best.answers
