"""`measure`, `keep`, `compare` and `review`, as a student calls them."""

import html
import re
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from cardtable.strategy import review, runs
from students import Student

ONLY_DRAW = "def draw(discarded): return 'draw'"
COUNTING = """
turns = 0
def draw(discarded):
    global turns
    turns += 1
    return "discard" if turns % 3 == 0 else "draw"
"""


def racko_student(*cells):
    return Student.of("strategy_racko_wins", *cells)


def queen_student(*cells):
    return Student.of("strategy_queen_bar", *cells)


def chart_words(student):
    (image,) = re.findall(r'base64,([^"]+)', student.output.outputs[-1].data["text/html"])
    return [text.text for text in ElementTree.fromstring(b64decode(image)).findall(".//{*}text")]


@pytest.fixture
def tabs(monkeypatch):
    shown = []
    monkeypatch.setattr(review, "display", lambda tab: shown.extend(tab.children))
    return shown


def code_under(tab):
    return html.unescape(re.search(r"<pre[^>]*>(.*)</pre>", tab.children[1].value, re.S)[1])


def test_the_racko_chart_has_the_result_the_bars_and_the_ladder():
    student = racko_student()
    text = student.run("cardtable.measure('racko')")
    wins = re.match(r"✓ Good enough for full marks\n  Won (\d+) of 500", text)[1]
    assert {"You", wins, "275", "225", "400", "Plodder", "Champion"} <= set(chart_words(student))


def test_the_queen_chart_has_each_bar_with_the_games_over_it():
    student = queen_student()
    text, words = student.run("cardtable.measure('queen', 'keep low')"), chart_words(student)
    over = sum(int(word.split()[0]) for word in words if word.endswith(" over"))
    assert text.startswith("✗ Not yet") and over and f"Over the bar in {over} of 500" in text
    assert {"1 opponent", "3 opponents", "bar 12", "bar 16", "bar 20", "Remember"} <= set(words)


def test_the_offer_of_more_games_is_a_call_that_settles_it():
    student = racko_student()
    text = student.run("cardtable.measure('racko', choose_pile, choose_index, games=40, seed=3, tiers={275: 1})")
    assert text.startswith("≈ Too close to call")
    again = text.partition("may settle it: ")[2]
    assert "seed=3" in again and "tiers={275: 1}" in again and student.run(again).startswith("✓ Good enough")


@pytest.mark.parametrize(
    "call", ["measure('racko'", "measure('queen'", "compare('queen', 'Idler'", "review('racko'"]
)
def test_a_single_game_is_enough_to_run_and_too_few_to_pass(call):
    student = racko_student() if "racko" in call else queen_student()
    text = student.run(f"cardtable.{call}, games=1)")
    assert student.last.success and not student.output.stderr and "Good enough" not in text


def test_any_bot_can_be_the_opponent():
    assert (
        racko_student()
        .run("cardtable.measure('racko', against='Champion', games=60)")
        .startswith("✗ Champion beats")
    )
    assert "Against Champion" in queen_student().run("cardtable.measure('queen', against='Champion', games=60)")


def test_a_kept_version_keeps_its_helpers_and_its_memory():
    student = queen_student()
    assert student.run("cardtable.keep('queen', 'First')").startswith('Kept as "First"')
    student.run("switchCard(1, 'Q')")
    assert student.run("cardtable.compare('queen', 'First', games=100)").startswith("≈ No difference")
    student.run("def worst_ahead(known, position): return 0")
    assert '✗ Worse: "First" beats your' in student.run("cardtable.compare('queen', 'First', games=100)")
    assert student.run("cardtable.compare('queen', 'first', 'Remember', games=100)").startswith("≈ No difference")


def test_a_version_that_was_never_kept_gets_a_message_and_no_traceback():
    student = Student.of("home_index", "cardtable.keep('racko', 'before')", edition="notebooks")
    text = student.run("cardtable.compare('racko', 'before')")
    assert text.startswith("○ Nothing is kept") and "'before'" in text and student.last.success


def test_functions_can_be_compared_without_keeping_them():
    student = queen_student("def only_draw(discarded): print('noise'); return 'draw'")
    text = student.run("cardtable.compare('queen', [only_draw, switchCard])")
    assert text.startswith("✓ Better: your strategy beats the first strategy") and "noise" not in text


@pytest.mark.parametrize(
    "call", ["measure('racko')", "keep('racko', 'a')", "compare('racko', 'Planner')", "review('racko')"]
)
def test_a_strategy_that_is_not_started_or_is_broken_gets_a_message(call):
    assert Student.of("home_index", edition="notebooks").run(f"cardtable.{call}").startswith("○ Not started")
    broken = racko_student("def choose_index(rack, card): return rack[10]")
    assert broken.run(f"cardtable.{call}").startswith("✗ The games stopped") and broken.last.success


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("measure('racko', games=0)", "from 1 to 100000"),
        ("measure('racko', seed='a')", "seed must be a whole number"),
        ("measure('racko', choose_pile)", "two functions"),
        ("measure('racko', against='Chamption')", 'Did you mean "Champion"'),
        ("measure('racko', game_count=3)", "has no 'game_count'"),
        ("keep('racko', choose_pile, choose_index)", "a name in quotes"),
        ("keep('racko', 'planner')", "name of a bot"),
        ("compare('racko', choose_pile, choose_index)", "as a list"),
        ("review('racko', games=50000)", "up to 20000"),
    ],
)
def test_a_bad_call_names_its_cause(call, cause):
    assert cause in str(racko_student(f"cardtable.{call}").last.error_in_exec)


