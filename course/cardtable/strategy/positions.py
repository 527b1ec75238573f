"""Each turn of a game as code that the student can run, with the strategy's memory as it was."""

from types import FunctionType, ModuleType

from cardtable.bench.bench import Bench
from cardtable.bench.code import is_the_kits
from cardtable.bench.copies import SCALARS
from cardtable.checks.mistake import literal
from cardtable.contests.deals import Deal
from cardtable.contests.seat import Question, StudentSeat
from cardtable.games.shape import Game
from cardtable.strategy.entrants import Version

WIPE = "# Run your strategy's cell first, to wipe its memory. These calls lead up to the turn."


class NotedSeat:
    """A student's seat, with a note of the memory and the questions so far at the start of each turn."""

    def __init__(self, seat: StudentSeat) -> None:
        self.seat, self.name = seat, seat.name
        self.memories: list[list[str] | None] = []
        self.starts: list[int] = []

    def begin(self, game: Game, luck: int) -> None:
        self.seat.begin(game, luck)

    def play_turn(self, game: Game) -> None:
        self.memories.append(self.seat.trial.run(_memory_as_code))
        self.starts.append(len(self.seat.questions))
        self.seat.play_turn(game)


def turns_as_code(version: Version, deal: Deal) -> list[str]:
    """Plays the game again. If its lists cannot restore the memory, the calls that led up to a turn do."""
    noted = NotedSeat(version.contest.seat(version.trial))
    version.play([deal], seat=noted)
    questions, turns = noted.seat.questions, []

    def call(question: Question) -> str:
        return f"{version.trial.names[question.role]}({', '.join(map(literal, question.args))})"

    for memory, start, end in zip(noted.memories, noted.starts, [*noted.starts[1:], None], strict=True):
        lines = list(memory or [])
        if None in noted.memories:
            lines = [WIPE, "; ".join(map(call, questions[:start]))]
        lines += [f"print({call(each)})  # in the game: {literal(each.answer)}" for each in questions[start:end]]
        turns.append("\n".join(filter(None, lines)))
    return turns


def _memory_as_code(bench: Bench) -> list[str] | None:
    """Lines that restore the memory, if plain lists are all of it. `[:]` leaves what a check starts from alone."""
    lines = []
    for name, start in bench.program.reached.items():
        value = bench.namespace.get(name)
        if type(value) is list and all(type(item) in SCALARS for item in value):
            lines.append(f"{name}[:] = {literal(value)}")
        elif _may_remember(value, start):
            return None
    return None if bench.namespace.keys() - bench.program.start().keys() else lines


def _may_remember(value: object, start: object) -> bool:
    if isinstance(value, FunctionType):
        return not is_the_kits(value) and bool(value.__closure__ or value.__defaults__ or vars(value))
    if isinstance(value, ModuleType):
        return False
    return (value == start) is not True  # an array gives no plain answer
