"""What the oracle runs an answer in: helpers and widgets of its own, and nothing of the checks'."""

import random
from types import SimpleNamespace

VALUES = {"Q": 0, "A": 1, "J": 11, "K": 13} | {str(number): number for number in range(2, 11)}


def deal_racks(deck):
    cards = [deck.pop() for _ in range(20)]
    return cards[-2::-2], cards[::-2]


def find_and_replace(new_card, old_card, rack, discard):
    found = old_card in rack
    if found:
        rack[rack.index(old_card)] = new_card
        discard.append(old_card)
    return found


def refill_deck(deck, discard):
    """It shuffles by turning the pile over, so that a game can be foreseen."""
    while not deck and len(discard) > 1:
        deck[:], discard[:] = discard[-2::-1], discard[-1:]


def is_sorted(rack):
    return list(rack) == sorted(rack)


def computer_turn(rack, deck, discard):
    card = (discard if discard[-1] % 4 == 0 else deck).pop()
    find_and_replace(card, rack[(card - 1) // 6], rack, discard)


def end_turn(rack, computer_rack, deck, discard):
    if is_sorted(rack):
        return "You win"
    refill_deck(deck, discard)
    computer_turn(computer_rack, deck, discard)
    refill_deck(deck, discard)
    return "The computer wins" if is_sorted(computer_rack) else "Your turn"


def deal_tables(deck, players):
    cards = [deck.pop() for _ in range(4 * players)]
    return [cards[seat::players] for seat in range(players)]


def switch(table, position, hand):
    hand, table[position - 1] = table[position - 1], hand
    return hand


def play_turn(table, deck, discard):
    hand = (discard if VALUES[discard[-1]] <= 2 else deck).pop()
    position = 1
    while position <= 4 and VALUES[hand] <= 3 + position:
        hand, position = switch(table, position, hand), position + 1
    discard.append(hand)


class Node:
    def __init__(self, card, next=None):
        self.card, self.next = card, next


def link(cards):
    cards = list(cards)
    return Node(cards[0], link(cards[1:])) if cards else None


class Widget:
    def __init__(self, children=(), layout=None):
        self.children, self.style = children, SimpleNamespace()
        self.layout = SimpleNamespace(**layout or {})

    def __setattr__(self, name, value):
        if name == "children":
            value = tuple(value)
            assert all(isinstance(child, Widget) for child in value)
        assert name not in ("description", "value") or isinstance(value, str)
        assert name != "disabled" or value in (True, False)
        super().__setattr__(name, value)


class Label(Widget):
    def __init__(self, value=""):
        super().__init__()
        self.value = value


class Button(Widget):
    def __init__(self, *, description="", button_style=""):
        super().__init__()
        assert button_style.lower() in ("", "primary")
        self.description, self.disabled, self.handlers = description, False, []

    def on_click(self, handler):
        if handler not in self.handlers:
            self.handlers.append(handler)

    def click(self):
        for handler in [] if self.disabled else list(self.handlers):
            handler(self)


def make_card(card):
    return Button(description=str(card))


def redraw_rack(box, rack):
    for button, card in zip(box.children, reversed(rack), strict=False):
        button.description = str(card)


GIVEN = {
    "random": random,
    "make_deck": lambda: list(range(1, 61)),
    "shuffle": lambda cards: random.shuffle(cards),
    "get_top_card": lambda pile: pile.pop(),
    "add_card_to_discard": lambda card, discard: discard.append(card),
    "print_top_to_bottom": lambda rack: [rack[index] for index in range(len(rack))] and None,
    "check_racko": is_sorted,
    "deal_initial_hands": deal_racks,
    "find_and_replace": find_and_replace,
    "does_user_begin": lambda deck: deck[-2] > deck[-1],
    "refill_deck": refill_deck,
    "home_index": lambda card: (card - 1) // 6,
    "wins_with": lambda rack, index, card: is_sorted([card if old == rack[index] else old for old in rack]),
    "card_value": lambda card: VALUES[card],
    "table_score": lambda table: sum(VALUES[card] for card in table),
    "deal_tables": deal_tables,
    "switch": switch,
    "pick_pile": lambda discarded: "discard" if VALUES[discarded] <= 2 else "draw",
    "wants_switch": lambda position, hand: VALUES[hand] <= 3 + position,
    "play_turn": play_turn,
    "worst_ahead": lambda known, position: max(known[position - 1 :]),
    "Node": Node,
    "link": link,
    "Array": list,
    "widgets": SimpleNamespace(Button=Button, Label=Label, HTML=Label, Box=Widget, VBox=Widget, HBox=Widget),
    "make_card": make_card,
    "make_rack_box": lambda rack: Widget(map(make_card, reversed(rack))),
    "redraw_rack": redraw_rack,
    "computer_turn": computer_turn,
    "end_turn": end_turn,
}
