"""Lesson 05: a strategy for Worthless Queen, held to the kata's bar."""

from functools import lru_cache
from itertools import permutations, product
from statistics import fmean

from cardtable.checks.cases import draws
from cardtable.checks.exercise import Lesson
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.tiers import award, no_forfeits, until_a_forfeit, while_in_reach
from cardtable.checks.trial import Trial
from cardtable.contests.deals import Deal
from cardtable.contests.queen.contest import QUEEN, over_the_bar, score_of
from cardtable.contests.seat import BotSeat
from cardtable.contests.series import play_series, play_trial
from cardtable.games.queen.bots import Remember
from cardtable.games.queen.cards import PLACES
from cardtable.lessons.queen_strategy.helpers import GIVEN, STAND_INS
from cardtable.lessons.queen_strategy.weakness import weakness_in

lesson = Lesson.in_package(__package__, "05-queen-strategy", GIVEN, STAND_INS)

EXTRA_GAMES, EXTRA_LEAD = 4000, 0.1  # for extra credit, the mean score must be this far below Remember's

worst_ahead = lesson.exercise("worst_ahead(known, position)")


def expect_worst(trial: Trial, known: list[int], position: int) -> None:
    call = trial.call(known, position)
    ahead = known[position - 1 :]
    call.expect_unchanged("known")
    call.expect_result(
        max(ahead),
        looks_behind=call.result in known[: position - 1] and call.result not in ahead,
        position_for_index=ahead[1:] and call.result == max(ahead[1:]),
        returns_a_list=isinstance(call.result, list),
        finds_the_best=call.result == min(ahead) < max(ahead) and trial.call([5, 1, 9, 2], 1).result == 1,
    )


@worst_ahead.part()
def finds_the_worst(trial: Trial) -> None:
    """From position 1, the worst card ahead is the highest value in the list."""
    for known in ([5, 2, 9, 1], [3, 0, 2, 14], [4, 13, 7, 6]):
        expect_worst(trial, known, 1)


@worst_ahead.part()
def starts_at_the_position(trial: Trial) -> None:
    """The card at the position counts, and the cards to its left do not."""
    for position in (2, 1, 3, 4):
        expect_worst(trial, [13, 9, 5, 0], position)
    for known in [*permutations([13, 2, 5, 0]), *product([0, 1, 14], repeat=PLACES)]:
        for position in range(1, PLACES + 1):
            expect_worst(trial, list(known), position)
    for rng in draws(trial, 20):
        expect_worst(trial, rng.choices(range(15), k=PLACES), rng.randint(1, PLACES))


strategy_queen_legal = lesson.exercise(*QUEEN.roles, name="strategy_queen_legal", contest=QUEEN)


@strategy_queen_legal.part()
def plays_a_legal_game(trial: Trial) -> None:
    """draw answers "draw" or "discard". switchCard answers True or False."""
    no_forfeits(play_trial(trial, QUEEN, [Deal(0, seat=0, players=2, luck=0)]))


@strategy_queen_legal.part()
def is_always_legal(trial: Trial) -> str:
    """Every move of 500 games should be legal."""
    return no_forfeits(play_trial(trial, QUEEN))


strategy_queen_bar = lesson.exercise(*QUEEN.roles, name="strategy_queen_bar", contest=QUEEN, **QUEEN.bars)


@strategy_queen_bar.part()
def stays_under_the_bar(trial: Trial) -> str:
    """In every one of 500 games, your score should be at or under the bar."""
    games = list(play_trial(trial, QUEEN))
    records = [played.record for played in games if not played.forfeit]
    passed = sum(over_the_bar(record, trial.bars) <= 0 for record in records)
    mean = fmean(map(score_of, games))
    facts = [("Mean score", f"{round(mean, 3):g}")]
    if records:
        worst = max(records, key=lambda record: over_the_bar(record, trial.bars))
        *_, end = worst.positions()
        bar = trial.bars["bars"][worst.seats - 1]
        facts.append(("Furthest over", f"{literal(end.tables[0])} scored {worst.scores[0]}; the bar was {bar}"))
    cause = "below_the_bar"
    if passed < max(trial.bars["tiers"]) and len(records) == len(games):
        cause, evidence = weakness_in(trial, games)
        facts += evidence
    tally = award(trial, passed, "games within the bar", games, *facts, cause=cause, mean=mean)
    return f"{tally} Your mean score was {mean:.1f}."


strategy_queen_extra = lesson.exercise(*QUEEN.roles, name="strategy_queen_extra", contest=QUEEN)


@lru_cache(EXTRA_GAMES)  # a whole class is marked on the same deals
def remembers_score(deal: Deal) -> int:
    return next(play_series(QUEEN, [deal], BotSeat(Remember))).record.scores[0]


@strategy_queen_extra.part()
def outdoes_remember(trial: Trial) -> str:
    """For extra credit, get a lower mean score than Remember does on the same deals."""
    deals = QUEEN.deals(trial.seed, EXTRA_GAMES)
    games = until_a_forfeit(play_trial(trial, QUEEN, deals))
    margins = (remembers_score(deal) - played.record.scores[0] for played, deal in zip(games, deals, strict=True))
    leads = while_in_reach(margins, EXTRA_LEAD)
    lead = f"{fmean(leads):z.3f} points a game, over {len(leads):,} games"
    if fmean(leads) < EXTRA_LEAD:
        lead += ", and then the check stopped early" if len(leads) < EXTRA_GAMES else ""
        needed = f"{EXTRA_LEAD}, over {EXTRA_GAMES:,} games"
        raise Mistake("no_extra_credit", facts=[("Your lead", lead), ("Needed", needed)])
    return f"Extra credit earned, with a lead of {lead}."
