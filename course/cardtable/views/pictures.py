"""Lists drawn as cards, and chains as nodes. The pictures are plain HTML, so they survive saving and export."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import ismethod, signature
from types import MethodType
from typing import Any

from cardtable.bench.classes import Node
from cardtable.bench.copies import functions_of, source_of
from cardtable.bench.helpers import HELPERS
from cardtable.bench.objects import Scratch, is_an_object
from cardtable.bench.plain import Error, Plain, plain
from cardtable.checks.call import example
from cardtable.checks.exercise import Exercise
from cardtable.checks.exercises.racko_classes.whole_games import same_games
from cardtable.checks.mistake import Mistake, error_facts, literal
from cardtable.checks.trial import cause_of
from cardtable.kernel import name_in_notebook, open_bench, workspace
from cardtable.views.chains import Links, is_a_chain, links_of
from cardtable.views.output import Output, aligned, render
from cardtable.views.report import explain

MOST_CARDS = 13  # a longer list shows its two ends
MOST_PARTS = 4  # of an object, to be drawn whether they changed or not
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


def rows_of(name: str, value: Plain, before: Plain = None) -> list[Row]:
    """A row for a list of cards, and a row each for a list of such lists."""
    items = value.get("items") if isinstance(value, dict) else value  # a tuple of racks, say
    if isinstance(items, list) and items and all(isinstance(item, list) for item in items):
        return [Row(f"{name}[{index}]", item) for index, item in enumerate(items[:MOST_CARDS])]
    return [Row(name, value, before)] if isinstance(value, list) else []


def picture(
    stages: Sequence[tuple[str, Sequence[Row | Links]]], call: str = "", facts: Sequence[tuple[str, str]] = ()
) -> Output:
    rows = [(f"{stage} {row.name}".strip(), row.text) for stage, rows in stages for row in rows]
    text = "\n".join(filter(None, [call, *aligned([*rows, *facts])]))
    return render("picture", text, stages=stages, call=call, facts=facts)


def drawing(now: dict[str, Plain], before: dict[str, Plain] | None = None) -> list[Row | Links]:
    """Rows for the lists and the chains among some objects' attributes. What differs from `before` is marked."""
    lists = [row for path, value in now.items() for row in rows_of(path, value, (before or {}).get(path))]
    return [*links_of(now, before), *lists]


def scalars(now: dict[str, Plain], before: dict[str, Plain] | None = None) -> list[tuple[str, str]]:
    """The attributes that are neither lists nor chains. A pile's size is drawn beside its chain."""
    return [
        (
            path,
            literal(value)
            + (f", was {literal(before[path])}" if before and before.get(path, value) != value else ""),
        )
        for path, value in now.items()
        if not (isinstance(value, list) or is_a_chain(path, value) or f"{path.removesuffix('.size')}.head" in now)
    ]


def show(*unnamed: Any, **named: Any) -> None:
    """Draw lists as cards, and nodes with their arrows: `show(rack=rack, deck=deck)`."""
    things = [*(("", thing) for thing in unnamed), *named.items()]
    has_nodes = any(isinstance(thing, Node) for _, thing in things)
    scratch, rows = Scratch({}), []
    seen: dict[str, Plain] = {}
    for name, thing in things:
        if isinstance(thing, list):
            rows += rows_of(name, plain(thing))
        elif isinstance(thing, Node) or is_an_object(thing):
            seen |= scratch.survey({name or type(thing).__name__.lower(): thing})
        elif thing is None and has_nodes:  # a name that has walked off the end of a chain
            seen[name] = None
        else:
            raise TypeError(f"show draws lists and nodes, but {name or 'this'} is {literal(plain(thing))}.")
    picture([("", [*rows, *drawing(seen)])], facts=scalars(seen)).display()


def show_call(function: Callable[..., Any], *args: Any, typed: Sequence[str] | None = None) -> None:
    """Call a function on copies of `args`, and draw its lists before and after. `typed` answers `input()`."""
    if ismethod(function) and is_an_object(function.__self__):
        return _show_method(function, args)
    name = name_in_notebook(function)
    with open_bench() as bench:
        loaded = bench.run("load", [name], list(HELPERS), True)
        bench.run("restart", None)
        seen = bench.run("call", name, list(args), typed)
    names = [*signature(function).parameters, *(f"argument_{number + 1}" for number in range(len(args)))]
    before = dict(zip(names, map(plain, args), strict=False))
    call = example(name, before)
    if error := seen["error"]:
        return _show_error(name, call, error, loaded["sources"])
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


def _show_method(method: MethodType, args: Sequence[Any]) -> None:
    owner = method.__self__
    names = [name_of(value) if is_an_object(value) else "" for value in (owner, *args)]
    written = [name or literal(plain(value)) for name, value in zip(names[1:], args, strict=True)]
    call = f"{names[0]}.{method.__name__}({', '.join(written)})"
    copies = deepcopy([owner, *args])
    objects = {name: copy for name, copy in zip(names, copies, strict=True) if name}
    scratch = Scratch({})
    before = scratch.survey(objects)
    with open_bench() as bench:
        bench.run("load", [], list(HELPERS), True)
        result, error = bench.attempt(getattr(copies[0], method.__name__), copies[1:])
    if error:
        sources = {each.__qualname__: source_of(each) for each in functions_of(type(owner))}
        return _show_error(call, "", error, sources, same_games)  # which has the advice on classes
    before, after = _worth_drawing(before, scratch.survey(objects))
    facts = [("Printed", bench.console.printed.rstrip())] if bench.console.printed else []
    facts += [*scalars(after, before), ("Returned", literal(plain(result)))]
    stages = [("Before", drawing(before)), ("After", drawing(after, before))]
    picture([stage for stage in stages if stage[1]], call, facts).display()


def _worth_drawing(*stages: dict[str, Plain]) -> list[dict[str, Plain]]:
    """Of an object with many parts, such as a game, only the parts that changed."""
    before, after = stages
    changed = [path for path in after if before.get(path) != after[path]]
    piles = {path.removesuffix(".head").removesuffix(".size") for path in changed}
    shown = [path for path in after if path in changed or path.rpartition(".")[0] in piles]
    if len(after) <= MOST_PARTS or not changed:
        return [*stages]
    return [{path: stage[path] for path in shown if path in stage} for stage in stages]


def _show_error(
    what: str, call: str, error: Error, sources: dict[str, str], adviser: Exercise | None = None
) -> None:
    cause = cause_of(error, sources.get(error["function"], ""))
    if cause == "not_started":
        explain(None, Mistake(cause), f"{error['function']}: not started").display()
    else:
        explain(adviser, Mistake(cause, call, error_facts(error)), f"{what} stopped").display()


def name_of(value: object) -> str:
    """The notebook's name for an object, or else one made from its class."""
    names = (name for name, each in workspace().namespace.items() if each is value and name[0] != "_")
    return next(names, type(value).__name__.lower())
