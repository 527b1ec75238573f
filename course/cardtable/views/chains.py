"""Lays chains of nodes out in rows. Each node is drawn once, however many arrows lead to it."""

from dataclasses import dataclass, field

from cardtable.bench.plain import Plain
from cardtable.checks.lines import Chain, is_a_node
from cardtable.checks.mistake import literal

MOST_NODES = 6  # a longer chain shows its two ends
LET_GO = "let go"


@dataclass
class Box:
    """A node."""

    text: str
    is_new: bool = False
    arrow_moved: bool = False
    names: list[str] = field(default_factory=list)  # that point at it, besides the one that starts its row


@dataclass
class Links:
    """A row: a name, its arrow, and the nodes that follow."""

    name: str
    nodes: list[Box]
    ending: str
    chain: str  # all of it in words, with the nodes that it shares with another row
    arrow_moved: bool = False
    size: str = ""

    @property
    def text(self) -> str:
        names = [f"{name} is at the {box.text}" for box in self.nodes for name in box.names]
        return ", ".join(filter(None, [self.chain, self.size, *names]))

    @property
    def boxes(self) -> list[Box | None]:
        """None stands for the nodes that are left out."""
        return [*self.nodes] if len(self.nodes) <= MOST_NODES else [*self.nodes[:3], None, self.nodes[-1]]


def is_a_chain(path: str, value: Plain) -> bool:
    return is_a_node(value) or (path.endswith(".head") and not isinstance(value, list))


def _chains(seen: dict[str, Plain]) -> dict[str, Chain]:
    return {path: Chain.of(value) for path, value in seen.items() if is_a_chain(path, value)}


def _cards_in(value: Plain) -> list[Plain]:
    return list(value["cards"]) if is_a_node(value) else value if isinstance(value, list) else [value]


def _arrows(chains: dict[str, Chain]) -> dict[object, int | None]:
    """By name and by node, the node that its arrow points at."""
    return {
        source: target
        for path, chain in chains.items()
        for source, target in zip([path, *chain.nodes], [*chain.nodes, chain.loop], strict=True)
    }


def links_of(now: dict[str, Plain], before: dict[str, Plain] | None = None) -> list[Links]:
    """What differs from `before` is marked, and the cards that nothing leads to any more get a row of their own."""
    chains, earlier = _chains(now), _chains(before or now)
    arrows, old_arrows = _arrows(chains), _arrows(earlier)
    moved = {source for source in arrows if old_arrows.get(source, "") != arrows[source]}
    drawn: dict[int, Box] = {}
    rows = []
    for path, chain in chains.items():
        size = now.get(f"{path.removesuffix('.head')}.size")
        counted = "" if size is None else f"size {literal(size)}"
        if chain.nodes and chain.nodes[0] in drawn:
            drawn[chain.nodes[0]].names.append(f"{path} ({counted})" if counted else path)
            continue
        boxes = {
            node: Box(literal(card), node not in old_arrows, node in moved)
            for node, card in zip(chain.nodes, chain.cards, strict=True)
            if node not in drawn
        }
        shared = chain.cards[len(boxes) :]
        ending = f"the {literal(shared[0])} above" if shared else chain.ending
        rows.append(Links(path, [*boxes.values()], ending, repr(chain), path in moved, counted))
        drawn |= boxes
    cards = {node: card for chain in earlier.values() for node, card in zip(chain.nodes, chain.cards, strict=True)}
    elsewhere = [card for path, value in now.items() if not path.endswith(".size") for card in _cards_in(value)]
    if lost := [literal(card) for node, card in cards.items() if node not in drawn and card not in elsewhere]:
        rows.append(Links(LET_GO, [*map(Box, lost)], "", ", ".join(lost)))
    return rows
