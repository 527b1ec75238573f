"""A student's own classes play along with a game of Racko, in lesson 06's check and at the card table."""

from cardtable.bench.objects import run_lines, run_turns
from cardtable.checks.call import same_cards
from cardtable.checks.lines import Lines
from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.games import racko
from cardtable.games.racko.cards import SEATS
from cardtable.games.racko.game import Player
from cardtable.games.racko.record import Move

RACKS = [f"game.racks[{seat}].slots" for seat in SEATS]
PILES = [f"game.{pile}.{attribute}" for pile in ("deck", "discard") for attribute in ("head", "size")]
GAME = [*RACKS, *PILES, "game.hand", "game.turn", "game.winner"]


def _starting(trial: Trial) -> str:
    return f"game = {trial.names[0]}()\ngame.start()"


def _making(move: Move) -> str:
    return f'game.take("{move.pile}")\ngame.place({move.place})\ngame.end_turn()'


def is_the_same_throughout(trial: Trial, game: racko.Game, bot: Player) -> bool:
    """Play the game out, and have the student's follow in one request. Only a Mirror can say what differs."""
    expected = [_state_of(game)]
    while not game.over:
        game.play_turn(bot)
        expected.append(_state_of(game))
    trial.restart(game.seed)
    paths = ["game.winner", *RACKS, "game.turn", "game.deck.size", "game.discard.size"]
    turns = [_starting(trial), *map(_making, game.moves)]
    seen = trial.run(run_turns, turns, paths, ["game.deck.head", "game.discard.head"])
    trial.mind_the_time()
    return [got[: len(due)] for got, due in zip(seen, expected, strict=False)] == expected


def _state_of(game: racko.Game) -> list[object]:
    cards = game.position
    result: list[object] = [game.winner, *map(list, cards.racks)]
    if game.over:
        return result
    return [*result, game.seat, len(cards.deck), len(cards.discard), cards.deck[::-1], cards.discard[::-1]]


class Mirror:
    """The student's game makes every move of the kit's, which says where the cards should be afterwards."""

    def __init__(self, trial: Trial, game: racko.Game) -> None:
        self.trial, self.game = trial, game
        starting = _starting(trial)
        trial.restart(game.seed)  # for once their code may know the deal, since it is the dealer
        self._run(starting, example=f"random.seed({game.seed})\n{starting}")

    def follow(self) -> None:
        """Make the move that the kit's game has just made."""
        lines = _making(self.game.moves[-1])
        try:
            self._run(lines)
        except Mistake as mistake:
            if mistake.name != "not_started":
                mistake.facts.insert(0, (f"On turn {len(self.game.moves)}", lines))
            raise

    def _run(self, lines: str, example: str = "") -> None:
        call = Lines(example, GAME, (), self.trial.run(run_lines, lines, GAME))
        self.trial.accept(call)
        self._compare(call)

    def _compare(self, call: Lines) -> None:
        game, cards, after = self.game, self.game.position, call.after
        if not game.moves:  # each rack holds other cards if the shuffles differ, though no method is at fault
            dealt = [after["game.deck.head"].cards, *(after[path] for path in RACKS)]
            sizes = [len(each) for each in dealt if isinstance(each, list) and None not in each]
            if sizes == [39, 10, 10] and not same_cards(dealt[0], cards.deck):
                call.expect_chain("game.deck", cards.deck[::-1], other_shuffle=True)
        elif game.moves[-1].new_deck and same_cards(refilled := after["game.deck.head"].cards, cards.deck):
            cards.deck[:] = refilled[::-1]  # the rules do not say in which order the discards reach the shuffle
            game.moves[-1] = game.moves[-1]._replace(new_deck=tuple(cards.deck))
        for path, rack in zip(RACKS, cards.racks, strict=True):
            call.expect(path, rack, another_game=True)
        if game.moves:
            call.expect("game.winner", game.winner, another_game=True)
        if not game.over:  # it does not matter whether a game that is won is tidied up
            for pile, expected in (("game.deck", cards.deck), ("game.discard", cards.discard)):
                call.expect_chain(pile, expected[::-1], another_game=True)
                call.expect_size(pile)
            call.expect("game.turn", game.seat, another_game=True)
