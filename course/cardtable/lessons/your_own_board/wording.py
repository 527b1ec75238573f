"""Tells the numbers that belong to a board's wording, as in "slot 5 (25-30)", from those that show a card."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtable.bench.boards import Look


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


@dataclass(frozen=True)
class Wording:
    """The numbers that stay where they are when every card of a board is another."""

    buttons: dict[int, Counter[int]] = field(default_factory=dict)  # by a button's place on the board
    words: Counter[int] = field(default_factory=Counter)

    @classmethod
    def common_to(cls, look: Look, twin: Look | None) -> "Wording":
        if not twin or twin["error"]:
            return cls()
        pairs = enumerate(zip(look["buttons"], twin["buttons"], strict=False))
        buttons = {place: _common(one["text"], other["text"]) for place, (one, other) in pairs}
        return cls(buttons, _common(" ".join(look["words"]), " ".join(twin["words"])))

    def on_button(self, place: int, text: str) -> list[int]:
        return _without(text, self.buttons.get(place, Counter()))

    def in_words(self, words: Sequence[str]) -> list[int]:
        return _without(" ".join(words), self.words)


def _common(text: str, other: str) -> Counter[int]:
    return Counter(one for one, two in zip(numbers_in(text), numbers_in(other), strict=False) if one == two)


def _without(text: str, fixed: Counter[int]) -> list[int]:
    return list((Counter(numbers_in(text)) - fixed).elements())
