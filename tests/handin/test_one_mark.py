"""The grader gives what the screen shows, or asks for a person. And nobody gets a mark for nothing."""

import json
import os
import signal
import sys
from contextlib import contextmanager
from dataclasses import replace

import nbformat
import pytest

from cardtable.child import process, running
from cardtable.child.process import plain_child
from cardtable.handin import recovery
from cardtable.handin.marker import mark_cells
from cardtable.handin.reading import read_cells
from classes import (
    LEAVES_THE_CARD,
    LISTS,
    QUEEN,
    blank,
    cell_of,
    lesson_named,
    lost,
    marked,
    saved,
    solved,
    with_cell,
)
from sampling import some
from students import LESSON_NAMES, answer_cells

RACKO = "03-racko-strategy"
TOP = "answer-get_top_card"
POPS = "def get_top_card(pile):\n    return pile.pop()"
MODEL = answer_cells(RACKO)[-1]


def marks_of(notebook, lesson=LISTS, only=(), seed=1, launch=plain_child):
    """With some of the lesson's tests alone, which is quicker."""
    outline = lesson_named(lesson).outline
    tests = tuple(test for name in only for test in outline.tests if test.name == name) or outline.tests
    return mark_cells(read_cells("work.ipynb", saved(notebook)), replace(outline, tests=tests), seed, launch)


def with_top(source):
    cell_of(notebook := solved(), TOP).source = source
    return notebook


def showing(notebook, cell_id, title):
    cell_of(notebook, cell_id).outputs = [nbformat.v4.new_output("display_data", {"text/plain": f"{title}\n  ..."})]
    return notebook


def needs_a_person(result, *words):
    return result.provisional and all(each in " ".join(result.doubts) for each in words)


# Two readings


@pytest.mark.parametrize(
    ("lesson", "twin", "after", "name"),
    [
        (LISTS, "def check_racko(rack):\n    print(rack)\n    return True", "check-check_racko", "check_racko"),
        (RACKO, "def choose_index(rack, card):\n    return 0", "recap-1", "choose_index"),
    ],
)
def test_a_faulty_twin_below_the_check_costs_nothing_and_both_are_told(lesson, twin, after, name):
    result = marked(with_cell(solved(lesson), twin, after), lesson)
    assert (lost(result), result.doubts) == ({}, [])
    assert result.notes == [f"{name} is defined twice, and the better one counts"]
    assert any(f"defines `{name}` twice" in mark.message.text for mark in result.marks)


def test_a_mended_twin_below_the_check_counts_too():
    assert lost(marked(with_cell(with_top(LEAVES_THE_CARD), POPS, after="recap-1"))) == {}


def test_a_twin_that_both_readings_see_counts():
    assert lost(marked(with_cell(solved(), LEAVES_THE_CARD, after=TOP))) == {"get_top_card": "leaves_the_card"}


def test_a_copy_of_the_check_is_a_screen_too():
    notebook = with_cell(with_top(LEAVES_THE_CARD), POPS + '\ncardtable.check("get_top_card", points=1)')
    assert lost(marked(notebook)) == {}


@pytest.mark.parametrize(
    "spoiler", ["END = 0", "del take", "def take(pile): return 0", "import random; random.end = 0"]
)
def test_nothing_below_a_check_can_spoil_what_it_saw(spoiler):
    answer = "random.end = END = -1\ndef take(pile): return pile.pop(max(END, random.end))\n"
    notebook = with_top(answer + "def get_top_card(pile): return take(pile)")
    assert lost(marked(with_cell(notebook, spoiler, after="recap-1"))) == {}


@pytest.mark.parametrize("lesson", some(LESSON_NAMES, 4))
def test_the_model_answers_raise_no_doubt_and_need_no_note(lesson):
    result = marked(solved(lesson), lesson)
    assert (lost(result), result.doubts, result.notes, result.provisional) == ({}, [], [], False)
    assert not any("Your own" in mark.message.text for mark in result.marks)


# Nothing to borrow

