"""`cardtable.step`, the steps that a failing check offers, and a cell that floods its output."""

import re

import pytest

from answers import WRONG
from cardtable.bench import tracing
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.handin.failing_case import NOTHING_TO_SEE, with_trace
from cardtable.lessons.catalogue import KIT
from cardtable.notebook import flood, kernel
from cardtable.views.report import report
from cardtable.views.steps import unpacked
from classes import LEAVES_THE_CARD, LISTS, marked, solved
from sampling import some
from students import Student

SETUP = "import cardtable; cardtable.setup('02-racko-game')"


def stepped(source, call):
    student = Student(SETUP, source)
    text = student.run(f"cardtable.step({call})")
    return text, "".join(output.data["text/html"] for output in student.output.outputs)


def offered(student, exercise):
    result = student.judge(exercise)
    with kernel.open_bench() as bench:
        found = report(with_trace(bench.run, result, PRACTICE_SEED))
    return found, unpacked(found.steps)


def values(page):
    return {name: row["text"] for row in page["calls"][0]["rows"] for name in row["names"]}


def test_each_line_runs_once_in_its_order_with_what_it_changed():
    source = (
        "def count(pile):\n    seen = 0\n    while pile:\n        pile.pop()\n        seen += 1\n    return seen"
    )
    text, _ = stepped(source, "count, [4, 9]")
    assert re.findall(r"Line (\d) is next", text) == list("234534536")
    assert re.findall(r"(?m)^      (.*)", text) == ["seen: 0", "pile: [4]", "seen: 1", "pile: []", "seen: 2"]
    assert "`count` returns `2`" in text


def test_two_names_on_one_list_are_told_from_two_equal_lists():
    source = (
        "def inner(cards): cards[0] = 7\ndef outer(rack):\n    same = rack\n    copy = rack[:]\n    inner(same)"
    )
    text, html = stepped(source, "outer, [1, 2]")
    assert "one list, with 2 names" in html and "one list, with 3" not in html
    assert "the same list as <code>cards</code> in <code>inner</code>" in html and "is waiting at line 5" in html
    assert "cards: [7, 2]" in text and "copy: [7, 2]" not in text


def test_it_runs_on_copies_with_typed_answers_and_shows_what_is_printed():
    student = Student(
        SETUP, "rack = [1]\ndef ask(rack):\n    rack.append(int(input('Card? ')))\n    print('Thanks')"
    )
    assert "rack: [1, 5]" in student.run("cardtable.step(ask, rack, typed=['5'])")
    assert "Card? 5\nThanks" in student.output.outputs[0].data["text/html"]
    assert student.shell.user_ns["rack"] == [1]


def test_nodes_are_drawn_with_their_arrows():
    student = Student.of("pile_push", "pile = Pile([23, 40])")
    assert "self.head: 7 → 23 → 40 → None" in student.run("cardtable.step(pile.push, 7)")
    assert student.run("print(pile.size)") == "2"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(rack):\n    return rack[5]", "Line 2 stops with `IndexError: list index out of range`"),
        ("def f(rack):\n    try: rack[5]\n    except IndexError: return 1", "`f` returns `1`"),
        ("def f(rack):\n    raise NotImplementedError()", "f: not started"),
        ("def f(rack):\n    return input()", "nothing was to be typed"),
        ("def f(rack):\n    return [card for card in rack]", "`f` returns `[1]`"),
        ("f = shuffle", "has no lines of yours"),
    ],
)
def test_however_a_call_ends_it_says_so(source, words):
    assert words in stepped(source, "f, [1]")[0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(n):\n    while True:\n        n += 1\n        print(n)", "too long to show any more"),
        ("def f(n):\n    for n in range(300):\n        pass\n    return n", "steps are left out here"),
        ("def f(n):\n    return f(n + 1)", "f stopped"),
        ("def f(n):\n    big = list(range(10**5)); text = 'x' * 10**6; big.append(big)\n    return big", "99999"),
    ],
)
def test_long_runs_and_large_values_are_bounded(source, words):
    text, html = stepped(source, "f, 0")
    assert words in text and len(html) < 400_000 and html.count('type="radio"') <= 200
    assert len(text.splitlines()) < tracing.MOST_STEPS


