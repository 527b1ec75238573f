"""Does it stay within the kata's bar in every game, and how sure is that?"""

from collections.abc import Sequence

from cardtable.checks.tiers import GAMES
from cardtable.contests.contest import Contest
from cardtable.contests.estimates import RUNS, Estimate, chance_of_none, how_often, rate_of
from cardtable.contests.ladder import Rung, place_on_ladder
from cardtable.contests.verdict import Outcome, ScoresChart, Verdict
from cardtable.games.queen import Record

SAFE = 0.8  # a strategy that passes the kata at least this often is good enough
GAMES_TO_BE_SAFE = 10_000  # in fewer, even a run with no bad game cannot show that


def games_over(outcomes: Sequence[Outcome], bars: dict[int, int]) -> int:
    return sum(not outcome.finished or outcome.value > bars[outcome.opponents] for outcome in outcomes)


def chance_to_pass(outcomes: Sequence[Outcome], bars: dict[int, int]) -> Estimate:
    return chance_of_none(rate_of(games_over(outcomes, bars), len(outcomes)))


def kata_verdict(
    contest: Contest[Record], outcomes: Sequence[Outcome], bars: dict[int, int], rival: str
) -> Verdict:
    scores = [outcome.value for outcome in outcomes if outcome.finished]
    score = contest.mean_of(scores).within(0, float("inf"))
    over, games, chance = games_over(outcomes, bars), len(outcomes), chance_to_pass(outcomes, bars)
    measured = [
        f"Over the bar in {over:,} of {games:,} games.",
        f"Mean score {score.value:.2f} (allowing for luck, {score.low:.2f} to {score.high:.2f}),",
        f"highest {max(scores)}.",
    ]
    chart = ScoresChart(outcomes, score, chance, [] if rival else contest.rungs, bars)
    if rival:
        meaning = [f"The marks and the ladder are for games against {contest.opponent.name}."]
        return Verdict("no" if over else "yes", f"Against {rival}", measured, meaning, chart)
    measured.append(place_on_ladder(score, contest.rungs, lower_is_better=True))
    meaning = _on_other_deals(over, chance, score, chart.rungs)
    if chance.low >= SAFE:
        return Verdict("yes", "Good enough for full marks", measured, meaning, chart)
    if chance.high < SAFE:
        return Verdict("no", "Not yet: too many bad games", measured, meaning, chart)
    more = next((run for run in RUNS if run >= max(GAMES_TO_BE_SAFE, 2 * games)), None)
    headline = "Too close to call" if over else "No bad game, but too close to call: it may be luck"
    return Verdict("close", headline, measured, meaning, chart, more)


def _on_other_deals(over: int, chance: Estimate, score: Estimate, ladder: Sequence[Rung]) -> list[str]:
    """How often the strategy would pass the kata, which one lucky run does not show."""
    start = f"On other deals you would pass all {GAMES} games"
    if chance.high < 0.005:
        return [f"On other deals you would almost never pass all {GAMES} games."]
    if over:
        return [f"{start} {how_often(chance.value)} (allowing for luck, {chance.low:.0%} to {chance.high:.0%})."]
    if chance.low >= SAFE:
        return [f"{start} at least {chance.low:.0%} of the time."]
    like = min(ladder, key=lambda rung: 0 if score.covers(rung.mean) else abs(rung.mean - score.value))
    return [
        f"{start} between {chance.low:.0%} and 100% of the time: a rare bad game needs a long run to show.",
        f"The bot {like.name}, whose mean is like yours, passes {how_often(like.passes)}.",
    ]
