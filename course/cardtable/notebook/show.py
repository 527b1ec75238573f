"""`show`: lists as cards, and nodes with their arrows."""

from typing import Any

from cardtable.bench.nodes import Node
from cardtable.bench.objects import Scratch, is_an_object
from cardtable.bench.plain import Plain, plain
from cardtable.checks.mistake import literal
from cardtable.views.pictures import drawing, picture, rows_of, scalars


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
