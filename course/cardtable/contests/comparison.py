"""Did my change help? Two strategies play the same deals, so that the luck of each deal cancels out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardtable.checks.exercise import Bars
from cardtable.contests.contest import Contest
from cardtable.contests.estimates import games_to_tell
from cardtable.contests.verdict import GainChart, Outcome, Verdict


class Side(NamedTuple):
    name: str
    outcomes: Sequence[Outcome]


def comparison(contest: Contest[Any], old: Side, new: Side, bars: Bars) -> Verdict:
    unit = contest.unit
    changes = [after.value - before.value for before, after in zip(old.outcomes, new.outcomes, strict=True)]
    gain = contest.mean_of(changes).times(unit.factor)
    chart = GainChart(gain, unit, old.name, new.name)
    results = " and ".join(f"{side.name} {contest.summary(side.outcomes, bars)}" for side in (new, old))
    measured = [f"On the same {len(changes):,} games, {results}."]
    if list(old.outcomes) == list(new.outcomes):
        meaning = ["Every game ended alike. If you changed your code, did you run its cell afterwards?"]
        return Verdict("close", "No difference", measured, meaning, chart)
    value, low, high = (f"{each:+z.{unit.digits}f}" for each in (gain.value, gain.low, gain.high))
    meaning = [f"The gain is {value} {unit.words} (allowing for luck, {low} to {high})."]
    for side, other in ((old, new), (new, old)):
        if contest.is_riskier(side.outcomes, other.outcomes, bars):
            meaning.append(f"Mind the bar, which is what is marked: {side.name} goes over it clearly more often.")
    if gain.covers(0):
        return Verdict("close", "Too close to tell", measured, meaning, chart, games_to_tell(gain, 0, len(changes)))
    if gain.value > 0:
        return Verdict("yes", f"Better: {new.name} beats {old.name}", measured, meaning, chart)
    return Verdict("no", f"Worse: {old.name} beats {new.name}", measured, meaning, chart)
