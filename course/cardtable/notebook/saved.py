"""The running notebook, as it was last saved. A kernel is not told of its cells, so `total` reads them here."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.bench.copies import Namespace
from cardtable.handin.outline import named_in
from cardtable.handin.reading import MAX_FILE_BYTES

MOST_FILES = 30  # to look through, where the front end does not say which is open


class SavedCell(NamedTuple):
    is_code: bool
    source: str
    marking: dict[str, Any]  # nbgrader's


@dataclass(frozen=True)
class Saved:
    name: str
    when: float
    cells: list[SavedCell]

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]


def saved_notebook(lesson: str, namespace: Namespace) -> Saved | None:
    """The one that the front end names, or else the latest in this folder that sets the lesson up."""
    named = [namespace.get("__vsc_ipynb_file__"), namespace.get("__session__"), os.environ.get("JPY_SESSION_NAME")]
    paths = [Path(path) for path in named if isinstance(path, str)]
    with suppress(OSError):
        paths += sorted(Path().glob("*.ipynb"), key=os.path.getmtime, reverse=True)[:MOST_FILES]
    for saved in filter(None, map(_read, paths)):
        set_up = named_in(saved.code, "setup")
        if lesson in set_up or (set_up and not lesson):
            return saved
    return None


def _read(path: Path) -> Saved | None:
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if path.stat().st_size <= MAX_FILE_BYTES:
            cells = [_cell(each) for each in json.loads(path.read_bytes())["cells"]]
            return Saved(path.name, path.stat().st_mtime, cells)
    return None


def _cell(cell: Any) -> SavedCell:
    marking = dict(cell.get("metadata", {}).get("nbgrader", {}))
    return SavedCell(cell["cell_type"] == "code", "".join(cell["source"]), marking)