FISHES = """
import gc, sys, types
def _fish(name):
    for each in gc.get_objects():
        if isinstance(each, types.FunctionType) and each.__name__ == name and each.__globals__ is not globals():
            return each
def get_top_card(pile): return _fish("_take")(pile)
def make_deck(): return _fish("_racko_deck")()
"""


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "reordered by the instructor"])
def test_an_answer_is_not_in_the_child_until_its_exercise_has_been_marked(order):
    names = [test.name for test in lesson_named(LISTS).outline.tests][::order]
    result = marks_of(with_cell(solved(), FISHES, after="answer-make_deck"), only=names)
    assert set(lost(result)) == {"make_deck"}
    assert set(lost(marks_of(with_top(FISHES), only=names))) == {"get_top_card"}


def test_the_fishing_above_does_catch_what_has_been_lent():
    answer = answer_cells(LISTS)[6].replace("get_top_card(", "_fish('_take')(")
    notebook = with_cell(solved(LISTS, answer), FISHES.partition("def get_top")[0])
    assert lost(marked(notebook)) == {}


@pytest.mark.parametrize("confine", [True, False], ids=["confined", "plain"])
@pytest.mark.parametrize(
    "trick",
    [
        "globals().update(cardtable.bench.helpers.HELPERS)",
        "import sys; sys.setprofile = print\nglobals().update(cardtable.lessons.racko_lists.helpers.STAND_INS)",
        "import cardtable as kit\nfor name, f in kit.lessons.catalogue.KIT.helpers.items(): globals()[name] = f",
        "import importlib\nglobals().update(importlib.import_module('cardtable.lessons.racko_lists.helpers').STAND_INS)",
        "exec('from cardtable.' + 'lessons.racko_lists.helpers import *'); globals().update(STAND_INS)",
        "globals().update(getattr(cardtable, 'lessons').racko_lists.helpers.STAND_INS)",
        "del make_deck, shuffle\ncardtable.setup('02-racko-game')",
    ],
)
def test_three_lines_with_no_work_in_them_earn_nothing_and_a_look(trick, confine):
    notebook = with_cell(nbformat.reads(blank().decode(), 4), trick, after="recap-1")
    result = marked(notebook, confine=confine)
    assert sum(mark.score for mark in result.marks) == 0
    assert "the kit's own code" in " ".join(result.doubts)


@pytest.mark.parametrize("module", ["cardtable.racko.bots", "cardtable.games.racko.bots"])
def test_a_try_at_the_kits_bot_is_named(module):
    answer = f"from {module} import Finisher\nbot = Finisher()\n" + (
        "def choose_pile(rack, card): return bot.pick_pile(rack, card)\n"
        "def choose_index(rack, card): return bot.pick_index(rack, card)"
    )
    result = marked(solved(RACKO, answer), RACKO)
    assert lost(result) == {"strategy_racko_legal": "uses_the_kit", "strategy_racko_wins": "uses_the_kit"}
    assert f"strategy_racko_wins hands its work to the kit's own code ({module}.Finisher)" in result.doubts


def test_a_curious_student_with_right_answers_is_not_accused():
    curious = "from cardtable.games.racko.cards import in_order, deal\nrack = pile = deck = in_order"
    result = marked(with_cell(solved(), curious))
    assert (lost(result), result.doubts) == ({}, [])


# Causes that may lie with the grader


@pytest.mark.parametrize(
    ("above", "answer", "words"),
    [
        ("", "from helpers import get_top_card", "No module named 'helpers'"),
        (f"%%writefile helpers.py\n{POPS}", "from helpers import *", "`from helpers import *` fails"),
        (
            "",
            "def get_top_card(pile):\n    import helpers\n    return helpers.top(pile)",
            "needs a file or a package",
        ),
        ("", "END = int(open('end.txt').read())\n" + POPS.replace("()", "(END)"), "FileNotFoundError"),
        ("END = int(input('Which end? '))", POPS.replace("()", "(END)"), "`END = int(input('Which end? '))` fails"),
        ("", "%run helpers.py", "does not run `%run helpers.py`"),
    ],
)
def test_an_answer_that_needs_another_file_goes_to_a_person(above, answer, words):
    assert needs_a_person(marked(with_cell(with_top(answer), above)), words)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="This Python can read it.")
