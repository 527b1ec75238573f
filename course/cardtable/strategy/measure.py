"""`measure`, `keep` and `compare`: is it good enough, and did my change help?"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cardtable.checks.marking import PRACTICE_SEED, validate
from cardtable.checks.mistake import Mistake
from cardtable.checks.tiers import GAMES
from cardtable.contests.comparison import comparison
from cardtable.contests.contests import CONTESTS, RACKO, Contest, outcome_of
from cardtable.contests.verdicts import Verdict, duel_verdict, queen_verdict, racko_verdict
from cardtable.lessons.catalogue import look_up
from cardtable.strategy.entrants import NotKept, Strategy, Version, as_code, bots, by_name, entrant, kept
from cardtable.strategy.runs import cut_short, run
from cardtable.views import charts
from cardtable.views.output import render
from cardtable.views.report import NOT_BEGUN, Report, explain

SIGNS = {"yes": ("✓", "#2e9e5b"), "no": ("✗", "#d9534f"), "close": ("≈", "#d99a1e")}


@contextmanager
def contest_of(game: str) -> Iterator[Contest]:
    """A mistake in the student's code ends the block, and is shown as a check would show it."""
    contest = look_up(game, CONTESTS, "game")
    try:
        yield contest
    except NotKept as missing:
        advice = "Keep a working strategy first, with `cardtable.keep`. Restarting the kernel wipes what was kept."
        Report("waiting", "○ Nothing is kept under that name", str(missing), advice=advice).display()
    except Mistake as mistake:
        explain(
            contest.exercise, mistake, "Not started" if mistake.name in NOT_BEGUN else "The games stopped"
        ).display()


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
        validate(contest.exercise, 0, bars)
        opponent = contest.opponent if against is None else by_name(against, bots(contest), "bot").kind
        rival = "" if opponent is contest.opponent else opponent.name
        player = entrant(contest, strategy, name="")
        (outcomes,) = run([player], games, seed, opponent, outcome_of)
        limits = contest.exercise.bars | bars
        if contest is not RACKO:
            verdict = queen_verdict(outcomes, limits["bars"], rival)
            chart = charts.queen_chart(outcomes, verdict.estimate, limits["bars"], with_ladder=not rival)
        elif rival:
            verdict = duel_verdict(outcomes, rival)
            chart = charts.duel_chart(verdict.estimate, rival)
        else:
            verdict = racko_verdict(outcomes, limits["tiers"])
            chart = charts.racko_chart(verdict.estimate, limits["tiers"])
        options = [f'against="{rival}"' if rival else "", *(f"{name}={value}" for name, value in bars.items())]
        again = _again("measure", game, [as_code(strategy), *options], verdict.more_games, seed)
        playing = [f"Here you are playing as {player.name}."] if player.name else []
        _show(verdict, chart, again, [*playing, *cut_short(len(outcomes), games)])


def keep(game: str, name: str, *functions: Callable[..., Any]) -> None:
    """Keep a strategy as it is now, to compare with later. Without `functions`, it is the lesson's answer."""
    with contest_of(game) as contest:
        if not (isinstance(name, str) and name.strip()):
            raise TypeError(f'A version needs a name in quotes, as in keep("{game}", "step 1"), not {name!r}.')
        if name.lower() in map(str.lower, bots(contest)):
            raise ValueError(f'"{name}" is the name of a bot. Choose another.')
        version, replaced = Version(contest, functions, f'"{name}"'), name.lower() in kept(contest)
        version.play(contest.deals(PRACTICE_SEED, 2), 0, contest.opponent)  # a broken version is no use later
        kept(contest)[name.lower()] = version
        title = f'Kept as "{name}"' + (", in place of the last version of that name" if replaced else "")
        advice = f'Change your strategy, run its cell, and then run `cardtable.compare("{game}", "{name}")`.'
        Report("waiting", title, advice).display()


def compare(
    game: str, old: Strategy | str, new: Strategy | str = (), *, games: int = GAMES, seed: int = PRACTICE_SEED
) -> None:
    """Say whether `new` is better than `old`. Each is a name or a list of functions.

    Without `new`, it is the lesson's answer.
    """
    with contest_of(game) as contest:
        sides = [[side] if isinstance(side, str) else side for side in (old, new)]
        if not all(isinstance(side, list | tuple) for side in sides):
            raise TypeError("Give each strategy as a name in quotes, or as a list such as [my_pile, my_choice].")
        names = ("the first strategy", "the second strategy" if new else "your strategy")
        first, second = (entrant(contest, side, name) for side, name in zip(sides, names, strict=True))
        before, after = run([first, second], games, seed, contest.opponent, outcome_of)
        verdict = comparison(contest, (first.name, before), (second.name, after))
        chart = charts.gain_chart(verdict.estimate, contest, first.name, second.name)
        codes = [as_code([side]) if isinstance(side, str) else f"[{as_code(side)}]" for side in (old, new) if side]
        _show(
            verdict, chart, _again("compare", game, codes, verdict.more_games, seed), cut_short(len(after), games)
        )


def _again(function: str, game: str, arguments: list[str], games: int | None, seed: int) -> str:
    """The same call with more games, if more would help."""
    arguments = [f'"{game}"', *arguments, f"games={games}", f"seed={seed}" if seed != PRACTICE_SEED else ""]
    return f"cardtable.{function}({', '.join(filter(None, arguments))})" if games else ""


def _show(verdict: Verdict, chart: str, again: str, notes: list[str]) -> None:
    sign, colour = SIGNS[verdict.answer]
    title = f"{sign} {verdict.headline}"
    paragraphs = [" ".join(each) for each in ([*notes, *verdict.measured], verdict.meaning) if each]
    text = "\n  ".join([title, *paragraphs, *([f"More games may settle it: {again}"] if again else [])])
    render("verdict", text, colour=colour, title=title, paragraphs=paragraphs, chart=chart, again=again).display()
