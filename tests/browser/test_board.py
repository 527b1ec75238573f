"""Lesson 07's model board, by real clicks."""

import re

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cardtable.games.racko.bots import Planner
from jupyterlab_driver import THEMES
from students import read_lesson

SPINS = """
import cardtable.notebook.kernel; cardtable.notebook.kernel.SECONDS = 0.3
def spin(button):
    while True:
        pass
spinner = widgets.Button(description="Spin")
spinner.on_click(spin)
spinner
"""
STAIRCASE = """
def staircase(rack):
    board = make_board(rack, rack[::-1], [1], [])
    slots, rack_box, piles = board.children[1].children
    for card in rack_box.children:
        card.layout.width = f"{50 + 4 * int(card.description)}px"
    piles.children[1].description = "Discard: empty"
    return board
cardtable.show_board(staircase, list(range(6, 61, 6)))
"""


@pytest.fixture(scope="module")
def notebook(lab):
    lesson = read_lesson("07-your-own-board")
    wanted = ("setup", "answer", "clicks-5", "the-board-6", "own-board")
    lesson.cells = [cell for cell in lesson.cells if cell.id.startswith(wanted)]
    lesson.cells[-1].source = f"import random; random.seed(2)\n{lesson.cells[-1].source}"
    lesson.cells.append(nbformat.v4.new_code_cell(SPINS, id="spins"))
    lesson.cells.append(nbformat.v4.new_code_cell(STAIRCASE, id="staircase"))
    lab.open("own-board", lesson)
    lab.command("notebook:run-all-cells")
    yield lab
    lab.command("docmanager:save")


def board_in(lab, cell_id):
    return lab.cell(cell_id).locator(".ct-board")


def button(board, name):
    return board.get_by_role("button", name=re.compile(rf"^\W*{name}\b"))


def rack_on(board):
    cards = board.get_by_role("button", name=re.compile(r"^\W*\d+$"))
    expect(cards).to_have_count(10)
    return [int(text) for text in reversed(cards.all_inner_texts())]


def number_after(words, board):
    return int(re.search(r"\d+", board.get_by_text(re.compile(rf"{words} \d+")).inner_text())[0])


def test_a_whole_game_and_a_new_one(notebook):
    board, player = board_in(notebook, "own-board"), Planner()
    button(board, rack_on(board)[0]).click()
    expect(board).to_contain_text("Take a card first.")
    while not board.get_by_text("Racko!").count():
        rack = rack_on(board)
        pile = player.pick_pile(rack, number_after("Discard:", board))
        button(board, "Deck" if pile == "draw" else "Discard").click()
        index = player.pick_index(rack, number_after("You hold", board))
        button(board, "Discard" if index is None else rack[index]).click()
        expect(board).not_to_contain_text("You hold")
    won = rack_on(board)
    expect(board).to_contain_text("You win" if won == sorted(won) else "The computer wins")
    button(board, "New game").click()
    expect(board).to_contain_text("Your turn. Click the deck")
    assert rack_on(board) != won
    button(board, "Deck").click()
    expect(board).to_contain_text("You hold")


def test_keys_play_the_board_and_leave_the_notebook_alone(notebook):
    board = board_in(notebook, "the-board-6")
    count_cells = "jupyterapp.shell.currentWidget.content.widgets.length"
    cells = notebook.page.evaluate(count_cells)
    button(board, "Deck").click()
    notebook.page.keyboard.type("ddaa")
    button(board, 58).press("Enter")
    expect(board).to_contain_text("You win")
    assert notebook.page.evaluate(count_cells) == cells


def test_wide_cards_and_long_words_fit_the_board(notebook):
    board = board_in(notebook, "staircase")
    expect(button(board, "Discard: empty")).to_be_visible()
    assert button(board, 60).bounding_box()["width"] == 290
    cut_off = "parts => parts.filter(part => part.scrollWidth > part.clientWidth).map(part => part.innerText)"
    assert board.locator("button, .widget-box").evaluate_all(cut_off) == []


@pytest.mark.parametrize("theme", THEMES)
def test_the_board_can_be_read_in_both_themes(notebook, theme):
    notebook.theme(theme)
    expect(button(board_in(notebook, "own-board"), "Deck")).to_be_visible()
    found = Axe().run(notebook.page, context=".jp-mod-active .ct-board")
    assert not found.violations_count, found.generate_report()


def test_the_kernel_outlives_an_endless_handler_and_shows_an_error(notebook):
    button(notebook.cell("spins"), "Spin").click()
    board = board_in(notebook, "clicks-5")
    button(board, "Take").click(click_count=4)
    expect(board).to_contain_text("IndexError: pop from empty list")
