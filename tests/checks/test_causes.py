"""A message gives a cause only on evidence. Each case lists what it should say, and what once was said falsely."""

import re
from pathlib import Path

import pytest

from answers import RIGHT, completed
from cardtable.checks.causes import sure_slip
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.lessons.catalogue import KIT
from cardtable.notebook import checking, kernel
from sampling import some
from students import Student

TEXT = (Path(__file__).parent / "causes.txt").read_text(encoding="utf-8")
CASES = re.findall(r"(?ms)^=== (\w+)\n((?:[+-] [^\n]*\n)+)(.*?)(?=^===|\Z)", TEXT)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(checking, "SECONDS", 600)


def message(exercise, source):
    lesson = KIT.exercises[exercise].lesson
    student = Student.of(exercise, edition="notebooks")
    student.run(completed(source.strip().replace("<no-break space>", "\xa0"), lesson), "answer")
    return student.run(f"cardtable.check({exercise!r}, points=4);")


@pytest.mark.parametrize(("exercise", "phrases", "source"), CASES, ids=[case[0] for case in CASES])
def test_what_a_slip_is_told(exercise, phrases, source):
    text = message(exercise, source)
    for phrase in phrases.splitlines():
        assert (phrase[2:] in text) == (phrase[0] == "+"), text


def test_no_right_answer_has_a_sure_slip():
    for answer in some(RIGHT, 30):
        Student.of(answer.exercise, answer.source, edition="notebooks")
        with kernel.open_bench() as bench:
            trial = Trial(bench.run, KIT.exercises[answer.exercise], keep_own=False)
            assert sure_slip(trial, Mistake("wrong", facts=[("Your result", "1")])) == "", answer.source


def test_trying_changes_leaves_the_notebook_and_the_mark_alone():
    student = Student.of(
        "pile_push", completed("class Pile:\n    def push(self, card): self.size -= 1", "06-racko-classes")
    )
    student.run("calls = []\ndef make_deck():\n    calls.append(1)\n    return list(range(1, 60))")
    code = student.shell.user_ns["Pile"].push.__code__, student.shell.user_ns["make_deck"].__code__
    assert "every case passes" in student.run("cardtable.check('make_deck', points=2)")
    assert float(student.last.result) == 0 and student.shell.user_ns["calls"] == []
    student.run("cardtable.check('pile_push', points=2)")
    assert code == (student.shell.user_ns["Pile"].push.__code__, student.shell.user_ns["make_deck"].__code__)
