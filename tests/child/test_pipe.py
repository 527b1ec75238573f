import os

import pytest

from cardtable.child.lending import packed
from cardtable.child.pipe import Pipe
from cardtable.lessons.catalogue import KIT


@pytest.fixture
def ends():
    down, up = os.pipe(), os.pipe()
    yield Pipe(up[0], down[1]), Pipe(down[0], up[1], in_the_child=True)
    for end in (*down, *up):
        os.close(end)


def test_half_of_a_character_crosses_as_a_question_mark(ends):
    grader, child = ends
    child.send({"printed": "a\ud800é"})
    assert grader.receive() == {"printed": "a?é"}


def test_code_crosses_to_the_child_and_never_back(ends):
    grader, child = ends
    grader.send(KIT.helpers["home_index"])
    lent = child.receive()
    assert lent(20) == 3 and lent is not KIT.helpers["home_index"]
    Pipe(child.reading, child.writing).send(lent)
    with pytest.raises(ValueError, match="no code"):
        grader.receive()


def test_a_helper_brings_only_what_it_names():
    deal = packed(KIT.helpers["deal_initial_hands"])
    assert b"SLOTS" in deal and b"in_order" not in deal and b"recycle" not in deal
