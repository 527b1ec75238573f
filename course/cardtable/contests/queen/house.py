"""Worthless Queen under a house rule, judged by the mean score. What is said here holds whatever the score is."""

from collections.abc import Iterator, Sequence
from math import inf, sqrt
from statistics import NormalDist

from cardtable.checks.exercise import Bars
from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES
from cardtable.contests.blunders import costliest
from cardtable.contests.contest import Sighting
from cardtable.contests.estimates import games_to_tell, how_often
from cardtable.contests.ladder import place_on_ladder
from cardtable.contests.queen.contest import QueenContest, score_of
from cardtable.contests.queen.habits import named
from cardtable.contests.verdict import Blunder, MeansChart, Outcome, Verdict
from cardtable.games.queen import Record, Rules, house_rules
from cardtable.games.queen.cards import PLACES
from cardtable.games.queen.house_bots import (
    Apprentice,
    Novice,
    Rival,
    TwinsChampion,
    Weigher,
    tables_after,
)

HABITS = {
    "raised": "made your score higher in a turn",
    "other_stop": "stopped switching, where another stop would have given a lower score,",
    "left_zero": "left a discard, although it could have wiped out your score,",
    "never_looked": "were left with an unseen card at the end",
}
STOPS = ("at once", "after one switch", "after two switches", "after three switches", "after four switches")


class HouseQueen(QueenContest):
    habits = HABITS
    blameless = "No single move stands out."

    def outcome(self, played: Played[Record]) -> Outcome:
        return Outcome(score_of(played), played.record.seats - 1, finished=not played.forfeit)

    def verdict(self, outcomes: Sequence[Outcome], bars: Bars, rival: str = "") -> Verdict:
        scores, games = [outcome.value for outcome in outcomes], len(outcomes)
        score = self.mean_of(scores)
        shown = score.within(0, inf)
        measured = [
            f"Mean score {score.value:.2f} in {games:,} games (allowing for luck, {shown.low:.2f} to "
            f"{shown.high:.2f}). You scored 0 in {scores.count(0):,} of them, and your highest was {max(scores)}."
        ]
        if rival:
            meaning = [f"The marks and the ladder are for games against {self.opponent.name}."]
            return Verdict("close", f"Against {rival}", measured, meaning, MeansChart(shown, [], None))
        full = max(bar for bar, share in bars["means"].items() if share == 1)
        odds = how_often(NormalDist(score.value, score.error * sqrt(1 + games / GAMES)).cdf(full))
        meaning = [f"Full marks need a mean of {full:g} or less. On other deals you would get them {odds}."]
        meaning.append(place_on_ladder(score, self.rungs, lower_is_better=True))
        chart = MeansChart(shown, self.rungs, full)
        if score.covers(full):
            return Verdict(
                "close", "Too close to call", measured, meaning, chart, games_to_tell(score, full, games)
            )
        if score.value < full:
            return Verdict("yes", "Good enough for full marks", measured, meaning, chart)
        return Verdict(
            "no", f"Not yet: about {score.value - full:.2f} too high for full marks", measured, meaning, chart
        )

    def summary(self, outcomes: Sequence[Outcome], bars: Bars) -> str:
        return f"had a mean score of {self.figure(outcomes).value:.2f}"

    def is_riskier(self, outcomes: Sequence[Outcome], others: Sequence[Outcome], bars: Bars) -> bool:
        return False

    def sightings(self, record: Record, seat: int) -> Iterator[Sighting]:
        for habit, _ in _missed(record, seat):
            yield habit, ""
        if all(move.switches < PLACES for move in record.moves if move.seat == seat):
            yield "never_looked", ""

    def blunders(self, record: Record, seat: int) -> list[Blunder]:
        return costliest(blunder for _, blunder in _missed(record, seat))

    def worst(self, games: Sequence[Played[Record]], bars: Bars, count: int) -> dict[int, list[Blunder]]:
        order = sorted(range(len(games)), key=lambda number: -score_of(games[number]))
        return {number: self.blunders(games[number].record, games[number].seat) for number in order[:count]}

    def describe(self, outcome: Outcome, bars: Bars) -> str:
        return f"scored {outcome.value}"


def _missed(record: Record, seat: int) -> Iterator[tuple[str, Blunder]]:
    """Turns that could have left a lower score there and then, once the player had seen all four cards."""
    table, top, has_seen = record.start.tables[seat], record.start.discard[-1], False
    for number, move in enumerate(record.moves):
        if move.seat == seat:
            tables = tables_after(table, move.card)
            if has_seen:
                scores = [*map(record.rules.score, tables)]
                left, least = scores[move.switches], min(scores)
                if least < left:
                    stop = STOPS[scores.index(least)]
                    words = f"This turn left you a score of {left}. Stopping {stop} would have left {least}."
                    yield "raised" if left > scores[0] else "other_stop", Blunder(left - least, number, words)
                if left and move.pile == "draw" and 0 in map(record.rules.score, tables_after(table, top)[1:]):
                    words = f"You left {named(top)} on the discard pile. It could have brought your score to 0."
                    yield "left_zero", Blunder(left, number, words)
            table, has_seen = tables[move.switches], has_seen or move.switches == PLACES
        top = move.discarded


def house_queen(rules: Rules, bars: Bars) -> HouseQueen:
    """For an instructor's rule. Only the strongest bot knows it."""
    champion = type("Champion", (Weigher,), {"rules": rules})
    return HouseQueen(rules, (Novice, Apprentice, Rival, champion), Rival, bars, is_measured=False)


TWINS = HouseQueen(
    house_rules.TWINS,
    (Novice, Apprentice, Rival, TwinsChampion),
    Rival,
    bars={"means": {0.35: 1.0, 0.8: 0.8, 1.3: 0.6, 4: 0.25}},
)
