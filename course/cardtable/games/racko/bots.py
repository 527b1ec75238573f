"""Computer players for Racko, from the weakest to the strongest.

A bot has a `name`, and `why()` gives one sentence on the turn that it has just played.
Each one plays a single game, since the strongest remember it.
"""

from operator import gt

from cardtable.games.racko.cards import SLOTS, Card, Rack, home, in_order
from cardtable.games.racko.gaps import Plan
from cardtable.games.referee import Pile
from cardtable.games.shape import Bot

PATIENCE = 25  # turns; a card that has not come by then is probably in the other rack


class Idler:
    """Draws a card and throws it away, every turn. It is there to practise on, and is not on the ladder."""

    name = "Idler"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        return None

    def why(self) -> str:
        return "It throws every card away, whatever it is."


class Plodder:
    """Fills its homes one at a time, from slot 1 up, and ignores every other card."""

    name = "Plodder"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw" if self.pick_index(rack, discarded) is None else "discard"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        self.wanted = next((index for index in range(SLOTS) if home(rack[index]) != index), 0)
        return self.wanted if home(card) == self.wanted else None

    def why(self) -> str:
        index = self.wanted
        return f"It fills one slot at a time, and wanted only a card from {6 * index + 1} to {6 * index + 6}."


class SendHome:
    """Always draws, and sends the card to its home, whatever is there."""

    name = "Send Home"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        self.card = card
        return home(card)

    def why(self) -> str:
        return f"It always draws, and the home of the {self.card} is slot {home(self.card) + 1}, whatever is there."


class HomeSlot:
    """Sends each card to its home, unless the card that is there is at home already."""

    name = "Home Slot"

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        return "draw" if self.pick_index(rack, discarded) is None else "discard"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        self.seen = rack, card
        index = home(card)
        return None if home(rack[index]) == index else index

    def why(self) -> str:
        rack, card = self.seen
        index = home(card)
        belongs = f"Cards {6 * index + 1} to {6 * index + 6} belong in slot {index + 1}"
        if home(rack[index]) == index:
            return f"{belongs}, and the {rack[index]} is at home there already, so it has no use for the {card}."
        return f"{belongs}, so the {card} is at home there and the {rack[index]} was not."


class Finisher(HomeSlot):
    """Plays like `HomeSlot`, but takes any card that wins at once."""

    name = "Finisher"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        at_home = super().pick_index(rack, card)
        winning = winning_index(rack, card)
        return at_home if winning is None else winning

    def why(self) -> str:
        rack, card = self.seen
        index = winning_index(rack, card)
        return super().why() if index is None else f"The {card} in slot {index + 1} puts the whole rack in order."


class Planner(Finisher):
    """Keeps the cards that are in order already, and takes any card that makes the gaps easier to fill."""

    name = "Planner"

    def __init__(self) -> None:
        self.turns = 0

    def plan(self, rack: Rack) -> Plan:
        return Plan(rack)

    def is_worth_taking(self, plan: Plan, discarded: Card) -> bool:
        return plan.best(discarded)[1] is not None

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        self.turns += 1
        if self.turns > PATIENCE:  # rather than wait for ever, fall back on homes
            return super().pick_pile(rack, discarded)
        return "discard" if self.is_worth_taking(self.plan(rack), discarded) else "draw"

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        if self.turns > PATIENCE:
            return super().pick_index(rack, card)
        self.seen = rack, card
        _, self.index = self.plan(rack).best(card)
        return self.index

    def why(self) -> str:
        rack, card = self.seen
        if self.turns > PATIENCE or winning_index(rack, card) is not None:
            return super().why()
        if self.index is None:
            return f"The {card} would not make its gaps easier to fill, in any slot."
        return f"The {card} in slot {self.index + 1}, in place of the {rack[self.index]}, leaves the easiest gaps."


class Champion(Planner):
    """A `Planner` that counts on no card that it has seen go by, and leaves a discard if a draw promises more."""

    name = "Champion"

    def __init__(self) -> None:
        super().__init__()
        self.gone: set[Card] = set()

    def plan(self, rack: Rack) -> Plan:
        return Plan(rack, self.gone.union(rack))

    def is_worth_taking(self, plan: Plan, discarded: Card) -> bool:
        effort, index = plan.best(discarded)
        if index is None or effort == 0:
            return index is not None
        return plan.effort - effort >= 1.15 * (plan.effort - plan.after_a_draw())  # 1.15 was found by trial

    def pick_pile(self, rack: Rack, discarded: Card) -> Pile:
        self.gone.update(rack, [discarded])
        return super().pick_pile(rack, discarded)

    def pick_index(self, rack: Rack, card: Card) -> int | None:
        index = super().pick_index(rack, card)
        self.gone.add(card)
        return index


def winning_index(rack: Rack, card: Card) -> int | None:
    """Where this card would win at once, if anywhere."""
    if sum(map(gt, rack, rack[1:])) > 1:  # one new card cannot mend two steps down
        return None
    for index in range(SLOTS):
        if in_order([*rack[:index], card, *rack[index + 1 :]]):
            return index
    return None


LADDER: tuple[type[Bot], ...] = (Plodder, SendHome, HomeSlot, Finisher, Planner, Champion)
