"""Stand-ins for a student: a lesson's cells, and a real IPython shell to run them in."""

import ast
import atexit
import re
from functools import cache
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from autograder.lessons.masters import check_in
from cardtable.checks.marking import judge
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.lessons.catalogue import KIT
from cardtable.notebook import kernel
from cardtable.views.report import report

ROOT = Path(__file__).resolve().parent.parent
LESSON_NAMES = sorted(path.name for path in (ROOT / "solutions").iterdir() if path.is_dir())


def read_lesson(lesson, edition="solutions"):
    return nbformat.read(ROOT / edition / lesson / f"{lesson}.ipynb", as_version=4)


def is_answer(cell):
    return cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution")


def defined_in(source):
    return {node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


@cache
def answer_cells(lesson, edition="solutions"):
    return [cell.source for cell in read_lesson(lesson, edition).cells if is_answer(cell)]


@cache
def checks_of(lesson):
    checks = [check_in(cell, KIT) for cell in read_lesson(lesson).cells]
    return {check.exercise: check for check in checks if check}


def with_answers(lesson, *sources):
    """The student edition, with each of these in the answer cell that it belongs in."""
    notebook = read_lesson(lesson, "notebooks")
    for source in sources:
        (cell,) = [c for c in notebook.cells if is_answer(c) and defined_in(c.source) & defined_in(source)]
        cell.source = source
    return notebook


def without_experiments(notebook):
    """They take most of a lesson's time, and no mark rests on them."""
    slow = re.compile(r"cardtable\.(play|watch|replay|measure|compare|review)\(|microseconds_per_take").search
    notebook.cells = [cell for cell in notebook.cells if "nbgrader" in cell.metadata or not slow(cell.source)]
    return notebook


class Student:
    """One notebook session."""

    def __init__(self, *cells):
        InteractiveShell.clear_instance()
        self.shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        atexit.unregister(self.shell.atexit_operations)  # or thousands of shells would be kept, and tidied at exit
        for cell in cells:
            self.run(cell)

    @classmethod
    def of(cls, exercise, *cells, edition="solutions"):
        """A student who has run the setup and the answers of the exercise's lesson, and then these cells."""
        lesson = KIT.exercises[exercise].lesson
        setup = f"import random, cardtable; cardtable.setup({lesson!r})"
        return cls(setup, *answer_cells(lesson, edition), *cells)

    def run(self, cell, cell_id=None):
        """Run a cell. Returns what it showed, as text."""
        with capture_output() as self.output:
            self.last = self.shell.run_cell(cell, cell_id=cell_id)
        shown = [output.data["text/plain"] for output in self.output.outputs]
        return "\n".join([self.output.stdout, self.output.stderr, *shown]).strip()

    def judge(self, exercise, seed=PRACTICE_SEED, seconds=600, **options):
        check = checks_of(KIT.exercises[exercise].lesson)[exercise]
        with kernel.open_bench() as bench:
            return judge(bench.run, KIT.exercise(exercise), check.points, check.bars, seed, seconds, **options)

    def message(self, exercise):
        return report(self.judge(exercise)).text
