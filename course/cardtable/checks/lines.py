"""A call of a student's method, and the chains of nodes that it leaves behind."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cardtable.bench.objects import run_lines
from cardtable.bench.plain import Plain
from cardtable.bench.probes import Observed
from cardtable.checks.call import Call, first_true
from cardtable.checks.mistake import Mistake, error_facts, literal
from cardtable.checks.trial import Trial

MOST_WRITTEN = 22  # cards of a chain, in a message


@dataclass(frozen=True)
class Chain:
    """What following the arrows from a head finds."""

    cards: list[Plain]
    end: Plain = None  # what the last arrow points at
    nodes: list[int] = field(default_factory=list, compare=False)
    loop: int | None = field(default=None, compare=False)  # the node that the last arrow leads back to

    @classmethod
    def of(cls, view: Plain) -> "Chain":
        if isinstance(view, dict) and "nodes" in view:
            return cls(view["cards"], view["end"], view["nodes"], view["loop"])
        return cls([], view)

    @property
    def ending(self) -> str:
        if self.loop is not None:
            return f"back to the {literal(self.cards[self.nodes.index(self.loop)])}"
        return "None" if self.end is None else f"{literal(self.end)}, where a node or None should be"

    def __repr__(self) -> str:
        cards = [*map(literal, self.cards)]
        shown = cards if len(cards) <= MOST_WRITTEN else [*cards[:8], f"({len(cards) - 11} more)", *cards[-3:]]
        return " → ".join([*shown, self.ending])


class Lines(Call):
    """Lines that end in a call. `before` and `after` hold the values of some paths, such as "pile.size"."""

    def __init__(self, example: str, paths: Sequence[str], before: Sequence[Plain], seen: Observed) -> None:
        super().__init__("", paths, _read(paths, before), (), {**seen, "after": _read(paths, seen["after"])})
        self.example = example

    def mistake(self, name: str, *facts: tuple[str, str]) -> Mistake:
        return Mistake(name, self.example, [*facts], replay=self.replay)

    def expect_chain(self, pile: str, cards: Sequence[Plain], /, **suspects: object) -> None:
        """From the head of `pile`, the arrows should lead through `cards` to None."""
        chain: Chain = self.after[f"{pile}.head"]
        if chain == Chain(list(cards)):
            return
        broken = {
            "pile_replaced": isinstance(chain.end, dict) and chain.end["type"] == "missing",
            "cycle": chain.loop is not None,
            "list_in_disguise": isinstance(chain.end, list),
            "card_for_node": chain.end is not None,
            "node_for_card": any(map(is_a_node, chain.cards)),
        }
        name = first_true(broken | suspects)
        if name == "pile_replaced":
            raise self.mistake(name, ("No longer a pile", pile))
        self.reject(f"{pile}.head", repr(Chain(list(cards))), **{name: True})

    def expect_size(self, pile: str) -> None:
        self.expect(f"{pile}.size", len(self.after[f"{pile}.head"].cards), stale_size=True)


def _read(paths: Sequence[str], views: Sequence[Plain]) -> list[Any]:
    return [Chain.of(view) if path.endswith(".head") else view for path, view in zip(paths, views, strict=False)]


def is_a_node(value: Plain) -> bool:
    return isinstance(value, dict) and value["type"] == "Node"


@contextmanager
def blaming(name: str, *errors: str) -> Iterator[None]:
    """In these cases, an error about None, or one of `errors`, has a cause that can be named."""
    try:
        yield
    except Mistake as mistake:
        if mistake.name in ("uses_none", "bad_arguments", "IndexError", *errors):
            mistake.name = name
        raise


def try_lines(trial: Trial, setup: str, call: str, *paths: str) -> Lines:
    """Run `setup`, which needs only the code that the student was given, and then `call`."""
    before = trial.run(run_lines, setup, paths)
    if before["error"] or {"type": "missing", "repr": "missing"} in before["after"]:
        facts = error_facts(before["error"]) if before["error"] else [("Needed", ", ".join(paths))]
        raise Mistake("given_code_changed", setup, facts)
    lines = Lines(f"{setup}\n{call}", paths, before["after"], trial.run(run_lines, call, paths))
    trial.accept(lines)
    return lines
