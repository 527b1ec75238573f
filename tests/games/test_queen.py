from collections import Counter
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.games import queen
from cardtable.games.queen.bots import Remember
from cardtable.games.queen.game import shuffled_deck
from cardtable.games.queen.stories import story
from cardtable.games.referee import IllegalMove

DECK = Counter(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] * 4)
games = given(st.integers(0, 2**64), st.integers(2, 5), st.randoms(use_true_random=True))


class Spy:
    """Plays at random, and notes all that it is shown."""

    def __init__(self, rng):
        self.rng, self.seen = rng, []

    def pick_pile(self, discarded):
        self.seen.append(discarded)
        return self.rng.choice(["draw", "discard"])

    def wants_switch(self, place, hand):
        self.seen.append((place, hand))
        return self.rng.random() < 0.7


class Hoarder:
    def pick_pile(self, discarded):
        return "discard"

    def wants_switch(self, place, hand):
        return False


@games
def test_cards_are_conserved_and_the_last_draw_ends_the_game(seed, players, rng):
    record = queen.play([Spy(rng) for _ in range(players)], seed)
    positions = list(record.positions())
    for position in positions:
        assert (
            Counter(card for pile in (*position.tables, position.deck, position.discard) for card in pile) == DECK
        )
        assert [len(table) for table in position.tables] == [4] * players
    assert [bool(position.deck) for position in positions] == [True] * len(record.moves) + [False]
    assert [move.seat for move in record.moves] == [turn % players for turn in range(len(record.moves))]


@games
def test_a_player_sees_only_the_top_discard_and_the_cards_they_pick_up(seed, players, rng):
    spies = [Spy(rng) for _ in range(players)]
    record = queen.play(spies, seed)
    allowed = [[] for _ in spies]
    positions = list(record.positions())
    for move, before, after in zip(record.moves, positions, positions[1:], strict=False):
        hand, table = (before.deck if move.pile == "draw" else before.discard)[-1], before.tables[move.seat][:]
        allowed[move.seat] += [before.discard[-1], (1, hand)]
        for index in range(move.switches):
            hand, table[index] = table[index], hand
            allowed[move.seat] += [(index + 2, hand)] * (index < 3)
        assert (after.tables[move.seat], after.discard[-1]) == (table, hand)
    assert [spy.seen for spy in spies] == allowed


def tables_of(record):
    tables = [" ".join(position.tables[0]) for position in record.positions()]
    return list(dict.fromkeys(tables))


def test_bob_scores_21():
    assert tables_of(story("bob")) == ["2 A K Q", "5 2 A K"]
    assert story("bob").scores[0] == 21


def test_sarah_scores_6():
    assert tables_of(story("sarah")) == ["2 A K Q", "5 2 A Q", "3 5 2 A", "Q 3 2 A"]
    assert story("sarah").scores[0] == 6


def test_players_who_never_draw_are_stopped_after_200_rounds():
    assert len(queen.play([Hoarder()] * 3, 1).moves) == 600


def test_equal_lowest_scores_share_the_win():
    assert queen.Record(story("bob").start, (), (6, 14, 6)).winners == [0, 2]


@pytest.mark.parametrize("players", [1, 6])
def test_the_game_is_for_two_to_five(players):
    with pytest.raises(ValueError, match="2 to 5"):
        queen.play([Hoarder()] * players, 1)


def test_an_illegal_answer_is_named_and_not_applied():
    game = queen.Game(2, shuffled_deck(1))
    game.take("draw")
    turn = game.turn
    with pytest.raises(IllegalMove, match="True or False"):
        game.decide("yes")
    with pytest.raises(IllegalMove, match="one card"):
        game.take("draw")
    assert game.turn == turn


def test_remember_scores_four_on_average_and_stays_under_the_bar():
    records = [queen.play([Remember() for _ in range(2 + seed % 3)], seed) for seed in range(6000)]
    assert mean(record.scores[0] for record in records) == pytest.approx(4.0, abs=0.12)
    assert all(record.scores[0] <= 4 + 4 * len(record.scores) for record in records)
