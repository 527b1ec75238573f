"""Carries a student's work into another edition of its lesson."""

import json
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]  # as its file has it
Cell = dict[str, Any]


class CannotCarry(ValueError):
    """The message says why, to the student."""


def stamped(edition: Notebook, lesson: str) -> Notebook:
    """With a digest of each cell, by which a student's changes can later be told from the instructor's."""
    cells = {_key(cell): _digest(cell) for cell in edition["cells"]}
    stamp = {"lesson": lesson, "edition": sha256(repr(cells).encode()).hexdigest()[:8], "cells": cells}
    return edition | {"metadata": edition["metadata"] | {"cardtable": stamp}}


def has_work(notebook: Notebook) -> bool:
    """True also if it has no stamp to tell by."""
    return bool(_work_in(notebook, _stamp(notebook)))


def carry(old: Notebook, new: Notebook) -> Notebook:
    """The new edition, with the old one's answers, and the cells that the student added or changed."""
    new, stamp = deepcopy(new), _stamp(old)
    places = {_key(cell): cell for cell in new["cells"]}
    if not any(_is_answer(places.get(_key(cell), {})) for cell in old["cells"]):
        raise CannotCarry("The two notebooks have no exercise in common, so they are not the same lesson.")
    work = _work_in(old, stamp or _stamp(stamped(new, "")))
    below: dict[str, list[Cell]] = {}  # the student's own cells, by the lesson's cell above them
    above, filled = "", set()
    for number, cell in enumerate(old["cells"]):
        key = _key(cell)
        if key in places:
            above = key
        if number not in work or _is_the_lessons(places.get(key), stamp):
            continue
        if key in places and key not in filled and _may_replace(places[key], stamp):
            places[key]["source"] = cell["source"]
            filled.add(key)
        else:
            below.setdefault(above, []).append(_loose(cell, number))
    cells = below.get("", [])
    for cell in new["cells"]:
        cells += [cell, *below.pop(_key(cell), [])]
    return new | {"cells": cells}


def carry_file(old: Path, new: Path) -> None:
    """`old` is left as it is, and so is a `new` that has been worked in."""
    edition = read(new)
    if has_work(edition):
        raise CannotCarry(f"{new} has been worked in, so it was left alone. Unpack the zip in another place.")
    new.write_bytes(as_bytes(carry(read(old), edition)))


def read(path: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            _key(cell), _digest(cell), cell["cell_type"]
    except OSError as error:
        raise CannotCarry(f"{path} cannot be opened: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CannotCarry(f"{path} is not a notebook, or is damaged.") from None
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")


def _work_in(notebook: Notebook, stamp: dict[str, str]) -> set[int]:
    handed_out = set(stamp.values())
    cells = enumerate(notebook["cells"])
    return {number for number, cell in cells if _text(cell) and _digest(cell) not in handed_out}


def _is_the_lessons(place: Cell | None, stamp: dict[str, str]) -> bool:
    """A locked cell always follows the lesson. So does its prose, if nothing says who changed it."""
    if place is None or _is_answer(place):
        return False
    return bool(_marking(place).get("locked")) or (place["cell_type"] != "code" and not stamp)


def _may_replace(place: Cell, stamp: dict[str, str]) -> bool:
    """An example that both have changed is kept twice."""
    return _is_answer(place) or stamp.get(_key(place)) == _digest(place)


def _loose(cell: Cell, number: int) -> Cell:
    """With no outputs, and nothing that would pass for one of the lesson's cells."""
    loose = {"cell_type": cell["cell_type"], "source": cell["source"], "metadata": {}}
    if cell["cell_type"] == "code":
        loose |= {"outputs": [], "execution_count": None}
    elif "attachments" in cell:
        loose["attachments"] = cell["attachments"]
    return loose | {"id": f"own-{number}-{_digest(cell)}"}


def _stamp(notebook: Notebook) -> dict[str, str]:
    return dict(notebook.get("metadata", {}).get("cardtable", {}).get("cells", {}))


def _marking(cell: Cell) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("nbgrader", {}))


def _is_answer(cell: Cell) -> bool:
    return bool(_marking(cell).get("solution"))


def _key(cell: Cell) -> str:
    """What stays the same from one edition to the next. Colab keeps an id in the metadata."""
    name = _marking(cell).get("grade_id") or cell.get("id") or cell.get("metadata", {}).get("id")
    return str(name or _digest(cell))


def _text(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").strip()


def _digest(cell: Cell) -> str:
    return sha256(_text(cell).encode(errors="replace")).hexdigest()[:8]
