"""What the lab's calls share: finding the contest and its bars, and showing a verdict or what stopped the games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardtable.checks.exercise import Bars
from cardtable.checks.marking import validate
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.contest import Contest
from cardtable.contests.verdict import Verdict
from cardtable.lessons.instructor import worded_here
from cardtable.notebook.lesson import open_lesson
from cardtable.strategy.entrants import NotKept
from cardtable.views.charts import image_of
from cardtable.views.output import render
from cardtable.views.report import NOT_BEGUN, Report, explain

SIGNS = {"yes": ("✓", "#2e9e5b"), "no": ("✗", "#d9534f"), "close": ("≈", "#d99a1e")}


@contextmanager
def contest_of(game: str) -> Iterator[Contest[Any]]:
    """A mistake in the student's code ends the block, and is shown as a check would show it."""
    contest = open_lesson().contest(game)
    _warn_of_other_rules(contest)
    try:
        yield contest
    except NotKept as missing:
        advice = "Keep a working strategy first, with `cardtable.keep`. Restarting the kernel wipes what was kept."
        Report("waiting", "○ Nothing is kept under that name", str(missing), advice=advice).display()
    except Mistake as mistake:
        title = "Not started" if mistake.name in NOT_BEGUN else "The games stopped"
        explain(worded_here(open_lesson().tiered_check(contest.name)), mistake, title).display()


def _warn_of_other_rules(contest: Contest[Any]) -> None:
    """A call that was copied from an earlier lesson would quietly measure the wrong game."""
    exercises = open_lesson().catalogue(needs_only_the_kit=True).exercises.values()
    names = [each.contest.name for each in exercises if each.contest and each.lesson == open_lesson().name]
    if names and contest.name not in names:
        words = f'These games are "{contest.name}". This lesson marks "{names[0]}", which has other rules.'
        Report("waiting", "○ This is another game", words).display()


def bars_for(contest: Contest[Any], asked: Bars) -> Bars:
    """Those of the call, or else those of the lesson's check."""
    exercise = open_lesson().tiered_check(contest.name)
    validate(exercise, 0, asked)
    return open_lesson().bars_of(exercise) | asked


def with_more_games(
    function: str, game: str, arguments: list[str], bars: Bars, games: int | None, seed: int
) -> str:
    """The same call with more games, if more would help."""
    arguments = [f'"{game}"', *arguments, *(f"{name}={value}" for name, value in bars.items()), f"games={games}"]
    if seed != PRACTICE_SEED:
        arguments.append(f"seed={seed}")
    return f"cardtable.{function}({', '.join(filter(None, arguments))})" if games else ""


def show_verdict(verdict: Verdict, again: str, notes: list[str]) -> None:
    sign, colour = SIGNS[verdict.answer]
    title = f"{sign} {verdict.headline}"
    paragraphs = [" ".join(each) for each in ([*notes, *verdict.measured], verdict.meaning) if each]
    text = "\n  ".join([title, *paragraphs])
    if again:
        text += f"\n  More games may settle it: {again}"
    chart = image_of(verdict.chart)
    render("verdict", text, colour=colour, title=title, paragraphs=paragraphs, chart=chart, again=again).display()
