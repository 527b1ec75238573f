"""What must hold of every lesson's text."""

import ast
import contextlib
import io
import re
from itertools import pairwise
from symtable import symtable

import pytest

from cardtable.lessons.catalogue import KIT
from students import LESSON_NAMES, answer_cells, checks_of, defined_in, is_answer, read_lesson

FOR_CS2 = "06-racko-classes"
NOT_TAUGHT = (ast.comprehension, ast.Lambda, ast.ClassDef, ast.AnnAssign, ast.Try, ast.Dict, ast.JoinedStr)

each_lesson = pytest.mark.parametrize("lesson", LESSON_NAMES)
each_exercise = pytest.mark.parametrize("exercise", KIT.exercises.values(), ids=KIT.exercises)


def code_of(lesson):
    return [cell for cell in read_lesson(lesson).cells if cell.cell_type == "code"]


def solution_blocks(text):
    return re.findall(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", text, re.S)


@each_lesson
def test_each_exercise_has_a_prediction_then_a_check_then_hints(lesson):
    assert list(checks_of(lesson)) == [exercise.name for exercise in KIT.lessons[lesson].exercises]
    text = "".join("".join(cell.source.split()) for cell in code_of(lesson))
    for name in checks_of(lesson):
        assert text.index(f'predict("{name}")') < text.index(f'check("{name}"') < text.index(f'hint("{name}")')


@each_lesson
def test_the_points_are_as_the_lesson_says(lesson):
    cells = read_lesson(lesson).cells
    points = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
    assert (f"worth {points} points" if points else "not marked") in cells[0].source


@pytest.mark.parametrize("lesson", [name for name in LESSON_NAMES if name != FOR_CS2])
def test_the_code_uses_only_what_is_taught(lesson):
    nodes = [
        node
        for cell in code_of(lesson)
        if "cardtable.check" not in cell.source
        for node in ast.walk(ast.parse(cell.source))
    ]
    assert [ast.unparse(node) for node in nodes if isinstance(node, NOT_TAUGHT)] == []


@each_lesson
def test_no_demo_cell_defines_a_name_that_an_answer_defines_or_needs(lesson):
    answers = symtable("\n".join(answer_cells(lesson)), "answers", "exec")
    functions = [each for top in answers.get_children() for each in (top, *top.get_children())]
    needed = {
        name for function in functions if function.get_type() == "function" for name in function.get_globals()
    }
    demos = "\n".join(cell.source for cell in code_of(lesson) if "nbgrader" not in cell.metadata)
    defined = {name.get_name() for name in symtable(demos, "demos", "exec").get_symbols() if name.is_assigned()}
    assert defined & (needed | set(answers.get_identifiers())) == set()


@each_lesson
def test_the_student_edition_holds_no_answer_and_no_output(lesson):
    pairs = list(zip(read_lesson(lesson).cells, read_lesson(lesson, "notebooks").cells, strict=True))
    edition = "\n".join(cell.source for _, cell in pairs)
    for master, student in pairs:
        assert not master.get("outputs") and not student.get("outputs")
        if master.metadata.get("nbgrader", {}).get("solution"):
            for answer in solution_blocks(master.source) if is_answer(master) else master.source.split("\n\n"):
                assert answer.strip() not in (student.source if "\n" not in answer.strip() else edition)
            assert "YOUR" in student.source and "SOLUTION" not in student.source


@each_exercise
def test_hints_stop_short_of_the_answer(exercise):
    hints = exercise.words.hints
    (answer,) = [
        cell for cell in answer_cells(exercise.lesson) if exercise.functions[0].names[0] in defined_in(cell)
    ]
    lines = [
        line.strip().removeprefix("return ") for block in solution_blocks(answer) for line in block.splitlines()
    ]
    statements = [line for line in lines if len(line) > len('"discard"') and not line.endswith(":")]
    assert len(hints) >= 3
    assert [line for line in statements if line in " ".join(hints)] == []


@each_exercise
def test_a_prediction_is_true_and_replies_to_every_choice(exercise):
    prediction = exercise.prediction()
    assert len(set(prediction.replies.values())) >= 3 and prediction.answer in prediction.replies
    if prediction.code:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(prediction.code, dict(KIT.lessons[exercise.lesson].given))
        assert printed.getvalue().strip() == prediction.answer


@each_lesson
def test_a_written_answer_comes_with_the_words_that_were_tried_in_a_browser(lesson):
    cells = read_lesson(lesson).cells
    for above, cell in pairwise(cells):
        if cell.cell_type == "markdown" and cell.metadata.get("nbgrader", {}).get("solution"):
            assert "click the words in the cell below, then press **Enter**" in above.source
