"""What each decision of a game cost, by the champion's estimate. It is not told which card comes next."""

from collections.abc import Iterator

from cardtable.contests.verdict import Blunder
from cardtable.games import racko
from cardtable.games.racko.bots import PATIENCE, Champion
from cardtable.games.racko.gaps import Plan


def turns_to_win(effort: float) -> float:
    """About how many turns the champion needs from a rack of this effort. The curve is fitted to its games."""
    return min(float(0.8 * effort**0.7), 15)  # from a dead end, it would start afresh


def blunders(record: racko.Record, seat: int) -> Iterator[Blunder]:
    champion = Champion()
    for number, (move, position) in enumerate(zip(record.moves, record.positions(), strict=False)):
        if move.seat != seat:
            continue
        rack, top = position.racks[seat], position.discard[-1]
        pile = champion.pick_pile(rack, top)
        if champion.turns > PATIENCE:
            return
        plan = champion.plan(rack)
        if pile != move.pile:
            effort, index = plan.best(top)
            lead = turns_to_win(plan.after_a_draw()) - turns_to_win(effort)
            if pile == "discard":
                words = f"You left the {top}. Champion would {placing(rack, top, index, wins=effort == 0)}"
            else:
                lead, words = -lead, f"You took the {top}. Champion would try the deck"
            yield Blunder(lead, number, f"{words}. That cost about {lead:.1f} turns.")
        effort, index = plan.best(move.card)
        if index != move.place:
            after = [move.card if place == move.place else card for place, card in enumerate(rack)]
            lead = turns_to_win(Plan(after, plan.gone).effort) - turns_to_win(effort)
            words = f"You {deed(move)}. Champion would {placing(rack, move.card, index, wins=effort == 0)}"
            if index is not None or move.pile == "draw":  # a taken discard cannot be thrown away
                yield Blunder(lead, number, f"{words}. That cost about {lead:.1f} turns.")
        champion.gone.add(move.card)


def placing(rack: list[int], card: int, index: int | None, wins: bool) -> str:
    if index is None:
        return "throw it away"
    words = f"put it in slot {index + 1} (index {index}), replacing the {rack[index]}"
    return f"{words}, and win" if wins else words


def deed(move: racko.Move) -> str:
    if move.place is None:
        return f"threw the {move.card} away"
    return f"put the {move.card} in slot {move.place + 1} (index {move.place})"
