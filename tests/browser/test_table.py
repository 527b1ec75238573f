"""The card table, in one notebook that holds many of them."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cardtable.games import queen, racko
from cardtable.games.queen.bots import Remember
from cardtable.games.queen.game import shuffled_deck
from cardtable.games.racko.bots import HomeSlot
from jupyterlab_driver import THEMES
from students import answer_cells

RACKO = racko.play([HomeSlot(), HomeSlot()], 3)  # the user begins
QUEEN = queen.play([Remember() for _ in range(5)], 3)
TWIN = next(seed for seed in range(4, 10_000) if shuffled_deck(seed)[30:32] == shuffled_deck(3)[30:32])

STRATEGY = """\
def choose_pile(rack, discarded):
    return "draw"
def choose_index(rack, card):
    return {}
"""
CELLS = {
    "setup": "import random, cardtable\ncardtable.setup('02-racko-game')\n"
    + "\n".join(answer_cells("02-racko-game")),
    "strategy": STRATEGY.format("'<img src=x>'"),
    "racko": "cardtable.play('racko', seed=3)",
    "racko_keys": "cardtable.play('racko', seed=3)",
    "queen": "cardtable.play('queen', opponents=4, seed=3)",
    "queen_keys": "cardtable.play('queen', opponents=4, seed=3)",
    "plain": "cardtable.play('queen', opponents=4, seed=3)",
    "twin": f"cardtable.play('queen', opponents=4, seed={TWIN})",
    "hasty": "cardtable.play('queen', opponents=4, seed=3)",
    "low": "cardtable.play('racko', seed=3)",
    "against": "cardtable.play('racko', choose_pile, choose_index, seed=3)",
    "own_game": "cardtable.play('racko', play_racko, seed=1)",
    "replay": "from cardtable.games import racko\nfrom cardtable.games.racko.bots import HomeSlot\n"
    "cardtable.replay(racko.play([HomeSlot(), HomeSlot()], 3), {4: 'Look <i>here</i>.'})",
    "crowd": "from cardtable.games import queen\nfrom cardtable.games.queen.bots import Remember\n"
    "cardtable.replay(queen.play([Remember() for _ in range(5)], 3), {4: 'Here.'})",
    "axe_racko": "cardtable.play('racko', seed=3)",
    "axe_queen": "cardtable.play('queen', opponents=4, seed=3, memory_aid=True)",
    "axe_broken": "cardtable.watch('racko', choose_pile, choose_pile, seed=3)",
}


@pytest.fixture(scope="module")
def notebook(lab):
    """The lab after Run All. It keeps every page that the kernel sends, and every address that is asked for."""
    lab.pages, lab.requested, lab.errors = [], [], []

    def receive(frame):
        text = frame if isinstance(frame, str) else frame.decode(errors="replace")
        if found := re.search(r'"state": ?\{"page": ?', text):
            lab.pages.append(json.JSONDecoder().raw_decode(text, found.end())[0])

    lab.page.on("websocket", lambda socket: socket.on("framereceived", receive))
    lab.page.on("request", lambda request: lab.requested.append(request.url))
    lab.open_cells("tables", **CELLS)
    lab.page.on("pageerror", lambda error: lab.errors.append(error))
    yield lab
    assert lab.errors == []
    assert [url for url in lab.requested if not url.startswith((lab.url, "blob:", "data:"))] == []


def markup(table):
    return re.sub(r' data-(test|stamp)="[^"]*"', "", table.root.evaluate("table => table.outerHTML"))


def cell_sources(lab):
    return lab.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.cell_type + c.source)")


def racko_turns():
    """Each of the user's moves, with the position before it."""
    return [(move, before) for move, before in zip(RACKO.moves, RACKO.positions(), strict=False) if move.seat == 1]


def expect_the_end_of_racko(table):
    expect(table(".ct-headline")).to_have_text(f"Racko! {['Home Slot', 'You'][RACKO.winner]} won")
    racks = [[*map(int, table.faces(side))] for side in (".ct-rivals", ".ct-own")]
    assert racks == [*list(RACKO.positions())[-1].racks]


def expect_the_end_of_queen(table):
    cards = [card for row in list(QUEEN.positions())[-1].tables for card in row]
    assert table.faces(".ct-own") + table.faces(".ct-rivals") == cards
    expect(table.root.get_by_role("status")).to_contain_text(f"You scored {QUEEN.scores[0]}.")


