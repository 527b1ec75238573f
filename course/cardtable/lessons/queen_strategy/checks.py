"""Lesson 05: a strategy for Worthless Queen, held to the kata's bar."""

import re
from statistics import fmean

from cardtable.bench.plain import Plain
from cardtable.checks.exercise import Function, Lesson
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.tiers import award, deals_of, no_forfeits, play_all, raising, while_in_reach
from cardtable.checks.trial import Trial
from cardtable.contests.seat import Strategy
from cardtable.games import queen
from cardtable.games.queen.bots import Remember
from cardtable.games.queen.cards import PLACES, Card

lesson = Lesson("05-queen-strategy", given=("card_value",))

BARS = {1: 12, 2: 16, 3: 20}  # by the number of opponents, the highest score that passes
EXTRA_GAMES, EXTRA_LEAD = 4000, 0.1  # for extra credit, the mean score must be this far below Remember's
MAY_BE_LUCK = '`cardtable.measure("queen", games=10000)` tells you how often you would pass on other deals.'

worst_ahead = lesson.exercise("worst_ahead(known, position)")


def expect_worst(trial: Trial, known: list[int], position: int) -> None:
    call = trial.call(known, position)
    ahead = known[position - 1 :]
    call.expect_unchanged("known")
    call.expect_result(
        max(ahead),
        looks_behind=call.result == max(known),
        position_for_index=call.result == max(ahead[1:], default=0),
        return_in_loop=call.result == ahead[0],
        returns_a_list=isinstance(call.result, list),
        finds_the_best=call.result == min(ahead),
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
    for _ in range(20):
        expect_worst(trial, trial.rng.choices(range(15), k=PLACES), trial.rng.randint(1, PLACES))


class QueenStrategy(Strategy):
    def begin(self) -> None:
        if self.trial.names[2]:
            self.ask(2)

    def pick_pile(self, discarded: Card) -> Plain:
        return self.ask(0, discarded)

    def wants_switch(self, place: int, hand: Card) -> Plain:
        return self.ask(1, place, hand)

    def suspects(self, answer: Plain) -> dict[str, object]:
        return {
            "returns_nothing": answer is None,
            "returns_text": answer in ("True", "False"),
            "not_true_or_false": True,
        }


def kata(player: queen.Player, seed: int, opponent: type = Remember) -> queen.Record:
    """One game against 1 to 3 opponents. The player moves first."""
    return queen.play([player, *(opponent() for _ in range(1 + seed % len(BARS)))], seed)


def meet_remember(trial: Trial, seed: int) -> queen.Record:
    student = QueenStrategy(trial)
    student.begin()
    with student.refereed():
        return kata(student, seed)


def over_the_bar(record: queen.Record, bars: dict[int, int]) -> int:
    """By how many points the student's score missed the bar; 0 or less if it passed."""
    return record.scores[0] - bars[len(record.scores) - 1]


FUNCTIONS = (
    Function.parse("draw(discarded)"),
    Function.parse("switchCard(tableCardNr, hand)", "switch_card"),
    Function.parse("new_game()", optional=True),
)

strategy_queen_legal = lesson.exercise(*FUNCTIONS, name="strategy_queen_legal")


@strategy_queen_legal.part()
def plays_a_legal_game(trial: Trial) -> None:
    """draw answers "draw" or "discard". switchCard answers True or False."""
    no_forfeits(play_all(trial, meet_remember, [0]))


@strategy_queen_legal.part()
def is_always_legal(trial: Trial) -> str:
    """Every move of 500 games should be legal."""
    return no_forfeits(play_all(trial, meet_remember, deals_of(trial.seed)))


strategy_queen_bar = lesson.exercise(
    *FUNCTIONS, name="strategy_queen_bar", bars=BARS, tiers={500: 1.0, 499: 0.9, 497: 0.8, 485: 0.6, 400: 0.3}
)


@strategy_queen_bar.part()
def stays_under_the_bar(trial: Trial) -> str:
    """In every one of 500 games, your score should be at or under the bar."""
    bars = trial.bars["bars"]
    outcomes = list(play_all(trial, meet_remember, deals_of(trial.seed)))
    records = [outcome for outcome in outcomes if isinstance(outcome, queen.Record)]
    passed = sum(over_the_bar(record, bars) <= 0 for record in records)
    mean = sum(record.scores[0] for record in records) / max(len(records), 1)
    facts = [("Mean score", f"{mean:.1f}")]
    if records:
        worst = max(records, key=lambda record: over_the_bar(record, bars))
        table = list(worst.positions())[-1].tables[0]
        facts += [
            (
                "Worst game",
                f"{literal(table)} scored {worst.scores[0]}; the bar was {bars[len(worst.scores) - 1]}",
            )
        ]
    cause = "compares_text" if compares_text(trial.source) else "below_the_bar"
    tally = award(trial, passed, "games within the bar", outcomes, *facts, cause=cause)
    return f"{tally} Your mean score was {mean:.1f}. {MAY_BE_LUCK}"


def compares_text(source: str) -> bool:
    """Is there a comparison like `hand < "5"`?"""
    return bool(re.search(r"""[<>]=?\s*["'](\d+|[AJQK])["']|["'](\d+|[AJQK])["']\s*[<>]""", source))


strategy_queen_extra = lesson.exercise(*FUNCTIONS, name="strategy_queen_extra")


@strategy_queen_extra.part()
def outdoes_remember(trial: Trial) -> str:
    """For extra credit, get a lower mean score than Remember does on the same deals."""
    deals = deals_of(trial.seed, EXTRA_GAMES)
    games = zip(deals, map(raising, play_all(trial, meet_remember, deals)), strict=True)
    leads = while_in_reach((kata(Remember(), deal).scores[0] - own.scores[0] for deal, own in games), EXTRA_LEAD)
    lead = f"{fmean(leads):z.3f} points a game, over {len(leads):,} games"
    if fmean(leads) < EXTRA_LEAD:
        lead += ", and then the check stopped early" if len(leads) < EXTRA_GAMES else ""
        needed = f"{EXTRA_LEAD}, over {EXTRA_GAMES:,} games"
        raise Mistake("no_extra_credit", facts=[("Your lead", lead), ("Needed", needed)])
    return f"Extra credit earned, with a lead of {lead}."
