"""Lists drawn as cards, and chains as nodes. The pictures are plain HTML, so they survive saving and export."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.bench.plain import Plain
from cardtable.checks.mistake import literal
from cardtable.views.chains import Links, is_a_chain, links_of
from cardtable.views.output import Output, aligned, render

MOST_CARDS = 13  # a longer list shows its two ends
PLACE_NAMES = {"rack": "slot", "table": "position", "known": "position"}
PILE_NAMES = ("deck", "discard", "pile")


@dataclass(frozen=True)
class Face:
    index: int
    text: str
    changed: bool


@dataclass(frozen=True)
class CardRow:
    """One list. Its name says how to label it: a rack has slots, a table positions, and a pile a top."""

    name: str
    cards: list[Plain]
    before: list[Plain] | None = None  # to mark what has changed

    @property
    def places(self) -> str:
        return next((places for word, places in PLACE_NAMES.items() if word in self.name), "")

    @property
    def text(self) -> str:
        return literal(self.cards)

    @property
    def is_pile(self) -> bool:
        return any(word in self.name for word in PILE_NAMES)

    @property
    def faces(self) -> list[Face | None]:
        """None stands for the cards that are left out."""
        faces: list[Face | None] = [
            Face(
                index,
                card if isinstance(card, str) else literal(card),
                self.before is not None and self.before[index : index + 1] != [card],
            )
            for index, card in enumerate(self.cards)
        ]
        return faces if len(faces) <= MOST_CARDS else [*faces[:3], None, *faces[-7:]]


def rows_of(name: str, value: Plain, before: Plain = None) -> list[CardRow]:
    """A row for a list of cards, and a row each for a list of such lists."""
    items = value.get("items") if isinstance(value, dict) else value  # a tuple of racks, say
    if isinstance(items, list) and items and all(isinstance(item, list) for item in items):
        return [CardRow(f"{name}[{index}]", item) for index, item in enumerate(items[:MOST_CARDS])]
    return [CardRow(name, value, before)] if isinstance(value, list) else []


def picture(
    stages: Sequence[tuple[str, Sequence[CardRow | Links]]], call: str = "", facts: Sequence[tuple[str, str]] = ()
) -> Output:
    rows = [(f"{stage} {row.name}".strip(), row.text) for stage, rows in stages for row in rows]
    text = "\n".join(filter(None, [call, *aligned([*rows, *facts])]))
    return render("picture", text, stages=stages, call=call, facts=facts)


def drawing(now: dict[str, Plain], before: dict[str, Plain] | None = None) -> list[CardRow | Links]:
    """Rows for the lists and the chains among some objects' attributes. What differs from `before` is marked."""
    lists = [row for path, value in now.items() for row in rows_of(path, value, (before or {}).get(path))]
    return [*links_of(now, before), *lists]


def scalars(now: dict[str, Plain], before: dict[str, Plain] | None = None) -> list[tuple[str, str]]:
    """The attributes that are neither lists nor chains. A pile's size is drawn beside its chain."""
    was = {path: f", was {literal(old)}" for path, old in (before or {}).items() if old != now.get(path)}
    return [
        (path, literal(value) + was.get(path, ""))
        for path, value in now.items()
        if not (isinstance(value, list) or is_a_chain(path, value) or f"{path.removesuffix('.size')}.head" in now)
    ]
