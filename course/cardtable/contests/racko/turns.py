"""A function that plays a whole turn is handed the lists themselves, so a turn is judged by its effect on them."""

from collections import Counter
from operator import ne

from cardtable.bench.plain import Plain
from cardtable.checks.call import Call, first_true, same_cards
from cardtable.checks.mistake import Mistake, literal
from cardtable.games.racko.cards import CARDS, SLOTS
from cardtable.games.referee import Pile


def move_made(call: Call) -> tuple[Pile, int | None]:
    """The pile and the index of the legal move that explains the lists after a turn."""
    rack, deck, discard = call.args
    new_rack, new_deck, new_discard = call.seen["after"]
    changed = list(map(ne, rack, new_rack))
    if len(new_rack) == SLOTS and changed.count(True) <= 1:
        index = changed.index(True) if True in changed else None
        card, out = (deck[-1], deck[-1]) if index is None else (new_rack[index], rack[index])
        if card == deck[-1] and new_deck == deck[:-1] and new_discard == [*discard, out]:
            return "draw", index
        if card == discard[-1] and new_deck == deck and new_discard == [*discard[:-1], out]:
            return "discard", index
        refilled = len(deck) == 1 and len(new_discard) in (1, 2)  # it may call refill_deck itself
        if card == deck[-1] and refilled and same_cards(new_deck + new_discard, [*discard, out]):
            return "draw", index
    raise illegal_turn(call)


def illegal_turn(call: Call, **suspects: object) -> Mistake:
    """Name what is wrong with the lists after a turn."""
    rack, deck, discard = call.before.values()
    new_rack, new_deck, new_discard = call.after.values()
    before = Counter(map(literal, rack + deck + discard))
    after = Counter(map(literal, new_rack + new_deck + new_discard))
    lost, extra = list(before - after), list(after - before)
    top = new_discard[-1:]
    suspects |= {
        "passes": call.after == call.before,
        "discard_stays": discard[-1] in new_rack and discard[-1] in new_discard[: len(discard)] and not lost,
        "not_a_card": any(card not in map(str, CARDS) for card in extra),
        "new_cards": any(card not in before for card in extra),
        "discards_the_new_card": lost and extra and any(card in new_rack and card not in rack for card in top),
        "discards_another_card": lost and extra and any(card in new_rack for card in top),
        "duplicates_a_card": extra,
        "loses_the_taken_card": lost in ([literal(deck[-1])], [literal(discard[-1])]) and new_rack == rack,
        "loses_the_old_card": len(lost) == 1 and lost[0] in map(literal, rack),
        "loses_a_card": lost,
        "old_card_on_deck": any(card in rack for card in new_deck),
        "rack_size": len(new_rack) != SLOTS,
        "rearranges": any(new in rack and new != old for old, new in zip(rack, new_rack, strict=False)),
        "takes_two": len(deck) - len(new_deck) > 1 or sum(card not in rack for card in new_rack) > 1,
        "not_from_the_top": new_deck not in (deck, deck[:-1]) or discard[-1] not in [*new_discard, *new_rack],
        "not_on_top": new_discard[-1:] == discard[-1:],
    }
    facts = [(f"Your {name}", literal(cards)) for name, cards in call.after.items() if call.changed(name)]
    facts += [(label, ", ".join(cards[:10])) for label, cards in (("Lost", lost), ("Extra", extra)) if cards]
    return call.mistake(first_true(suspects, "illegal_turn"), *facts)


def turn_facts(turn: Plain) -> list[tuple[str, str]]:
    """From whose turn it was, and the three lists that it was handed."""
    who, *lists = turn
    given = zip(("rack", "deck", "discard"), lists, strict=True)
    return [(f"{who}_play got {name}", literal(cards)) for name, cards in given]
