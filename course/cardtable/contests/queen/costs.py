"""What each decision of a game cost, by the champion's estimate. It is not told which card comes next."""

from collections.abc import Iterator
from copy import copy
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from cardtable.contests.queen.habits import named
from cardtable.contests.verdict import Blunder
from cardtable.games import queen
from cardtable.games.queen.bots import UNKNOWN, Champion, Remember
from cardtable.games.queen.cards import PLACES, VALUES

ROLLOUTS = 800  # pairs of them, for one game


class Fork(NamedTuple):
    """A game, stopped where the player and the champion disagree."""

    game: queen.Game
    champion: Champion  # with what the player has seen
    answer: object  # the player's
    advice: object  # the champion's


def blunders(record: queen.Record) -> Iterator[Blunder]:
    """This champion has no number for a table, so it plays the game out both ways, on many shuffles."""
    forks, rng = list(_forks(record)), Random(0)
    for fork in forks:
        losses = [_loss(fork, rng) for _ in range(min(ROLLOUTS // len(forks), 200))]
        cost = fmean(losses)
        if cost > 2 * stdev(losses) / len(losses) ** 0.5:
            yield Blunder(cost, len(fork.game.moves), f"{_dispute(fork)} That cost about {cost:.1f} points.")


def _forks(record: queen.Record) -> Iterator[Fork]:
    game, champion = queen.Game.at(record.start, record.rules), Champion()
    for move in record.moves:
        if move.seat == 0:
            advice = champion.pick_pile(game.position.discard[-1])
            champion.pile = move.pile
            if advice != move.pile:
                yield Fork(_copied(game), _twin(champion), move.pile, advice)
        game.take(move.pile)
        while turn := game.turn:
            switch = turn.switches < move.switches
            if move.seat == 0:
                if _twin(champion).wants_switch(turn.switches + 1, turn.discarded) != switch:
                    yield Fork(_copied(game), _twin(champion), switch, not switch)
                if switch:
                    champion.known[turn.switches] = VALUES[turn.discarded]
            game.decide(switch)


def _loss(fork: Fork, rng: Random) -> int:
    """How much higher the player's answer scores than the champion's, on one shuffle of the unseen cards."""
    game = _copied(fork.game)
    deck, table = game.position.deck, game.position.tables[0]
    in_hand = [deck.pop()] if game.turn and game.turn.pile == "draw" else []
    unseen = [index for index in range(PLACES) if fork.champion.known[index] == UNKNOWN]
    deck += [table[index] for index in unseen]
    rng.shuffle(deck)
    for index in unseen:
        table[index] = deck.pop()
    deck += in_hand
    theirs, ours = (_play_out(_copied(game), _twin(fork.champion), each) for each in (fork.answer, fork.advice))
    return theirs - ours


def _play_out(game: queen.Game, champion: Champion, answer: object) -> int:
    """The player's final score, if they give this answer and the champion takes over."""
    players: list[queen.Player] = [champion]
    for table in game.position.tables[1:]:
        opponent = Remember()
        players.append(opponent)
        if game.moves:  # its first turn has shown it all four
            opponent.known = [VALUES[card] for card in table]
    if turn := game.turn:
        if answer:
            champion.known[turn.switches] = VALUES[turn.discarded]
        game.decide(answer)
    else:
        game.take(answer)
        champion.pile = "draw" if answer == "draw" else "discard"
    while turn := game.turn:
        game.decide(champion.wants_switch(turn.switches + 1, turn.discarded))
    while not game.over:
        game.play_turn(players[game.seat])
    return game.rules.score(game.position.tables[0])


def _copied(game: queen.Game) -> queen.Game:
    twin = copy(game)
    twin.position, twin.moves = game.position.copy(), game.moves[:]
    return twin


def _twin(champion: Champion) -> Champion:
    twin = copy(champion)
    twin.known = champion.known[:]
    return twin


def _dispute(fork: Fork) -> str:
    turn = fork.game.turn
    if turn is None:
        top = named(fork.game.position.discard[-1])
        if fork.answer == "draw":
            return f"You left {top} on the discard pile. Champion would take it."
        return f"You took {top} from the discard pile. Champion would try the deck."
    hand, place = named(turn.discarded), turn.switches + 1
    if fork.answer:
        return f"You laid {hand} down at position {place}. Champion would discard it."
    worst = max(fork.champion.known[turn.switches :])
    kept = next((named(card) for card in VALUES if VALUES[card] == worst), "an unseen card")
    return f"You kept {kept} while holding {hand}. Champion would switch at position {place}."
