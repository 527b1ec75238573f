"""A game that is being played. It goes on by itself until it needs an answer."""

from collections.abc import Iterator

from cardtable.games.shape import Record
from cardtable.table.lineup import Lineup
from cardtable.table.scene import Scene, Script
from cardtable.table.student_code import Trouble


class LiveGame:
    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.felt = lineup.felt(lineup.contest, lineup.players(), lineup.felt.usual_seat)
        self.game = lineup.contest.start(lineup.seed, 1 + lineup.opponents)
        self.trouble: Trouble | None = None
        self._script = self._troubled(lineup.script(self.felt, self.game))
        self.scenes = list(self._until_question(next(self._script)))  # since the latest answer

    def answer(self, word: str) -> bool:
        """Make a choice, if it is on offer."""
        offered = any(choice.word == word for choice in self.scenes[-1].choices)
        if offered:
            self.scenes = list(self._until_question(self._script.send(word)))
        return offered

    def record(self) -> Record:
        return self.game.record(self.lineup.players())

    def _until_question(self, scene: Scene | None) -> Iterator[Scene]:
        while scene:
            yield scene
            scene = None if scene.choices else next(self._script, None)

    def _troubled(self, script: Script) -> Script:
        try:
            yield from script
        except Trouble as trouble:
            self.trouble = trouble
            yield self.felt.stopped(trouble.report.html)
