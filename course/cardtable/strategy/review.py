"""`review`: why did I lose? The habits, then the worst games at the table, with their costliest moves marked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from IPython.display import display
from ipywidgets import HTML, Tab, VBox

from cardtable.checks.marking import PRACTICE_SEED
from cardtable.checks.tiers import GAMES
from cardtable.contests.contests import RACKO, Contest, Played, outcome_of
from cardtable.contests.costs import Slip, costliest
from cardtable.contests.habits import habits_in_words
from cardtable.lessons.queen_strategy.checks import BARS, over_the_bar
from cardtable.strategy.entrants import Version, entrant
from cardtable.strategy.measure import contest_of
from cardtable.strategy.positions import turns_as_code
from cardtable.strategy.runs import cut_short, run
from cardtable.table.replay import replay_widget
from cardtable.views.output import render

WORST = 3
SHORTLIST = 30  # games of Racko from which they are chosen
MOST_GAMES = 20_000  # every record is kept


@dataclass(frozen=True)
class BadGame:
    title: str
    played: Played
    slips: list[Slip]
    turns: list[str]  # as code; a bot has none

    @property
    def summary(self) -> str:
        blame = self.slips[0].sentence if self.slips else "No move cost much: the cards were against you."
        return f"{self.title}. {blame}"


def review(game: str, *strategy: Callable[..., Any] | str, games: int = GAMES, seed: int = PRACTICE_SEED) -> None:
    """Play the games that `measure` plays, name the strategy's habits, and open its worst games in the replay."""
    if isinstance(games, int) and games > MOST_GAMES:
        raise ValueError(f"A review takes up to {MOST_GAMES} games, not {games}.")
    with contest_of(game) as contest:
        player = entrant(contest, strategy)
        (played,) = run([player], games, seed, contest.opponent, keep=lambda each: each)
        deals, worst = contest.deals(seed, len(played)), []
        for number, slips in _worst(contest, played):
            turns = turns_as_code(player, deals[number], number) if isinstance(player, Version) else []
            worst.append(BadGame(_title(contest, number, played[number]), played[number], slips, turns))
        habits = habits_in_words(game, played) or ["No habit stands out. What is left is in the single moves."]
        title = " ".join([*cut_short(len(played), games), f"Your habits, in {len(played):,} games"])
        lines = [each.summary for each in worst]
        text = "\n  ".join([title, *habits, "Your worst games", *lines])
        render("review", text, title=title, habits=habits, games=lines).display()
        display(Tab([*map(_replay, worst)], titles=[each.title.partition(":")[0] for each in worst]))


def _worst(contest: Contest, played: list[Played]) -> list[tuple[int, list[Slip]]]:
    """The numbers of the worst games, each with its costliest moves."""
    numbers = sorted(range(len(played)), key=lambda number: _badness(contest, played[number]), reverse=True)
    games = [(number, costliest(played[number])) for number in numbers[: SHORTLIST if contest is RACKO else WORST]]
    if contest is RACKO:  # a loss is worse if it was the player's own doing
        games.sort(key=lambda game: (outcome_of(played[game[0]]).value, -sum(slip.cost for slip in game[1])))
    return games[:WORST]


def _badness(contest: Contest, played: Played) -> tuple[int, ...]:
    """In Racko, a long game that was lost: there was time to win it."""
    outcome = outcome_of(played)
    return (-outcome.value, outcome.turns) if contest is RACKO else (over_the_bar(played[0], BARS),)


def _title(contest: Contest, number: int, played: Played) -> str:
    outcome = outcome_of(played)
    if contest is not RACKO:
        return f"Game {number + 1}: scored {outcome.value}, with the bar at {BARS[outcome.opponents]}"
    ending = "won" if outcome.value else "lost" if outcome.finished else "unfinished"
    return f"Game {number + 1}: {ending} after {outcome.turns} turns"


def _replay(game: BadGame) -> Any:
    """The table, open at the costliest move, and under it the student's latest turn as code."""
    record, seat = game.played
    table, code = replay_widget(record, {slip.move: slip.sentence for slip in game.slips}), HTML()
    reel, own = table.reel, [number for number, move in enumerate(record.moves) if move.seat == seat]
    assert reel

    def follow(change: object = None) -> None:
        moves = [frame.move for frame in reel.frames[: reel.at + 1] if frame.move is not None]
        turn = max(sum(number <= max(moves, default=0) for number in own) - 1, 0)
        code.value = render("position", "", move=own[turn] + 1, code=game.turns[turn]).html

    if game.slips:
        table.request("step", reel.first_frame_of(game.slips[0].move), table.page["stamp"])
    if game.turns:
        table.observe(follow, "page")
        follow()
    return VBox([table, code])
