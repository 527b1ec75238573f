"""Lets clicks drive a student's own `play_racko()`.

Their loop cannot wait for a click. So after each of the user's turns it is run again from the start, with the same
`random`, through the turns that the user has played so far. It is stopped at the first one that they have not.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from cardtable.bench.bench import SECONDS, STEPS, Bench
from cardtable.bench.guard import guard
from cardtable.bench.plain import Plain, plain
from cardtable.bench.probes import observed
from cardtable.checks.call import Call, first_true
from cardtable.checks.mistake import Mistake, error_facts, literal
from cardtable.contests.racko.turns import move_made, turn_facts
from cardtable.games import racko
from cardtable.games.racko.cards import CARDS, COMPUTER, SLOTS, USER, in_order
from cardtable.games.referee import Pile
from cardtable.table.racko.felt import RackoFelt
from cardtable.table.scene import Script
from cardtable.table.student_code import StudentCode, Trouble, names_a_line
from cardtable.views.report import Report

WHO = {COMPUTER: "computer", USER: "user"}
LISTS = ("rack", "deck", "discard")
PAUSES = [""] * 2000  # for a game that says "press Enter"


@dataclass
class HandedTurn:
    seat: int
    lists: list[Plain]  # as the turn was handed them
    move: racko.Move | None = field(default=None, compare=False)  # None until it has been played


class Rerun:
    """One run of the student's game. It ends with a winner, with a mistake, or waiting for the user."""

    def __init__(self, code: StudentCode, seed: int, answers: Sequence[list[Any]]) -> None:
        self.code = code
        self.turns: list[HandedTurn] = []
        self.racks: dict[int, list[int]] = {}  # as each player's latest turn left them
        self.trouble: Trouble | None = None
        self._answers = iter(answers)
        self._mistake: Mistake | None = None
        self._waiting = False
        try:
            with code.running():
                code.trial.restart(seed)
                code.trial.run(self._play)
        except Trouble as trouble:
            self.trouble = trouble

    @property
    def winner(self) -> int | None:
        return next((seat for seat, rack in self.racks.items() if in_order(rack)), None)

    def _play(self, bench: Bench) -> None:
        """A probe, which runs the loop with stand-ins for both turns."""
        names = bench.namespace
        stand_ins = [self._clicked()]
        if callable(names.get("computer_play")):
            stand_ins.append(self._watched(names["computer_play"]))
        for function in stand_ins:
            function.__qualname__ = function.__name__  # which Python uses when a call has the wrong arguments
            names[function.__name__] = function
        result, error = bench.attempt(self.code.trial.names[0], [], PAUSES)
        if error and self._mistake:
            self._mistake.facts += [] if names_a_line(self._mistake) else error_facts(error)
            raise self._mistake
        if error and not self._waiting:
            raise self.code.trial.failure(error, Mistake(error["name"]))
        if not error:
            self._judge_result(plain(result))

    def _judge_result(self, result: Plain) -> None:
        if self.winner is None:
            raise Mistake("stops_early" if self.turns else "nobody_plays")
        if result != WHO[self.winner]:
            name = first_true({"returns_nothing": result is None, "wrong_winner": result in WHO.values()})
            facts = [("Expected result", literal(WHO[self.winner])), ("Your result", literal(result))]
            raise Mistake(name, facts=facts)

    def _clicked(self) -> Callable[..., object]:
        def user_play(rack: list[int], deck: list[int], discard: list[int]) -> None:
            turn = self._begin(USER, rack, deck, discard)
            answers = next(self._answers, None)
            if answers is None:
                self._waiting = True
                self._stop()
            turn.move = move_of(turn, *answers)
            racko.Position(([], rack), deck, discard).apply(turn.move)
            self.racks[USER] = rack[:]
            self.code.bench.console.printed = ""  # what came before has been shown

        return user_play

    def _watched(self, own: Callable[..., object]) -> Callable[..., object]:
        def computer_play(rack: list[int], deck: list[int], discard: list[int]) -> object:
            turn = self._begin(COMPUTER, rack, deck, discard)
            result = own(rack, deck, discard)
            seen = observed(self.code.bench, None, [plain(rack), plain(deck), plain(discard)], None)
            try:
                turn.move = move_of(turn, *move_made(Call("computer_play", LISTS, turn.lists, (), seen)))
            except Mistake as mistake:
                self._stop(self.code.located(mistake))
            self.racks[COMPUTER] = rack[:]
            return result

        return computer_play

    def _begin(self, seat: int, *lists: object) -> HandedTurn:
        """Check what a turn is handed, and give it the steps of a whole call."""
        if guard.stopped:
            guard.stop(*guard.stopped.args)
        guard.allow(STEPS, SECONDS)
        turn = HandedTurn(seat, [*map(plain, lists)])
        fault = self._fault(turn)
        if fault:
            self._stop(Mistake(fault, facts=turn_facts([WHO[seat], *turn.lists])))
        self.turns.append(turn)
        return turn

    def _fault(self, turn: HandedTurn) -> str:
        rack, deck, discard = turn.lists
        if not all(isinstance(cards, list) for cards in turn.lists) or len(rack) != SLOTS:
            return "wrong_lists"
        cards = rack + deck + discard
        suspects = {
            "plays_on": self.winner is not None,
            "not_in_turn": self.turns and self.turns[-1].seat == turn.seat,
            "no_first_discard": not discard and not self.turns,
            "empty_deck": not deck,
            "same_rack": rack == self.racks.get(1 - turn.seat),
            "swaps_the_racks": rack != self.racks.get(turn.seat, rack),
            "wrong_lists": not discard or not all(type(card) is int and card in CARDS for card in cards),
            "duplicates_a_card": len(set(map(repr, cards))) < len(cards),
            "loses_a_card": len(cards) < len(CARDS) - SLOTS,
        }
        return first_true(suspects, "")

    def _stop(self, mistake: Mistake | None = None) -> NoReturn:
        """Leave their loop by way of the guard, which no `except:` can hold up."""
        self._mistake = mistake
        guard.stop("table")


