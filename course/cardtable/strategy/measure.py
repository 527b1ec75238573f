"""`measure`: is it good enough?"""

from collections.abc import Callable
from typing import Any

from cardtable.checks.names import look_up_in_any_case
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.strategy.entrants import as_code, bots, entrant
from cardtable.strategy.runs import cut_short, play_in_batches
from cardtable.strategy.showing import bars_for, contest_of, show_verdict, with_more_games


def measure(
    game: str,
    *strategy: Callable[..., Any] | str,
    games: int = GAMES,
    seed: int = PRACTICE_SEED,
    against: str | None = None,
    **bars: Any,
) -> None:
    """Play a strategy for "racko" or "queen" many times, and say whether it is good enough.

    The strategy is its functions, or the name of a kept version or a bot. Without one, it is the lesson's answer.
    """
    with contest_of(game) as contest:
        limits = bars_for(contest, bars)
        rival = look_up_in_any_case(contest.opponent.name if against is None else against, bots(contest), "bot")
        other = "" if rival.name == contest.opponent.name else rival.name
        player = entrant(contest, strategy, name="")
        (outcomes,) = play_in_batches([player], games, seed, contest.outcome, rival.seat)
        verdict = contest.verdict(outcomes, limits, other)
        arguments = [as_code(strategy), f'against="{other}"' if other else ""]
        again = with_more_games("measure", game, arguments, bars, verdict.more_games, seed)
        playing = [f"Here you are playing as {player.name}."] if player.name else []
        show_verdict(verdict, again, [*playing, *cut_short(len(outcomes), games)])
