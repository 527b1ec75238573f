"""Lesson 00: one exercise for no points, on which to meet a check."""

from cardtable.checks.exercise import Lesson
from cardtable.checks.trial import Trial

lesson = Lesson.in_package(__package__, "00-start")

higher_card = lesson.exercise("higher_card(mine, yours)")


@higher_card.part()
def picks_the_higher_card(trial: Trial) -> None:
    """It should return the higher of the two cards, whichever of them that is."""
    pairs = [(41, 17), (8, 23), (60, 59), (59, 60), (1, 2), (2, 1), (9, 10), (10, 9), (1, 60), (60, 1)]
    calls = [trial.call(mine, yours) for mine, yours in pairs]
    for call in calls:
        call.expect_result(
            max(call.args),
            picks_the_lower=all(each.result == min(each.args) for each in calls),
            always_the_same=any(all(each.result == each.args[side] for each in calls) for side in (0, 1)),
        )
