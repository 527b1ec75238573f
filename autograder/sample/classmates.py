"""The rest of the sample class: everyday slips for the report, and strategies of all strengths for a tournament."""

from typing import NamedTuple

FORGETS_TO_POP = "def get_top_card(pile):\n    return pile[-1]"
RETURNS_EARLY = "def check_racko(rack):\n    for index in range(9):\n        return rack[index] < rack[index + 1]"
SORTS = "def check_racko(rack):\n    before = rack\n    rack.sort()\n    return rack == before"
STOPS_AT_59 = "def make_deck():\n    return list(range(1, 60))"
NO_DEAL = "def deal_initial_hands(deck):\n    raise NotImplementedError()"
NO_REPLACE = "def find_and_replace(new_card, old_card, rack, discard):\n    raise NotImplementedError()"
INDEX_ZERO = """def find_and_replace(new_card, old_card, rack, discard):
    found = 0
    for index in range(len(rack)):
        if rack[index] == old_card:
            found = index
    discard.append(rack[found])
    rack[found] = new_card
    return True"""
OFF_BY_ONE = "def home_index(card):\n    return card // 6"
ALIASING = """def wins_with(rack, index, card):
    pretend = rack
    pretend[index] = card
    return check_racko(pretend)"""
LOOKS_BEHIND = "def worst_ahead(known, position):\n    return max(known)"

RACKO = """def choose_index(rack, card):
    for index in range({looks_at}):
        if wins_with(rack, index, card):
            return index
    index = {home}
    if {content}:
        return None
    return index


def choose_pile(rack, discarded):
    if {takes}:
        return "discard"
    return "draw"
"""
QUEEN = """known = [14, 14, 14, 14]


def draw(discarded):
    if {takes}:
        return "discard"
    return "draw"


def switchCard(tableCardNr, hand):
    value = card_value(hand)
    if {switches}:
        known[{index}] = value
        return True
    return False
"""


def racko(
    looks_at: int = 10,
    home: str = "home_index(card)",
    content: str = "home_index(rack[index]) == index",
    takes: str = "choose_index(rack, discarded) is not None",
) -> str:
    return RACKO.format(looks_at=looks_at, home=home, content=content, takes=takes)


def queen(
    takes: str = "card_value(discarded) < min(6, max(known))",
    switches: str = "value < worst_ahead(known, tableCardNr)",
    index: str = "tableCardNr - 1",
) -> str:
    return QUEEN.format(takes=takes, switches=switches, index=index)


class Classmate(NamedTuple):
    """For each of three lessons, the answers that differ from the model's."""

    lists: tuple[str, ...]
    racko: tuple[str, ...]
    queen: tuple[str, ...]


NO_RACKO = "\n\n".join(
    f"def {call}:\n    raise NotImplementedError()"
    for call in ("choose_index(rack, card)", "choose_pile(rack, top)")
)
NEXT_DOOR = """home_index(card)
    if home_index(rack[index]) == index:
        index = min(index + 1, 9) if card > rack[index] else max(index - 1, 0)"""
WINS_OR_LOW = "choose_index(rack, discarded) is not None or discarded == 1"

CLASSMATES = {
    "Model": Classmate((), (), ()),
    "Tinkerer": Classmate(
        (INDEX_ZERO,),
        (racko(home=NEXT_DOOR, content="abs(rack[index] - 6 * index - 3.5) < 6"),),
        (queen(takes="card_value(discarded) < min(3, max(known))"),),
    ),
    "Homebody": Classmate((INDEX_ZERO, FORGETS_TO_POP), (racko(looks_at=0),), (queen(takes="False"),)),
    "Half Way": Classmate((INDEX_ZERO, SORTS), (racko(looks_at=5), ALIASING), (queen(), LOOKS_BEHIND)),
    "Never Takes": Classmate((RETURNS_EARLY,), (racko(takes="False"),), (queen(takes="discarded == 'Q'"),)),
    "Restless": Classmate(
        (STOPS_AT_59, INDEX_ZERO),
        (racko(content="False", takes="False"), OFF_BY_ONE),
        (queen(switches="value < 7"),),
    ),
    "Greedy": Classmate(
        (SORTS,), (racko(takes=WINS_OR_LOW),), (queen(takes="card_value(discarded) < max(known)"),)
    ),
    "Off By One": Classmate(
        (STOPS_AT_59, RETURNS_EARLY, NO_REPLACE),
        (racko(home="card // 6"), OFF_BY_ONE),
        (queen(index="tableCardNr"),),
    ),
    "Text Cards": Classmate(
        (INDEX_ZERO, RETURNS_EARLY),
        (racko(looks_at=3), ALIASING),
        (queen("discarded < '5'", "hand < '5'"), LOOKS_BEHIND),
    ),
    "Out Of Time": Classmate(
        (FORGETS_TO_POP, NO_DEAL, NO_REPLACE), (NO_RACKO, ALIASING), (queen(takes="discarded < 5"),)
    ),
}
