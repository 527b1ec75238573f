"""Lesson 07's stacked game, and the turns that its checks play in it."""

from cardtable.bench.plain import Plain
from cardtable.checks.call import first_true, same_cards
from cardtable.checks.mistake import RUNAWAYS, Fatal, Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import SLOTS
from cardtable.lessons.your_own_board.helpers import STAND_INS
from cardtable.lessons.your_own_board.tester import Tester
from cardtable.lessons.your_own_board.wording import numbers_in

RACK = [22, 19, 47, 13, 58, 15, 34, 52, 28, 41]
COMPUTER_RACK = [55, 12, 44, 21, 26, 31, 38, 17, 50, 29]
DECK, DISCARD = [25, 57, 49, 27, 33, 36], [43, 40, 20]
ONE_SHORT = [13, 15, 19, 22, 28, 58, 41, 47, 52, 56]  # the deck's top card wins, in place of the 58
COMPUTER_ONE_SHORT = [12, 17, 21, 26, 29, 31, 38, 44, 50, 11]  # and the 58 wins, in place of the 11

OWN_FAULTS = {*RUNAWAYS, "NameError", "UnboundLocalError"}  # errors that no refusal would mend


def at_a_rack(trial: Trial, function: str = "", **lists: Plain) -> tuple[Tester, list[int]]:
    """A player at a board that has a button for each card of the rack, and those cards from the top down."""
    tester = Tester(trial, function, **lists)
    shown = tester.cards(lists["rack"])
    if not same_cards(shown, lists["rack"]):
        suspects = {
            "one_button": len(tester.identities) < len(tester.buttons),
            "old_buttons_stay": len(shown) > SLOTS,
            "shows_indexes": len(tester.buttons) >= SLOTS and not shown,
        }
        raise tester.mistake(first_true(suspects, "misses_a_card"), tester.your_buttons)
    return tester, shown


def swapped(rack: list[int], old: int, new: int) -> list[int]:
    return [new if card == old else card for card in rack]


def slot_suspects(tester: Tester, before: list[int], clicked: int) -> dict[str, object]:
    """Why a click on a card of the rack `before` might have replaced another card."""
    rack = tester.lists["rack"]
    changed = [index for index, (old, new) in enumerate(zip(before, rack, strict=False)) if old != new]
    index = before.index(clicked)
    return {
        "mirrored": changed == [SLOTS - 1 - index],
        "late_binding": changed in ([0], [SLOTS - 1]) and changed != [index],
    }


def after_the_computer(lists: dict[str, Plain]) -> dict[str, Plain]:
    after = {name: list(cards) for name, cards in lists.items()}
    STAND_INS["end_turn"](*after.values())
    return after


def at_a_game(trial: Trial, **changes: list[int]) -> tuple[Tester, list[int]]:
    lists = {"rack": RACK, "computer_rack": COMPUTER_RACK, "deck": DECK, "discard": DISCARD}
    return at_a_rack(trial, "", **lists | changes)


def finish_turn(tester: Tester, before: dict[str, Plain], pile: str, old: int | None, **suspects: object) -> None:
    """With the top card of `pile` in hand, click the card `old`, or else throw it away."""
    played = {name: list(cards) for name, cards in before.items()}
    card = played[pile.lower()].pop()
    played["rack"] = swapped(played["rack"], old or card, card)
    played["discard"].append(old or card)
    tester = tester.click(old) if old else tester.throw_away()
    tester.expect_lists(
        after_the_computer(played),
        **suspects,
        **(slot_suspects(tester, before["rack"], old) if old else {}),
        no_computer_turn=tester.lists == played,
        discard_stays=pile == "Discard" and sum(cards.count(card) for cards in tester.lists.values()) > 1,
        cannot_throw=not old
        and tester.lists["discard"] in (before["discard"], before["discard"][:-1])
        and not tester.hidden_names,
    )


def play_turn(tester: Tester, pile: str, old: int | None) -> None:
    before = tester.lists
    finish_turn(tester.click(pile), before, pile, old)


def plays_rightly(tester: Tester, pile: str, old: int | None) -> bool:
    """For a part that is about the screen. A wrong move is paid for in another."""
    try:
        play_turn(tester, pile, old)
    except Fatal:
        raise
    except Mistake:
        return False
    return True


def expect_an_empty_pile(trial: Trial) -> None:
    """Once the only discard is taken, its button may mention that card, but may not stay as it was."""
    if DECK[-1] in numbers_in(at_a_game(trial)[0].click("Deck").button("Discard")["text"]):
        return  # this button names the held card, as in "Discard 36"
    tester = at_a_game(trial, discard=[20])[0]
    text = tester.button("Discard")["text"]
    tester.click("Discard")
    if not tester.lists["discard"] and 20 in numbers_in(text) and text in tester.texts:
        raise tester.mistake("stale_discard", ("discard is", "[]"), ("Your button", literal(text)))


def remark_on_hand(tester: Tester, holding: list[str], card: int) -> str:
    """The card is in the rack now. Words on it that stay cost no marks, since "Last drawn: 36" would be true."""
    screen = tester.screen
    screen.remove(tester.button(card)["text"])
    stale = [text for text in holding if card in numbers_in(text) and text in screen]
    if not stale:
        return ""
    return f"After the {card} is placed, your board still says {literal(stale[0])}. If that is the hand, clear it."


def refuse(tester: Tester, name: str | int, slip: str) -> bool:
    """Click a button that should change no list. Returns whether the player can tell that it was refused."""
    lists, screen, disabled = tester.lists, tester.screen, tester.button(name)["disabled"]
    if tester.button(name)["handlers"]:
        try:
            tester.click(name).expect_lists(lists)
        except Mistake as mistake:
            # A crash keeps its own advice, unless it came of reaching into an empty hand
            error = tester.seen["error"]
            unrefused = not error or (slip == "empty_hand" and error["name"] not in OWN_FAULTS)
            if unrefused and not isinstance(mistake, Fatal) and mistake.name != "attached_twice":
                mistake.name = slip
            raise
    return bool(disabled or tester.screen != screen)


def goes_on_after(tester: Tester, pile: str, name: str | int, slip: str) -> None:
    """Take from `pile`, if there is one, and click what should be refused. That must not spoil the turn."""
    rack, held = tester.lists["rack"], tester.lists[pile.lower() or "deck"][-1]
    refuse(tester.click(pile) if pile else tester, name, slip)
    (tester if pile else tester.click("Deck")).click(47)
    tester.expect_lists({"rack": swapped(rack, 47, held)}, **{slip: True})


def throws_away(tester: Tester, slip: str) -> None:
    """Draw a card and discard it. That should not be refused."""
    card = tester.lists["deck"][-1]
    tester.click("Deck").throw_away()
    if not any(card in cards for cards in tester.lists.values()):
        raise tester.mistake(slip, ("Not thrown away", str(card)), tester.your_words)