def test_a_students_text_stays_text():
    _, html = stepped("def f(card):\n    print(card)  # <script>\n    return [card]", "f, '<img src=x>'")
    assert "<script" not in html and "<img" not in html


UNSEEN = {*NOTHING_TO_SEE, "endless_loop", "wrong_parameters"}
# A test that lets a fault through has no failing case: that is for the student to find.
FAILING = {
    each.exercise: each for each in WRONG if not (each.mistake in UNSEEN or KIT.exercises[each.exercise].tested)
}


@pytest.mark.parametrize("answer", some(FAILING.values(), 15), ids=str)
def test_every_exercise_offers_the_steps_of_a_failing_case(answer):
    found, pages = offered(Student.of(answer.exercise, answer.source), answer.exercise)
    assert pages and "Step through it" in found.html


def test_the_steps_are_those_of_the_case_that_the_check_shows():
    found, pages = offered(Student.of("get_top_card", LEAVES_THE_CARD), "get_top_card")
    assert f"pile = {values(pages[0])['pile']}" in found.text
    assert found.text.endswith("To step through it: cardtable.step(get_top_card, pile)")


def test_a_forfeit_is_stepped_through_with_the_memory_that_it_had():
    answer = (
        "turns = []\ndef draw(discarded):\n    turns.append(discarded)\n    return 'draw' if len(turns) < 3 else 0"
    )
    found, pages = offered(Student.of("strategy_queen_bar", answer), "strategy_queen_bar")
    assert values(pages[0])["turns"].count('"') == 4 and pages[-1]["caption"] == "`draw` returns `0`."
    assert found.moment == "the move that forfeited the game"


def test_a_weak_strategy_is_stepped_through_at_its_costliest_turn():
    answer = (
        "def choose_pile(rack, discarded): return 'draw'\ndef choose_index(rack, card): return home_index(card)"
    )
    found, pages = offered(Student.of("strategy_racko_wins", answer), "strategy_racko_wins")
    card = re.search(r"You \D*(\d+)", found.moment)[1]
    assert "Champion would" in found.moment and any(card in values(page).values() for page in pages)


def test_the_grader_keeps_the_same_steps_for_the_feedback_page():
    (mark,) = [each for each in marked(solved(LISTS, LEAVES_THE_CARD)).marks if not each.passed]
    _, pages = offered(Student.of("get_top_card", LEAVES_THE_CARD), "get_top_card")
    assert unpacked(mark.message.steps) == pages


@pytest.mark.parametrize("pour", ["print(n)", "print(n, end=' ' * 100)", "cardtable.show([n])"])
def test_a_flood_is_cut_short_and_the_cell_goes_on(pour, monkeypatch):
    monkeypatch.setattr(flood, "monotonic", lambda: 0)
    student = Student(SETUP)
    shown = student.run(f"for n in range({flood.MOST_LINES + 500}): {pour}\nprint('\\nThe end')")
    assert "has printed more than 2,000 lines" in shown and "Its last lines were" in shown and "The end" in shown
    assert f"{flood.MOST_LINES + 100}" not in shown
    assert student.run("print('next')") == "next"


def test_much_output_with_pauses_in_it_is_no_flood(monkeypatch):
    student, pauses = Student(SETUP), []
    student.shell.user_ns["pause"] = lambda: pauses.append(2 * flood.PAUSE)
    monkeypatch.setattr(flood, "monotonic", lambda: sum(pauses))
    assert student.run("for turn in range(3):\n    print('card\\n' * 1500)\n    pause()").count("card") == 4500
