"""Lists drawn as cards, with their indexes. The pictures are plain HTML, so they survive saving and export."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

from cardtable.bench.helpers import HELPERS
from cardtable.bench.plain import Plain, plain
from cardtable.checks.call import example
from cardtable.checks.mistake import Mistake, error_facts, literal
from cardtable.checks.trial import cause_of
from cardtable.kernel import name_in_notebook, open_bench
from cardtable.views.output import Output, aligned, render
from cardtable.views.report import explain

MOST_CARDS = 13  # a longer list shows its two ends
PLACE_NAMES = {"rack": "slot", "table": "position", "known": "position"}
PILE_NAMES = ("deck", "discard", "pile")


@dataclass(frozen=True)
class Face:
    index: int
    text: str
    changed: bool


@dataclass(frozen=True)
class Row:
    """One list. Its name says how to label it: a rack has slots, a table positions, and a pile a top."""

    name: str
    cards: list[Plain]
    before: list[Plain] | None = None  # to mark what has changed

    @property
    def places(self) -> str:
        return next((places for word, places in PLACE_NAMES.items() if word in self.name), "")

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


def rows_of(name: str, value: Plain, before: Plain = None) -> list[Row]:
    """A row for a list of cards, and a row each for a list of such lists."""
    items = value.get("items") if isinstance(value, dict) else value  # a tuple of racks, say
    if isinstance(items, list) and items and all(isinstance(item, list) for item in items):
        return [Row(f"{name}[{index}]", item) for index, item in enumerate(items[:MOST_CARDS])]
    return [Row(name, value, before)] if isinstance(value, list) else []


def picture(stages: list[tuple[str, list[Row]]], call: str = "", facts: Sequence[tuple[str, str]] = ()) -> Output:
    rows = [(f"{stage} {row.name}".strip(), literal(row.cards)) for stage, rows in stages for row in rows]
    text = "\n".join(filter(None, [call, *aligned([*rows, *facts])]))
    return render("picture", text, stages=stages, call=call, facts=facts)


def show(*unnamed: list[Any], **lists: list[Any]) -> None:
    """Draw lists as cards: `show(rack=rack, deck=deck)`."""
    named = [*(("", cards) for cards in unnamed), *lists.items()]
    for name, cards in named:
        if not isinstance(cards, list):
            raise TypeError(f"show draws lists, but {name or 'this'} is {literal(plain(cards))}.")
    picture([("", [row for name, cards in named for row in rows_of(name, plain(cards))])]).display()


def show_call(function: Callable[..., Any], *args: Any, typed: Sequence[str] | None = None) -> None:
    """Call a function on copies of `args`, and draw its lists before and after. `typed` answers `input()`."""
    name = name_in_notebook(function)
    with open_bench() as bench:
        loaded = bench.run("load", [name], list(HELPERS), True)
        bench.run("restart", None)
        seen = bench.run("call", name, list(args), typed)
    names = [*signature(function).parameters, *(f"argument_{number + 1}" for number in range(len(args)))]
    before = dict(zip(names, map(plain, args), strict=False))
    call = example(name, before)
    if error := seen["error"]:
        cause = cause_of(error, loaded["sources"].get(error["function"], ""))
        if cause == "not_started":
            explain(None, Mistake(cause), f"{error['function']}: not started").display()
        else:
            explain(None, Mistake(cause, call, error_facts(error)), f"{name} stopped").display()
        return
    after = zip(before.items(), seen["after"], strict=True)
    returned = rows_of("result", seen["result"])
    stages = [
        ("Before", [row for name, value in before.items() for row in rows_of(name, value)]),
        ("After", [row for (name, old), new in after for row in rows_of(name, new, old)]),
        ("Returned", returned),
    ]
    facts = [("Printed", seen["printed"].rstrip())] if seen["printed"] else []
    facts += [] if returned else [("Returned", literal(seen["result"]))]
    picture([stage for stage in stages if stage[1]], call.splitlines()[-1], facts).display()
