"""The files in folders and zips. A zip is read in place and never unpacked, so its names cannot reach the disk."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cardtable.handin.reading import MAX_FILE_BYTES, Unreadable

MAX_FILES = 200_000
MAX_NESTING = 3  # zips inside the download
MAX_UNPACKED, MAX_RATIO = 2 * 2**30, 100  # a zip is refused if it is past both
CLUTTER = {
    "__MACOSX",
    ".ipynb_checkpoints",
    "__pycache__",
    ".git",
    ".venv",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
}


@dataclass(frozen=True, eq=False)
class File:
    shown: str  # where the instructor finds it
    parts: tuple[str, ...]  # its path from the top of the download
    size: int
    load: Callable[[], bytes]
    nesting: int = 0

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_clutter(self) -> bool:
        # A student may hand in the whole folder of their release, whose library has a file named after each lesson.
        is_library = "cardtable" in self.parts[:-1] and not self.is_zip and ".ipynb" not in self.name.lower()
        return is_library or self.name.startswith("._") or not CLUTTER.isdisjoint(self.parts)

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise Unreadable(f"is over {MAX_FILE_BYTES >> 20} MB")
        try:
            return self.load()
        except Unreadable:
            raise
        except Exception as error:  # each compression method has errors of its own
            cause = "it has a password" if "encrypted" in str(error) else getattr(error, "strerror", None) or error
            raise Unreadable(f"cannot be read: {cause}") from None


def on_disk(path: Path, top: Path) -> File:
    def load() -> bytes:
        if path.is_symlink() or not path.is_file():  # a link might point at the solutions
            raise Unreadable("is a link or a device, not a file")
        return path.read_bytes()

    return File(_printable(str(path)), _parts(path.relative_to(top).as_posix()), path.lstat().st_size, load)


def in_folder(folder: Path, skip: Path) -> Iterator[File]:
    """Everything under a folder, except under `skip`."""
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        folders[:] = sorted(name for name in folders if Path(parent, name).resolve() != skip)
        yield from (on_disk(Path(parent, name), folder) for name in sorted(names + links))


def in_zip(file: File, path: Path | None = None) -> list[File]:
    """A zip's files, with their paths from its top. One that lies at `path` on disk may be of any size."""
    if file.nesting > MAX_NESTING:
        raise Unreadable(f"is a zip inside more than {MAX_NESTING} others")
    try:
        archive = zipfile.ZipFile(path or io.BytesIO(file.read()))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise Unreadable("is not a zip that can be opened: it may be cut short") from None
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if len(entries) > MAX_FILES:
        raise Unreadable(f"holds more than {MAX_FILES:,} files")
    unpacked = sum(entry.file_size for entry in entries if entry.file_size <= MAX_FILE_BYTES)
    limit = max(MAX_UNPACKED, MAX_RATIO * file.size) if path else MAX_UNPACKED
    if unpacked > limit:
        raise Unreadable(
            f"would unpack to {(unpacked >> 20) + 1:,} MB, which is over the limit of {limit >> 20:,} MB"
        )
    return [
        File(
            f"{file.shown}/{name}",
            _parts(name),
            entry.file_size,
            partial(_extract, archive, entry),
            file.nesting + 1,
        )
        for entry, name in zip(entries, map(_name_of, entries), strict=True)
    ]


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Python cannot bound the others
        raise Unreadable("is packed by an unusual method")
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # a zip may lie about the size


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 names without saying so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _printable(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", _printable(path)) if part not in ("", ".", "..")) or ("_",)
