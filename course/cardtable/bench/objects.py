"""Probes for a student's own classes. They run the very lines that a failing check offers to try."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.copies import Namespace
from cardtable.bench.nodes import Node
from cardtable.bench.plain import MAX_ITEMS, Plain, plain
from cardtable.bench.probes import Decision, Observed, decide, observed


class Scratch:
    """The names that a check's lines have made. The student's code does not see them."""

    def __init__(self, namespace: Namespace) -> None:
        self.names = dict(namespace)
        self._numbers: dict[Node, int] = {}

    def evaluate(self, lines: str) -> Any:
        """Run the lines. If the last is an expression, return its value."""
        statements, last = _compiled(lines)
        exec(statements, self.names)
        return eval(last, self.names)

    def look(self, path: str) -> Plain:
        try:
            return self.view(eval(_compiled(path)[1], self.names))
        except Exception:
            return {"type": "missing", "repr": "missing"}

    def survey(self, things: dict[str, Any], depth: int = 4) -> dict[str, Plain]:
        """A view of every attribute that can be reached from these objects, by its path."""
        found: dict[str, Plain] = {}
        for path, thing in things.items():
            if depth and is_an_object(thing):
                found |= self.survey({f"{path}.{name}": each for name, each in vars(thing).items()}, depth - 1)
            elif depth and type(thing) is list and any(map(is_an_object, thing[:1])):
                found |= self.survey({f"{path}[{at}]": each for at, each in enumerate(thing[:10])}, depth - 1)
            else:
                found[path] = self.view(thing)
        return found

    def view(self, value: Any) -> Plain:
        """As `plain`, but it follows a chain. Each node has a number, by which it can be known again."""
        if not isinstance(value, Node):
            return plain(value)
        cards: dict[Node, Any] = {}
        first, numbers = value, self._numbers
        while isinstance(value, Node) and value not in cards and len(cards) < MAX_ITEMS:
            cards[value] = value.card
            value = value.next
        return {
            "type": "Node",
            "repr": f"<Node with {first.card}>" if type(first.card) is int else plain(first)["repr"],
            "cards": plain(list(cards.values())),
            "nodes": [numbers.setdefault(node, len(numbers)) for node in cards],
            "loop": numbers[value] if isinstance(value, Node) and value in cards else None,
            "end": plain(value),
        }


def is_an_object(value: object) -> bool:
    """Is it of a class that the notebook made?"""
    return type(value).__module__ == "__main__" and hasattr(value, "__dict__")


@lru_cache(maxsize=1024)
def _compiled(lines: str) -> tuple[CodeType, CodeType]:
    tree: Any = ast.parse(lines)
    last = ast.Expression(tree.body.pop().value) if isinstance(tree.body[-1], ast.Expr) else "None"
    return compile(tree, "<check>", "exec"), compile(last, "<check>", "eval")


def run_lines(bench: Bench, lines: str, paths: Sequence[str]) -> Observed:
    """Run some lines, and then look at `paths`, such as "pile.head". Their names last until the next restart."""
    scratch = _scratch_of(bench)

    def run_and_look() -> tuple[Plain, list[Plain]]:  # an attribute may be a property, and so need the guard
        return scratch.view(scratch.evaluate(lines)), [*map(scratch.look, paths)]

    seen, error = bench.attempt(run_and_look, ())
    result, after = seen or (None, [])
    return observed(bench, result, after, error)


def run_turns(bench: Bench, turns: Sequence[str], paths: Sequence[str], heads: Sequence[str]) -> list[Plain]:
    """`run_lines` cut down for speed. After each turn, the values of `paths` and the cards from each of `heads`."""
    scratch, looking = _scratch_of(bench), f"[{', '.join(paths)}], [{', '.join(heads)}]"

    def run_and_look(lines: str) -> list[Plain]:
        values, nodes = scratch.evaluate(f"{lines}\n{looking}")
        return [*map(plain, values), *map(_cards_from, nodes)]

    seen = (bench.attempt(run_and_look, [lines])[0] for lines in turns)
    return list(takewhile(bool, seen))  # as far as an error


def _cards_from(node: object) -> Plain:
    """None unless the chain ends as it should."""
    cards = []
    for _ in range(MAX_ITEMS):
        if type(node) is not Node:
            break
        cards.append(node.card)
        node = node.next
    return plain(cards) if node is None else None


def _scratch_of(bench: Bench) -> Scratch:
    if "<scratch>" not in bench.namespace:
        bench.namespace["<scratch>"] = Scratch(bench.namespace)
    scratch: Scratch = bench.namespace["<scratch>"]
    return scratch


def ask_object(bench: Bench, name: str, method: str, args: Sequence[Plain]) -> Decision:
    """`decide`, for an object that `run_lines` has made."""
    thing = _scratch_of(bench).names[name]
    return decide(bench, lambda *args: getattr(thing, method)(*args), args)
