"""Reads one student's files, and chooses the one to mark for each lesson."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from autograder.intake.files import File, in_zip
from autograder.intake.naming import EXTENSIONS, Origin, Owner
from cardtable.handin.outline import Outline, defined_names, recognise
from cardtable.handin.reading import Cell, Unreadable, is_script, read_cells

MAX_CANDIDATES = 100  # notebooks, scripts and zips of one student
MAX_STUDENT_BYTES = 500 * 2**20
MAX_STUDENT_FILES = 50_000  # room for a whole virtual environment, zipped by mistake
UNTOUCHED = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError")

Fates = list[tuple[str, str]]  # what became of each file


@dataclass
class Submission:
    owner: Owner
    lesson: str  # "" if nothing says which
    file: File | None = None
    cells: list[Cell] | None = None  # None if there is nothing that can be marked
    late: bool = False
    timestamp: str = ""  # from nbgrader's timestamp.txt
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass
class Candidate:
    file: File
    origin: Origin
    lesson: str = ""
    cells: list[Cell] | None = None
    trouble: str = ""
    work: frozenset[str] = frozenset()  # the cells that are not as they were handed out
    answers: int = 0  # the graded functions that are more than a stub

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
    stamps = {file.parts[:-1]: file for file, _ in files if file.name == "timestamp.txt" and file.size < 100}
    by_lesson = defaultdict(list)
    candidates = list(_candidates(files, outlines, fates))
    for candidate in candidates:
        by_lesson[candidate.lesson].append(candidate)
    if len(by_lesson) > 1 and "" in by_lesson:  # a file of no known lesson may be the one that was meant
        strays = by_lesson.pop("")
        for group in by_lesson.values():
            group += strays
    submissions = [_choose(owner, lesson, group, stamps) for lesson, group in by_lesson.items()]
    chosen = {id(each.file): each for each in submissions if each.cells is not None}
    for candidate in candidates:
        if submission := chosen.get(id(candidate.file)):
            fates.append((candidate.file.shown, f"marked as {submission.lesson}"))
        else:
            reason = candidate.trouble or ("another file was chosen" if candidate.work else "has no work in it")
            fates.append((candidate.file.shown, f"not marked: {reason}"))
    return submissions or [Submission(owner, "", doubts=["no file was handed in"])], fates


def _candidates(files: list[tuple[File, Origin]], outlines: Sequence[Outline], fates: Fates) -> Iterator[Candidate]:
    waiting, opened, size = files[::-1], 0, 0
    while waiting:
        file, origin = waiting.pop()
        if file.is_clutter or file.name == "timestamp.txt":
            fates.append((file.shown, "ignored: made by the system or an editor"))
            continue
        named = [outline.lesson for outline in outlines if outline.lesson in "/".join(file.parts).lower()]
        candidate = Candidate(file, origin, max(named, key=len, default=""))
        try:
            if not (file.is_zip or _may_hold_code(file.name) or len(files) == 1 == len(waiting) + 1):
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
    return ".ipynb" in name.lower() or is_script(name) or name.lower().endswith(".json") or "." not in name


def _read(candidate: Candidate, outlines: Sequence[Outline]) -> None:
    cells = read_cells(candidate.file.name, candidate.file.read())
    outline = recognise(cells, outlines, "/".join(candidate.file.parts))
    if outline is None:
        raise Unreadable("is not one of this course's lessons")
    handed_out = {_gist(cell.source) for cell in outline.edition}
    candidate.work = frozenset(_gist(cell.source) for cell in cells) - handed_out - {""}
    definitions = [part for cell in cells for part in re.split(r"(?m)^(?=def |class )", cell.source)]
    written = [defined_names(part) for part in definitions if not UNTOUCHED.search(part)]
    candidate.answers = len(outline.graded_names & set().union(*written))
    candidate.lesson, candidate.cells = outline.lesson, cells


def _gist(source: str) -> str:
    """A cell without its comments and blank lines, in which an export or an editor may differ."""
    return "\n".join(line.rstrip() for line in source.split("\n") if line.strip() and line.lstrip()[0] != "#")


def _copy_number(candidate: Candidate) -> int:
    match = re.search(r"(?:\(|-|Copy)(\d{1,3})\)?$", EXTENSIONS.sub("", candidate.file.name))
    return int(match[1]) if match else 0


def _choose(owner: Owner, lesson: str, group: list[Candidate], stamps: dict[tuple[str, ...], File]) -> Submission:
    """The latest file with work in it."""
    readable = [each for each in group if each.cells is not None]
    if not readable:
        worst = sorted(group, key=lambda each: (each.is_notebook, each.origin.attempt), reverse=True)
        return Submission(owner, lesson, late=worst[0].origin.late, doubts=[each.complaint for each in worst[:3]])

    def rank(each: Candidate) -> tuple[bool, bool, float, bool]:
        return each.answers > 0, bool(each.work), each.origin.attempt, not is_script(each.file.name)

    best = max(readable, key=lambda each: (rank(each), each.answers, _copy_number(each)))
    submission = Submission(owner, lesson, best.file, best.cells, best.origin.late)
    if stamp := stamps.get(best.file.parts[:-1]):
        submission.timestamp = stamp.read().decode(errors="replace").strip()
    others = [each for each in readable if each.work and each.work != best.work]
    if any(rank(each) == rank(best) or each.answers > best.answers for each in others):
        submission.doubts.append(
            f"{len(others) + 1} files have different work in them; {best.file.name} was marked"
        )
    elif others:
        submission.notes.append(f"{best.file.name} is the latest of {len(others) + 1} attempts")
    if is_script(best.file.name):
        submission.doubts.append(f"{best.file.name} is a script, not a notebook")
    for each in group:
        important = each.work or each.is_notebook or each.file.is_zip or each.origin.attempt > best.origin.attempt
        important = important and not (each.trouble == "is not a notebook" and owner.lms == "canvas")
        if each.trouble and important and each.origin.attempt >= best.origin.attempt:
            submission.doubts.append(f"{each.complaint}, so {best.file.name} was marked")
            break
    return submission
