from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.games import racko
from cardtable.games.racko.bots import Finisher, HomeSlot, Idler
from cardtable.games.racko.cards import COMPUTER, USER, deal, in_order
from cardtable.games.referee import IllegalMove

seeds = st.integers(0, 2**64)


class Vandal:
    """Plays at random, notes all that it is shown, and wrecks the list that it was handed."""

    def __init__(self, rng):
        self.rng, self.seen = rng, []

    def pick_pile(self, rack, discarded):
        self.seen.append((rack[:], discarded))
        rack.clear()
        self.pile = self.rng.choice(["draw", "draw", "discard"])
        return self.pile

    def pick_index(self, rack, card):
        self.seen.append((rack[:], card))
        rack.sort()
        return self.rng.choice([*range(10), *[None] * (self.pile == "draw")])


@given(seeds, st.randoms(use_true_random=True))
def test_cards_are_conserved_and_no_pile_is_ever_empty(seed, rng):
    record = racko.play([Vandal(rng), Vandal(rng)], seed)
    for position in record.positions():
        assert sorted([*position.racks[0], *position.racks[1], *position.deck, *position.discard]) == [
            *range(1, 61)
        ]
        assert [len(rack) for rack in position.racks] == [10, 10]
        assert position.deck and position.discard


@given(seeds, st.randoms(use_true_random=True))
def test_a_player_sees_only_their_rack_the_top_discard_and_the_card_they_took(seed, rng):
    players = [Vandal(rng), Vandal(rng)]
    record = racko.play(players, seed)
    allowed = [[], []]
    for move, before in zip(record.moves, record.positions(), strict=False):
        taken = (before.deck if move.pile == "draw" else before.discard)[-1]
        allowed[move.seat] += [(before.racks[move.seat], before.discard[-1]), (before.racks[move.seat], taken)]
    assert [player.seen for player in players] == allowed


@given(seeds)
def test_the_higher_card_begins_and_the_game_ends_with_the_first_ordered_rack(seed):
    record = racko.play([HomeSlot(), Finisher()], seed)
    computer_card, user_card = record.drawn_for_first
    first = USER if user_card > computer_card else COMPUTER
    assert [move.seat for move in record.moves] == [(first + turn) % 2 for turn in range(len(record.moves))]
    *earlier, last = record.positions()
    assert in_order(last.racks[record.winner])
    assert not any(in_order(rack) for position in earlier for rack in position.racks)
    assert record == racko.play([HomeSlot(), Finisher()], seed)


def test_the_deal_goes_in_turn_from_slot_ten_down():
    deck = list(range(1, 61))
    assert deal(deck) == (list(range(42, 61, 2)), list(range(41, 60, 2)))
    assert deck == list(range(1, 41))


def test_a_rack_dealt_in_order_has_won(monkeypatch):
    monkeypatch.setattr("random.Random.shuffle", lambda self, cards: None)
    record = racko.play([Idler(), Idler()], 0)
    assert (record.winner, record.moves) == (COMPUTER, ())


def test_the_deck_is_refilled_and_the_game_stops_after_200_turns_each():
    record = racko.play([Idler(), Idler()], 3)
    before, after = list(record.positions())[38:40]
    assert after.discard == before.deck
    assert sorted(after.deck) == sorted(before.discard) and after.deck != before.discard
    assert (record.winner, record.turns(COMPUTER), record.turns(USER)) == (None, 200, 200)


@pytest.mark.parametrize(
    ("pile", "index", "cause"),
    [("deck", 0, "pile"), ("discard", None, "must go"), *[("draw", bad, "0 to 9") for bad in (10, -1, 1.0, True)]],
)
def test_an_illegal_move_is_named_and_not_applied(pile, index, cause):
    game = racko.Game(1)
    before = game.position.copy()
    with pytest.raises(IllegalMove, match=cause):
        game.take(pile)
        game.place(index)
    assert (game.position, game.moves) == (before, [])


@pytest.mark.parametrize(("bot", "turns"), [(HomeSlot, 13.7), (Finisher, 12.5)])
def test_mean_turns_to_finish(bot, turns):
    measured = mean(racko.play([bot(), Idler()], seed).turns(COMPUTER) for seed in range(4000))
    assert measured == pytest.approx(turns, abs=0.25)


@pytest.mark.parametrize(("bot", "rate"), [(HomeSlot, 0.5), (Finisher, 0.595)])
def test_win_rate_against_home_slot(bot, rate):
    wins = sum(racko.play([bot(), HomeSlot()], seed).winner == 0 for seed in range(2000))
    wins += sum(racko.play([HomeSlot(), bot()], seed).winner == 1 for seed in range(2000))
    assert wins / 4000 == pytest.approx(rate, abs=0.015)