@pytest.mark.parametrize(("game", "most"), [("racko", 120), ("queen", 60)])
def test_the_extra_credit_gives_up_early_on_the_model_answer(game, most):
    result = Student.of(f"strategy_{game}_extra").judge(f"strategy_{game}_extra")
    played = re.search(r"(\d+)( games)?, and then the check stopped early", result.mistake.facts[0][1])
    assert result.share == 0 and int(played[1]) <= most


def test_a_long_run_shows_progress_and_an_interrupt_gives_the_result_so_far(monkeypatch):
    def interrupt_at_60(progress, done, reach=runs.Progress.reach):
        reach(progress, done)
        if done == 60:
            raise KeyboardInterrupt

    student = racko_student()
    short = student.run("cardtable.measure('racko', games=60)")
    monkeypatch.setattr(runs, "QUIET_SECONDS", 0)
    monkeypatch.setattr(runs.Progress, "reach", interrupt_at_60)
    text = student.run("cardtable.measure('racko', games=5000)")
    assert text.startswith("Played 20 of 5,000 games.")
    assert f"Interrupted after 60 of 5,000 games. {short.splitlines()[1].strip()}" in text


def test_a_review_names_habits_and_opens_the_worst_games_at_a_marked_move(tabs):
    text = racko_student("def choose_pile(rack, discarded): return 'draw'").run(
        "cardtable.review('racko', games=100)"
    )
    assert (
        re.search(r"You passed up a winning card \d+ times", text) and text.count(": lost after") == len(tabs) == 3
    )
    for tab in tabs:
        (mark,) = [mark for mark in tab.children[0].page["reel"]["marks"] if mark["here"]]
        assert mark["words"] in text and f"Try move {mark['move']} " in tab.children[1].value


@pytest.mark.parametrize(
    ("game", "cell", "start"),
    [("racko", "", "print(choose_pile(["), ("queen", ONLY_DRAW, "known[:] = ["), ("queen", COUNTING, "# Run your")],
    ids=["no memory", "a list", "a number"],
)
def test_every_position_can_be_copied_out_and_gives_the_answers_of_the_game(tabs, game, cell, start):
    student = racko_student() if game == "racko" else queen_student(cell)
    before = student.run(f"cardtable.measure('{game}', games=40)")
    student.run(f"cardtable.review('{game}', games=40)")
    table, codes = tabs[0].children[0], {}
    for step in range(table.page["reel"]["last"] + 1):
        table.request("step", step, table.page["stamp"])
        codes[code_under(tabs[0])] = step
    assert len(codes) > 5
    for code in codes:
        if cell == COUNTING:
            student.run("known[:] = [14] * 4; turns = 0")
        printed = student.run(code).splitlines()
        assert code.startswith(start) and printed == re.findall(r'in the game: "?(\w+)', code)
    assert student.run(f"cardtable.measure('{game}', games=40)") == before


def test_new_game_goes_with_the_lessons_own_functions_and_with_no_others():
    student = queen_student("def new_game(): raise KeyError", "def other(discarded): return 'draw'")
    assert "Line 1, in new_game" in student.run("cardtable.measure('queen', draw, switchCard, games=2)")
    assert "Mean score" in student.run("cardtable.measure('queen', other, switchCard, games=2)")


def test_the_lab_goes_by_the_instructors_bars(tabs):
    student, gentler = queen_student(), "bars={1: 31, 2: 32, 3: 33}"
    assert re.search("bar at 3[123]", student.run(f"cardtable.review('queen', games=20, {gentler})"))
    assert re.search("bar at (12|16|20)", student.run("cardtable.review('queen', games=20)"))
    assert "(0 over the bar) and Idler" in student.run("cardtable.compare('queen', 'Idler', games=20)")
    student.run("cardtable.check('strategy_queen_bar', points=12, bars={1: 0, 2: 0, 3: 0})")
    assert "bar at 0" in student.run("cardtable.review('queen', games=20)")
    assert "(19 over the bar) and Idler" in student.run("cardtable.compare('queen', 'Idler', games=20)")


@pytest.mark.parametrize(
    ("student", "call", "words"),
    [
        (racko_student, "measure('racko', games=100)", {"You", "full marks", "275", "Champion"}),
        (racko_student, "measure('racko', games=2, against='Planner')", {"You", "as good as Planner"}),
        (queen_student, "measure('queen', 'keep low', games=100)", {"You", "1 opponent, bar 12", "Remember"}),
        (racko_student, "compare('racko', 'Plodder', games=40)", {"Measured", "At worst"}),
        (racko_student, "compare('racko', 'Plodder', 'Plodder', games=2)", {"Measured"}),
    ],
)
def test_without_matplotlib_the_verdict_is_the_same_and_has_simple_bars(student, call, words, monkeypatch):
    student = student()
    verdict = student.run(f"cardtable.{call}")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert student.run(f"cardtable.{call}") == verdict
    assert words <= set(chart_words(student))
