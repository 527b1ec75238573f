"""A strategy for Worthless Queen is judged as in the kata: by its scores, against 1 to 3 bots."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from cardtable.checks.exercise import Bars, Function
from cardtable.checks.played import Played
from cardtable.checks.trial import Trial
from cardtable.contests.blunders import costliest
from cardtable.contests.contest import Contest, Figure, Sighting
from cardtable.contests.deals import Deal, seeds_of
from cardtable.contests.estimates import Z
from cardtable.contests.queen import costs, habits
from cardtable.contests.queen.seats import QueenSeat
from cardtable.contests.queen.verdicts import games_over, kata_verdict
from cardtable.contests.verdict import Blunder, Outcome, Unit, Verdict
from cardtable.games.queen import STANDARD, Game, Record
from cardtable.games.queen.bots import LADDER, Idler, Remember
from cardtable.games.queen.cards import PLAYERS
from cardtable.games.queen.game import shuffled_deck

MOST_OPPONENTS = 3


def over_the_bar(record: Record, bars: Bars) -> int:
    """By how many points the first player's score missed the bar; 0 or less if it passed."""
    return int(record.scores[0] - bars["bars"][record.seats - 1])


def score_of(played: Played[Record]) -> int:
    """A forfeited game is scored as it was dealt, so that an error is no way to stop while ahead."""
    record = played.record
    return record.rules.score(record.start.tables[played.seat]) if played.forfeit else record.scores[played.seat]


class QueenContest(Contest[Record]):
    game = "queen"
    roles = (
        Function.parse("draw(discarded)"),
        Function.parse("switchCard(tableCardNr, hand)", "switch_card"),
        Function.parse("new_game()", optional=True),
    )
    players = PLAYERS
    games_a_deal = 1
    swing = 5
    unit = Unit(-1, "points a game", "Points saved in a game", digits=2, step=0.05)
    habits = habits.HABITS
    guided = Remember
    idler = Idler

    def start(self, seed: int, players: int) -> Game:
        return Game(players, shuffled_deck(seed), self.rules)

    def deals(self, seed: int, games: int) -> list[Deal]:
        """The player moves first."""
        seeds = enumerate(seeds_of(seed, games))
        return [Deal(each, seat=0, players=2 + each % MOST_OPPONENTS, luck=number) for number, each in seeds]

    def seat(self, trial: Trial) -> QueenSeat:
        return QueenSeat(trial)

    def outcome_for(self, record: Record, seat: int) -> Outcome:
        return Outcome(record.scores[seat], record.seats - 1)

    def verdict(self, outcomes: Sequence[Outcome], bars: Bars, rival: str = "") -> Verdict:
        return kata_verdict(self, outcomes, bars["bars"], rival)

    def summary(self, outcomes: Sequence[Outcome], bars: Bars) -> str:
        mean = fmean(outcome.value for outcome in outcomes)
        return f"had a mean score of {mean:.2f} ({games_over(outcomes, bars['bars']):,} over the bar)"

    def figure(self, outcomes: Sequence[Outcome]) -> Figure:
        return Figure("Mean score", round(fmean(outcome.value for outcome in outcomes), 2), higher_is_better=False)

    def is_riskier(self, outcomes: Sequence[Outcome], others: Sequence[Outcome], bars: Bars) -> bool:
        more, fewer = games_over(outcomes, bars["bars"]), games_over(others, bars["bars"])
        return more > fewer and (more - fewer) ** 2 > Z**2 * (more + fewer)

    def sightings(self, record: Record, seat: int) -> Iterator[Sighting]:
        return habits.sightings(record, seat)

    def blunders(self, record: Record, seat: int) -> list[Blunder]:
        return costliest(costs.blunders(record))

    def worst(self, games: Sequence[Played[Record]], bars: Bars, count: int) -> dict[int, list[Blunder]]:
        order = sorted(range(len(games)), key=lambda number: -over_the_bar(games[number].record, bars))
        return {number: self.blunders(games[number].record, games[number].seat) for number in order[:count]}

    def describe(self, outcome: Outcome, bars: Bars) -> str:
        return f"scored {outcome.value}, with the bar at {bars['bars'][outcome.opponents]}"


QUEEN = QueenContest(
    STANDARD,
    LADDER,
    Remember,
    bars={
        "bars": {1: 12, 2: 16, 3: 20},  # by the number of opponents, the highest score that passes
        "tiers": {500: 1.0, 497: 0.4, 485: 0.3, 400: 0.2},  # luck alone can bring a strategy close to 500
        "means": {},  # what a mean score earns, if that is more. Lesson 05's cell gives them
    },
)
