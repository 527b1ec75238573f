"""A small made-up class, as Canvas would hand it over."""

import re
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from autograder.course import Course, CourseError
from autograder.files.sheets import write_sheet
from autograder.files.zips import Files, write_zip, zipped
from autograder.lessons.masters import read_master
from autograder.sample.classmates import CLASSMATES, FORGETS_TO_POP, RETURNS_EARLY
from autograder.sample.written import write_answers
from cardtable.handin.outline import defined_names

LISTS, RACKO, QUEEN = "01-racko-lists", "03-racko-strategy", "05-queen-strategy"
POINTS = 20

NEVER_ENDS = """def make_deck():
    deck = []
    card = 1
    while card <= 60:
        deck.append(card)
    return deck"""
NO_MEMORY = """def draw(discarded):
    if card_value(discarded) <= 4:
        return "discard"
    return "draw"


def switchCard(tableCardNr, hand):
    print("thinking about", hand)
    return card_value(hand) <= 4"""
STRAYS = '!pip install racko\nname = input("Your name? ")\nexit()'


def make_sample(course: Course, folder: Path) -> tuple[Path, Path, Path]:
    """Returns the download of lesson 01, that of the strategies, which only some wrote, and the gradebook."""
    lists, strategies, gradebook = folder / "submissions.zip", folder / "strategies.zip", folder / "gradebook.csv"
    if lists.exists() or strategies.exists() or gradebook.exists():
        raise CourseError(f"{folder} holds a class already. Give a new folder.")

    def solved(lesson: str, *answers: str) -> NotebookNode:
        return _solved(read_master(course, lesson), *answers)

    students = _students(solved)
    for name, work in CLASSMATES.items():
        lessons = zip((LISTS, RACKO, QUEEN), work, strict=True)
        students[f"Sample, {name}"] = {
            f"{lesson}.ipynb": solved(lesson, *answers) for lesson, answers in lessons if lesson in course.lessons()
        }
    write_answers(students)
    students["Sample, Blank Copy"]["01-racko-lists-1.ipynb"] = (
        course.notebooks / LISTS / f"{LISTS}.ipynb"
    ).read_bytes()
    rows: list[tuple[str | float, ...]] = [("    Points Possible", "", "", POINTS, POINTS, POINTS)]
    downloads: dict[Path, Files] = {lists: {}, strategies: {}}
    for user, (name, files) in enumerate(students.items(), start=1001):
        rows.append((name, str(user), "CS1", "", "", ""))
        prefix = re.sub(r"\W", "", name.lower()) + "_LATE" * ("Late" in name)
        for attachment, (file, data) in enumerate(files.items(), start=50 * user):
            download = downloads[strategies if file.startswith((RACKO, QUEEN)) else lists]
            download[f"{prefix}_{user}_{attachment}_{file}"] = _saved(data)
    for path, download in downloads.items():
        write_zip(path, download, "sample")
    columns = ("Racko lists (101)", "Queen strategy (105)", "Racko strategy (103)")
    write_sheet(gradebook, ("Student", "ID", "Section", *columns), rows)
    return lists, strategies, gradebook


def _students(solved: Callable[..., NotebookNode]) -> dict[str, dict[str, NotebookNode | bytes]]:
    """Each is named after what they did."""
    lists, queen = f"{LISTS}.ipynb", f"{QUEEN}.ipynb"
    stripped, copied, strays = solved(LISTS), solved(LISTS), solved(LISTS)
    stripped.cells = [cell for cell in stripped.cells if "cardtable" not in cell.source]
    for cell in stripped.cells:
        cell.metadata = {}
    copied.cells += [NotebookNode(cell, id="copy") for cell in copied.cells if cell.id == "answer-shuffle"]
    strays.cells.insert(2, nbformat.v4.new_code_cell(STRAYS))
    script = "\n\n".join(cell.source for cell in solved(LISTS).cells if cell.id.startswith("answer"))
    return {
        "Sample, All Right": {lists: solved(LISTS), queen: solved(QUEEN)},
        "Sample, Two Slips": {lists: solved(LISTS, FORGETS_TO_POP, RETURNS_EARLY), queen: solved(QUEEN, NO_MEMORY)},
        "Sample, Endless Loop": {lists: solved(LISTS, NEVER_ENDS), queen: solved(QUEEN)},
        "Sample, Late": {
            "01-racko-lists (1).ipynb": solved(LISTS, FORGETS_TO_POP),
            queen: solved(QUEEN, NO_MEMORY),
        },
        "Sample, Checks Deleted": {"Untitled.ipynb": stripped},
        "Sample, Cell Copied": {lists: copied},
        "Sample, Stray Lines": {lists: strays},
        "Sample, Blank Copy": {lists: solved(LISTS)},
        "Sample, Zipped": {"homework.zip": zipped({f"homework/{lists}": _saved(solved(LISTS))})},
        "Sample, Script": {f"{LISTS}.py": script.encode()},
        "Sample, Cut Short": {lists: _saved(solved(LISTS))[:5000]},
        "Sample, Printout": {f"{QUEEN}.pdf": b"%PDF-1.7\n"},
        "Sample, Absent": {},
    }


def _saved(file: NotebookNode | bytes) -> bytes:
    return file if isinstance(file, bytes) else str(nbformat.writes(file)).encode()


def _solved(notebook: NotebookNode, *answers: str) -> NotebookNode:
    """The model answer as a student's, with these in place of the cells that define the same function."""
    for cell in notebook.cells:
        cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", cell.source)
        for answer in answers:
            if cell.id.startswith("answer") and defined_names(answer) & defined_names(cell.source):
                cell.source = answer
    return notebook