def test_a_game_of_racko_by_mouse_with_no_hidden_card_in_the_page(notebook):
    table = notebook.table("racko")
    expect(table(".ct-said")).to_contain_text("You turned up the {1}. So you begin.".format(*RACKO.drawn_for_first))
    table.tool("Quick").click()
    table.click("deck")
    seen = {*range(11), *RACKO.start.racks[1], *RACKO.start.discard}  # 0 to 10 are also slots and keys
    for number, (move, before) in enumerate(racko_turns()):
        seen |= {earlier.discarded for earlier in RACKO.moves[: 2 * number]}
        counts = {len(before.deck) + turn for turn in range(3)}
        page = markup(table).replace("the cards 1 to 60", "") + json.dumps(
            notebook.pages[-1]["scenes"], ensure_ascii=False
        )
        numbers = {*map(int, re.findall(r"\d+", page))}
        assert numbers - counts <= seen and numbers >= {*before.racks[1]}
        table.click("deck" if move.pile == "draw" else "discard")
        table.click("discard" if move.place is None else f"1-{move.place}")
        seen.add(move.card)
    expect_the_end_of_racko(table)
    table.click(table.tool("Replay this game"))
    expect(table.tool("Step")).to_be_visible()


def test_a_game_of_racko_by_keyboard_sets_off_no_shortcut(notebook):
    cells, table, keyboard = cell_sources(notebook), notebook.table("racko_keys"), notebook.page.keyboard
    notebook.cell("racko_keys").get_by_role("textbox").focus()
    keyboard.press("Escape")
    for _ in range(30):
        if table.tool("Quick").evaluate("tool => tool === document.activeElement"):
            break
        keyboard.press("Tab")
    keyboard.press("Space")
    table.press("d")
    for key in "abmzr":
        keyboard.press(key)
    for move, _ in racko_turns():
        table.press("d" if move.pile == "draw" else "x")
        expect(table.root.get_by_role("status")).to_contain_text(f"does the {move.card} replace?")
        table.press("x" if move.place is None else str((move.place + 1) % 10))
    expect_the_end_of_racko(table)
    keyboard.type("dd00")
    assert cell_sources(notebook) == cells
    keyboard.press("Escape")
    expect(notebook.page.locator(".jp-Cell.jp-mod-active")).to_be_focused()


def test_a_move_brings_the_whole_table_into_view(notebook):
    table = notebook.table("low")
    table.spot("deck").focus()
    table.spot("deck").evaluate("deck => deck.scrollIntoView({ block: 'end' })")
    expect(table(".ct-prompt")).not_to_be_in_viewport()
    table.press("d")
    expect(table(".ct-prompt")).to_be_in_viewport()


def test_a_game_of_queen_by_mouse(notebook):
    table = notebook.table("queen")
    table.tool("Quick").click()
    for move in QUEEN.moves[::5]:
        table.click("deck" if move.pile == "draw" else "discard")
        for index in range(move.switches):
            table.click(f"0-{index}")
        assert "".join(table.faces(".ct-cards")) == "" or table(".ct-over").count()
        if move.switches < 4:
            table.click("discard")
    expect_the_end_of_queen(table)


def test_a_game_of_queen_by_arrows_and_enter(notebook):
    cells, table, keyboard = cell_sources(notebook), notebook.table("queen_keys"), notebook.page.keyboard
    table.tool("Quick").press("Enter")

    def choose(label):
        for _ in range(2):
            keyboard.press("ArrowRight")
            if table(":focus").get_attribute("aria-label").startswith(label):
                return table.press("Enter")
        pytest.fail(f"The arrows do not reach {label}.")

    for move in QUEEN.moves[::5]:
        for label in ["Draw:" if move.pile == "draw" else "Take:", *["Switch:"] * move.switches, "Discard:"][:5]:
            choose(label)
    expect_the_end_of_queen(table)
    assert cell_sources(notebook) == cells


def test_two_deals_of_queen_look_the_same_while_their_cards_are_face_down(notebook):
    assert sorted(shuffled_deck(TWIN)[-20:]) != sorted(shuffled_deck(3)[-20:])
    looks = []
    for name in ("plain", "twin"):
        table = notebook.table(name)
        dealt = markup(table)
        table.click("deck")
        looks.append((dealt, markup(table), notebook.pages[-1]))
    assert looks[0] == looks[1]


def test_fast_and_out_of_turn_clicks_change_nothing_here_or_at_another_table(notebook):
    other = notebook.table("racko_keys")
    other_before = markup(other)
    table = notebook.table("hasty")
    stamp = table.stamp
    with table.answering():
        table.spot("discard").dblclick(delay=150)  # the second click would put the card straight back
    with table.answering():
        table.spot("0-0").evaluate("spot => { spot.click(); spot.click(); spot.click() }")
    table.spot("0-3").click(force=True)
    table.spot("1-0").click(force=True)
    expect(table(".ct-prompt")).to_contain_text("with position 2")
    expect(table(".ct-why")).to_have_text("That is not one of your choices now.")
    with table.answering():
        table.spot("discard").evaluate(
            """async pile => {
                const table = pile.closest('.ct-table');
                pile.click();
                while (!table.matches('.ct-acting')) await new Promise(done => setTimeout(done));
                for (const spot of table.querySelectorAll('.ct-spot')) spot.click();
            }"""
        )
    expect(table(".ct-prompt")).to_contain_text("Your turn")
    expect(table.root.get_by_role("status")).to_contain_text(re.compile("You .*Ada .*Alan .*Grace .*Radia "))
    assert table.stamp == stamp + 3 and markup(other) == other_before


