"""Sorts the files of the instructor's downloads by student, without reading the students' work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from os.path import commonprefix
from pathlib import Path

from autograder.course import CourseError
from autograder.files.pages import some_of
from autograder.intake.known import Known
from autograder.intake.naming import EXTENSIONS, may_be_a_person, plain_student
from autograder.intake.unpacking import MAX_FILES, File, in_folder, in_zip, on_disk
from autograder.lms.catalogue import SYSTEMS, lms_origin
from autograder.lms.people import Origin, Owner, owner
from autograder.lms.system import Origins
from cardtable.handin.reading import Unreadable, decode

WRAPPERS = {"submitted", "submissions", "originals"}
A_CLASS = 3  # names that no roster knows. Two could as well be one student's files
PAPERWORK = (".csv", ".tsv", ".xlsx", ".md", "readme.txt", "index.html", ".gitkeep")


@dataclass
class Download:
    students: dict[Owner, list[tuple[File, Origin]]] = field(default_factory=lambda: defaultdict(list))
    ignored: list[tuple[File, str]] = field(default_factory=list)  # with the reason

    def add(self, files: Iterable[tuple[File, Origin | None]], number: int, known: Known) -> set[Owner]:
        """Sort the files of one path on the command line. Returns whose they are."""
        owners = set()
        for file, origin in files:
            if origin is None:
                self.ignored.append((file, "not a student's work"))
                continue
            who = known.resolve(origin.owner)
            owners.add(who)
            theirs = self.students[who]  # even a receipt alone makes a student
            if origin.is_receipt:
                self.ignored.append((file, "the LMS's receipt"))
            else:
                theirs.append((file, replace(origin, download=number)))
        return owners

    def doubt(self, who: Owner, names: list[str], remedy: str) -> None:
        """These were taken for one student's work, and may be several."""
        if len(names) < 2:
            return
        doubt = f"{some_of(names, 5)} were read as one student's work (if they are several students', {remedy})"
        self.students[who] = [(file, replace(origin, doubt=doubt)) for file, origin in self.students[who]]


def read_downloads(paths: Sequence[Path], lessons: Sequence[str], records: Path, known: Known) -> Download:
    download = Download()
    lone_zips: dict[Owner, list[Path]] = defaultdict(list)  # that hold one student's work alone
    for number, path in enumerate(paths):
        files = _files_in(path, records)
        download.ignored += [(file, "made by the system or an editor") for file in files if _is_litter(file)]
        files = _unwrapped([file for file in files if not _is_litter(file)], path, lessons, known)
        owners = download.add(_origins(files, path, lessons, known), number, known)
        if len(owners) != 1:
            continue
        (who,) = owners
        if not who.lms and not known.is_enrolled(who.student):
            if path.suffix.lower() == ".zip":
                lone_zips[who].append(path)
            names = [name for name in sorted(_names_within(files, lessons)) if may_be_a_person(name, lessons)]
            download.doubt(who, names, "give the folder that they are in")
    for who, zips in lone_zips.items():
        download.doubt(who, [path.name for path in dict.fromkeys(zips)], "put the zips in a folder, and give that")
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


def _names_within(files: list[File], lessons: Sequence[str]) -> set[str]:
    """Who the students would be, without the folders that all the work lies in."""
    work = [file for file in files if EXTENSIONS.search(file.name) and not (file.is_clutter or _is_paperwork(file))]
    shared = len(commonprefix([file.parts[:-1] for file in work]))  # noqa: RUF071, as these are tuples
    return {plain_student(file.parts[shared:], lessons) for file in work} - {""}


def _holds_a_class(work: list[File], path: Path, lessons: Sequence[str], known: Known) -> bool:
    """Is the one folder of this download the class's, or a student's?"""
    top = work[0].parts[0]
    named = [file for file in work if (".ipynb" in file.name or len(file.parts) > 2) and not file.is_clutter]
    students = {plain_student(file.parts[1:], lessons) for file in named} - {""}
    enough = 1 if top == path.stem else 2  # a zip of a folder has the folder's name
    if top.lower() in WRAPPERS or (path.is_file() and len(students) >= enough):
        return True
    if known.is_enrolled(top) or lms_origin([top]):
        return False
    names = _names_within([file for file in work if ".ipynb" in file.name or file.is_zip], lessons)
    return any(map(known.is_enrolled, names)) or sum(may_be_a_person(name, lessons) for name in names) >= A_CLASS


def _unwrapped(files: list[File], path: Path, lessons: Sequence[str], known: Known) -> list[File]:
    """Take off a folder that holds the whole class, as zipping a folder leaves one."""
    work = [file for file in files if not _is_paperwork(file)]
    while len({file.parts[0] for file in work}) == 1 and all(len(file.parts) > 1 for file in work):
        if not _holds_a_class(work, path, lessons, known):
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
        if file.parts in origins or _is_paperwork(file) or (file.is_clutter and file.parts[0].startswith(".")):
            yield file, origins.get(file.parts)
        else:
            # A file that is named after its lesson alone belongs to the folder or the zip that it lies in.
            around = [home.name.removesuffix(".zip"), *reversed(home.parent.parts), "unknown"]
            student = plain_student(file.parts, lessons) or plain_student(around, lessons)
            yield file, Origin(owner(student, student))


def _lms_origins(files: list[File], known: Known) -> Origins:
    """The paths that an LMS made, with what can only be told by seeing them all."""
    by_path = {file.parts: file for file in files}
    named = {parts: origin for parts in by_path if (origin := lms_origin(parts))}
    origins: Origins = {}
    for system in SYSTEMS.values():
        its_own = {parts: origin for parts, origin in named.items() if origin.owner.lms == system.name}
        origins |= system.settle(its_own, known.ids, lambda parts: _start_of(by_path[parts]))
    return origins


def _start_of(file: File) -> str:
    with suppress(Unreadable):
        return decode(file.read()[:2000])[0]
    return ""
