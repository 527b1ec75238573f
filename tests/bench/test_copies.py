"""What a strategy remembers is copied for each game, whatever it is kept in."""

import pytest

from cardtable.bench.plain import plain
from students import Student

COUNTS = """
{memory}

def draw(discarded):
    {remember}
    return "draw" if {count} <= 50 else None  # no game has 50 turns, but any three have
"""


@pytest.mark.parametrize(
    ("memory", "remember", "count"),
    [
        ("import numpy\nturns = numpy.zeros(1)", "turns[0] += 1", "turns[0]"),
        ("import array\nturns = array.array('i')", "turns.append(1)", "len(turns)"),
        ("import types\nturns = types.SimpleNamespace(n=0)", "turns.n += 1", "turns.n"),
        ("import io\nturns = io.StringIO()", "turns.write('x')", "turns.tell()"),
        ("import numpy\nturns = {'all': [numpy.zeros(1)]}", "turns['all'][0] += 1", "turns['all'][0][0]"),
        ("turns = []\nnote = turns.append", "note(1)", "len(turns)"),
        ("import functools\nturns = []\nnote = functools.partial(list.append, turns)", "note(1)", "len(turns)"),
        (
            "import functools\nturns = []\n@functools.lru_cache(0)\ndef note(): turns.append(1)",
            "note()",
            "len(turns)",
        ),
    ],
)
def test_memory_is_fresh_for_each_game_and_the_notebook_is_left_alone(memory, remember, count):
    student = Student.of("strategy_queen_legal", COUNTS.format(memory=memory, remember=remember, count=count))
    assert student.judge("strategy_queen_legal").share == 1
    student.run(count)
    assert student.last.result == 0


def test_what_cannot_or_must_not_be_copied_is_shared():
    answer = """
from random import shuffle as mix
NOTHING = object()
things = [NOTHING, (card for card in [1]), __import__("sys").stdout, [1]]

def shuffle(cards, marker=NOTHING):
    assert marker is NOTHING is things[0]
    things[3].append(2)
    mix(cards)
"""
    student = Student.of("shuffle", answer)
    assert student.judge("shuffle").share == 1 and student.shell.user_ns["things"][3] == [1]


@pytest.mark.parametrize("value", [[True, False], [1, True], [[False], [0]], [1.0, 2], [300, -1], []])
def test_plain_data_stays_as_it_is(value):
    assert repr(plain(value)) == repr(value)


def test_true_and_false_are_drawn_as_themselves():
    assert "[True, False]" in Student("import cardtable").run("cardtable.show(flags=[True, False])")
