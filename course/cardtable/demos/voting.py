"""`vote`: a position for a show of hands, and then both choices played out."""

from collections.abc import Sequence
from typing import Any

from cardtable.checks.mistake import literal
from cardtable.checks.names import look_up
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.deals import seeds_of
from cardtable.contests.dilemma import Dilemma, Option, average, lead
from cardtable.contests.estimates import Estimate
from cardtable.contests.queen.dilemma import QueenDilemma
from cardtable.contests.racko.dilemma import RackoDilemma
from cardtable.demos.film import Slide, show_film, wide_bars, wide_canvas
from cardtable.views.bars import Bar, Group
from cardtable.views.canvas import YOU, as_image, can_plot
from cardtable.views.charts import draw_ladder
from cardtable.views.output import render
from cardtable.views.pictures import CardRow

GAMES = range(200, 20_001)
SHARES = (50, 20, 10, 5, 2, 1)  # the frames show one in so many of the games
LETTERS = "AB"
DILEMMAS: dict[str, type[Dilemma]] = {"racko": RackoDilemma, "queen": QueenDilemma}  # under the standard rules


def vote(
    game: str,
    cards: Sequence[Any],
    discard: Any,
    choices: Sequence[Option],
    *,
    deck: int | None = None,
    games: int = 1000,
) -> None:
    """Put a position of "racko" or "queen" to the class. A button then shows how each of two choices turns out.

    A choice is "draw", or the slot or position whose card the discard replaces. `deck` is how many cards are left.
    """
    dilemma = look_up(game, DILEMMAS, "game")(cards, discard, deck)
    _require_choices(choices, dilemma)
    if type(games) is not int or games not in GAMES:
        raise ValueError(f"games must be a whole number from {GAMES[0]} to {GAMES[-1]}, not {games!r}.")
    _ask(dilemma, choices)  # first, so that the class can think while the games are played
    results = [[dilemma.play(choice, seed) for seed in seeds_of(PRACTICE_SEED, games)] for choice in choices]
    counts = [games // share for share in SHARES]
    stages = [[average(each[:count]) for each in results] for count in counts]
    headline, note = verdict(lead(*results), dilemma.unit)
    headlines = [*(f"After {count:,} of {games:,} games each…" for count in counts[:-1]), headline]
    reach = 1.15 * max(each.high for stage in stages for each in stage)
    charts = [_chart(stage, reach, dilemma.measure) for stage in stages]
    show_film(f"Play both {games:,} times", [*map(Slide, headlines, charts)], note)


def _require_choices(choices: Sequence[Option], dilemma: Dilemma) -> None:
    legal = ["draw", *range(1, dilemma.places + 1)]
    is_pair = isinstance(choices, list | tuple) and len(choices) == 2 and choices[0] != choices[1]
    if not (is_pair and all(type(choice) in (int, str) and choice in legal for choice in choices)):
        each = f'"draw" or a {CardRow(dilemma.row, []).places} from 1 to {dilemma.places}'
        raise ValueError(f'choices must be two different ones, each {each}, as in [3, "draw"], not {choices!r}.')


def _ask(dilemma: Dilemma, choices: Sequence[Option]) -> None:
    row = CardRow(dilemma.row, dilemma.cards)
    options = {
        letter: "Draw" if choice == "draw" else dilemma.taking.format(card=dilemma.discard, place=choice)
        for letter, choice in zip(LETTERS, choices, strict=True)
    }
    position = f"{row.name} {literal(row.cards)}, discard {literal(dilemma.discard)}, {dilemma.deck} in the deck"
    text = "\n".join([position, *(f"{letter}: {words}" for letter, words in options.items())])
    render("demos/vote", text, row=row, dilemma=dilemma, options=options, choices=choices).display()


def verdict(gain: Estimate, unit: str) -> tuple[str, str]:
    """From the first choice's lead: a headline, and the room that luck leaves."""
    letter, gain = (LETTERS[0], gain) if gain.value >= 0 else (LETTERS[1], gain.times(-1))
    if gain.covers(0):
        note = f"Allowing for luck, {letter} may save {gain.high:.2f} {unit}, or lose {-gain.low:.2f}."
        return "Too close to call", note
    return f"{letter} is better", f"Allowing for luck, {letter} saves {gain.low:.2f} to {gain.high:.2f} {unit}."


def _chart(means: list[Estimate], reach: float, measure: str) -> str:
    label = f"{measure}, on average: lower is better"
    if not can_plot():
        bars = [Bar(name, mean.value, f"{mean.value:.2f}", YOU) for name, mean in zip(LETTERS, means, strict=True)]
        return wide_bars(Group(label, bars, reach))
    with wide_canvas(1.08, top=0.02, bottom=0.48, left=0.3) as figure:
        axes = figure.subplots()
        shown = [mean.within(0, reach) for mean in means]
        draw_ladder(axes, [*zip(LETTERS, shown, strict=True)][::-1], "{:.2f}".format)
        axes.set(xlim=(0, reach), xlabel=label)
        return as_image(figure)
