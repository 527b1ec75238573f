"""The lab's charts. In each, blue is the student, and the whisker is the room that luck leaves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

from cardtable.checks.tiers import GAMES
from cardtable.contests.estimates import Estimate
from cardtable.contests.verdict import Chart, GainChart, MeansChart, Outcome, ScoresChart, WinsChart
from cardtable.views.bars import bars_of
from cardtable.views.canvas import BAD, BOT, FAINT, GOOD, INK, PAPER, YOU, as_image, can_plot, canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Entry = tuple[str, float | Estimate]  # of a ladder. The student's has an estimate


def image_of(chart: Chart) -> str:
    if not can_plot():
        return bars_of(chart)
    match chart:
        case WinsChart():
            return _wins(chart)
        case ScoresChart():
            return _scores(chart)
        case MeansChart():
            return _means(chart)
        case GainChart():
            return _gain(chart)


def _wins(chart: WinsChart) -> str:
    rows: list[Entry] = [(rung.name, rung.mean * GAMES) for rung in chart.rungs]
    rows.insert(sum(rung.mean * GAMES <= chart.wins.value for rung in chart.rungs), ("You", chart.wins))
    with canvas(3.2 if chart.rungs else 1.75, top=0.65) if chart.bars else canvas(1.4, left=0.5) as figure:
        axes = figure.subplots()
        draw_ladder(axes, rows, "{:.0f}".format)
        for bar, earns in chart.bars.items():
            _bar(axes, bar, f"{bar}\n{fill(earns.replace(' the', ''), 6)}", earns == "full marks")
        if not chart.bars:
            _bar(axes, GAMES / 2, f"as good as {chart.opponent}", True)
        label = f"Wins in {GAMES} games against {chart.opponent}. The whisker allows for luck."
        axes.set(xlim=(0, GAMES), xlabel=label)
        return as_image(figure)


def _means(chart: MeansChart) -> str:
    rows: list[Entry] = [(rung.name, rung.mean) for rung in chart.rungs]
    rows.insert(sum(rung.mean >= chart.score.value for rung in chart.rungs), ("You", chart.score))
    highest = max(chart.score.high, chart.full or 0, *(rung.mean for rung in chart.rungs))
    with canvas(3 if chart.rungs else 1.6, top=0.5) as figure:
        axes = figure.subplots()
        draw_ladder(axes, rows, "{:.2f}".format)
        if chart.full is not None:
            _bar(axes, chart.full, f"{chart.full:g} or less\nfull marks", True)
        axes.set(xlim=(0, 1.15 * highest), xlabel="Mean score: lower is better. The whisker allows for luck.")
        return as_image(figure)


def _scores(chart: ScoresChart) -> str:
    outcomes, bars, with_ladder = chart.outcomes, chart.bars, bool(chart.rungs)
    with canvas(4.5, bottom=0.3) if with_ladder else canvas(2.1) as figure:
        grid = figure.add_gridspec(2, height_ratios=[3, 4], hspace=0.5) if with_ladder else figure.add_gridspec()
        panels: Any = grid[0].subgridspec(1, len(bars), wspace=0.1).subplots(sharex=True, sharey=True)
        for axes, (opponents, bar) in zip(panels, bars.items(), strict=True):
            draw_scores(axes, outcomes, opponents, bar)
        highest = max(*(outcome.value for outcome in outcomes), *bars.values())
        panels[0].set(ylabel="Games", xlim=(-1, max(highest + 2, 1.45 * max(bars.values()))))
        if with_ladder:
            pair: Any = grid[1].subgridspec(1, 2, wspace=0.1).subplots(sharey=True)
            _ladder_of_scores(pair[0], pair[1], chart)
        return as_image(figure)


def draw_scores(axes: Axes, outcomes: Sequence[Outcome], opponents: int, bar: int) -> None:
    """A histogram of the games against so many opponents."""
    scores = [outcome.value for outcome in outcomes if outcome.opponents == opponents]
    counts = Counter(scores)
    over = [score for score in counts if score > bar]
    axes.bar(list(counts), list(counts.values()), width=1, color=[BAD if each > bar else YOU for each in counts])
    rare = [score for score in over if counts[score] < max(counts.values()) / 20]  # too low to be seen
    axes.plot(rare, [0] * len(rare), "x", color=BAD, markeredgewidth=2, clip_on=False, zorder=5)
    axes.axvline(bar + 0.5, color=INK, linestyle="--", linewidth=1.2)
    label: dict[str, Any] = {
        "xy": (bar + 0.5, 1),
        "xycoords": axes.get_xaxis_transform(),
        "textcoords": "offset points",
        "va": "top",
    }
    axes.annotate(f"bar {bar}", xytext=(4, 0), **label)
    failed = sum(counts[score] for score in over)
    axes.annotate(f"{failed:,} over", xytext=(4, -14), color=BAD if over else GOOD, weight="bold", **label)
    axes.set(title=f"{opponents} opponent{'s' * (opponents > 1)}", xlabel="Your score")
    axes.margins(y=0.55 if failed > len(scores) / 10 else 0.05)  # room for the labels
    axes.locator_params(axis="y", nbins=4, integer=True, steps=None)


def _ladder_of_scores(left: Axes, right: Axes, chart: ScoresChart) -> None:
    ladder, score, chance = chart.rungs, chart.score, chart.chance
    # The top rungs are close together, and a lucky run should not look like a lead over them.
    place = min(
        sum(rung.mean >= score.value for rung in ladder), 1 + sum(rung.mean > score.high for rung in ladder)
    )
    means: list[Entry] = [(rung.name, rung.mean) for rung in ladder]
    passes: list[Entry] = [(rung.name, rung.passes) for rung in ladder]
    draw_ladder(left, [*means[:place], ("You", score), *means[place:]], "{:.1f}".format)
    draw_ladder(right, [*passes[:place], ("You", chance), *passes[place:]], _percent, as_range=True)
    left.set(title="Mean score: lower is better", xlim=(0, 1.2 * max(score.high, ladder[0].mean)))
    right.set(title=f"Chance of no bad game in {GAMES}", xlim=(0, 1.5), xticks=[0, 0.5, 1])
    right.xaxis.set_major_formatter("{x:.0%}")
    right.spines["bottom"].set_bounds(0, 1)


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0.995 <= share < 0.9995 else f"{share:.0%}"


def _gain(chart: GainChart) -> str:
    gain, unit, old, new = chart
    reach = 1.3 * max(abs(gain.low), abs(gain.high))
    with canvas(1.5, left=0.17) as figure:
        axes = figure.subplots()
        axes.axvspan(-reach, 0, color=BAD, alpha=0.1, linewidth=0)
        axes.axvspan(0, reach, color=GOOD, alpha=0.1, linewidth=0)
        axes.axvline(0, color=INK, linestyle="--", linewidth=1.2)
        _whisker(axes, gain, 0)
        axes.plot(gain.value, 0, "o", color=YOU, markeredgecolor=INK, markersize=11, zorder=5)
        axes.text(gain.value, 0.35, f"{gain.value:+z.{unit.digits}f}", ha="center", weight="bold")
        axes.set_title(f"← {old} is better", color=BAD)
        axes.set_title(f"{new} is better →", color=GOOD, loc="right")
        axes.set(
            xlim=(-reach, reach), ylim=(-0.7, 1), yticks=[], xlabel=f"{unit.label}. The whisker allows for luck."
        )
        axes.spines["left"].set_visible(False)
        return as_image(figure)


def draw_ladder(axes: Axes, rows: Sequence[Entry], label: Callable[[float], str], as_range: bool = False) -> None:
    """A bar for each row, the first at the bottom. With `as_range`, a wide estimate is labelled by its ends."""
    for place, (_, result) in enumerate(rows):
        if isinstance(result, Estimate):
            wide = as_range and label(result.low) != label(result.high)
            axes.barh(place, result.low if wide else result.value, height=0.75, color=YOU)
            axes.barh(place, result.high if wide else 0, height=0.75, color=YOU, alpha=0.35)
            _whisker(axes, result, place)
            end = result.high
            words = f"{label(result.low)} to {label(result.high)}" if wide else label(result.value)
        else:
            axes.barh(place, result, height=0.6, color=BOT)
            end, words = result, label(result)
        axes.annotate(
            words,
            (end, place),
            xytext=(5, 0),
            textcoords="offset points",
            va="center_baseline",
            weight="bold" if isinstance(result, Estimate) else "normal",
            bbox={"facecolor": PAPER, "linewidth": 0, "pad": 1},
            annotation_clip=False,
        )
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
    axes.set_ylim(-0.6, len(rows) - 0.4)
    axes.tick_params(axis="y", length=0)
    for name in axes.get_yticklabels():
        name.set_fontweight("bold" if name.get_text() == "You" else "normal")


def _whisker(axes: Axes, estimate: Estimate, place: float) -> None:
    axes.plot(
        [estimate.low, estimate.high],
        [place] * 2,
        "|-",
        color=INK,
        markersize=9,
        markeredgewidth=1.5,
        zorder=4,
        clip_on=False,
    )


def _bar(axes: Axes, wins: float, words: str, main: bool) -> None:
    """A bar to reach, named above the chart."""
    colour = GOOD if main else FAINT
    axes.axvline(wins, color=colour, linestyle="-" if main else "--", linewidth=2 if main else 1)
    axes.text(
        wins,
        1.02,
        words,
        transform=axes.get_xaxis_transform(),
        ha="center",
        va="bottom",
        color=colour,
        weight="bold" if main else "normal",
    )
