"""Puts a student's cells back into the lesson's own structure, for formgrader and the feedback page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.lessons.lesson import Lesson
from cardtable.handin.outline import defined_names
from cardtable.handin.reading import Cell
from cardtable.handin.recovery import is_code_as_text


@dataclass
class Layout:
    """By the index of a cell in the master."""

    answers: dict[int, str] = field(default_factory=dict)  # what the student put in that answer cell, if anything
    extras: dict[int, list[Cell]] = field(default_factory=lambda: defaultdict(list))  # their own cells after it


def lay_out(cells: Sequence[Cell], lesson: Lesson) -> Layout:
    handed_out = {cell.source.strip() for cell in lesson.outline.edition} | {""}
    answers = {index for index, marking in enumerate(lesson.markings) if marking.get("solution")}
    known = _landmarks(lesson, answers)
    layout, place = Layout(), -1
    for cell in (piece for whole in cells for piece in _pieces(whole, known)):
        as_code = cell.kind == "code" or is_code_as_text(cell, lesson.outline)
        clues = [("grade_id", cell.grade_id), ("id", cell.id), ("source", cell.source.strip())]
        clues += [("defines", name) for name in sorted(defined_names(cell.source)) if as_code]
        index = next((known[clue] for clue in clues if clue in known), None)
        place = place if index is None else index
        if cell.source.strip() in handed_out:
            continue
        if index is not None and index in answers:
            layout.answers[index] = "\n\n".join(filter(None, [layout.answers.get(index), cell.source]))
        elif index is None or cell.kind == "code":  # not the lesson's own text, from another edition
            layout.extras[place].append(cell)
    for index in sorted(answers):
        if lesson.model[index].kind == "markdown":
            _gather_writing(layout, index)
    return layout


def _landmarks(lesson: Lesson, answers: set[int]) -> dict[tuple[str, str], int]:
    known: dict[tuple[str, str], int] = {}
    for index, cell in enumerate(lesson.model):
        known |= {
            ("grade_id", cell.grade_id): index,
            ("id", cell.id): index,
            ("source", cell.source.strip()): index,
        }
        if index in answers and cell.kind == "code":
            known |= {("defines", name): index for name in defined_names(cell.source)}
    return {clue: index for clue, index in known.items() if clue[1]}


def _pieces(cell: Cell, known: dict[tuple[str, str], int]) -> list[Cell]:
    """A script, or any cell of the student's own that holds several answers, is cut before each definition."""
    answered = {known.get(("defines", name)) for name in defined_names(cell.source)} - {None}
    if cell.kind != "code" or cell.grade_id or ("id", cell.id) in known or len(answered) < 2:
        return [cell]
    opening, *parts = re.split(r"(?m)^(?=(?:def|class)[ \t])", cell.source)
    parts[:1] = [opening + "".join(parts[:1])]
    return [cell._replace(source=part.rstrip()) for part in parts]


def _gather_writing(layout: Layout, index: int) -> None:
    """A written answer may be in a new cell beside its own. Failing that, any text of the student's may be it."""

    def is_writing(cell: Cell) -> bool:
        return cell.kind != "code" or not re.search(r"(?m)^[ \t]*[^#\s]", cell.source)

    def take(places: Sequence[int]) -> list[str]:
        taken = [cell.source for place in places for cell in layout.extras[place] if is_writing(cell)]
        layout.extras |= {
            place: [cell for cell in layout.extras[place] if not is_writing(cell)] for place in places
        }
        return taken

    parts = [*take([index - 1]), *filter(None, [layout.answers.get(index)]), *take([index])]
    if parts := parts or take(sorted(layout.extras)):
        layout.answers[index] = "\n\n".join(parts)
