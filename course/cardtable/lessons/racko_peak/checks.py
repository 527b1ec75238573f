"""Project 10: Racko, where a win is a peak."""

from cardtable.checks.exercise import Lesson
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import JUMBLED, ORDERED, random_racks
from cardtable.contests.racko.house import PEAK
from cardtable.games.racko.cards import SLOTS, Rack, in_order
from cardtable.games.racko.house_rules import HALF, is_peak
from cardtable.lessons.house_rule import add_strategy_checks

lesson = Lesson.in_package(__package__, "10-racko-peak", {"check_racko": in_order}, {"wins_peak": is_peak})

wins_peak = lesson.exercise("wins_peak(rack)")
HIGH_AT_FIVE = [4, 15, 28, 41, 58, 52, 47, 34, 22, 9]
EXTREMES = ([1, 2, 3, 4, 5, 60, 59, 58, 57, 56], [56, 57, 58, 59, 60, 5, 4, 3, 2, 1])


def expect_verdict(trial: Trial, rack: Rack, **suspects: bool) -> None:
    call = trial.call(rack)
    call.expect_unchanged("rack")
    accepted, refused = call.result is True, call.result is False
    call.expect_result(
        is_peak(rack),
        left_not_rising=accepted and not in_order(rack[:HALF]),
        right_not_falling=accepted,
        **{name: refused and fits for name, fits in suspects.items()},
        misses_the_peak=refused,
    )


@wins_peak.part(weight=2)
def needs_both_sides(trial: Trial) -> None:
    """It should return True if slots 1 to 5 go up and slots 6 to 10 go down, and False otherwise."""
    for rack in (HIGH_AT_FIVE, ORDERED, ORDERED[::-1], JUMBLED):
        expect_verdict(trial, rack)


@wins_peak.part()
def gets_the_edges_right(trial: Trial) -> None:
    """Every pair of neighbours counts, except slots 5 and 6: either of those may be the higher."""
    expect_verdict(trial, HIGH_AT_FIVE[::-1], high_at_six=True)
    peaks = [sorted(rack[:HALF]) + sorted(rack[HALF:], reverse=True) for rack in random_racks(trial, 6)]
    for rack in (HIGH_AT_FIVE, HIGH_AT_FIVE[::-1], *EXTREMES, *peaks):
        expect_verdict(trial, rack)
        for at in range(SLOTS - 1):
            expect_verdict(trial, [*rack[:at], rack[at + 1], rack[at], *rack[at + 2 :]])


add_strategy_checks(lesson, PEAK, "strategy_peak_legal", "strategy_peak_wins")
