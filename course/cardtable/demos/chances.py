"""`histogram` and `survivors`: the kata's 500 games, and why nearly always is not enough."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from cardtable.checks.names import look_up_in_any_case
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.queen.verdicts import games_over
from cardtable.contests.verdict import Outcome
from cardtable.demos.film import Slide, show_film, wide_bars, wide_canvas
from cardtable.strategy.entrants import bots
from cardtable.views.bars import Bar, Group, within_the_bar
from cardtable.views.canvas import BAD, GOOD, as_image, can_plot
from cardtable.views.charts import draw_scores

BARS = QUEEN.bars["bars"]
WIDEST = 36  # the least reach of the scores' axis, which leaves room for the labels beside each bar
STUDENTS, IN_A_ROW = 100, 20
STAGES = (10, 25, *range(50, GAMES + 1, 50))  # how many games each frame of a histogram has


def histogram(bot: str, *, seed: int = PRACTICE_SEED) -> None:
    """Let a bot play the kata's 500 games of Worthless Queen, and watch its scores pile up."""
    player = look_up_in_any_case(bot, bots(QUEEN), "bot")
    outcomes = [*map(QUEEN.outcome, player.play(QUEEN.deals(_whole(seed), GAMES)))]
    note = "fails: one bad game is too many" if games_over(outcomes, BARS) else "passes, on these deals"
    headlines = [_so_far(outcomes[:played]) for played in STAGES]
    charts = _filling(outcomes) if can_plot() else _filling_bars(outcomes)
    show_film(f"{player.name} plays {GAMES} games", [*map(Slide, headlines, charts)], f"{player.name} {note}.")


def _so_far(outcomes: Sequence[Outcome]) -> str:
    good = len(outcomes) - games_over(outcomes, BARS)
    return f"{good} of {len(outcomes)} within the bar: {good / len(outcomes):.1%}"


def _filling_bars(outcomes: Sequence[Outcome]) -> Iterator[str]:
    reach = max(Counter(outcome.opponents for outcome in outcomes).values())
    for played in STAGES:
        yield wide_bars(within_the_bar(outcomes[:played], BARS, reach))


def _filling(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """The frames share their axes, which are slow to make, and which must hold still."""
    widest = max(WIDEST, 2 + max(outcome.value for outcome in outcomes))
    tallest = max(Counter(outcomes).values())
    with wide_canvas(2.1, top=0.25, bottom=0.48, left=0.55) as figure:
        panels: Any = figure.subplots(1, len(BARS), sharey=True, gridspec_kw={"wspace": 0.08})
        panels[0].set(ylabel="Games", ylim=(0, 1.1 * tallest))
        for played in STAGES:
            for axes, (opponents, bar) in zip(panels, BARS.items(), strict=True):
                for earlier in (*axes.patches, *axes.lines, *axes.texts):
                    earlier.remove()
                draw_scores(axes, outcomes[:played], opponents, bar)
                axes.set(xlabel="Score", xticks=range(0, widest, 10), xlim=(-1, widest))
            yield as_image(figure)


def survivors(chance: float, *, seed: int = PRACTICE_SEED) -> None:
    """A hundred students play 500 games, and each game goes well with this chance. One bad game puts them out."""
    if type(chance) not in (int, float) or not 0 <= chance <= 1:
        raise ValueError(f"chance must be a number from 0 to 1, such as 0.996, not {chance!r}.")
    rng = Random(_whole(seed))
    lasted = [next((game for game in range(GAMES) if rng.random() >= chance), GAMES) for _ in range(STUDENTS)]
    frames = [_crowd(lasted, played) for played in range(0, GAMES + 1, 25)]
    note = f"In the long run, {chance} ** {GAMES} = {chance**GAMES:.1%} pass."
    show_film(f"{STUDENTS} students, each right {100 * chance:.10g}% of the time", frames, note)


def _crowd(lasted: list[int], played: int) -> Slide:
    """`lasted` has each student's number of good games before the first bad one."""
    left = sum(games >= played for games in lasted)
    headline = f"After {played} games, {left} of {STUDENTS} are still in"
    if not can_plot():
        bars = [Bar("In", left, str(left), GOOD), Bar("Out", STUDENTS - left, str(STUDENTS - left), BAD)]
        return Slide(headline, wide_bars(Group("Students", bars, STUDENTS)))
    with wide_canvas(1.7, top=0.02, bottom=0.02, left=0.1) as figure:
        axes = figure.subplots()
        for is_in, mark, colour, size in ((True, "o", GOOD, 15), (False, "x", BAD, 7)):
            seats = [seat for seat, games in enumerate(lasted) if (games >= played) == is_in]
            places = [seat % IN_A_ROW for seat in seats], [seat // IN_A_ROW for seat in seats]
            axes.plot(*places, mark, color=colour, markersize=size, markeredgewidth=1.5)
        axes.set(xlim=(-0.5, IN_A_ROW - 0.5), ylim=(STUDENTS / IN_A_ROW - 0.5, -0.5))
        axes.axis("off")
        return Slide(headline, as_image(figure))


def _whole(seed: int) -> int:
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    return seed
