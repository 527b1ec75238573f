"""backup/ has a copy of each record that cannot be made again. It also shows when one has gone."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from autograder.course import CourseError
from autograder.files.whole import write_whole
from autograder.records.database import connect, explained
from autograder.records.ledger import revision
from autograder.records.results import result_path, stored_result
from autograder.records.rosters import Enrolment
from autograder.records.store import Lost, Versioned, load

BACKUP, GRADEBOOK, SEED = "backup", "gradebook.db", "seed.json"


def require_whole(folder: Path) -> None:
    require_gradebook(folder)
    missing = sorted(_expected(folder) - _json_records(folder))
    if missing:
        more = f", and so are {len(missing) - 1} more records" if len(missing) > 1 else ""
        raise Lost(f"{folder / missing[0]} is missing{more}.")


def require_gradebook(folder: Path) -> None:
    path, copy = folder / GRADEBOOK, folder / BACKUP / GRADEBOOK
    if not path.exists():
        if copy.exists() or (folder / "attempts").exists() or (folder / "originals").exists():
            raise Lost(f"{path} is missing, and with it the manual marks and the decisions.")
        return
    least = _revision_of_copy(copy) or int((folder / "attempts").exists())
    if _revision_of(path) < least:
        raise Lost(f"{path} is not the gradebook that these records last had, but an older or an empty one.")


def back_up(folder: Path, db: sqlite3.Connection) -> None:
    """Copy whatever has changed. Nothing damaged takes the place of a good copy."""
    for name in _json_records(folder):
        if _is_newer(folder, name) and _is_sound(folder / name):
            write_whole(folder / BACKUP / name, (folder / name).read_bytes())
            (folder / BACKUP / name).touch()
    if _is_newer(folder, GRADEBOOK):
        copy_gradebook(folder, db)


def copy_gradebook(folder: Path, db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA user_version = {revision(db) + 1}")
    draft = folder / BACKUP / f".{GRADEBOOK}.part"
    draft.parent.mkdir(exist_ok=True)
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        db.backup(copy)
    draft.replace(folder / BACKUP / GRADEBOOK)


def recover(folder: Path) -> Iterator[str]:
    """Mend the records as far as the copies go, and say what was done. Nothing is deleted that could be of use."""
    try:
        require_gradebook(folder)
    except Lost:
        yield _recover_gradebook(folder)
    for name in sorted(_expected(folder) | _json_records(folder)):
        path, copy = folder / name, folder / BACKUP / name
        if _is_sound(path):
            continue
        _set_aside(path)
        if _is_sound(copy):
            write_whole(path, copy.read_bytes())
            yield f"{path} is back, as it was on {_date(copy)}."
            continue
        _set_aside(copy)
        yield f"{path} has no copy, and is lost. {_write_off(folder, path)}"


def _recover_gradebook(folder: Path) -> str:
    path, copy = folder / GRADEBOOK, folder / BACKUP / GRADEBOOK
    _set_aside(path)
    path.with_name(f"{GRADEBOOK}-journal").unlink(missing_ok=True)
    if _revision_of_copy(copy):
        write_whole(path, copy.read_bytes())
        return f"{path} is back, as it was on {_date(copy)}. Enter again what was marked in formgrader since."
    _set_aside(copy)
    return f"{path} has no copy, so the manual marks, comments and decisions are lost. The checks' marks are not."


def _write_off(folder: Path, path: Path) -> str:
    if path.name == SEED:
        return "It must be drawn anew."
    if path.parent.name == "rosters":
        return "Give the roster again."
    original = folder / "originals" / path.stem / path.parent.name
    if not original.exists():
        return "Grade that student's download again."
    kept = folder / "attempts" / path.stem / path.parent.name
    shutil.copytree(original, kept, dirs_exist_ok=True)
    shutil.rmtree(original)
    return f"Grade that student's download again, or a file from {kept}."


def _set_aside(path: Path) -> None:
    if path.exists():
        path.replace(path.with_name(f"{path.name}.{datetime.now():%Y%m%d-%H%M%S}.damaged"))


def _json_records(folder: Path) -> set[str]:
    names = {f"{path.parent.name}/{path.name}" for path in folder.glob("rosters/*.json")}
    names |= {f"results/{path.parent.name}/{path.name}" for path in folder.glob("results/*/*.json")}
    return names | {path.name for path in folder.glob(SEED)}


def _expected(folder: Path) -> set[str]:
    """Format 1 had no copies, but each of its originals has a result."""
    names = _json_records(folder / BACKUP)
    for path in folder.glob("originals/*/*/"):
        if path.is_dir():
            names.add(result_path(Path(), path.parent.name, path.name).as_posix())
    return names


def _is_sound(path: Path) -> bool:
    try:
        if path.parent.parent.name == "results":
            stored_result(path)
        else:
            load(path, Enrolment if path.parent.name == "rosters" else Versioned)
    except (Lost, FileNotFoundError):
        return False
    return True


def _is_newer(folder: Path, name: str) -> bool:
    copy = folder / BACKUP / name
    return not copy.exists() or (folder / name).stat().st_mtime_ns >= copy.stat().st_mtime_ns


def _revision_of(path: Path, check: bool = True) -> int:
    with explained(path), closing(connect(path)) as db:
        if check and (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Lost(f"{path} is damaged ({' '.join(verdict.split())}).")
        return revision(db)


def _revision_of_copy(copy: Path) -> int:
    try:
        return _revision_of(copy, check=False) if copy.exists() else 0
    except CourseError:
        return 0


def _date(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d at %H:%M}"
