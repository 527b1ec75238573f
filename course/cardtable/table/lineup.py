"""Who plays whom at the table, and how their game goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from cardtable.checks.exercise import Exercise
from cardtable.contests.contest import Contest
from cardtable.contests.seat import BotSeat, Seat
from cardtable.games.shape import Game
from cardtable.notebook.kernel import name_in_notebook
from cardtable.notebook.lesson import open_lesson
from cardtable.table.felt import YOU, Felt
from cardtable.table.scene import Script
from cardtable.table.student_code import StudentAtTable

Functions = Sequence[Callable[..., Any]]  # a student's, as they were passed to `play` or `watch`

STRATEGY = StudentAtTable.name.lower()


@dataclass(frozen=True)
class Lineup:
    """Each game has a subclass, which names its felt."""

    contest: Contest[Any]
    strategy: Exercise | None = None  # the student's, under the names that it has in their notebook
    watched: bool = False  # their strategy has their seat
    seed: int = 0
    against: str = ""  # a bot, or STRATEGY
    opponents: int = 1

    felt: ClassVar[type[Felt]]
    can_be_replayed: ClassVar[bool] = True

    @classmethod
    def to_play(cls, contest: Contest[Any], functions: Functions) -> "Lineup":
        return cls(contest, cls.strategy_of(contest, functions) if functions else None)

    @classmethod
    def strategy_of(cls, contest: Contest[Any], functions: Functions) -> Exercise:
        exercise = open_lesson().tiered_check(contest.name)
        exercise.require_strategy(len(functions))
        return as_written(exercise, functions)

    def rivals(self) -> dict[str, str]:
        """Whom one may choose to play against, with their names."""
        own = {STRATEGY: StudentAtTable.name} if self.strategy and not self.watched else {}
        return own | {key: bot.name for key, bot in self.contest.bots.items()}

    def players(self) -> tuple[str, ...]:
        players = [self.rivals()[self.against]] * self.opponents
        players.insert(self.felt.usual_seat, StudentAtTable.name if self.watched else YOU)
        return tuple(players)

    def script(self, felt: Felt, game: Game) -> Script:
        after_a_turn = self.follower(game)
        seats = [self._seated(game, place, name) for place, name in enumerate(felt.players)]
        yield from felt.opening(game.record(self.players()), pause=not self.watched)
        while not game.over:
            felt.seat, seat = game.seat, seats[game.seat]
            if seat is None:
                game.play_turn(Answers((yield from felt.ask())))
                after_a_turn()
            else:
                seat.play_turn(game)
                after_a_turn()
                yield from felt.show(game.moves[-1])
            yield from felt.restock(game.position.deck, game.position.discard)
        yield felt.ending(game.record(self.players()))

    def follower(self, game: Any) -> Callable[[], None]:
        """What to call after each turn of this game."""
        return lambda: None

    def _seated(self, game: Game, place: int, name: str) -> Seat | None:
        """None is the person at the table."""
        if name == YOU:
            return None
        luck = self.seed + 1 + place
        seat: Seat
        if name == StudentAtTable.name and self.strategy:
            seat = StudentAtTable(self.contest, self.strategy, luck)
        else:
            seat = BotSeat(self.contest.bots[name.lower()])
        seat.begin(game, luck)
        return seat


def as_written(exercise: Exercise, functions: Functions) -> Exercise:
    """The exercise, with these functions in its roles. Each game looks them up by name, and so plays the latest."""
    return exercise.played_by([*map(name_in_notebook, functions)])


class Answers:
    """A person's turn, told to the referee as any player's would be: each question gets the next answer."""

    def __init__(self, answers: list[object]) -> None:
        self._answers = iter(answers)

    def __getattr__(self, question: str) -> Callable[..., object]:
        return lambda *seen: next(self._answers)
