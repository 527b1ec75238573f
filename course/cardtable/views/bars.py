"""Simple bars, in place of the charts where there is no matplotlib."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.checks.tiers import GAMES
from cardtable.contests.estimates import Estimate
from cardtable.contests.verdict import Chart, GainChart, MeansChart, Outcome, ScoresChart, WinsChart
from cardtable.views.canvas import BAD, BOT, GOOD, INK, PAPER, YOU, themed
from cardtable.views.output import TEMPLATES

WIDTH = 760  # pixels. The page stretches it to fit, so a narrower one has larger words
ROW = 22


class Bar(NamedTuple):
    name: str
    length: float
    words: str
    colour: str = BOT


class Group(NamedTuple):
    title: str
    bars: Sequence[Bar]
    reach: float  # the length that fills a row


def image_of_bars(*groups: Group, width: int = WIDTH) -> str:
    """The `src` of an `<img>`."""
    height = ROW * sum(len(group.bars) + 1 for group in groups) + 6
    left = 16 + 7.5 * max(len(bar.name) for group in groups for bar in group.bars)
    room = width - left - 16 - 7.5 * max(len(bar.words) for group in groups for bar in group.bars)
    sizes = {"width": width, "height": height, "left": left, "room": max(room, 0), "row": ROW}
    return themed(TEMPLATES.get_template("bars.html").render(sizes, groups=groups, paper=PAPER, ink=INK))


def bars_of(chart: Chart) -> str:
    match chart:
        case WinsChart():
            return image_of_bars(_wins(chart))
        case ScoresChart():
            return image_of_bars(within_the_bar(chart.outcomes, chart.bars), _scores(chart))
        case MeansChart():
            return image_of_bars(_means(chart))
        case GainChart():
            return image_of_bars(_gain(chart))


def _wins(chart: WinsChart) -> Group:
    bars = [Bar(rung.name, rung.mean * GAMES, f"{rung.mean * GAMES:.0f}") for rung in chart.rungs]
    needed = chart.bars or {GAMES // 2: f"as good as {chart.opponent}"}
    bars += [Bar(earns, wins, str(wins), GOOD) for wins, earns in needed.items()]
    bars.append(_yours(chart.wins, "{:.0f}"))
    bars.sort(key=lambda bar: bar.length, reverse=True)
    return Group(f"Wins in {GAMES} games against {chart.opponent}", bars, GAMES)


def within_the_bar(outcomes: Sequence[Outcome], limits: dict[int, int], reach: int = 0) -> Group:
    bars = []
    for opponents, limit in limits.items():
        scores = [outcome.value for outcome in outcomes if outcome.opponents == opponents]
        over = sum(score > limit for score in scores)
        name = f"{opponents} opponent{'' if opponents == 1 else 's'}, bar {limit}"
        bars.append(Bar(name, len(scores) - over, f"{over:,} over", BAD if over else GOOD))
        reach = max(reach, len(scores))
    return Group("Games within the bar", bars, reach)


def _scores(chart: ScoresChart) -> Group:
    bars = [*(Bar(rung.name, rung.mean, f"{rung.mean:.1f}") for rung in chart.rungs), _yours(chart.score, "{:.1f}")]
    bars.sort(key=lambda bar: bar.length)
    return Group("Mean score: lower is better", bars, bars[-1].length)


def _means(chart: MeansChart) -> Group:
    bars = [*(Bar(rung.name, rung.mean, f"{rung.mean:.2f}") for rung in chart.rungs), _yours(chart.score, "{:.2f}")]
    if chart.full is not None:
        bars.append(Bar("full marks", chart.full, f"{chart.full:g}", GOOD))
    bars.sort(key=lambda bar: bar.length)
    return Group("Mean score: lower is better", bars, max(bars[-1].length, 1))


def _yours(result: Estimate, form: str) -> Bar:
    value, low, high = map(form.format, (result.value, result.low, result.high))
    return Bar("You", result.value, f"{value} (allowing for luck, {low} to {high})", YOU)


def _gain(chart: GainChart) -> Group:
    gain, unit, old, new = chart
    bars = []
    for name, value in {"At best": gain.high, "Measured": gain.value, "At worst": gain.low}.items():
        bars.append(Bar(name, abs(value), f"{value:+z.{unit.digits}f}", GOOD if value > 0 else BAD))
    return Group(f"{unit.label}: {new}, compared with {old}", bars, max(bar.length for bar in bars))