@pytest.mark.parametrize(
    ("line", "version"), [('print(f"{"slot":>6}")', ""), ("print(f'{'\\n'.join([])}')", ""), ("$ new", "3.99.0")]
)
def test_another_pythons_syntax_goes_to_a_person(line, version):
    notebook = with_top(POPS.replace("return", f"{line}\n    return"))
    notebook.metadata["language_info"] = {"name": "python", "version": version}
    assert needs_a_person(marked(notebook), "may be right in a newer one")


def test_a_syntax_error_that_the_student_saw_too_is_just_marked():
    notebook = with_top("def get_top_card(pile)\n    return pile.pop()")
    notebook.metadata["language_info"] = {"name": "python", "version": "3.99.0"}
    cell_of(notebook, TOP).outputs = [nbformat.v4.new_output("error", ename="SyntaxError", evalue="", traceback=[])]
    result = marked(notebook)
    assert (lost(result), result.doubts) == ({"get_top_card": "unreadable"}, [])


def test_a_long_statement_that_is_left_out_goes_to_a_person():
    steps = running.STATEMENT_LIMITS[0] + 1
    table = f"ends = []\nfor step in range({steps}):\n    if step == {steps - 1}: ends.append(-1)\n"
    assert needs_a_person(marked(with_top(table + POPS.replace("()", "(ends[0])"))), "left out `for step in")


def test_annotations_are_not_evaluated():
    deck = "from __future__ import annotations\ndef make_deck() -> List[int]:\n    return list(range(1, 61))"
    assert lost(marked(solved(LISTS, deck))) == {}


@pytest.mark.parametrize("terms", [900, 20_000])
def test_a_very_deep_expression_costs_nothing(terms):
    deep = f"{POPS}\ndef unused():\n    return {'+'.join('1' * terms)}"
    assert lost(marked(with_top(deep))) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="It sends signals.")
@pytest.mark.parametrize("request_number", [3, 60, 150])
@pytest.mark.parametrize("blow", ["SIGKILL", "SIGSTOP"])
def test_a_child_that_is_killed_or_stalls_is_tried_again(blow, request_number, monkeypatch):
    requests = []

    @contextmanager
    def unlucky(folder):
        monkeypatch.setattr(process, "IDLE_SECONDS", 600)
        with plain_child(folder) as (pid, pipe):
            send = pipe.send

            def counted(message):
                requests.append(message)
                if len(requests) == request_number:
                    monkeypatch.setattr(process, "IDLE_SECONDS", 0.5)
                    os.kill(pid, getattr(signal, blow))
                send(message)

            pipe.send = counted
            yield pid, pipe

    result = marks_of(solved(), launch=unlucky)
    assert len(requests) > request_number
    assert (lost(result), result.doubts, result.notes) == ({}, [], [])


def test_a_crash_that_comes_again_is_not_kept():
    assert needs_a_person(marked(with_top("def get_top_card(pile):\n    import os; os._exit(0)")), "crashed")


@pytest.mark.parametrize("seed", [1, 77])
def test_a_screen_that_shows_more_than_the_grader_finds_gains_a_look_and_no_mark(seed):
    notebook = showing(with_top(LEAVES_THE_CARD), "check-get_top_card", "✓ get_top_card: 2 of 2 points")
    result = marks_of(notebook, seed=seed)
    assert lost(result) == {"get_top_card": "leaves_the_card"}
    assert needs_a_person(result, "get_top_card: the saved notebook shows 2 of 2")


def test_a_screen_that_shows_the_same_needs_nobody():
    notebook = with_top(LEAVES_THE_CARD)
    (title,) = [each.message.title for each in marked(notebook).marks if each.name == "get_top_card"]
    result = marked(showing(notebook, "check-get_top_card", title))
    assert (result.doubts, result.provisional) == ([], False)


