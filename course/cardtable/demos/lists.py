"""The notebook's lists, drawn after each cell. Each list is drawn once, with every name that it has."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from cardtable.bench.plain import plain
from cardtable.checks.mistake import literal
from cardtable.views.output import Output, aligned, render
from cardtable.views.pictures import MOST_CARDS, CardRow


@dataclass
class NamedList:
    """One list, and the names that lead to it."""

    cards: list[Any]  # the list itself, so that no other can be given its `id`
    row: CardRow
    names: list[str] = field(default_factory=list)


class Follower:
    """Follows the names that cells have used since it began, so that a rehearsal leaves nothing in the picture."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.shell = shell
        self.names: list[str] = []
        self.lists: dict[int, NamedList] = {}

    def __call__(self, result: ExecutionResult | None) -> None:
        if not (result and result.info and result.success):
            return
        code, known = ast.parse(self.shell.transform_cell(result.info.raw_cell or "")), self.shell.user_ns
        used = {
            node.id: known[node.id] for node in ast.walk(code) if isinstance(node, ast.Name) and node.id in known
        }
        self.names += [name for name in used if name not in self.names]
        self.lists = self._lists({name: known[name] for name in self.names if name in known})
        values = [(name, literal(plain(each))) for name, each in used.items() if isinstance(each, int | str | None)]
        if self.lists or values:
            picture(list(self.lists.values()), values).display()

    def _lists(self, variables: dict[str, Any]) -> dict[int, NamedList]:
        found: dict[int, NamedList] = {}
        for name, cards in lists_in(variables):
            before = self.lists[id(cards)].row.cards if id(cards) in self.lists else None
            found.setdefault(id(cards), NamedList(cards, CardRow(name, plain(cards), before))).names.append(name)
        return found


def lists_in(variables: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    """A list of lists gives each of its own, as `tables[0]` and so on."""
    for name, value in variables.items():
        if isinstance(value, list) and value and all(isinstance(item, list) for item in value):
            yield from ((f"{name}[{index}]", item) for index, item in enumerate(value[:MOST_CARDS]))
        elif isinstance(value, list):
            yield name, value


def picture(lists: list[NamedList], values: list[tuple[str, str]]) -> Output:
    lines = [(" and ".join(each.names), literal(each.row.cards)) for each in lists]
    return render("demos/lists", "\n".join(aligned([*lines, *values])), lists=lists, values=values)


def follow_lists(on: bool) -> None:
    """Start afresh, or stop. However often it is called, a cell gets one picture."""
    if shell := get_ipython():
        for callback in shell.events.callbacks["post_run_cell"][:]:
            if isinstance(callback, Follower):
                shell.events.unregister("post_run_cell", callback)
        if on:
            shell.events.register("post_run_cell", Follower(shell))
