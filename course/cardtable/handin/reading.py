"""Reads the cells of a handed-in file, and nothing else of it."""

import json
import re
from typing import Any, NamedTuple

from cardtable.standalone import without_library

MAX_FILE_BYTES = 100 * 2**20
MAX_TEXT = 1_000_000  # characters in all the cells; a finished lesson has about 20,000
MAX_CELLS = 5_000
MOST_OUTPUTS = 40  # that are looked at, of one cell

# What editors and spreadsheets save. A few names are little to go on, so every further code page misleads it.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "mac-roman"),
)

OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Word file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x1f\x8b": "a gzip archive",
}


class Unreadable(Exception):
    """The file holds nothing to mark. The message ends the sentence "The file ..."."""


class Cell(NamedTuple):
    kind: str  # "code", "markdown" or "raw"
    source: str
    id: str = ""
    grade_id: str = ""
    shown: str = ""  # of its saved output: the first line of each check's report, and the name of any error
    python: str = ""  # the version that the notebook last ran on


def decode(data: bytes) -> tuple[str, str]:
    """The text of a file, and its encoding."""
    import chardet  # here, since a notebook has no need of it

    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # it has none if it is not text
    return data.decode(encoding, errors="replace"), encoding


def is_script(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))


def read_cells(name: str, data: bytes) -> list[Cell]:
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"is {kind}, not a notebook")
    text = decode(data)[0].lstrip("\ufeff \t\r\n")
    if not text:
        raise Unreadable("is empty")
    if not is_script(name) and re.search(r"(?m)^<{7}\s", text):
        raise Unreadable("has a merge conflict in it: git has left two versions between <<<<<<< and >>>>>>>")
    if text.startswith("{"):
        cells = _notebook_cells(text)
    elif is_script(name):
        cells = [Cell("code", _tidy(part)) for part in re.split(r"(?m)^# (?:In\[.*\]:|%%.*)\s*$", text)]
    else:
        raise Unreadable(f"is {'a web page' if text.startswith('<') else 'some other file'}, not a notebook")
    cells = [cell._replace(source=without_library(cell.source)) for cell in cells]
    if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_TEXT:
        raise Unreadable(f"has more than {MAX_CELLS:,} cells or {MAX_TEXT:,} characters in them")
    return cells


def _notebook_cells(text: str) -> list[Cell]:
    """Not through nbformat, which refuses a notebook for faults in metadata that do not matter here."""
    try:
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"is cut short or damaged ({error})") from None
    if not isinstance(notebook.get("cells"), list):
        raise Unreadable("has no cells, so it is not a notebook of today's format")
    python = _text_at(notebook, "metadata", "language_info", "version")
    return [
        Cell(
            cell["cell_type"] if cell.get("cell_type") in ("markdown", "raw") else "code",
            _tidy(cell.get("source")),
            _text_at(cell, "id") or _text_at(cell, "metadata", "id"),
            _text_at(cell, "metadata", "nbgrader", "grade_id"),
            _shown_by(cell.get("outputs")),
            python,
        )
        for cell in notebook["cells"]
        if isinstance(cell, dict)
    ]


def _shown_by(outputs: object) -> str:
    lines = []
    for output in outputs[-MOST_OUTPUTS:] if isinstance(outputs, list) else []:
        title = _text_at(output, "data", "text/plain").partition("\n")[0]
        lines.append(title if title.startswith(("✓", "✗", "○")) else _text_at(output, "ename"))
    return "\n".join(filter(None, lines))


def _text_at(value: Any, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return _tidy(value)[:200]


def _tidy(source: object) -> str:
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    return re.sub(r"\r\n?", "\n", text.replace("\0", "")).encode(errors="replace").decode()
