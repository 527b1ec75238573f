"""A seeded sample of tests/benchmarks/mutants: a slip that breaks the contract loses marks on every seed."""

from random import Random

import pytest

from benchmarks.mutants.oracle import breaks_the_contract
from benchmarks.mutants.trying import EXERCISES, mutants, passes_on, right_answers, try_once
from sampling import some

SAMPLE = 5


@pytest.mark.parametrize("exercise", some([name for name in EXERCISES if not name.startswith("strategy")], 20))
def test_wrong_mutants_lose_marks_on_every_seed(exercise):
    model = right_answers(exercise)[0]
    assert not breaks_the_contract(exercise, model) and not try_once(exercise, model, 1)[0]
    sample = Random(exercise).sample(mutants(exercise), SAMPLE)
    wrong = [source for source in sample if breaks_the_contract(exercise, source)]
    assert wrong and [source for source in wrong if passes_on(exercise, source)] == []


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("find_winners", "def find_winners(s): return [i for i in range(len(s)) if s[i] == min(30, *s)]"),
        ("switch", "def switch(t, p, hand):\n    old = t[p - 1]\n    t[t.index(old)] = hand\n    return old"),
        (
            "make_deck",
            "def make_deck():\n    deck = []\n    for _ in range(60): deck.append(deck)\n    return deck",
        ),
        (
            "worst_ahead",
            "def worst_ahead(known, position):\n    worst = known[position - 1]\n    for i in range(position, 4):\n"
            "        if known[i] > known[i - 1]: worst = known[i]\n    return worst",
        ),
    ],
)
def test_ties_and_extremes_are_stacked_cases(exercise, source):
    assert try_once(exercise, source, 1) == (True, True)
