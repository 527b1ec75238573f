"""Who plays whom, and the game that follows."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import Any

from cardtable.checks.exercise import Exercise
from cardtable.contests.racko.refereed import RefereedGame
from cardtable.games.queen.cards import PLAYERS
from cardtable.lessons.catalogue import look_up
from cardtable.table.felt import YOU, Felt
from cardtable.table.queen.felt import QueenFelt
from cardtable.table.racko.felt import RackoFelt
from cardtable.table.racko.loop import own_game
from cardtable.table.scene import Scene, Script
from cardtable.table.student_code import OwnClasses, OwnCode, OwnStrategy, Trouble

FELTS: dict[str, type[Felt]] = {"racko": RackoFelt, "queen": QueenFelt}
USUAL_RIVALS = {"racko": "home slot", "queen": "remember"}
OPPONENTS = {"racko": [1], "queen": [players - 1 for players in PLAYERS]}
OWN_STRATEGY = OwnStrategy.name.lower()


@dataclass(frozen=True)
class Match:
    game: str
    seed: int
    against: str  # a bot, or OWN_STRATEGY
    opponents: int = 1
    strategy: Exercise | None = None  # the student's, under the names that it has in their notebook
    loop: Exercise | None = None  # their play_racko
    classes: Exercise | None = None  # their RackoGame
    watched: bool = False  # their strategy has their seat

    def rivals(self) -> dict[str, str]:
        """Whom one may choose to play against, with their names."""
        own = {OWN_STRATEGY: OwnStrategy.name} if self.strategy and not self.watched else {}
        return {} if self.loop else own | {key: bot.name for key, bot in FELTS[self.game].bots.items()}

    def players(self) -> tuple[str, ...]:
        players = ["The computer" if self.loop else self.rivals()[self.against]] * self.opponents
        players.insert(FELTS[self.game].usual_seat, OwnStrategy.name if self.watched else YOU)
        return tuple(players)


def new_seed() -> int:
    return random.SystemRandom().getrandbits(32)  # the notebook's `random` may have been seeded


def arrange(game: str, against: str | None, opponents: int, seed: int | None, **code: Any) -> Match:
    """The match that somebody has asked for, if it makes sense."""
    counts = look_up(game, OPPONENTS, "game")
    if type(opponents) is not int or opponents not in counts:
        allowed = f"from 1 to {counts[-1]}" if counts[1:] else "1"
        raise ValueError(f"opponents must be {allowed} in {game}, not {opponents!r}.")
    if seed is not None and type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    match = Match(game, new_seed() if seed is None else seed, USUAL_RIVALS[game], opponents, **code)
    if against is None:
        return replace(match, against=OWN_STRATEGY) if OWN_STRATEGY in match.rivals() else match
    if match.loop:
        raise ValueError("In your own game the opponent is your computer_play, so leave against out.")
    return replace(match, against=look_up(str(against).lower(), match.rivals(), "opponent").lower())


class Answers:
    """A person's turn, told to the referee as any player's would be."""

    def __init__(self, answers: list[object]) -> None:
        given = iter(answers)
        self.pick_pile = self.pick_index = self.wants_switch = lambda *seen: next(given)


class Sitting:
    """One game, which goes on by itself until it needs an answer."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.felt = FELTS[match.game](match.players(), FELTS[match.game].usual_seat)
        self.game = self.felt.start(match.seed)
        self.trouble: Trouble | None = None
        self._script = self._troubled(self._own_game() if match.loop else self._play())
        self.scenes = list(self._until_question(next(self._script)))  # since the latest answer

    def answer(self, word: str) -> bool:
        """Make a choice, if it is on offer."""
        offered = any(choice.word == word for choice in self.scenes[-1].choices)
        if offered:
            self.scenes = list(self._until_question(self._script.send(word)))
        return offered

    def record(self) -> Any:
        return self.game.record(self.match.players())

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

    def _own_game(self) -> Script:
        assert self.match.loop and isinstance(self.felt, RackoFelt)
        yield from own_game(self.felt, OwnCode(self.match.loop, self.match.seed), self.match.seed)

    def _play(self) -> Script:
        if self.match.classes:
            code = OwnClasses(self.match.classes, self.match.seed)
            self.game = RefereedGame(code.trial, self.match.seed, code.running)
        felt, game = self.felt, self.game
        players = [self._player(seat, name) for seat, name in enumerate(felt.players)]
        yield from felt.opening(self.record(), pause=not self.match.watched)
        while not game.over:
            felt.seat, player = game.seat, players[game.seat]
            if player is None:
                game.play_turn(Answers((yield from felt.ask())))
            else:
                player(game)
                yield from felt.show(game.moves[-1])
            yield from felt.restock(game.position.deck, game.position.discard)
        yield felt.ending(self.record())

    def _player(self, seat: int, name: str) -> Callable[[Any], None] | None:
        """What plays a seat's turns. None is the person at the table."""
        if name == OwnStrategy.name and self.match.strategy:
            return OwnStrategy(self.match.game, self.match.strategy, self.match.seed + 1 + seat).play_turn
        return None if name == YOU else methodcaller("play_turn", self.felt.bots[name.lower()]())
