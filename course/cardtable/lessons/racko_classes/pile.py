"""The pile, which has to be a linked list."""

from collections.abc import Iterator
from itertools import chain

from cardtable.checks.cases import draws
from cardtable.checks.lines import Lines, blaming, is_a_node, try_lines
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import CARDS, Card
from cardtable.lessons.racko_classes.exercises import pile_cards, pile_move_rest, pile_pop, pile_push

THREE = [23, 40, 8]


def piles(trial: Trial) -> Iterator[list[Card]]:
    yield from (THREE, [60, 1], [1, 60, 2, 59, 30])
    yield from (rng.sample(CARDS, rng.randint(4, 40)) for rng in draws(trial, 2))


def on_a_pile(trial: Trial, cards: list[Card], call: str) -> Lines:
    return try_lines(trial, f"pile = Pile({cards or ''})", call, "pile.head", "pile.size", "len(vars(pile))")


def has_more_attributes(call: Lines) -> bool:
    return call.after["len(vars(pile))"] != 2 and not call.changed("pile.head")


def expect_same_nodes(call: Lines, old: list[int], new: list[int]) -> None:
    if old != new:
        raise call.mistake("rebuilds_the_chain", ("Your pile", "has the right cards, but in new nodes"))


def on_an_empty_pile(trial: Trial, call: str) -> Lines:
    with blaming("empty_pile"):
        return on_a_pile(trial, [], call)


@pile_push.part(2)
def links_a_node_on_top(trial: Trial) -> None:
    """The card should be in a new node at the head, with the pile's own nodes under it."""
    for cards in chain([THREE, [23]], piles(trial)):
        card = next(card for card in range(7, 61) if card not in cards)
        call = on_a_pile(trial, cards, f"pile.push({card})")
        old, new = call.before["pile.head"], call.after["pile.head"]
        call.expect_chain(
            "pile",
            [card, *cards],
            other_attribute=has_more_attributes(call),
            head_stays=new == old,
            lost_head=new.cards == [card],
            pushes_underneath=new.cards in ([*cards, card], [cards[0], card, *cards[1:]]),
            drops_the_top=new.cards == [card, *cards[1:]],
        )
        expect_same_nodes(call, old.nodes, new.nodes[1:])


@pile_push.part()
def pushes_on_to_nothing(trial: Trial) -> None:
    """It should work on an empty pile too."""
    on_an_empty_pile(trial, "pile.push(7)").expect_chain("pile", [7], empty_pile=True)


@pile_push.part()
def counts_up(trial: Trial) -> None:
    """The size should go up by one."""
    for cards in chain([THREE, [23]], piles(trial)):
        on_a_pile(trial, cards, "pile.push(7)").expect_size("pile")
    on_an_empty_pile(trial, "pile.push(7)").expect_size("pile")


@pile_pop.part(2)
def unlinks_the_top(trial: Trial) -> None:
    """It should return the top card, and the node under that one should be the new head."""
    for cards in chain([THREE, [23]], piles(trial)):
        call = on_a_pile(trial, cards, "pile.pop()")
        old, new = call.before["pile.head"], call.after["pile.head"]
        call.expect_chain(
            "pile",
            cards[1:],
            other_attribute=has_more_attributes(call),
            head_stays=new == old,
            lost_head=len(new.cards) <= 1 < len(cards) - 1,
            pops_the_bottom=new.cards == cards[:-1],
        )
        call.expect_result(cards[0], returns_a_node=is_a_node(call.result), reads_too_late=call.result in cards)
        expect_same_nodes(call, old.nodes[1:], new.nodes)


@pile_pop.part()
def pops_from_nothing(trial: Trial) -> None:
    """On an empty pile it should return None, and change nothing."""
    call = on_an_empty_pile(trial, "pile.pop()")
    call.expect_result(None, empty_pile=True)
    call.expect_chain("pile", [], empty_pile=True)
    call.expect("pile.size", 0, counts_below_zero=True)


@pile_pop.part()
def counts_down(trial: Trial) -> None:
    """The size should go down by one."""
    for cards in chain([THREE, [23]], piles(trial)):
        on_a_pile(trial, cards, "pile.pop()").expect_size("pile")


@pile_cards.part(2)
def walks_the_chain(trial: Trial) -> None:
    """It should return a list of the cards, with the top one first."""
    for cards in chain([THREE, [23]], piles(trial)):
        call = on_a_pile(trial, cards, "pile.cards()")
        call.expect_result(
            cards,
            returns_a_node=isinstance(call.result, list) and any(map(is_a_node, call.result)),
            misses_the_bottom=call.result == cards[:-1],
            misses_the_top=call.result == cards[1:],
            bottom_first=call.result == cards[::-1],
        )


@pile_cards.part()
def leaves_the_pile_alone(trial: Trial) -> None:
    """The pile should be the same afterwards, so that a second call gives the same list."""
    call = on_a_pile(trial, THREE, "pile.cards()")
    call.expect_chain("pile", THREE, lost_head=len(call.after["pile.head"].cards) < len(THREE))
    call.expect_size("pile")
    on_a_pile(trial, [23], "pile.cards()").expect_chain("pile", [23])
    with blaming("keeps_the_list", "TypeError"):
        on_a_pile(trial, THREE, "pile.cards()\npile.cards()").expect_result(THREE, keeps_the_list=True)


@pile_cards.part()
def walks_nothing(trial: Trial) -> None:
    """An empty pile should give an empty list."""
    on_an_empty_pile(trial, "pile.cards()").expect_result([], empty_pile=True)


def move_the_rest(trial: Trial, cards: list[Card]) -> Lines:
    paths = ("discard.head", "discard.size", "deck.head", "deck.size")
    return try_lines(trial, f"discard = Pile({cards or ''})\ndeck = Pile()", "discard.move_rest_to(deck)", *paths)


@pile_move_rest.part(3)
def cuts_under_the_top(trial: Trial) -> None:
    """The top node should stay, and all the nodes under it should become the other pile, in the same order."""
    for cards in piles(trial):
        call = move_the_rest(trial, cards)
        kept, moved = call.after["discard.head"].cards, call.after["deck.head"].cards
        call.expect_chain(
            "deck",
            cards[1:],
            cuts_too_soon=not moved and kept == cards[:1],
            other_unchanged=not moved,
            moves_the_top=moved[:1] == cards[:1],
            turns_them_over=moved == cards[:0:-1],
        )
        call.expect_chain("discard", cards[:1], shared_nodes=kept == cards, lost_head=not kept)
        expect_same_nodes(call, call.before["discard.head"].nodes[1:], call.after["deck.head"].nodes)


@pile_move_rest.part(2)
def counts_both_piles(trial: Trial) -> None:
    """Both sizes should be right afterwards."""
    for cards in piles(trial):
        call = move_the_rest(trial, cards)
        call.expect_size("deck")
        call.expect_size("discard")


@pile_move_rest.part()
def has_nothing_to_move(trial: Trial) -> None:
    """If this pile has one card or none, nothing should change."""
    for cards in ([23], []):
        with blaming("empty_pile"):
            call = move_the_rest(trial, cards)
        for path in call.before:
            call.expect_unchanged(path, empty_pile=True)
