"""What each decision of a game cost, by the champion's estimate. It is not told which card comes next."""

from collections.abc import Iterator
from copy import copy
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from cardtable.contests.contests import Played
from cardtable.contests.habits import named
from cardtable.games import queen, racko
from cardtable.games.queen import bots as queen_bots
from cardtable.games.queen.cards import PLACES, VALUES, score
from cardtable.games.racko import bots as racko_bots
from cardtable.games.racko.gaps import Plan

MOST_MARKS = 3
LEAST_COST = 0.5  # in turns or points; the estimate is too rough for less
ROLLOUTS = 800  # pairs of them, for one game of Worthless Queen


class Slip(NamedTuple):
    """A decision that the champion would have made otherwise."""

    cost: float
    move: int  # its index in the record
    sentence: str


def costliest(played: Played) -> list[Slip]:
    """The worst decision of each of the worst moves, the worst first."""
    record, seat = played
    slips = _racko_slips(record, seat) if isinstance(record, racko.Record) else _queen_slips(record)
    by_move = {slip.move: slip for slip in sorted(slips) if slip.cost >= LEAST_COST}
    return sorted(by_move.values(), reverse=True)[:MOST_MARKS]


def turns_to_win(effort: float) -> float:
    """About how many turns the champion needs from a rack of this effort. The curve is fitted to its games."""
    return min(float(0.8 * effort**0.7), 15)  # from a dead end, it would start afresh


def _racko_slips(record: racko.Record, seat: int) -> Iterator[Slip]:
    champion = racko_bots.Champion()
    for number, (move, position) in enumerate(zip(record.moves, record.positions(), strict=False)):
        if move.seat != seat:
            continue
        rack, top = position.racks[seat], position.discard[-1]
        pile = champion.pick_pile(rack, top)
        if champion.turns > racko_bots.PATIENCE:
            return
        plan = champion.plan(rack)
        if pile != move.pile:
            effort, index = plan.best(top)
            lead = turns_to_win(plan.after_a_draw()) - turns_to_win(effort)
            if pile == "discard":
                words = f"You left the {top}. Champion would {_placing(rack, top, index, effort)}"
            else:
                lead, words = -lead, f"You took the {top}. Champion would try the deck"
            yield Slip(lead, number, f"{words}. That cost about {lead:.1f} turns.")
        effort, index = plan.best(move.card)
        if index != move.place:
            after = [move.card if place == move.place else card for place, card in enumerate(rack)]
            lead = turns_to_win(Plan(after, plan.gone).effort) - turns_to_win(effort)
            did = (
                f"threw the {move.card} away"
                if move.place is None
                else f"put the {move.card} in slot {move.place + 1} (index {move.place})"
            )
            words = f"You {did}. Champion would {_placing(rack, move.card, index, effort)}"
            if index is not None or move.pile == "draw":  # a taken discard cannot be thrown away
                yield Slip(lead, number, f"{words}. That cost about {lead:.1f} turns.")
        champion.gone.add(move.card)


def _placing(rack: list[int], card: int, index: int | None, effort: float) -> str:
    if index is None:
        return "throw it away"
    return f"put it in slot {index + 1} (index {index}), replacing the {rack[index]}" + (
        "" if effort else ", and win"
    )


class Fork(NamedTuple):
    """A game of Worthless Queen, stopped where the player and the champion disagree."""

    game: queen.Game
    champion: queen_bots.Champion  # with what the player has seen
    answer: object  # the player's
    advice: object  # the champion's


def _queen_slips(record: queen.Record) -> Iterator[Slip]:
    """This champion has no number for a table, so it plays the game out both ways, on many shuffles."""
    forks, rng = list(_forks(record)), Random(0)
    for fork in forks:
        losses = [_loss(fork, rng) for _ in range(min(ROLLOUTS // len(forks), 200))]
        cost = fmean(losses)
        if cost > 2 * stdev(losses) / len(losses) ** 0.5:
            yield Slip(cost, len(fork.game.moves), f"{_dispute(fork)} That cost about {cost:.1f} points.")


def _forks(record: queen.Record) -> Iterator[Fork]:
    game, champion = queen.Game.at(record.start), queen_bots.Champion()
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
    unseen = [index for index in range(PLACES) if fork.champion.known[index] == queen_bots.UNKNOWN]
    deck += [table[index] for index in unseen]
    rng.shuffle(deck)
    for index in unseen:
        table[index] = deck.pop()
    deck += in_hand
    theirs, ours = (_play_out(_copied(game), _twin(fork.champion), each) for each in (fork.answer, fork.advice))
    return theirs - ours


def _play_out(game: queen.Game, champion: queen_bots.Champion, answer: object) -> int:
    """The player's final score, if they give this answer and the champion takes over."""
    players: list[queen.Player] = [champion]
    for table in game.position.tables[1:]:
        players.append(opponent := queen_bots.Remember())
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
    return score(game.position.tables[0])


def _copied(game: queen.Game) -> queen.Game:
    twin = copy(game)
    twin.position, twin.moves = game.position.copy(), game.moves[:]
    return twin


def _twin(champion: queen_bots.Champion) -> queen_bots.Champion:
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
