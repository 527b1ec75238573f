"""A finished game as a reel of scenes, with every card face up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardtable.contests.contest import Contest
from cardtable.games.shape import Record
from cardtable.notebook.lesson import open_lesson
from cardtable.table.arranging import LINEUPS
from cardtable.table.felt import Felt
from cardtable.table.scene import Scene


class Frame(NamedTuple):
    scene: Scene
    move: int | None = None  # an index of the record's moves
    why: str = ""


class Reel:
    def __init__(
        self,
        record: Record,
        marks: Mapping[int, str] | None = None,
        trouble: str = "",
        shown: int | None = None,
        contest: Contest[Any] | None = None,
    ) -> None:
        """`trouble` ends a game that was cut short. The moves after the first `shown` are passed over.

        Outside a notebook, a game under an instructor's house rule needs its `contest`.
        """
        self.marks = dict(sorted((marks or {}).items()))
        self.moves = len(record.moves)
        self.felt = felt_for(record, contest or open_lesson().contest(record.rules.name))
        self.frames = [Frame(scene) for scene in self.felt.opening(record, pause=False)]
        self.frames += self._turns(record, self.moves if shown is None else shown)
        self.felt.seat = self.felt.viewer  # whose code it was, if there is trouble
        self.frames.append(Frame(self.felt.stopped(trouble) if trouble else self.felt.ending(record)))
        self.at = len(self.frames) - 1 if trouble else 0

    def _turns(self, record: Record, shown: int) -> Iterator[Frame]:
        felt = self.felt
        # A record holds no reasons, so each bot plays its turns again to give them.
        kinds = felt.contest.bots
        bots = {seat: kinds[name.lower()]() for seat, name in enumerate(felt.players) if name.lower() in kinds}
        _, *positions = record.positions()
        for number, (move, after) in enumerate(zip(record.moves, positions, strict=True)):
            bot = bots.get(move.seat)
            why = f"{bot.name}’s reason: {bot.why()}" if bot and felt.agrees(bot, move) else ""
            frames = [Frame(replace(scene, passing=False), number, why) for scene in felt.show(move)]
            frames += map(Frame, felt.restock(after.deck, after.discard))
            if number < shown:
                yield from frames
        if shown < self.moves:
            yield Frame(felt.scene("From here on, everybody only drew and discarded."))

    def first_frame_of(self, move: int) -> int:
        return next(index for index, frame in enumerate(self.frames) if frame.move == move)


def felt_for(record: Record, contest: Contest[Any]) -> Felt:
    """A felt that looks on from the seat of the player who is not a bot."""
    kind = LINEUPS[contest.game].felt
    names = [name or "Your strategy" for name in record.players] or [f"Player {n + 1}" for n in range(record.seats)]
    others = [seat for seat, name in enumerate(names) if name.lower() not in contest.bots]
    return kind(contest, names, others[0] if len(others) == 1 else kind.usual_seat, face_up=True)
