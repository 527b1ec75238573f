"""The contracts of lesson 07, on the oracle's own widgets. Cards up to 11 are left out: they look like slots."""

import re

from benchmarks.mutants import world
from benchmarks.mutants.functions import DECK, a_game, two_piles
from benchmarks.mutants.world import Button, Label, Widget, is_sorted

CARDS = DECK[11:]
NEWS = {"You win": "(?<!can )you w[io]n", "The computer wins": "computer wins", "Your turn": "your (turn|go)"}


def widgets_of(board):
    children = board.children[:: -1 if "reverse" in getattr(board.layout, "flex_flow", "") else 1]
    return [board, *(each for child in children for each in widgets_of(child))]


def buttons_of(board):
    return [widget for widget in widgets_of(board) if isinstance(widget, Button)]


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def screen(board):
    texts = [getattr(each, "description", getattr(each, "value", "")) for each in widgets_of(board)]
    return re.sub("<.*?>", "", " | ".join(texts))


def pile_button(board, word):
    return next(button for button in buttons_of(board) if word in button.description.lower())


def card_buttons(board, rack):
    """By card, from the top down."""
    buttons = [each for each in buttons_of(board) if not re.search("deck|discard", each.description, re.I)]
    shown = [(card, button) for button in buttons for card in numbers(button.description) if card in rack]
    assert len(shown) == len(dict(shown)) == 10
    return dict(shown)


def shows_the_rack(board, rack):
    return list(card_buttons(board, rack)) in (rack, rack[::-1])


def shows_the_discard(board, discard):
    return discard[-1] in numbers(pile_button(board, "discard").description)


def make_card(code, rng):
    card = rng.choice([*DECK, "Deck"])
    button = code.make_card(card)
    assert button is not code.make_card(1) and str(card) in button.description


def make_rack_box(code, rng):
    rack = a_game(rng, CARDS)[0]
    given = rack[:]
    assert list(card_buttons(code.make_rack_box(given), rack)) == rack[::-1] and given == rack


def redraw_rack(code, rng):
    old, rack, _ = a_game(rng, CARDS)
    box, given = code.make_rack_box(old), rack[:]
    code.redraw_rack(box, given)
    assert list(card_buttons(box, rack)) == rack[::-1] and given == rack


def make_piles(code, rng):
    cards = rng.sample(CARDS, rng.randint(3, 8))
    deck, discard = two_piles(rng, cards)
    board = code.make_piles(deck, discard)
    for _ in range(12):
        assert shows_the_discard(board, discard) and not {*deck} & {*numbers(screen(board))}
        world.refill_deck(left := deck[:], discard[:])  # it may refill before it takes, or after
        pile_button(board, "deck").click()
        assert discard[-1] == left[-1] and sorted(deck + discard) == sorted(cards)


def make_swapper(code, rng):
    rack, _, rest = a_game(rng, CARDS)
    discard = rest[: rng.randint(1, 3)]
    expected = rack[:], discard[:]
    board = code.make_swapper(rack, discard)
    upright = list(card_buttons(board, rack)) == rack[::-1]
    for index in rng.choices(range(10), k=8):
        assert shows_the_discard(board, discard)
        card_buttons(board, rack)[rack[index]].click()
        expected[0][index], expected[1][-1] = expected[1][-1], expected[0][index]
        assert (rack, discard) == expected and list(card_buttons(board, rack)) == rack[:: -1 if upright else 1]


def end_turn(code, rng):
    *racks, rest = a_game(rng)
    lists = [*racks, *rng.choice([two_piles(rng, rest), ([], rest)])]
    if is_sorted(racks[1]):
        return  # that game was over already
    expected = [each[:] for each in lists]
    news, said = world.end_turn(*expected), code.end_turn(*lists)
    assert [name for name, words in NEWS.items() if re.search(words, said, re.I)] == [news]
    assert lists[:2] == expected[:2] and (lists == expected or news != "Your turn")  # a won game needs no refill


def games(code, rng):
    """Turns on a board. Before each right click it yields the board, the lists, and the buttons to refuse."""
    *racks, rest = a_game(rng, CARDS)
    if any(map(is_sorted, racks)):
        return
    rack, *_ = lists = [*racks, *two_piles(rng, rest[: rng.choice([3, 30])])]
    board = code.make_board(*lists)
    for _ in range(6):
        yield board, lists, lambda: [card_buttons(board, rack)[rng.choice(rack)]], ""
        expected, drawn = [each[:] for each in lists], rng.random() < 0.6
        card = expected[2 if drawn else 3].pop()
        pile_button(board, "deck" if drawn else "discard").click()
        yield (
            board,
            lists,
            lambda drawn=drawn: [pile_button(board, word) for word in ["deck", "discard"][: 2 - drawn]],
            card,
        )
        winning = [old for old in rack if is_sorted([card if each == old else each for each in rack])]
        old = None if drawn and rng.random() < 0.4 else rng.choice(winning or rack)
        (card_buttons(board, rack)[old] if old else pile_button(board, "discard")).click()
        if not world.find_and_replace(card, old, expected[0], expected[3]):
            expected[3].append(card)
        news = world.end_turn(*expected)
        assert lists == expected
        yield board, lists, lambda news=news: buttons_of(board) * (news != "Your turn"), news
        if news != "Your turn":
            return


def make_board(code, rng):
    for number, (board, (rack, computer_rack, deck, discard), _, shown) in enumerate(games(code, rng)):
        assert shows_the_rack(board, rack)
        if isinstance(shown, int):
            assert shown in numbers(screen(board))
        else:
            assert shows_the_discard(board, discard) and re.search(NEWS.get(shown, ""), screen(board), re.I)
        assert number or not {*deck, *computer_rack} & {*numbers(screen(board))}


def make_board_refuses(code, rng):
    for _, lists, to_refuse, shown in games(code, rng):
        for button in rng.sample(to_refuse(), min(rng.randrange(3), len(to_refuse()))):
            before = [each[:] for each in lists]
            button.click()
            assert lists == before, shown


def make_game(code, rng):
    def make_board(rack, computer_rack, deck, discard):
        board = Label("A board")
        board.lists = rack, computer_rack, deck, discard
        return board

    code.make_board = make_board
    game, decks = code.make_game(), []
    assert isinstance(game, Widget)
    for _ in range(3):
        (lists,) = [widget.lists for widget in widgets_of(game) if hasattr(widget, "lists")]
        assert [*map(len, lists)] == [10, 10, 39, 1] and sorted(card for each in lists for card in each) == DECK
        assert lists[2] not in [*decks, sorted(lists[2])]
        decks.append(lists[2])
        pile_button(game, "new").click()
