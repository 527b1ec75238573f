"""The examples of docs/your-own.md, and an instructor who follows them."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.lessons.lesson import load_lesson
from autograder.sandbox.job import Job, Sandbox
from cardtable.handin.outline import parse_check
from classes import LISTS, cell_of, write
from students import ROOT

PAGE = (ROOT / "docs" / "your-own.md").read_text(encoding="utf-8")


def block(words):
    """The page's one code block with these words in it."""
    (found,) = [text for text in re.findall(r"(?ms)^```\w+\n(.*?)\n```$", PAGE) if words in text]
    return found


CHECK, WORDS, MODEL = block("@slot_of.part"), block("[slot_of]"), block("def slot_of")
ANSWERS = {
    "right": MODEL,
    "index": MODEL.replace(" + 1", ""),
    "minus": MODEL.replace("return None", "return -1"),
}
# A check that only trips over an answer like "minus"
FRAGILE = CHECK.replace("call.result in (0, -1)", "1 / ((call.result or 0) + 1)")


def typed(source, kind, grade_id, points=None):
    """A cell as the Create Assignment panel leaves it."""
    marking = {"grade": kind == "Autograded tests", "solution": kind == "Autograded answer", "task": False}
    marking |= {"locked": not marking["solution"], "grade_id": grade_id, "schema_version": 3}
    return new_code_cell(source, metadata={"nbgrader": marking | ({"points": int(points)} if points else {})})


def five_cells():
    panel = dict.fromkeys(["model answer", "check"])
    for row in panel:
        panel[row] = re.search(rf"\| the {row} \| (.+) \| `(.+)` \| ?(\d*) \|", PAGE).groups()
    return [
        new_code_cell(block('predict("slot_of")')),
        new_markdown_cell(block("**Your turn.**")),
        typed(MODEL, *panel["model answer"]),
        typed(block('check("slot_of"'), *panel["check"]),
        new_code_cell(block('hint("slot_of")')),
    ]


def save(course, lesson, notebook):
    course.master(lesson).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, course.master(lesson))


def with_files(course, check=CHECK, words=WORDS):
    files = {"slots.py": check, "slots.toml": words}
    write(
        course.exercises, {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    )
    return course


def set_check(notebook, source):
    check = parse_check(source)
    cell = cell_of(notebook, f"check-{check.exercise}")
    cell.source, cell.metadata.nbgrader.points = source, check.points


def handed_in(course, answer, lesson=LISTS):
    """The student edition, with the model answers but for this one."""
    notebook = nbformat.read(course.notebooks / lesson / f"{lesson}.ipynb", 4)
    for cell, model in zip(notebook.cells, nbformat.read(course.master(lesson), 4).cells, strict=True):
        cell.source = answer if model.source == MODEL else model.source
    return notebook


def model_with(course, answer, lesson=LISTS):
    lesson = load_lesson(course, lesson)
    cells = [cell._replace(source=answer) if cell.source == MODEL else cell for cell in lesson.model]
    return Job(cells, lesson.outline, 1, Sandbox(()))
