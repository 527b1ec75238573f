"""Did my change help? Two strategies play the same deals, so that the luck of each deal cancels out."""

from collections.abc import Sequence
from statistics import fmean

from cardtable.checks.tiers import GAMES
from cardtable.contests.contests import RACKO, Contest, Outcome
from cardtable.contests.estimates import Z, games_to_tell, mean_of
from cardtable.contests.verdicts import Verdict, games_over

Run = tuple[str, Sequence[Outcome]]  # a strategy's name, and its games


def comparison(contest: Contest, old: Run, new: Run) -> Verdict:
    """The estimate is what `new` gains: wins in 500 games, or points off the mean score."""
    (old_name, before), (new_name, after) = old, new
    changes = [second.value - first.value for first, second in zip(before, after, strict=True)]
    gain = mean_of(changes, contest).times(GAMES if contest is RACKO else -1)
    results = " and ".join(f"{name} {_result(contest, outcomes)}" for name, outcomes in (new, old))
    measured = [f"On the same {len(changes):,} games, {results}."]
    if list(before) == list(after):
        meaning = ["Every game ended alike. If you changed your code, did you run its cell afterwards?"]
        return Verdict("close", "No difference", measured, meaning, gain)
    unit, digits = (f"wins in {GAMES}", 0) if contest is RACKO else ("points a game", 2)
    value, low, high = (f"{each:+z.{digits}f}" for each in (gain.value, gain.low, gain.high))
    meaning = [f"The gain is {value} {unit} (allowing for luck, {low} to {high})."]
    if contest is not RACKO and (riskier := _riskier(old, new, contest.exercise.bars["bars"])):
        meaning.append(f"Mind the bar, which is what is marked: {riskier} goes over it clearly more often.")
    if gain.covers(0):
        return Verdict("close", "Too close to tell", measured, meaning, gain, games_to_tell(gain, 0, len(changes)))
    if gain.value > 0:
        return Verdict("yes", f"Better: {new_name} beats {old_name}", measured, meaning, gain)
    return Verdict("no", f"Worse: {old_name} beats {new_name}", measured, meaning, gain)


def _result(contest: Contest, outcomes: Sequence[Outcome]) -> str:
    values = [outcome.value for outcome in outcomes]
    if contest is RACKO:
        return f"won {sum(values):,}"
    over = games_over(outcomes, contest.exercise.bars["bars"])
    return f"had a mean score of {fmean(values):.2f} ({over:,} over the bar)"


def _riskier(old: Run, new: Run, bars: dict[int, int]) -> str:
    """The one with more bad games than luck would explain, if either. A better mean can hide that."""
    before, after = games_over(old[1], bars), games_over(new[1], bars)
    if (after - before) ** 2 <= Z**2 * (after + before):
        return ""
    return new[0] if after > before else old[0]
