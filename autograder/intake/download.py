"""Sorts the files of the instructor's downloads by student, without reading the students' work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from autograder.course import CourseError
from autograder.intake.files import MAX_FILES, File, in_folder, in_zip, on_disk
from autograder.intake.known import Known
from autograder.intake.naming import Origin, Owner, lms_origin, owner, plain_student, split_usernames
from cardtable.handin.reading import Unreadable, decode

WRAPPERS = {"submitted", "submissions", "originals"}
PAPERWORK = (".csv", ".tsv", ".xlsx", ".md", "readme.txt", "index.html", ".gitkeep")


@dataclass
class Download:
    students: dict[Owner, list[tuple[File, Origin]]] = field(default_factory=lambda: defaultdict(list))
    ignored: list[tuple[File, str]] = field(default_factory=list)  # with the reason


def read_downloads(paths: Sequence[Path], lessons: Sequence[str], records: Path, known: Known) -> Download:
    download = Download()
    for number, path in enumerate(paths):
        files = _files_in(path, records)
        download.ignored += [(file, "made by the system or an editor") for file in files if _is_litter(file)]
        files = _unwrapped([file for file in files if not _is_litter(file)], path, lessons)
        for file, origin in _origins(files, path, lessons, known):
            if origin is None:
                download.ignored.append((file, "not a student's work"))
                continue
            theirs = download.students[known.resolve(origin.owner)]  # even a receipt alone makes a student
            if origin.is_receipt:
                download.ignored.append((file, "the LMS's receipt"))
            else:
                theirs.append((file, replace(origin, download=number)))
    if not download.students:
        raise CourseError(f"There are no submissions in {', '.join(map(str, paths))}.")
    return download


def _files_in(path: Path, records: Path) -> list[File]:
    if not path.exists():
        raise CourseError(f"There is nothing at {path}.")
    try:
        if path.is_dir():
            files = list(islice(in_folder(path, skip=records), MAX_FILES + 1))
        else:
            file = on_disk(path.resolve(), path.resolve().parent)
            files = in_zip(file, path) if file.is_zip else [file]
        files = [each for file in files for each in _opened_if_a_download(file, only=len(files) == 1)]
        if len(files) > MAX_FILES:
            raise Unreadable(f"holds more than {MAX_FILES:,} files")
    except Unreadable as error:
        raise CourseError(f"{path} {error}. Nothing was graded.") from None
    return files


def _opened_if_a_download(file: File, only: bool) -> list[File]:
    """A zip among the files is one student's work, unless it is a whole download in its turn."""
    if file.is_zip and not file.is_clutter and not lms_origin(file.parts):
        path = None if file.nesting or Path(file.shown).is_symlink() else Path(file.shown)
        with suppress(Unreadable):  # it is reported when that student's files are read
            inside = in_zip(file, path)
            owners = {origin.owner for each in inside if (origin := lms_origin(each.parts))}
            named_so = len(file.parts) == 1 and file.name.lower().removesuffix(".zip") in WRAPPERS
            if len(owners) > 1 or (only and owners) or named_so:
                return inside
    return [file]


def _is_litter(file: File) -> bool:
    """A checkpoint in a student's folder is not: it shows that the student meant to hand something in."""
    return file.is_clutter and not (".ipynb_checkpoints" in file.parts[1:] and "__MACOSX" not in file.parts)


def _is_paperwork(file: File) -> bool:
    return len(file.parts) == 1 and file.name.lower().endswith(PAPERWORK)


def _unwrapped(files: list[File], path: Path, lessons: Sequence[str]) -> list[File]:
    """Take off a folder that holds the whole class, as zipping a folder leaves one."""
    work = [file for file in files if not _is_paperwork(file)]
    while len({file.parts[0] for file in work}) == 1 and all(len(file.parts) > 1 for file in work):
        top = work[0].parts[0]
        named = [file for file in work if (".ipynb" in file.name or len(file.parts) > 2) and not file.is_clutter]
        students = {plain_student(file.parts[1:], lessons) for file in named} - {""}
        if not (top.lower() in WRAPPERS or (path.is_file() and len(students) > (top != path.stem))):
            break
        files = [replace(file, parts=file.parts[1:] or file.parts) for file in files]
        work = [file for file in files if not _is_paperwork(file)]
    return files


def _origins(
    files: list[File], path: Path, lessons: Sequence[str], known: Known
) -> Iterator[tuple[File, Origin | None]]:
    origins = _lms_origins(files, known)
    home = path.resolve() if path.is_dir() or path.suffix == ".zip" else path.resolve().parent
    for file in files:
        if file in origins or _is_paperwork(file) or (file.is_clutter and file.parts[0].startswith(".")):
            yield file, origins.get(file)
        else:
            # A file that is named after its lesson alone belongs to the folder or the zip that it lies in.
            around = [home.name.removesuffix(".zip"), *reversed(home.parent.parts), "unknown"]
            student = plain_student(file.parts, lessons) or plain_student(around, lessons)
            yield file, Origin(owner(student, student))


def _lms_origins(files: list[File], known: Known) -> dict[File, Origin]:
    """The names that an LMS made, with what can only be told by seeing them all."""
    origins = {file: origin for file in files if (origin := lms_origin(file.parts))}
    neighbours, stems = defaultdict(set), {}
    for file, origin in origins.items():
        neighbours[file.parts[:-1]].add(origin.owner)
        if origin.owner.lms == "blackboard" and (origin.is_receipt or origin.owner.student not in stems):
            stems[origin.owner.student] = _text_of(file) if origin.is_receipt else ""
    usernames = split_usernames(stems, known.usernames)
    for file, origin in list(origins.items()):
        if origin.owner.lms == "blackboard":
            who, doubt = usernames[origin.owner.student]
            origins[file] = replace(origin, owner=who, doubt=doubt)
        elif (
            origin.owner.lms == "canvas" and not lms_origin(file.parts[:1]) and len(neighbours[file.parts[:-1]]) < 2
        ):
            del origins[file]  # ada/cs_101_01_racko.ipynb only looks like one of Canvas's
    return origins


def _text_of(file: File) -> str:
    with suppress(Unreadable):
        return decode(file.read()[:2000])[0]
    return ""
