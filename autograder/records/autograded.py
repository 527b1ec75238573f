"""The notebook that formgrader shows: the lesson, with the student's work and the checks' messages in it."""

import html
import json
from typing import Any

from autograder.lessons.lesson import Lesson
from autograder.records.attempts import Attempt
from autograder.records.layout import lay_out
from cardtable.handin.marks import Mark

AS_PROSE = "white-space: pre-wrap; word-break: normal; font: inherit"
AS_REMARKS = f"{AS_PROSE}; padding: 1em; border-left: 6px solid #b36b00; background: #fff4dc; color: #1d2733"


def autograded_notebook(lesson: Lesson, attempt: Attempt, remarks: list[str]) -> bytes:
    """`remarks` are for the marker, and go at the top."""
    layout = lay_out(attempt.cells, lesson)
    by_name = {mark.name: mark for mark in attempt.marked.marks} if attempt.marked else {}
    stubs = {cell.grade_id: cell.source for cell in lesson.outline.edition}
    cells = [_own_cell("markdown", "\n".join(remarks), "remarks", AS_REMARKS)] if remarks else []
    cells += [_own_cell(cell.kind, cell.source, f"own-0-{number}") for number, cell in enumerate(layout.extras[-1])]
    for index, master in enumerate(lesson.master.cells):
        marking = master.metadata.get("nbgrader", {})
        cell = dict(master, id=master.get("id", f"cell-{index}"))
        if marking.get("solution"):
            source = layout.answers.get(index, stubs.get(marking.grade_id, ""))
            cell = _own_cell(master.cell_type, source, cell["id"]) | {"metadata": master.metadata}
        elif master.cell_type == "code":
            mark = by_name.get(marking.get("grade_id"))
            cell |= {"outputs": _outputs(mark) if mark else [], "execution_count": None}
        cells.append(cell)
        for number, own in enumerate(layout.extras[index]):
            cells.append(_own_cell(own.kind, own.source, f"own-{index + 1}-{number}"))
    notebook = {"cells": cells, "metadata": lesson.master.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False).encode()


def _own_cell(kind: str, source: str, cell_id: str, style: str = AS_PROSE) -> dict[str, Any]:
    cell: dict[str, Any] = {"id": cell_id, "metadata": {}}
    if kind == "code":
        return cell | {"cell_type": "code", "source": source, "outputs": [], "execution_count": None}
    # Formgrader would run any script in a student's Markdown, with the instructor's rights.
    text = f'<pre style="{style}">{html.escape(source, quote=False)}</pre>'
    return cell | {"cell_type": "markdown", "source": text}


def _outputs(mark: Mark) -> list[dict[str, Any]]:
    message = {"text/plain": mark.message.text, "text/html": mark.message.html}
    score = {"text/plain": repr(float(mark.score))}
    return [
        {"output_type": "display_data", "data": message, "metadata": {}},
        {"output_type": "execute_result", "data": score, "metadata": {}, "execution_count": None},
    ]
