"""Four tests for students to write, and the three broken functions of the game Low Card."""

from collections.abc import Sequence

from cardtable.checks.call import Call
from cardtable.checks.double import Version
from cardtable.checks.exercise import Function, Lesson
from cardtable.checks.faults import mark_by_faults
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.games.queen.cards import CARDS, VALUES
from cardtable.lessons.testing import faulty
from cardtable.lessons.testing.helpers import GIVEN, STAND_INS

lesson = Lesson.in_package(__package__, "08-testing", GIVEN, STAND_INS)


def _ask_for_a_test(signature: str, versions: Sequence[Version]) -> None:
    name = Function.parse(signature).names[0]
    mark_by_faults(lesson.exercise(f"test_{name}()"), signature, GIVEN[name], versions)


_ask_for_a_test("card_value(card)", faulty.CARD_VALUE)
_ask_for_a_test("check_racko(rack)", faulty.CHECK_RACKO)
_ask_for_a_test("find_and_replace(new_card, old_card, rack, discard)", faulty.FIND_AND_REPLACE)
_ask_for_a_test("find_winners(scores)", faulty.FIND_WINNERS)

deal_piles = lesson.exercise("deal_piles(deck)")


@deal_piles.part()
def deals_in_turn(trial: Trial) -> None:
    """It should deal the whole deck from the top, in turn, and return the list of the two piles."""
    decks = [["K", "7", "2", "A"], ["5", "Q"], ["9", "9", "3", "10", "J", "4"], trial.rng.sample(CARDS, 52), []]
    for deck in decks:
        call = trial.call(deck)
        call.expect_result(STAND_INS["deal_piles"](list(deck)), both_get_all=call.result == [deck[::-1]] * 2)
        call.expect("deck", [], leaves_the_cards=not call.changed("deck"))


round_winner = lesson.exercise("round_winner(first, second)")


@round_winner.part()
def the_lower_card_wins(trial: Trial) -> None:
    """The card with the lower value should win the round."""
    pairs = [("3", "8"), ("8", "3"), ("10", "2"), ("Q", "5")]
    pairs += [(first, second) for first in VALUES for second in VALUES if first != second]
    for first, second in pairs:
        call = trial.call(first, second)
        expected, as_text = STAND_INS["round_winner"](first, second), 0 if first < second else 1
        call.expect_result(expected, order_of_text=call.result == as_text)


@round_winner.part()
def nobody_wins_a_tie(trial: Trial) -> None:
    """When the two cards are worth the same, it should return None."""
    for card in VALUES:
        call = trial.call(card, card)
        call.expect_result(None, tie_has_a_winner=call.result in (0, 1))


play_low_card = lesson.exercise("play_low_card(piles)")

Rounds = Sequence[tuple[str, str]]  # both players' cards, in the order of play


def _play(trial: Trial, rounds: Rounds) -> Call:
    piles = [[cards[player] for cards in reversed(rounds)] for player in (0, 1)]
    try:
        return trial.call(piles)
    except Mistake as mistake:
        error = dict(mistake.facts).get("Python says", "")
        if "pop from empty list" in error:
            mistake.name = "a_round_too_many"
        elif "NoneType" in error and any(first == second for first, second in rounds):
            mistake.name = "trips_on_a_tie"
        raise


def _score_of(rounds: Rounds) -> list[int]:
    winners = [STAND_INS["round_winner"](*cards) for cards in rounds]
    return [winners.count(0), winners.count(1)]


@play_low_card.part()
def plays_every_round(trial: Trial) -> None:
    """Every round should be played, and give its winner one point."""
    for rounds in ([("9", "2")], [("9", "2"), ("K", "10"), ("5", "Q")]):
        call = _play(trial, rounds)
        call.expect_result(_score_of(rounds), a_round_short=call.result == _score_of(rounds[:-1]))


@play_low_card.part()
def scores_for_both_players(trial: Trial) -> None:
    """Both players should get a point for each round that they win, and none for a tie."""
    games = [[("2", "9")], [("7", "7")], [("2", "9"), ("7", "7"), ("K", "3"), ("Q", "A")]]
    for _ in range(10):
        cards = trial.rng.sample(CARDS, 52)
        games.append(list(zip(cards[:26], cards[26:], strict=True)))
    for rounds in games:
        call, score = _play(trial, rounds), _score_of(rounds)
        call.expect_result(score, first_never_scores=call.result == [0, score[1]])
