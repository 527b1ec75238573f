"""Lesson 07: a check leaves the student's live widgets alone, and a click's troubles are shown."""

import gc
import re

import comm
import ipywidgets
import pytest

from answers import RIGHT
from cardtable.bench.buttons import buttons_in
from cardtable.lessons.catalogue import KIT
from cardtable.notebook import kernel
from students import Student

PILES = """\
def make_piles(deck, discard):
    def on_deck(button):
        {line}
    button = make_card("Deck")
    button.on_click(on_deck)
    return button
"""


@pytest.fixture
def shown(monkeypatch):
    """A function that runs `show_board` in a student's notebook, and returns the widget that it displayed."""
    frames = []
    monkeypatch.setattr("cardtable.notebook.show_board.display", frames.append)

    def show(student, arguments):
        student.run(f"cardtable.show_board({arguments})")
        return frames.pop()

    return show


def count_widgets():
    gc.collect()
    return sum(issubclass(type(each), ipywidgets.Widget) for each in gc.get_objects())


def test_checks_send_nothing_to_the_browser_and_keep_no_widget(monkeypatch):
    student = Student.of("make_game")
    before, sent = count_widgets(), []
    monkeypatch.setattr(comm.DummyComm, "publish_msg", lambda self, kind, **message: sent.append(kind))
    assert all(student.judge(exercise.name).share == 1 for exercise in KIT.lessons["07-your-own-board"].exercises)
    assert (count_widgets(), sent) == (before, [])
    student.run("make_card(1)")
    assert "comm_open" in sent


def test_a_live_board_of_global_widgets_is_left_as_it_was(shown):
    (answer,) = [each.source for each in RIGHT if "global the_deck" in each.source]
    student = Student.of("make_piles", answer)
    deck, discard = buttons_in(shown(student, "make_piles, [1, 2, 3], [4]"))
    deck.click()
    assert student.judge("make_piles").share == 1
    assert discard.description == "discard pile 3" and discard.comm
    deck.click()
    assert (discard.description, student.shell.user_ns["the_discard"]) == ("discard pile 2", [4, 3, 2])


@pytest.mark.parametrize(
    ("helper", "user"),
    [
        ("make_card", "make_piles"),
        ("make_rack_box", "redraw_rack"),
        ("redraw_rack", "make_swapper"),
        ("end_turn", "make_board"),
        ("make_board", "make_game"),
    ],
)
def test_a_wrong_exercise_costs_its_marks_once(helper, user):
    student = Student.of(helper, f"def {helper}(*args): pass")
    assert (student.judge(helper).share, student.judge(user).share) == (0, 1)


def test_a_check_points_at_the_line_in_the_handler():
    message = Student.of("make_piles", PILES.format(line="dek.pop()")).message("make_piles")
    assert re.search(r"Then click +Deck\n +Line 3, in make_piles +dek.pop\(\)", message)
    assert "show_board(make_piles, deck, discard)" in message


def test_a_redraw_that_makes_new_buttons_passes_with_a_warning():
    student = Student.of("redraw_rack")
    assert student.message("redraw_rack") == "✓ redraw_rack: 1 of 1 point"
    student.run("def redraw_rack(box, rack): box.children = make_rack_box(rack).children")
    assert "They will not answer clicks" in student.message("redraw_rack")


def test_only_words_that_outlast_the_held_card_get_a_remark():
    for answer in (each.source for each in RIGHT if each.exercise == "make_board"):
        remark = Student.of("make_board", answer).message("make_board").removeprefix("✓ make_board: 4 of 4 points")
        assert 'still says "Last taken: ' in remark if "Last taken" in answer else not remark
    assert Student.of("make_board").message("make_board") == "✓ make_board: 4 of 4 points"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("[get_top_card(deck) for click in range(3)]", "that list is empty"),
        ("dek.pop()", "Line 3, in make_piles"),
        ("button.description = deck[-1]", "turns a card into text"),
        ("while True: print('again')", "run for ever"),
        ("input()", "nobody is there to type"),
        ("print('<b>', deck.pop())", "&lt;b&gt; 2"),
        ("raise NotImplementedError()", "not started"),
    ],
)
def test_show_board_shows_what_a_handler_does(shown, line, words, monkeypatch):
    if words == "run for ever":
        monkeypatch.setattr(kernel, "SECONDS", 0.1)  # so as not to sit it out
    student = Student.of("make_piles", PILES.format(line=line))
    frame = shown(student, "make_piles, [1, 2], [3]")
    frame.board.click()
    assert words in frame.notes.value and frame.notes.value.count("again") <= 21
    assert student.run("for card in [1]: print('still here')") == "still here"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print(card)", "should `return` a widget"),
        ("return [card]", "a list cannot be shown"),
        ("return widgets.Button", "round brackets"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("return [widgets.Layout() for _ in iter(int, 1)]", "run for ever"),
    ],
)
def test_show_board_explains_a_function_that_gives_no_widget(body, words, monkeypatch):
    sent = []
    monkeypatch.setattr("cardtable.bench.bench.STEPS", 100)
    monkeypatch.setattr(comm.DummyComm, "publish_msg", lambda self, kind, **message: sent.append(kind))
    student = Student.of("make_card", f"def make_card(card): {body}")
    assert words in student.run("cardtable.show_board(make_card, 47)") and student.last.success
    assert "comm_open" not in sent


def test_an_endless_loop_is_stopped_in_any_buttons_handler(monkeypatch, capsys):
    monkeypatch.setattr(kernel, "SECONDS", 0.1)
    monkeypatch.setattr(kernel, "CELL_SECONDS", 0.1)
    student = Student.of("make_piles", PILES.format(line="while True: pass"), "button = make_piles([], [])")
    student.shell.user_ns["button"].click()
    assert "This click was stopped" in capsys.readouterr().out
    assert "This cell was stopped" in student.run("while True: button.click()")
