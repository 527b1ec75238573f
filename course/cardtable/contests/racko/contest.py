"""A strategy for Racko is judged by its wins against one bot."""

from collections.abc import Iterator, Sequence

from cardtable.checks.exercise import Bars, Function
from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import Trial
from cardtable.contests.blunders import costliest
from cardtable.contests.contest import Contest, Figure, Sighting
from cardtable.contests.deals import Deal, seeds_of
from cardtable.contests.racko import costs, habits
from cardtable.contests.racko.seats import ClassSeat, RackoSeat
from cardtable.contests.racko.verdicts import duel_verdict, marks_verdict
from cardtable.contests.verdict import Blunder, Outcome, Unit, Verdict
from cardtable.games.racko import STANDARD, Game, Record
from cardtable.games.racko.bots import LADDER, Finisher, HomeSlot, Idler

SHORTLIST = 30  # games, from which the worst are chosen


class RackoContest(Contest[Record]):
    game = "racko"
    roles = (Function.parse("choose_pile(rack, discarded)"), Function.parse("choose_index(rack, card)"))
    players = range(2, 3)
    games_a_deal = 2
    swing = 0.5
    unit = Unit(GAMES, f"wins in {GAMES}", f"Wins gained in {GAMES} games", digits=0, step=5)
    habits = habits.HABITS
    guided = Finisher
    idler = Idler

    def start(self, seed: int, players: int) -> Game:
        return Game(seed, self.rules)

    def deals(self, seed: int, games: int) -> list[Deal]:
        """Each deal twice, once from each seat, so that the luck of the deal cancels out."""
        seeds = seeds_of(seed, (games + 1) // 2)
        return [Deal(seeds[number // 2], number % 2, players=2, luck=number) for number in range(games)]

    def seat(self, trial: Trial) -> RackoSeat:
        is_a_class = len(trial.exercise.functions) == 1
        return ClassSeat(trial) if is_a_class else RackoSeat(trial)

    def outcome_for(self, record: Record, seat: int) -> Outcome:
        won = int(record.winner == seat)
        return Outcome(won, turns=(len(record.moves) + won) // 2, finished=record.winner is not None)

    def verdict(self, outcomes: Sequence[Outcome], bars: Bars, rival: str = "") -> Verdict:
        return duel_verdict(self, outcomes, rival) if rival else marks_verdict(self, outcomes, bars["tiers"])

    def summary(self, outcomes: Sequence[Outcome], bars: Bars) -> str:
        return f"won {self.figure(outcomes).value:,}"

    def figure(self, outcomes: Sequence[Outcome]) -> Figure:
        return Figure("Games won", sum(outcome.value for outcome in outcomes), higher_is_better=True)

    def sightings(self, record: Record, seat: int) -> Iterator[Sighting]:
        return habits.sightings(record, seat)

    def blunders(self, record: Record, seat: int) -> list[Blunder]:
        return costliest(costs.blunders(record, seat))

    def worst(self, games: Sequence[Played[Record]], bars: Bars, count: int) -> dict[int, list[Blunder]]:
        """Long games that were lost, for there was time to win them. The player's own doing comes first."""
        outcomes = [self.outcome(played) for played in games]
        longest = sorted(range(len(games)), key=lambda number: (outcomes[number].value, -outcomes[number].turns))
        found = {number: self.blunders(games[number].record, games[number].seat) for number in longest[:SHORTLIST]}
        order = sorted(
            found, key=lambda number: (outcomes[number].value, -sum(each.cost for each in found[number]))
        )
        return {number: found[number] for number in order[:count]}

    def describe(self, outcome: Outcome, bars: Bars) -> str:
        if not outcome.finished:
            return f"unfinished after {outcome.turns} turns"
        return f"{'won' if outcome.value else 'lost'} after {outcome.turns} turns"


RACKO = RackoContest(
    STANDARD, LADDER, HomeSlot, bars={"tiers": {275: 1.0, 225: 0.8, 150: 0.5, 40: 0.2}}, sparring=(Idler,)
)
