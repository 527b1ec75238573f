"""`keep` and `compare`: did my change help?"""

from collections.abc import Callable
from typing import Any

from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.comparison import Side, comparison
from cardtable.strategy.entrants import Strategy, Version, as_code, bots, entrant, kept
from cardtable.strategy.runs import cut_short, play_in_batches
from cardtable.strategy.showing import bars_for, contest_of, show_verdict, with_more_games
from cardtable.views.report import Report


def keep(game: str, name: str, *functions: Callable[..., Any]) -> None:
    """Keep a strategy as it is now, to compare with later. Without `functions`, it is the lesson's answer."""
    with contest_of(game) as contest:
        if not (isinstance(name, str) and name.strip()):
            raise TypeError(f'A version needs a name in quotes, as in keep("{game}", "step 1"), not {name!r}.')
        if name.lower() in map(str.lower, bots(contest)):
            raise ValueError(f'"{name}" is the name of a bot. Choose another.')
        version, replaced = Version(contest, functions, f'"{name}"'), name.lower() in kept(contest)
        version.play(contest.deals(PRACTICE_SEED, 2))  # a broken version is no use later
        kept(contest)[name.lower()] = version
        title = f'Kept as "{name}"' + (", in place of the last version of that name" if replaced else "")
        advice = f'Change your strategy, run its cell, and then run `cardtable.compare("{game}", "{name}")`.'
        Report("waiting", title, advice).display()


def compare(
    game: str,
    old: Strategy | str,
    new: Strategy | str = (),
    *,
    games: int = GAMES,
    seed: int = PRACTICE_SEED,
    **bars: Any,
) -> None:
    """Say whether `new` is better than `old`. Each is a name or a list of functions.

    Without `new`, it is the lesson's answer.
    """
    with contest_of(game) as contest:
        limits = bars_for(contest, bars)
        sides = [[side] if isinstance(side, str) else side for side in (old, new)]
        if not all(isinstance(side, list | tuple) for side in sides):
            raise TypeError("Give each strategy as a name in quotes, or as a list such as [my_pile, my_choice].")
        names = ("the first strategy", "the second strategy" if new else "your strategy")
        first, second = (entrant(contest, side, name) for side, name in zip(sides, names, strict=True))
        before, after = play_in_batches([first, second], games, seed, contest.outcome)
        verdict = comparison(contest, Side(first.name, before), Side(second.name, after), limits)
        codes = [as_code([side]) if isinstance(side, str) else f"[{as_code(side)}]" for side in (old, new) if side]
        again = with_more_games("compare", game, codes, bars, verdict.more_games, seed)
        show_verdict(verdict, again, cut_short(len(after), games))
