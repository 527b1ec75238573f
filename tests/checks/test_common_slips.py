"""The slips that are the same in every exercise are known wherever a student meets them, and never move a mark."""

from dataclasses import replace

import pytest

from autograder.lms.people import Owner
from autograder.records.attempts import Attempt
from autograder.records.database import Entry
from autograder.records.feedback import feedback_page
from autograder.records.grades import Grade
from cardtable.checks import inquiry
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.notebook import checking, kernel
from classes import LISTS, lesson_named, marked, solved, write
from own_page import CHECK, WORDS
from students import Student

SLIPS = {
    "code after return": ("return 0\n    CARDS.sort()", "`CARDS.sort()` on line 3 can never run"),
    "a card as an index": ("for card in CARDS: CARDS[card]", "gives the items themselves"),
    "print for return": ("print(len(CARDS))", "`print(len(CARDS))` on line 2 only shows one"),
    "a result thrown away": ("sorted(CARDS)\n    return 0", "`sorted(CARDS)` on line 2 only works out a value"),
    "text and a number": ('return len(CARDS) == "4"', 'The two sides of `len(CARDS) == "4"` on line 2 are never'),
    "a loop over a number": ("for index in len(CARDS): pass", "`for` cannot go through one number"),
    "/ for //": ("return CARDS[len(CARDS) / 2]", "the `/` in `len(CARDS) / 2` gives a decimal"),
    "a parameter overwritten": ("CARDS = [1]\n    return CARDS[0]", "Line 2 overwrites `CARDS`"),
    "a stray indent": ("count = 0\n      return count", "indented further than the one before"),
    "an invisible character": ("return\u200b 0", "invisible character (zero width space)"),
}
PLACES = {  # a lesson, and the `def` line of one of its exercises
    "slot_of": (LISTS, "slot_of(card, rack)"),  # an instructor's own
    "deal_piles": ("08-testing", "deal_piles(deck)"),
    "wins_run": ("09-racko-run", "wins_run(rack)"),
    "wins_peak": ("10-racko-peak", "wins_peak(rack)"),
    "twins_score": ("11-queen-twins", "twins_score(table)"),
}
ONE_OF_EACH_KIND = {  # of evidence: an error's values, the text, a watched run, and a change that mends it
    "check_racko": "def check_racko(rack):\n    for card in rack:\n        rack[card]",
    "get_top_card": "def get_top_card(pile):\n    pile = [8, 40, 23]\n    return pile.pop()",
    "add_card_to_discard": (
        "def add_card_to_discard(card, discard):\n    if card == str(card):\n        discard.append(card)"
    ),
    "make_deck": "def make_deck():\n    return list(range(1, 60))",
}


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(checking, "SECONDS", 600)


@pytest.mark.parametrize("exercise", PLACES)
def test_each_common_slip_is_known_in_any_exercise(exercise, tmp_path, monkeypatch):
    write(tmp_path, {"slots.py": CHECK.encode(), "slots.toml": WORDS.encode()})
    monkeypatch.setenv(EXERCISES_VARIABLE, str(tmp_path))
    lesson, heading = PLACES[exercise]
    cards = heading.replace("(", " ").split()[-1].removesuffix(")")
    for body, words in SLIPS.values():
        student = Student(f"import cardtable; cardtable.setup({lesson!r})")
        student.run(f"def {heading}:\n    {body.replace('CARDS', cards)}")
        assert words.replace("CARDS", cards) in student.run(f"cardtable.check({exercise!r});")


def test_the_grader_and_the_feedback_page_give_the_notebooks_message():
    confined = marked(solved(LISTS, *ONE_OF_EACH_KIND.values()))
    marks = {mark.name: mark for mark in confined.marks}
    entries = {name: Entry(mark.score) for name, mark in marks.items()}
    attempt = Attempt(marked=confined)
    page = feedback_page(lesson_named(LISTS), Grade(Owner("ada"), LISTS, 20, 0, attempt=attempt, entries=entries))
    student = Student.of("make_deck", *ONE_OF_EACH_KIND.values())
    causes = ["gives the items themselves", "Line 2 overwrites", "are never equal", "every case passes"]
    for exercise, cause in zip(ONE_OF_EACH_KIND, causes, strict=True):
        student.run(f"cardtable.check({exercise!r}, points={marks[exercise].points});")
        shown = student.output.outputs[0].data["text/plain"]
        assert shown == marks[exercise].message.text and cause in shown and cause in page


def search(exercise, source):
    """The result before and after the search for its cause, and the number of requests that this made."""
    result, requests = Student.of(exercise, source).judge(exercise), []
    with kernel.open_bench() as bench:

        def run(*request):
            requests.append(request)
            return bench.run(*request)

        return result, inquiry.with_cause(run, result, PRACTICE_SEED), len(requests)


def test_the_search_adds_a_cause_and_nothing_else():
    before, after, _ = search("make_deck", ONE_OF_EACH_KIND["make_deck"])
    assert after.clue and replace(after, clue="") == before


def test_a_right_answer_pays_nothing_for_it():
    assert search("make_deck", "def make_deck(): return list(range(1, 61))")[2] == 0


def test_nor_does_a_strategy_that_only_misses_the_extra_credit():
    before, _, requests = search("strategy_racko_extra", "")
    assert (before.mistake.name, requests) == ("no_extra_credit", 0)


def test_the_search_ends_when_its_effort_is_spent(monkeypatch):
    monkeypatch.setattr(inquiry, "EFFORT", 5000)
    hopeless = (
        "def get_top_card(pile):\n    total = 0\n" + "    total += len(pile) - 1\n" * 10 + "    return -total"
    )
    before, after, requests = search("get_top_card", hopeless)
    assert after == before and 5 < requests < 60


def test_no_change_is_tried_on_code_that_doubles_a_list():
    """Without its last but one line, it would double the list thousands of times."""
    source = "def make_deck():\n deck, n = [1], 0\n while n < 3:\n  deck += deck\n  n += 1\n return deck"
    assert search("make_deck", source)[2] < 20
