"""`review`: why did I lose? The habits, then the worst games at the table, with their costliest moves marked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from IPython.display import display
from ipywidgets import HTML, Tab, VBox

from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.contests.habits import habits_in_words
from cardtable.contests.verdict import Blunder
from cardtable.strategy.entrants import Version, entrant
from cardtable.strategy.positions import turns_as_code
from cardtable.strategy.runs import cut_short, play_in_batches
from cardtable.strategy.showing import bars_for, contest_of
from cardtable.table.replay import replay_widget
from cardtable.views.output import render

WORST = 3
MOST_GAMES = 20_000  # every record is kept


@dataclass(frozen=True)
class BadGame:
    title: str
    played: Played[Any]
    blunders: list[Blunder]
    turns: list[str]  # as code; a bot has none
    blameless: str  # what to say if it has no blunder

    @property
    def summary(self) -> str:
        blame = self.blunders[0].sentence if self.blunders else self.blameless
        return f"{self.title}. {blame}"


def review(
    game: str, *strategy: Callable[..., Any] | str, games: int = GAMES, seed: int = PRACTICE_SEED, **bars: Any
) -> None:
    """Play the games that `measure` plays, name the strategy's habits, and open its worst games in the replay."""
    if isinstance(games, int) and games > MOST_GAMES:
        raise ValueError(f"A review takes up to {MOST_GAMES} games, not {games}.")
    with contest_of(game) as contest:
        limits, player = bars_for(contest, bars), entrant(contest, strategy)
        (played,) = play_in_batches([player], games, seed, keep=lambda each: each)
        deals, worst = contest.deals(seed, len(played)), []
        for number, blunders in contest.worst(played, limits, WORST).items():
            turns = turns_as_code(player, deals[number]) if isinstance(player, Version) else []
            ending = contest.describe(contest.outcome(played[number]), limits)
            worst.append(
                BadGame(f"Game {number + 1}: {ending}", played[number], blunders, turns, contest.blameless)
            )
        habits = habits_in_words(contest, played) or ["No habit stands out. What is left is in the single moves."]
        title = " ".join([*cut_short(len(played), games), f"Your habits, in {len(played):,} games"])
        lines = [each.summary for each in worst]
        text = "\n  ".join([title, *habits, "Your worst games", *lines])
        render("review", text, title=title, habits=habits, games=lines).display()
        display(Tab([*map(_replay, worst)], titles=[each.title.partition(":")[0] for each in worst]))


def _replay(game: BadGame) -> Any:
    """The table, open at the costliest move, and under it the student's latest turn as code."""
    record, seat = game.played.record, game.played.seat
    table, code = replay_widget(record, {each.move: each.sentence for each in game.blunders}), HTML()
    reel, own = table.reel, [number for number, move in enumerate(record.moves) if move.seat == seat]
    assert reel

    def follow(change: object = None) -> None:
        moves = [frame.move for frame in reel.frames[: reel.at + 1] if frame.move is not None]
        turn = max(sum(number <= max(moves, default=0) for number in own) - 1, 0)
        code.value = render("position", "", move=own[turn] + 1, code=game.turns[turn]).html

    if game.blunders:
        table.request("step", reel.first_frame_of(game.blunders[0].move), table.page["stamp"])
    if game.turns:
        table.observe(follow, "page")
        follow()
    return VBox([table, code])
