"""The templates, and the wording that pages and messages share."""

from collections.abc import Sequence
from pathlib import Path

from autograder.course import CourseError
from autograder.files.sheets import number
from cardtable.views.templating import templates_of


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def some_of(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


PAGES = templates_of("autograder", "")  # a template goes by its path in the package
PAGES.filters |= {"counted": counted, "number": number, "percent": "{:.0%}".format}


def page_path(out: Path | None, default: Path) -> Path:
    """Refuse a bad `--out` before any work is done, and never write a page over a file of another kind."""
    if out and (out.is_dir() or out.suffix.lower() not in (".html", ".htm")):
        raise CourseError(f"--out needs the name of an .html file, not {out}.")
    if out and not out.parent.is_dir():
        raise CourseError(f"--out cannot be {out}, since there is no folder {out.parent}.")
    return out or default
