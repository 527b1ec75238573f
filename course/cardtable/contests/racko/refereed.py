"""A student's own objects in a whole game of Racko, for lesson 06's checks and for the card table."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from cardtable.bench.plain import Plain
from cardtable.checks.call import same_cards
from cardtable.checks.lines import Lines
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games import racko
from cardtable.games.racko.cards import SEATS
from cardtable.lessons.racko_strategy.checks import RackoStrategy

RACKS = [f"game.racks[{seat}].slots" for seat in SEATS]
PILES = [f"game.{pile}.{attribute}" for pile in ("deck", "discard") for attribute in ("head", "size")]
GAME = [*RACKS, *PILES, "game.hand", "game.turn", "game.winner"]


class RefereedGame(racko.Game):
    """The student's game makes every move, and the kit's rules say where the cards should be afterwards."""

    def __init__(
        self, trial: Trial, seed: int, running: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        super().__init__(seed)
        self._trial, self._running = trial, running
        self._starting = f"random.seed({seed})\ngame = {trial.names[0]}()\ngame.start()"
        with running():
            trial.restart(seed)  # for once their code may know the deal, since it is the dealer
            self._follow(self._starting.partition("\n")[2])

    def place(self, answer: object) -> None:
        super().place(answer)
        move = self.moves[-1]
        with self._running():
            self._follow(f'game.take("{move.pile}")\ngame.place({move.place})\ngame.end_turn()')

    def _follow(self, lines: str) -> None:
        call = Lines("" if self.moves else self._starting, GAME, (), self._trial.run("run_lines", lines, GAME))
        try:
            self._trial.accept(call)
            self._compare(call)
        except Mistake as mistake:
            if self.moves and mistake.name != "not_started":
                mistake.facts.insert(0, (f"On turn {len(self.moves)}", lines))
            raise

    def _compare(self, call: Lines) -> None:
        cards, after = self.position, call.after
        if not self.moves:  # each rack holds other cards if the shuffles differ, though no method is at fault
            dealt = [after["game.deck.head"].cards, *(after[path] for path in RACKS)]
            sizes = [len(each) for each in dealt if isinstance(each, list) and None not in each]
            if sizes == [39, 10, 10] and not same_cards(dealt[0], cards.deck):
                call.expect_chain("game.deck", cards.deck[::-1], other_shuffle=True)
        elif self.moves[-1].new_deck and same_cards(refilled := after["game.deck.head"].cards, cards.deck):
            cards.deck[:] = refilled[::-1]  # the rules do not say in which order the discards reach the shuffle
            self.moves[-1] = self.moves[-1]._replace(new_deck=tuple(cards.deck))
        for path, rack in zip(RACKS, cards.racks, strict=True):
            call.expect(path, rack, another_game=True)
        if self.moves:
            call.expect("game.winner", self.winner, another_game=True)
        if not self.over:  # it does not matter whether a game that is won is tidied up
            for pile, expected in (("game.deck", cards.deck), ("game.discard", cards.discard)):
                call.expect_chain(pile, expected[::-1], another_game=True)
                call.expect_size(pile)
            call.expect("game.turn", self.seat, another_game=True)


class ComputerClass(RackoStrategy):
    """A student's class of player. Each game gets a new object of it."""

    METHODS = ("pick_pile", "pick_index")

    def begin(self) -> None:
        self._making = f"computer = {self.trial.names[0]}()"
        self._run(self._making, self._making)

    def ask(self, number: int, *args: Plain) -> Plain:
        self._call = f"computer.{self.METHODS[number]}({', '.join(map(literal, args))})"
        seen = self._run(self._call, self._last_call())
        self._last = (number, args, seen.result, seen.printed)
        return seen.result

    def _run(self, line: str, example: str) -> Lines:
        lines = Lines(example, (), (), self.trial.run("run_lines", line, ()))
        self.trial.accept(lines)
        return lines

    def _last_call(self) -> str:
        return f"{self._making}\n{self._call}"
