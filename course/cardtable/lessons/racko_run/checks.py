"""Project 09: Racko, where a win needs a run."""

from cardtable.checks.exercise import Lesson
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import JUMBLED, ORDERED, near_wins
from cardtable.contests.racko.house import RUN
from cardtable.games.racko.cards import SLOTS, Rack, in_order
from cardtable.games.racko.house_rules import is_run
from cardtable.lessons.house_rule import add_strategy_checks

lesson = Lesson.in_package(__package__, "09-racko-run", {"check_racko": in_order}, {"wins_run": is_run})

wins_run = lesson.exercise("wins_run(rack)")


def with_steps(start: int, *steps: int) -> Rack:
    """A rack in order, with these steps up from the card at index `start`, and steps of 5 elsewhere."""
    rack = [2]
    for step in ([5] * start + [*steps] + [5] * SLOTS)[: SLOTS - 1]:
        rack.append(rack[-1] + step)
    return rack


def expect_verdict(trial: Trial, rack: Rack) -> None:
    call = trial.call(rack)
    call.expect_unchanged("rack")
    accepted, has_a_pair = call.result is True, any(card + 1 in rack for card in rack)
    call.expect_result(
        is_run(rack),
        not_in_order=accepted and not in_order(rack),
        only_a_pair=accepted and has_a_pair,
        no_run=accepted,
        misses_the_run=call.result is False,
    )


@wins_run.part(weight=2)
def needs_order_and_a_run(trial: Trial) -> None:
    """It should return True if the rack is in order and has three consecutive cards, and False otherwise."""
    for rack in (with_steps(3, 1, 1), ORDERED, JUMBLED, [40, 9, 15, 21, 22, 23, 41, 47, 52, 58]):
        expect_verdict(trial, rack)


@wins_run.part()
def gets_the_edges_right(trial: Trial) -> None:
    """A run may lie anywhere in the rack, and may be longer than three. Two consecutive cards are not a run."""
    for steps in ((1, 1), (1,), (1, 2), (2, 1), (2, 2), (1, 4, 1), (1, 1, 1), (1, 4, 1, 1), (1, 1, 4, 1)):
        for start in range(SLOTS - len(steps)):
            expect_verdict(trial, with_steps(start, *steps))
    for rack in near_wins(trial):
        expect_verdict(trial, rack)


add_strategy_checks(lesson, RUN, "strategy_run_legal", "strategy_run_wins")
