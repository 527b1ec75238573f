"""The sentence under an error in an ordinary cell."""

import pytest

from cardtable.slips import explain_error
from students import Student


def sentence(cell):
    """What is shown under Python's own message."""
    student = Student("import random, cardtable; cardtable.setup('00-start')\nrack = [22, 9, 47]", cell)
    assert not student.last.success
    return "".join(output.data["text/plain"] for output in student.output.outputs) or None


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("print(rack[3])", "`rack` has 3 items here, so its last index is 2"),
        ("for card in rack: rack[card]", "gives the items themselves"),
        ("[].pop()", "that list is empty"),
        ("rack.pop(47)", "is an index, not the item"),
        ("rack.pop(len(rack))", "does not have: its last index is"),
        ("min = 3\nmin(rack)", "hides Python's own function"),
        ("del random\nshuffle(rack)", "No function called `shuffle`"),
        ("rack.index(99)", "looks for the number `99`"),
        ("rack.remove('47')", "holds things like the number `22`"),
        ("int('K')", 'given the text `"K"`'),
        ("{'A': 1}[1]", "no entry for the number `1`"),
        ("half = len(rack) / 2\nrack[half]", "since line 1 divides with `/`"),
        ("'took ' + rack[0]", "`rack[0]` is the number `22`"),
        ("'10' < 2", "Text and a number cannot be compared"),
        ("rack + 3", "`append` adds one item"),
        ("for card in len(rack): pass", "cannot go through one number"),
        ("range(rack)", "`range` needs whole numbers"),
        ("rack(0)", "an index takes square ones"),
        ("rack = rack.sort()\nrack[0]", "line 1 stores the result of `sort`"),
        ("rack.sort().pop()", "`rack.sort()` gives `None`"),
        ("rack.apend(1)", "nearest name that it has is `.append`"),
        ("rack.append(1, 2)", "`append` takes one argument"),
        ("def f(a, b): pass\nf(1)", "`f` takes 2 arguments (`a` and `b`), and this call gives it 1 argument"),
        ("top, bottom = rack", "2 names to fill"),
        ("print(rakc)", "The nearest name that exists is `rack`"),
        ("shuffle(rack)", "`random.shuffle`"),
        ("math.floor(1)", "`import math`"),
        ("def f():\n    total += 1\nf()", "a value to start from"),
        ("def f():\n    sum += 1\nf()", "a value to start from"),
        ("def f():\n    min = min(rack)\nf()", "the `min` from outside cannot be read"),
        ("if rack = []: pass", "takes `==`"),
        ("if rack\n    pass", "has to end in a colon"),
        ("if rack:\npass", "has to be indented further than line 1"),
        ("if rack: pass\nelse if 1: pass", "`elif`"),
        ("print(“hello”)", "curly quote"),
        ("rack =\u200b []", "invisible character (zero width space)"),
        ("print(rack[0]", "The `(` on this line is never closed"),
    ],
)
def test_an_error_is_explained_from_the_students_own_values(cell, words):
    assert words in sentence(cell)


@pytest.mark.parametrize("cell", ["raise ValueError('mine')", "assert not rack", "import no_such_module", "1 +* 2"])
def test_without_evidence_there_is_no_sentence(cell):
    assert sentence(cell) is None


def test_explaining_runs_nothing_that_changes_a_list():
    student = Student("rack = [22, 9, 47]", "rack[rack.pop()]")
    explain_error(student.last.error_in_exec)
    assert student.shell.user_ns["rack"] == [22, 9]


def test_the_students_text_stays_text_in_the_page():
    student = Student("import cardtable; cardtable.setup('00-start')", "int('<img src=x>')")
    (shown,) = student.output.outputs
    assert "&lt;img" in shown.data["text/html"] and "<img" not in shown.data["text/html"]
