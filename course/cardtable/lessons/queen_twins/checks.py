"""Project 11: Worthless Queen, where twins cancel."""

from itertools import product

from cardtable.checks.cases import draws
from cardtable.checks.exercise import Lesson
from cardtable.checks.trial import Trial
from cardtable.contests.queen.house import TWINS
from cardtable.games.queen.cards import CARDS, PLACES, VALUES, Table, score
from cardtable.games.queen.house_rules import score_with_twins
from cardtable.lessons.house_rule import add_strategy_checks
from cardtable.lessons.queen_strategy.helpers import GIVEN

lesson = Lesson.in_package(__package__, "11-queen-twins", GIVEN, {"twins_score": score_with_twins})

twins_score = lesson.exercise("twins_score(table)")


def expect_score(trial: Trial, table: Table) -> None:
    call = trial.call(table)
    call.expect_unchanged("table")
    singles = [card for card in table if table.count(card) == 1]
    most = max(table, key=table.count)
    three, four = table.count(most) == 3, table.count(most) == 4
    call.expect_result(
        score_with_twins(table),
        four_count=four and isinstance(call.result, int),
        three_count=three and call.result == score(table),
        twinned_twice=three and call.result in (score(singles) - VALUES[most], score(singles) - 3 * VALUES[most]),
        nothing_cancels=call.result == score(table),
        one_twin_counts=call.result == score(set(table)),
        three_cancel=call.result == score(singles),
    )


@twins_score.part(weight=2)
def cancels_twins(trial: Trial) -> None:
    """It should return the sum of the cards' values, but two equal cards are worth 0 together."""
    for table in (["5", "A", "K", "2"], ["9", "9", "3", "A"], ["10", "Q", "J", "4"], ["2", "7", "K", "K"]):
        expect_score(trial, table)


@twins_score.part()
def gets_the_edges_right(trial: Trial) -> None:
    """Twins need not lie side by side. Two pairs both cancel, and of three equal cards one is left to count."""
    for table in (
        ["8", "3", "8", "A"],
        ["6", "6", "J", "J"],
        ["7", "7", "7", "2"],
        *([card] * 4 for card in VALUES),
    ):
        expect_score(trial, table)
    for cards in product(["K", "4", "10"], repeat=PLACES):
        expect_score(trial, list(cards))
    for rng in draws(trial, 20):
        expect_score(trial, rng.sample(CARDS, PLACES))


add_strategy_checks(lesson, TWINS, "strategy_twins_legal", "strategy_twins_mean")
