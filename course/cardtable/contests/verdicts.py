"""Is it good enough? The answer for each game, with how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from cardtable.checks.tiers import GAMES
from cardtable.contests.contests import QUEEN, RACKO, Outcome
from cardtable.contests.estimates import (
    RUNS,
    Estimate,
    chance_of_none,
    chance_to_reach,
    games_to_tell,
    how_often,
    mean_of,
    rate_of,
)
from cardtable.contests.ladder import rungs
from cardtable.lessons.racko_strategy.checks import EXTRA_WINS

SAFE = 0.8  # a strategy that passes the kata at least this often is good enough
GAMES_TO_BE_SAFE = 10_000  # in fewer, even a run with no bad game cannot show that
APART = 2.64  # standard errors from a rung; more than for one bar, since luck has six rungs to mislead about

Answer = Literal["yes", "no", "close"]


@dataclass(frozen=True)
class Verdict:
    answer: Answer
    headline: str
    measured: list[str]  # sentences
    meaning: list[str]
    estimate: Estimate  # what the chart shows: wins in 500, a mean score, or a difference
    more_games: int | None = None  # a run that may settle what is too close to call


def racko_bars(tiers: dict[int, float]) -> dict[int, str]:
    """What each number of wins earns."""
    bars = {bar: "full marks" if share == 1 else f"{share:.0%} of the points" for bar, share in tiers.items()}
    return dict(sorted(({EXTRA_WINS: "extra credit"} | bars).items()))


def racko_verdict(outcomes: Sequence[Outcome], tiers: dict[int, float]) -> Verdict:
    wins, measured = _wins(outcomes, RACKO.opponent.name)
    shown, games, bars = wins.within(0, GAMES), len(outcomes), racko_bars(tiers)
    full = min(bar for bar, share in tiers.items() if share == 1)
    odds = how_often(chance_to_reach(full, wins, games))
    meaning = [f"Full marks need {full} wins. On other deals you would get them {odds}."]
    meaning.append(_place(shown.times(1 / GAMES), "racko", lower_is_better=False))
    close = full if wins.covers(full) else next((bar for bar in bars if wins.covers(bar)), None)
    more = None if close is None else games_to_tell(wins, close, games)
    if close == full:
        return Verdict("close", "Too close to call", measured, meaning, shown, more)
    if close is not None:
        meaning.append(f"The bar for {bars[close]} is {close}, and that one is too close to call.")
    if wins.value > full:
        return Verdict("yes", "Good enough for full marks", measured, meaning, shown, more)
    headline = f"Not yet: about {full - wins.value:.0f} wins short of full marks"
    return Verdict("no", headline, measured, meaning, shown, more)


def duel_verdict(outcomes: Sequence[Outcome], opponent: str) -> Verdict:
    """Racko against another bot than the check's. The only bar is to win half of the games."""
    wins, measured = _wins(outcomes, opponent)
    shown, half = wins.within(0, GAMES), GAMES / 2
    if wins.covers(half):
        return Verdict("close", "Too close to call", measured, [], shown, games_to_tell(wins, half, len(outcomes)))
    if wins.value > half:
        return Verdict("yes", f"You beat {opponent}", measured, [], shown)
    return Verdict("no", f"{opponent} beats you", measured, [], shown)


def _wins(outcomes: Sequence[Outcome], opponent: str) -> tuple[Estimate, list[str]]:
    wins = mean_of([outcome.value for outcome in outcomes], RACKO).times(GAMES)
    shown, turns = wins.within(0, GAMES), [outcome.turns for outcome in outcomes if outcome.value]
    sentences = [
        f"Won {len(turns):,} of {len(outcomes):,} games against {opponent}: {wins.value / GAMES:.1%}.",
        f"Allowing for luck, that is {shown.low:.0f} to {shown.high:.0f} wins in {GAMES}.",
    ]
    if turns:
        sentences.append(f"A win took {fmean(turns):.1f} turns on average.")
    if unfinished := sum(not outcome.finished for outcome in outcomes):
        sentences.append(f"Unfinished games: {unfinished:,}.")
    return wins, sentences


def games_over(outcomes: Sequence[Outcome], bars: dict[int, int]) -> int:
    return sum(not outcome.finished or outcome.value > bars[outcome.opponents] for outcome in outcomes)


def chance_to_pass(outcomes: Sequence[Outcome], bars: dict[int, int]) -> Estimate:
    return chance_of_none(rate_of(games_over(outcomes, bars), len(outcomes)))


def queen_verdict(outcomes: Sequence[Outcome], bars: dict[int, int], opponent: str = "") -> Verdict:
    """`opponent` names a bot that took the place of the check's own."""
    scores = [outcome.value for outcome in outcomes if outcome.finished]
    score = mean_of(scores, QUEEN).within(0, float("inf"))
    over, games, chance = games_over(outcomes, bars), len(outcomes), chance_to_pass(outcomes, bars)
    measured = [
        f"Over the bar in {over:,} of {games:,} games.",
        f"Mean score {score.value:.2f} (allowing for luck, {score.low:.2f} to {score.high:.2f}),",
        f"worst {max(scores)}.",
    ]
    if opponent:
        meaning = ["The marks and the ladder are for games against Remember."]
        return Verdict("no" if over else "yes", f"Against {opponent}", measured, meaning, score)
    measured.append(_place(score, "queen", lower_is_better=True))
    meaning = _on_other_deals(over, chance, score)
    if chance.low >= SAFE:
        return Verdict("yes", "Good enough for full marks", measured, meaning, score)
    if chance.high < SAFE:
        return Verdict("no", "Not yet: too many bad games", measured, meaning, score)
    more = next((run for run in RUNS if run >= max(GAMES_TO_BE_SAFE, 2 * games)), None)
    headline = "Too close to call" if over else "No bad game, but too close to call: it may be luck"
    return Verdict("close", headline, measured, meaning, score, more)


def _on_other_deals(over: int, chance: Estimate, score: Estimate) -> list[str]:
    """How often the strategy would pass the kata, which one lucky run does not show."""
    start = f"On other deals you would pass all {GAMES} games"
    if chance.high < 0.005:
        return [f"On other deals you would almost never pass all {GAMES} games."]
    if over:
        return [f"{start} {how_often(chance.value)} (allowing for luck, {chance.low:.0%} to {chance.high:.0%})."]
    if chance.low >= SAFE:
        return [f"{start} at least {chance.low:.0%} of the time."]
    like = min(rungs("queen"), key=lambda rung: 0 if score.covers(rung.mean) else abs(rung.mean - score.value))
    return [
        f"{start} between {chance.low:.0%} and 100% of the time: a rare bad game needs a long run to show.",
        f"The bot {like.name}, whose mean is like yours, passes {how_often(like.passes)}.",
    ]


def _place(estimate: Estimate, game: str, lower_is_better: bool) -> str:
    """Where a result stands on the ladder."""
    ladder = rungs(game)
    if level := [rung.name for rung in ladder if abs(estimate.value - rung.mean) <= APART * estimate.error]:
        return f"On the ladder, you cannot be told apart from {' or '.join(level)}."
    beaten = sum((estimate.value < rung.mean) == lower_is_better for rung in ladder)
    sides = [f"above {rung.name}" for rung in ladder[:beaten][-1:]]
    sides += [f"below {rung.name}" for rung in ladder[beaten:][:1]]
    return f"On the ladder, you are {' and '.join(sides)}."
