"""Worthless Queen at the table."""

from collections.abc import Generator, Iterator

from cardtable.games import queen
from cardtable.games.queen.cards import PLACES, score
from cardtable.table.felt import Felt
from cardtable.table.scene import BACK, Choice, Scene, Script, Spot


class QueenFelt(Felt):
    row_noun = "table"
    usual_seat = 0
    keys = "D is the deck, X the discard pile, and S switches."
    has_memory_aid = True
    seen = 0  # how many of the viewer's cards, from the left, they have laid down themselves

    def needs_nickname(self, name: str) -> bool:
        # "Remember drew a card" reads badly.
        return name.lower() in self.contest.bots or super().needs_nickname(name)

    def opening(self, record: queen.Record, pause: bool) -> Script:
        self.seat = 0
        self.lay(record.start.tables, record.start.deck, record.start.discard)
        yield self.dealt(f"Four cards each, face down. {record.rules.goal}")

    def ask(self) -> Generator[Scene, str, list[object]]:
        pile = yield from self.ask_for_pile()
        yield self.take(self.viewer, pile)
        answers: list[object] = [pile]
        for index in range(PLACES):
            choices = (
                Choice("switch", f"{self.viewer}-{index}", "Switch", "S"),
                Choice("stop", "discard", "Discard", "X"),
            )
            prompt = f"Switch the {self.hand} with position {index + 1}, or stop and discard it."
            answers.append((yield self.scene(prompt=prompt, choices=choices)) == "switch")
            if not answers[-1]:
                break
            yield self.switch(index)
        yield self.stop()
        return answers

    def show(self, move: queen.Move) -> Iterator[Scene]:
        yield self.take(move.seat, move.pile)
        yield from map(self.switch, range(move.switches))
        yield self.stop()

    def switch(self, index: int) -> Scene:
        table, spot, place = self.rows[self.seat], f"{self.seat}-{index}", f"{self.list_name(self.seat)}[{index}]"
        table[index], self.hand = self.hand, table[index]
        self.hand_is_public = False
        self.fresh[self.seat].append(index)
        if self.seat == self.viewer:
            self.seen = max(self.seen, index + 1)
        deed = f"switched at position {index + 1}" + (f" and picked up the {self.hand}" if self.sees_hand else "")
        code = f"picked_up = {place}\n{place} = hand\nhand = picked_up"
        return self.step(deed, code, ("hand", spot), (spot, "hand"))

    def stop(self) -> Scene:
        switches = len(self.fresh[self.seat])
        times = ("", "once", "twice", "three times", "four times")[switches]
        switched = f"switched {times} and discarded the {self.hand}"
        if not switches:
            deed = (
                f"{self.took} and put it back" if self.hand_is_public else f"drew the {self.hand} and discarded it"
            )
        elif self.seat == self.viewer:
            deed = switched  # what they took is face down now, and theirs to remember
        else:
            deed = f"{self.took}, {switched}"
        return self.end_turn(self.hand, deed, "discard.append(hand)", ("hand", "discard"))

    def agrees(self, bot: queen.Player, move: queen.Move) -> bool:
        hands = [move.card, *self.rows[move.seat]][: min(move.switches + 1, PLACES)]
        return bot.pick_pile(self.discard[-1]) == move.pile and all(
            bot.wants_switch(index + 1, hand) == (index < move.switches) for index, hand in enumerate(hands)
        )

    def ending(self, record: queen.Record) -> Scene:
        self.winners = record.winners
        self.fresh = [[] for _ in self.rows]
        self.deeds = [*map(self.working, self.rows)]
        scores = [f"{name} scored {points}." for name, points in zip(self.names, record.scores, strict=True)]
        said = "The rounds have run out." if self.deck else "The deck is empty."
        winners = " and ".join(self.names[seat] for seat in record.winners)
        headline = f"{winners} {'won' if len(record.winners) == 1 else 'shared the win'}"
        return self.scene(" ".join([said, *scores]), headline=headline)

    def working(self, table: list[str]) -> str:
        """How a score comes about."""
        if self.contest.rules.score(table) != score(table):
            return "Scored by the house rule."
        return " + ".join(str(score([card])) for card in table)

    def badge(self, seat: int) -> str:
        if not self.all_shown:
            return ""
        points = self.contest.rules.score(self.rows[seat])
        return f"{points} point{'' if points == 1 else 's'}"

    def spots(self, seat: int) -> list[Spot]:
        seen = self.seen if seat == self.viewer and not self.all_shown else 0
        return [
            Spot(
                key=f"{seat}-{index}",
                name=f"Position {index + 1}",
                face=card if self.all_shown else BACK,
                caption=str(index + 1),
                fresh=index in self.fresh[seat],
                remembered=card if index < seen else "",
            )
            for index, card in enumerate(self.rows[seat])
        ]