def test_a_broken_strategy_is_mended_without_leaving_the_table(notebook):
    table = notebook.table("against")
    for spot in ("deck", "deck", "discard"):
        table.click(spot)
    expect(table(".ct-trouble")).to_contain_text(re.compile("Line 4, in choose_index\\s*return '<img src=x>'"))
    assert table("img").count() == 0
    notebook.cell("strategy").get_by_role("textbox").fill(STRATEGY.format("4"))
    notebook.command("notebook:run-cell")
    notebook.cell("against")
    for target in (table.tool("Same deal again"), "deck", "deck", "discard"):
        table.click(target)
    expect(table(".ct-said")).to_contain_text("Your strategy drew a card, put it in slot 5")


def test_clicks_drive_the_students_own_game(notebook):
    table = notebook.table("own_game")
    table.click("deck")
    (card,) = table.faces(".ct-hand")
    table.click("1-9")
    assert table.faces(".ct-own")[9] == card
    expect(table(".ct-printed")).to_have_text(f"The computer discards {table.faces('.ct-piles')[1]}")


def test_a_replay_steps_goes_back_jumps_plays_and_pauses(notebook):
    table, keyboard = notebook.table("replay"), notebook.page.keyboard
    table.tool("Step").click()
    for _ in range(4):
        keyboard.press("ArrowRight")  # without waiting: none may be lost
    expect(table.root.get_by_role("slider")).to_have_value("5")
    expect(table(".ct-move")).to_have_text(f"Move 2 of {len(RACKO.moves)}")
    expect(table(".ct-python")).to_contain_text(f"_rack[{RACKO.moves[1].place}] = hand")
    expect(table(".ct-why")).to_contain_text("belong in slot")
    table.click(table.tool("Back"))
    expect(table(".ct-python")).to_contain_text(".pop()")
    table.click(table.tool("★ Move 5"))
    expect(table(".ct-remark")).to_have_text("Look <i>here</i>.")
    table.tool("Play").click()
    expect(table(".ct-remark")).to_be_hidden()
    table.tool("Pause").click()
    expect(table.tool("Play")).to_be_visible()
    keyboard.press("End")
    expect(table(".ct-headline")).to_contain_text("Racko!")


def violations(table):
    found = Axe().run(table.page, context=f'[data-test="{table.root.get_attribute("data-test")}"]')
    return found.generate_report() if found.violations_count else ""


@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_nothing_in_any_state(notebook, theme):
    notebook.theme(theme)
    notebook.page.emulate_media(reduced_motion="reduce")
    for name, to_the_middle in [("axe_racko", ["deck", "deck"]), ("axe_queen", ["deck", "0-0"])]:
        table = notebook.table(name)
        table.tool("Help").click()
        assert violations(table) == ""
        table.tool("Help").click()
        table.click(table.tool("New game"))
        for spot in to_the_middle:
            table.click(spot)
        assert violations(table) == ""
    replay = notebook.table("replay")
    replay.click(replay.tool("★ Move 5"))
    assert violations(replay) == ""
    replay.click(replay.tool("End"))
    for name in ("replay", "queen", "racko_keys", "axe_broken", "own_game"):
        assert violations(notebook.table(name)) == "", name


@pytest.mark.parametrize("name", ["axe_racko", "axe_queen", "replay", "crowd"])
def test_the_large_table_fills_a_projector_and_fits_it(notebook, name):
    screen = {"width": 1920, "height": 1080}
    notebook.page.set_viewport_size(screen)
    table = notebook.table(name)
    small = table.root.bounding_box()
    table.tool("Large").click()
    expect(notebook.page.locator(".ct-frame:fullscreen")).to_be_visible()
    if name == "crowd":
        table.click(table.tool("★ Move 5"))
    large = table.root.bounding_box()
    table.tool("Large").click()
    expect(notebook.page.locator(".ct-frame:fullscreen")).to_have_count(0)
    assert 1.4 * small["width"] < large["width"] <= screen["width"] and large["height"] <= screen["height"]


def test_without_its_kernel_a_table_says_to_run_the_cell_again(lab):
    """This one comes last, since it leaves the notebook of the others."""
    lab.open_cells(
        "asleep", table="import cardtable\ncardtable.play('racko')", picture="cardtable.show(rack=[7, 31])"
    )
    table, words = lab.table("table"), lab.page.get_by_text("run this cell again").locator("visible=true")
    expect(words).to_have_count(0)
    lab.command("docmanager:save")
    lab.page.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.shutdown() }")
    table.spot("deck").click()
    expect(words.first).to_be_visible()
    lab.open("asleep")
    expect(words).to_be_visible()
    expect(lab.page.get_by_role("img", name="rack: 7, 31")).to_be_visible()
    expect(lab.page.get_by_text("model not found")).to_be_hidden()
    lab.command("notebook:run-all-cells")
    lab.table("table").click("deck")
    expect(words).to_have_count(0)