def move_of(turn: HandedTurn, pile: Pile, index: int | None) -> racko.Move:
    rack, deck, discard = turn.lists
    card = deck[-1] if pile == "draw" else discard[-1]
    return racko.Move(turn.seat, pile, card, index, card if index is None else rack[index])


def driven_by_clicks(felt: RackoFelt, code: StudentCode, seed: int) -> Script:
    answers: list[list[Any]] = []
    shown: list[HandedTurn] = []
    while True:
        run = Rerun(code, seed, answers)
        if run.turns[: len(shown)] != shown:
            raise run.trouble or Trouble(UNREPEATABLE)
        felt.printed = code.bench.console.printed.strip()
        played = len(answers)
        for turn in run.turns[len(shown) :]:
            yield from set_out(felt, turn, first=not shown)
            shown.append(turn)
            if turn.move:
                yield from felt.show(turn.move)
            elif turn.seat == USER:
                answers.append((yield from felt.ask()))
        if run.trouble:
            raise run.trouble
        if len(answers) == played:
            yield felt.won_by(run.winner, sum(turn.seat == run.winner for turn in run.turns))
            return


def set_out(felt: RackoFelt, turn: HandedTurn, first: bool) -> Script:
    """Lay the cards as a turn was handed them. A rack stays face down until its first turn."""
    rack, deck, discard = turn.lists
    if first:
        felt.lay([rack, rack], deck, discard)
        felt.unknown = 1 - turn.seat
        yield felt.dealt(f"Your own game has dealt the cards, and gives the first turn to the {WHO[turn.seat]}.")
    felt.rows[turn.seat] = rack[:]
    if felt.unknown == turn.seat:
        felt.unknown = None
    yield from felt.restock(deck, discard)


UNREPEATABLE = Report(
    "failed",
    "✗ Your game did not play the same way twice",
    "The table runs your game again from the start after each of your turns, and needs the same cards each time.",
    advice="Take all your chance from the functions of `random`, such as `random.shuffle`.",
)
