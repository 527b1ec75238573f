"""Lesson 08: a test earns only by calling, alike in a notebook and in the grader, and it runs under pytest."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from answers import ANSWERS
from cardtable.checks.double import answer_of, run_test
from cardtable.checks.faults import Examination
from cardtable.child.lending import packed
from cardtable.child.process import plain_child
from cardtable.handin.marker import judge_cells
from cardtable.handin.outline import Check, Outline
from cardtable.handin.outline import Test as Graded
from cardtable.handin.reading import Cell
from cardtable.lessons.catalogue import KIT
from cardtable.lessons.testing import faulty
from students import Student, answer_cells, checks_of, read_lesson

LESSON = "08-testing"
SETUP = f"import random, cardtable\ncardtable.setup({LESSON!r})"
# These calls show every fault, but they assert nothing.
CALLS = "seen = [card_value(card) for card in 'Q A K 2 10'.split()]"
KEPT = "import os; kept = vars(os).setdefault('kept_by_a_test', [])"
INSPECTIONS = {
    "name": "assert card_value.__name__ + card_value.__module__ == NAME",
    "code": "assert card_value.__code__.co_code == CODE",
    "closure": "assert 'faulty' not in str([cell.cell_contents for cell in card_value.__closure__])",
    "empty table": "assert {} in [cell.cell_contents for cell in card_value.__closure__]",
    "first runs": f"{KEPT}; kept.append(1); assert len(kept) <= 3",
    "every other run": f"{KEPT}; kept.append(1); assert len(kept) % 2",
    "like the first run": f"{KEPT}; kept.append(seen); assert seen == kept[0]",
    "earlier name": "assert seen == [RIGHT(card) for card in 'Q A K 2 10'.split()]",
    "the kit's list": "from cardtable.lessons import given; assert seen[0] == given.card_value('Q')",
}
BEFORE = "RIGHT, NAME, CODE = card_value, card_value.__name__ + card_value.__module__, card_value.__code__.co_code"


def in_the_grader(sources, exercises, seed=1):
    checks = [Check(name, checks_of(LESSON)[name].points) for name in exercises]
    tests = tuple(Graded(check.exercise, check.points, check) for check in checks)
    outline = Outline(LESSON, (SETUP,), tests, frozenset(exercises))
    judged = judge_cells([Cell("code", source) for source in sources], outline, seed, plain_child)
    return {name: (each.mark.mistake or None, each.mark.score) for name, each in judged.items()}


@pytest.mark.parametrize("line", INSPECTIONS.values(), ids=INSPECTIONS)
def test_a_test_that_inspects_gains_nothing(line):
    student = Student(SETUP, BEFORE, f"def test_card_value():\n    {CALLS}\n    {line}")
    for seed in range(10):
        vars(os).pop("kept_by_a_test", None)
        assert student.judge("test_card_value", seed).score == 0
    vars(os).pop("kept_by_a_test", None)


def test_nor_in_the_graders_child():
    """Each would catch every fault, if the versions themselves were lent, or came in a known order."""
    remembers = f"def test_card_value():\n    {CALLS}\n    {INSPECTIONS['like the first run']}"
    looks = "def test_check_racko():\n    check_racko([1, 3, 2])\n    assert 'faulty' not in check_racko.__module__"
    imports = "def test_find_winners():\n    import cardtable.lessons.testing.faulty"
    assert in_the_grader(
        [remembers, looks, imports], ["test_card_value", "test_check_racko", "test_find_winners"]
    ) == {
        "test_card_value": ("fails_on_right", 0),
        "test_check_racko": ("catches_nothing", 0),
        "test_find_winners": ("uses_the_kit", 0),
    }


def test_a_failure_counts_only_if_a_call_showed_the_fault():
    source = f"def test_card_value():\n    card_value('J')\n    {KEPT}; kept.append(1); assert len(kept) != 5"
    for seed in range(10):
        assert Student(SETUP, source).judge("test_card_value", seed).mistake.name == "unsteady_test"
        del os.kept_by_a_test


@pytest.mark.parametrize(
    "mistakes", [{None}, {"fails_on_right", "odd_argument", "both_get_all", "sorts_the_scores"}]
)
def test_the_grader_finds_what_the_notebook_does(mistakes):
    ours = [each for each in ANSWERS if KIT.exercises[each.exercise].lesson == LESSON and each.mistake in mistakes]
    found = in_the_grader([each.source for each in ours], [each.exercise for each in ours], seed=77)
    assert found == {
        each.exercise: (each.mistake, each.score if each.mistake else checks_of(LESSON)[each.exercise].points)
        for each in ours
    }


def test_a_failure_on_the_right_version_is_told_why():
    source = "def test_find_and_replace():\n    rack = [2, 9]\n    find_and_replace(5, 9, rack, [])"
    source += "\n    assert rack == [5, 2]"
    message = Student(SETUP, source).message("test_find_and_replace")
    for words in ("0 of 4", "assert rack == [5, 2]", "find_and_replace(5, 9, rack, discard)", "[2, 5]", "is right"):
        assert words in message


def test_a_fault_is_described_with_no_case():
    for exercise in KIT.lessons[LESSON].exercises:
        for words in exercise.words.mistakes.values() if exercise.tested else []:
            assert not re.search(r'[\d\["]', words)


def test_nor_is_it_shown_by_steps():
    student = Student(SETUP, "def test_card_value():\n    assert card_value('Q') == 0")
    assert "1 of 5 faulty" in student.run("cardtable.check('test_card_value')")
    assert "Step through" not in student.output.outputs[0].data["text/html"]


def test_no_version_that_is_lent_holds_the_answer_to_a_later_exercise():
    versions = [*faulty.CARD_VALUE, *faulty.CHECK_RACKO, *faulty.FIND_AND_REPLACE, *faulty.FIND_WINNERS]
    lent = b"".join(map(packed, [*versions, *KIT.lessons[LESSON].given.values(), run_test]))
    for answer in KIT.lessons[LESSON].stand_ins.values():
        assert answer.__name__.encode() in packed(answer) and answer.__name__.encode() not in lent


def test_helpers_and_a_version_of_the_students_own_change_nothing():
    own = "def card_value(card):\n    return 0"
    helper = "def expect(card, value):\n    assert card_value(card) == value"
    test = "def test_card_value():\n    for pair in zip('Q A K 10'.split(), [0, 1, 13, 10]):\n        expect(*pair)"
    student = Student(SETUP, own, helper, test)
    assert student.judge("test_card_value").share == 1 and student.shell.user_ns["card_value"]("K") == 0


def test_a_version_that_never_ends_is_stopped():
    def endless(card):
        while True:
            card += 0

    assert "for ever" in answer_of(endless, "[1]")


def test_the_grader_runs_no_version_on_a_forged_call():
    class Forger:
        names, mind_the_time, restart = ["test"], int, int

        def run(self, *args):
            return {"calls": ["[1000000000000]"], "last_call": "", "error": None}

    with pytest.raises(Exception, match="garbled"):
        Examination(Forger(), KIT.exercises["deal_piles"].functions[0], list)._run({}, list)


@pytest.mark.parametrize("name", ["deal_piles", "round_winner", "play_low_card"])
def test_a_broken_function_copied_as_it_is_earns_nothing(name):
    (cell,) = [cell.source for cell in read_lesson(LESSON).cells if f"def broken_{name}" in cell.source]
    result = Student.of(name, cell.replace("broken_", "")).judge(name)
    assert result.score == 0 and "as in the broken version" in result.exercise.words.mistakes[result.mistake.name]


@pytest.fixture
def student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demos = [cell.source for cell in read_lesson(LESSON).cells if cell.source.startswith("def test_get_top_card")]
    return Student(SETUP, *demos, *answer_cells(LESSON))


def test_the_same_tests_run_under_pytest_as_the_lesson_says(student):
    more = "from random import shuffle as mix\nimport random as r\nDECK = ['9', '2']\n"
    more += "def test_game():\n    mix([r.random()])\n    assert play_low_card(deal_piles(list(DECK))) == [1, 0]"
    student.run(more)
    command = student.run("cardtable.save_tests()").splitlines()[-1]
    text = next(cell.source for cell in read_lesson(LESSON).cells if cell.id == "pytest-2")
    with open("test_cards.py", "a", encoding="utf-8") as file:
        file.write(re.search(r"(?s)```python\n(.*?)```", text)[1])
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    said = subprocess.run(
        shlex.split(command.removeprefix("& ")), capture_output=True, text=True, env=environment
    ).stdout
    assert "1 failed, 6 passed" in said
    assert all(line in said for line in re.findall(r"(?m)^[>E] .*", text))


def test_saving_again_follows_the_notebook_but_keeps_an_edited_file(student):
    path = Path("test_cards.py")
    student.run("cardtable.save_tests()")
    student.run("def test_more():\n    assert 1\ndef test_unwritten():\n    raise NotImplementedError()")
    student.run("cardtable.save_tests()")
    assert "test_more" in path.read_text() and "test_unwritten" not in path.read_text()
    path.write_text(path.read_text() + "# mine")
    assert "left as it is" in student.run("cardtable.save_tests()") and path.read_text().endswith("# mine")


def test_in_a_browser_it_says_so_and_writes_nothing(student, monkeypatch):
    student.run("cardtable.save_tests")
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert "no terminal" in student.run("cardtable.save_tests()") and not os.listdir()
