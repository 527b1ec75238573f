"""Racko at the table."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from cardtable.games import racko
from cardtable.games.racko.cards import CARDS, SLOTS, USER
from cardtable.table.felt import YOU, Felt
from cardtable.table.scene import BACK, EMPTY, Choice, Scene, Script, Spot

MUST_KEEP = "A card that you took from the discard pile has to go into your rack."


class RackoFelt(Felt):
    row_noun = "rack"
    usual_seat = USER
    keys = "D is the deck, X the discard pile, and 1 to 9 and 0 are the slots."
    unknown: int | None = None  # a seat whose rack a student's own game has not handed to a turn yet

    def opening(self, record: racko.Record, pause: bool) -> Script:
        cards = record.drawn_for_first
        self.seat = cards.index(max(cards))
        self.deck = list(CARDS)[2:]
        drawn = [
            Spot(f"first-{seat}", f"{self.whose(seat)} card", str(cards[seat]), self.names[seat], seat == self.seat)
            for seat in (1 - self.viewer, self.viewer)
        ]
        turned = " ".join(f"{name} turned up the {card}." for name, card in zip(self.names, cards, strict=True))
        begins = "you begin" if self.names[self.seat] == YOU else f"{self.names[self.seat]} begins"
        deal = {"prompt": "Shuffle the deck and deal.", "choices": (Choice("deal", "deck", "Deal", "D"),)}
        yield self.scene(f"{turned} So {begins}.", hand=drawn, lists=(), **deal if pause else {})
        self.lay(record.start.racks, record.start.deck, record.start.discard)
        yield self.dealt(f"Ten cards each. {record.rules.goal}")

    def ask(self) -> Generator[Scene, str, list[object]]:
        pile = yield from self.ask_for_pile()
        yield self.take(self.viewer, pile)
        rack = self.rows[self.viewer]
        choices = [
            Choice(str(card), f"{self.viewer}-{index}", "Replace", str((index + 1) % SLOTS))
            for index, card in enumerate(rack)
        ]
        prompt = f"Which card of your rack does the {self.hand} replace?"
        if pile == "draw":
            choices.append(Choice("none", "discard", "Throw away", "X"))
            prompt += " Or throw it away."
        scene = self.scene(prompt=prompt, choices=tuple(choices))
        word = yield scene if pile == "draw" else replace(scene, refusal=MUST_KEEP)
        index = None if word == "none" else rack.index(int(word))
        yield self.place(index)
        return [pile, index]

    def show(self, move: racko.Move) -> Iterator[Scene]:
        yield self.take(move.seat, move.pile)
        yield self.place(move.place)

    def place(self, index: int | None) -> Scene:
        if index is None:
            deed = f"drew the {self.hand} and threw it away"
            return self.end_turn(self.hand, deed, "discard.append(hand)", ("hand", "discard"))
        rack, spot, slot = self.rows[self.seat], f"{self.seat}-{index}", f"{self.list_name(self.seat)}[{index}]"
        old, rack[index] = rack[index], self.hand
        self.fresh[self.seat] = [index]
        deed = f"{self.took}, put it in slot {index + 1} and discarded the {old}"
        return self.end_turn(old, deed, f"discard.append({slot})\n{slot} = hand", ("hand", spot), (spot, "discard"))

    def agrees(self, bot: racko.Player, move: racko.Move) -> bool:
        rack = self.rows[move.seat]
        pile = bot.pick_pile(rack[:], self.discard[-1])
        return pile == move.pile and bot.pick_index(rack[:], move.card) == move.place

    def ending(self, record: racko.Record) -> Scene:
        return self.won_by(record.winner, 0 if record.winner is None else record.turns(record.winner))

    def won_by(self, seat: int | None, turns: int) -> Scene:
        self.winners = [] if seat is None else [seat]
        winning = self.contest.rules.winning
        if seat is None:
            return self.scene(f"The game stopped, and neither rack {winning}.", headline="Nobody won")
        said = f"{self.whose(seat)} rack {winning}, after {turns} turn{'' if turns == 1 else 's'}."
        return self.scene(said, headline=f"Racko! {self.names[seat]} won")

    def spots(self, seat: int) -> list[Spot]:
        shown = (self.all_shown or seat == self.viewer) and seat != self.unknown
        faces = [str(card) if shown else BACK for card in self.rows[seat]] or [EMPTY] * SLOTS
        return [
            Spot(f"{seat}-{index}", f"Slot {index + 1}", face, str(index + 1), index in self.fresh[seat])
            for index, face in enumerate(faces)
        ]
