"""Sorts the files of the instructor's downloads by student, without reading the students' work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from autograder.course import CourseError
from autograder.intake.files import MAX_FILES, File, in_folder, in_zip, on_disk
from autograder.intake.naming import Origin, Owner, lms_origin, owner, plain_student, split_usernames
from cardtable.handin.reading import Unreadable, decode

WRAPPERS = {"submitted", "submissions", "originals"}
PAPERWORK = (".csv", ".tsv", ".xlsx", ".md", ".txt", "index.html", ".gitkeep")


@dataclass
class Download:
    students: dict[Owner, list[tuple[File, Origin]]] = field(default_factory=lambda: defaultdict(list))
    ignored: list[tuple[File, str]] = field(default_factory=list)  # with the reason
    _owners: dict[str, Owner] = field(default_factory=dict)

    def add(self, file: File, origin: Origin | None) -> None:
        if origin is None:
            return self.ignored.append((file, "not a student's work"))
        # Ada and ada are one student: on Windows and macOS they would share their folders.
        files = self.students[self._owners.setdefault(origin.owner.student.casefold(), origin.owner)]
        if origin.is_receipt:
            return self.ignored.append((file, "the LMS's receipt"))
        files.append((file, origin))


def read_downloads(paths: Sequence[Path], lessons: Sequence[str], records: Path) -> Download:
    download = Download()
    for path in paths:
        files = _files_in(path, records)
        download.ignored += [(file, "made by the system or an editor") for file in files if file.is_clutter]
        files = _unwrapped([file for file in files if not file.is_clutter], path, lessons)
        for file, origin in _origins(files, path, lessons):
            download.add(file, origin)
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
        with suppress(Unreadable):  # it is reported when that student's files are read
            inside = in_zip(
                file, Path(file.shown) if not file.nesting and not Path(file.shown).is_symlink() else None
            )
            owners = {origin.owner for each in inside if (origin := lms_origin(each.parts))}
            if len(owners) > 1 or (only and owners) or file.name[:-4].lower() in WRAPPERS:
                return inside
    return [file]


def _unwrapped(files: list[File], path: Path, lessons: Sequence[str]) -> list[File]:
    """Take off a folder that holds the whole class, as zipping a folder leaves one."""
    work = [file for file in files if not _is_paperwork(file)]
    while work and len({file.parts[0] for file in work}) == 1 and all(len(file.parts) > 1 for file in work):
        top = work[0].parts[0]
        students = {plain_student(file.parts[1:], lessons) for file in work if ".ipynb" in file.name} - {""}
        if not (top.lower() in WRAPPERS or (path.is_file() and len(students) > (top != path.stem))):
            break
        files = [replace(file, parts=file.parts[1:] or file.parts) for file in files]
        work = [file for file in files if not _is_paperwork(file)]
    return files


def _is_paperwork(file: File) -> bool:
    name = file.name.lower()
    return len(file.parts) == 1 and name.endswith(PAPERWORK) and not name.endswith((".ipynb.txt", ".py.txt"))


def _origins(files: list[File], path: Path, lessons: Sequence[str]) -> Iterator[tuple[File, Origin | None]]:
    origins = [lms_origin(file.parts) for file in files]
    blackboard = [
        (file, each) for file, each in zip(files, origins, strict=True) if each and each.owner.lms == "blackboard"
    ]
    receipts = {each.owner.student: _text_of(file) for file, each in blackboard if each.is_receipt}
    usernames = split_usernames({each.owner.student for _, each in blackboard}, receipts)
    home = (
        path.resolve().parts
        if path.is_dir()
        else (*path.resolve().parent.parts, path.stem * (path.suffix == ".zip"))
    )
    for file, origin in zip(files, origins, strict=True):
        if origin and origin.owner.lms == "blackboard":
            origin = replace(origin, owner=usernames[origin.owner.student])
        elif not origin and not _is_paperwork(file):
            # A file that is named after its lesson alone belongs to the folder or the zip that it lies in.
            student = plain_student(file.parts, lessons) or plain_student([*home[::-1], "unknown"], lessons)
            origin = Origin(owner(student, student))
        yield file, origin


def _text_of(file: File) -> str:
    with suppress(Unreadable):
        return decode(file.read()[:2000])[0]
    return ""
