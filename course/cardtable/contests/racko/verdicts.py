"""Does it win often enough, and how sure is that?"""

from collections.abc import Sequence
from statistics import fmean

from cardtable.checks.tiers import GAMES
from cardtable.contests.contest import Contest
from cardtable.contests.estimates import Estimate, chance_to_reach, games_to_tell, how_often
from cardtable.contests.ladder import place_on_ladder
from cardtable.contests.verdict import Outcome, Verdict, WinsChart
from cardtable.games.racko import STANDARD, Record

EXTRA_WINS = 400  # Planner seldom wins so many, and Champion seldom fewer


def _earnings(contest: Contest[Record], tiers: dict[int, float]) -> dict[int, str]:
    """What each number of wins earns."""
    bars = {bar: "full marks" if share == 1 else f"{share:.0%} of the points" for bar, share in tiers.items()}
    extra = {EXTRA_WINS: "extra credit"} if contest.rules is STANDARD else {}
    return dict(sorted((extra | bars).items()))


def marks_verdict(contest: Contest[Record], outcomes: Sequence[Outcome], tiers: dict[int, float]) -> Verdict:
    wins, measured = _wins(contest, outcomes, contest.opponent.name)
    shown, games, bars = wins.within(0, GAMES), len(outcomes), _earnings(contest, tiers)
    full = min(bar for bar, share in tiers.items() if share == 1)
    odds = how_often(chance_to_reach(full, wins, games))
    meaning = [f"Full marks need {full} wins. On other deals you would get them {odds}."]
    meaning.append(place_on_ladder(shown.times(1 / GAMES), contest.rungs, lower_is_better=False))
    chart = WinsChart(shown, contest.opponent.name, contest.rungs, bars)
    close = full if wins.covers(full) else next((bar for bar in bars if wins.covers(bar)), None)
    more = None if close is None else games_to_tell(wins, close, games)
    if close == full:
        return Verdict("close", "Too close to call", measured, meaning, chart, more)
    if close is not None:
        meaning.append(f"The bar for {bars[close]} is {close}, and that one is too close to call.")
    if wins.value > full:
        return Verdict("yes", "Good enough for full marks", measured, meaning, chart, more)
    headline = f"Not yet: about {full - wins.value:.0f} wins short of full marks"
    return Verdict("no", headline, measured, meaning, chart, more)


def duel_verdict(contest: Contest[Record], outcomes: Sequence[Outcome], opponent: str) -> Verdict:
    """Against another bot than the check's. The only bar is to win half of the games."""
    wins, measured = _wins(contest, outcomes, opponent)
    chart, half = WinsChart(wins.within(0, GAMES), opponent, [], {}), GAMES / 2
    if wins.covers(half):
        return Verdict("close", "Too close to call", measured, [], chart, games_to_tell(wins, half, len(outcomes)))
    if wins.value > half:
        return Verdict("yes", f"You beat {opponent}", measured, [], chart)
    return Verdict("no", f"{opponent} beats you", measured, [], chart)


def _wins(contest: Contest[Record], outcomes: Sequence[Outcome], opponent: str) -> tuple[Estimate, list[str]]:
    wins = contest.mean_of([outcome.value for outcome in outcomes]).times(GAMES)
    shown, turns = wins.within(0, GAMES), [outcome.turns for outcome in outcomes if outcome.value]
    sentences = [
        f"Won {len(turns):,} of {len(outcomes):,} games against {opponent}: {wins.value / GAMES:.1%}.",
        f"Allowing for luck, that is {shown.low:.0f} to {shown.high:.0f} wins in {GAMES}.",
    ]
    if turns:
        sentences.append(f"A win took {fmean(turns):.1f} turns on average.")
    unfinished = sum(not outcome.finished for outcome in outcomes)
    if unfinished:
        sentences.append(f"Unfinished games: {unfinished:,}.")
    return wins, sentences