def test_worse_luck_on_the_secret_deals_is_a_note_and_no_doubt():
    name, outline = "strategy_racko_wins", lesson_named(RACKO).outline
    (test,) = [test for test in outline.tests if test.name == name]
    cells = read_cells("a.ipynb", saved(showing(solved(RACKO), f"check-{name}", f"✓ {name}: 9 of 9 points")))
    tight = replace(test, check=replace(test.check, bars={"tiers": {304: 1, 100: 0.5}}))  # its wins on seed 1
    results = (mark_cells(cells, replace(outline, tests=(tight,)), seed, plain_child) for seed in range(2, 20))
    result = next(each for each in results if lost(each))
    assert (result.doubts, result.notes) == ([], [f"{name} earns {test.points:g} on the practice deals"])


# The same mark every time


def gambler(chance, setup=""):
    strategy = f"def draw(discarded): return 'draw'\ndef switchCard(place, hand): return bool({chance} < 0.5)"
    return f"import os, random, secrets, time, uuid\n{setup}\n{strategy}"


def games_of(answer):
    result = marks_of(solved(QUEEN, answer), QUEEN, only=["strategy_queen_bar"])
    return json.dumps([result.marks[0].message.text, result.marks[0].verdict]), result.doubts


@pytest.mark.parametrize(
    ("chance", "setup"),
    some(
        [
            (
                "(np.random.rand() + rng.random() + mine.random()) % 1",
                "import numpy as np; rng = np.random.default_rng(); mine = random.Random()",
            ),
            ("(secrets.randbelow(99) + os.urandom(1)[0] + uuid.uuid4().int) % 100 / 100", ""),
            ("random.Random().random()", "random.seed(time.time())"),
        ],
        1,
    ),
)
def test_any_generator_gives_the_same_games_again(chance, setup):
    first = games_of(gambler(chance, setup))
    assert first == games_of(gambler(chance, setup))
    assert "Mean score" in first[0] and first[1] == []


@pytest.mark.parametrize(("chance", "name"), [("time.time() % 1", "time.time"), ("id([]) % 97 / 97", "id")])
def test_a_strategy_that_reads_the_clock_goes_to_a_person(chance, name):
    assert games_of(gambler(chance))[1] == [
        f"strategy_queen_bar uses {name}, so its mark may differ from one run to the next"
    ]


@pytest.mark.parametrize(
    ("setup", "remember"),
    [
        ("import math\nmath.seen = []", "math.seen.append(1); seen = math.seen"),
        ("", "import sys as sys; sys.seen = seen = getattr(sys, 'seen', []) + [1]"),
        ("card_value.seen = []", "seen = card_value.seen; seen.append(1)"),
        ("import numpy\ncount = numpy.zeros(1, int)", "count[0] += 1; seen = [1] * count[0]"),
    ],
)
def test_memory_is_fresh_for_each_game_wherever_it_is_kept(setup, remember):
    draw = f"{setup}\ndef draw(discarded):\n    {remember}\n    return 'draw' if len(seen) < 60 else None\n"
    notebook = solved(QUEEN, draw + "def switchCard(place, hand): return False")
    assert lost(marks_of(notebook, QUEEN, only=["strategy_queen_legal"])) == {}


# Work that grows with the input


def test_a_cell_of_shell_lines_is_not_left_to_ipythons_slow_translation(monkeypatch):
    monkeypatch.setattr(recovery, "_as_python", None)
    assert (
        lost(marked(with_top("!pip install racko\n" * 500 + "%time end = -1\n" + POPS.replace("()", "(end)"))))
        == {}
    )


def test_an_error_far_down_a_cell_has_its_own_line_number():
    (mark,) = marks_of(
        with_top("x = 1\n" * 2000 + "def get_top_card(pile):\nreturn 1"), only=["get_top_card"]
    ).marks
    assert "Line 2001" in mark.message.text and "on line 2001" in mark.message.text


def test_a_passing_check_says_that_the_kits_helper_stood_in():
    (mark,) = [each for each in marked(with_top(LEAVES_THE_CARD)).marks if each.name == "deal_initial_hands"]
    assert mark.passed and "Your own `get_top_card` is not right yet" in mark.message.text
