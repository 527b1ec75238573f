"""The node of a linked list. It is here so that the bench can follow a chain of them."""

from typing import Any


class Node:
    """One card, and an arrow to the node under it. At the bottom, `next` is None."""

    __slots__ = ("card", "next")  # so that a misspelt attribute is an error

    def __init__(self, card: Any, next: Any = None) -> None:
        self.card = card
        self.next = next

    def __repr__(self) -> str:
        return f"<Node with {'a node' if isinstance(self.card, Node) else repr(self.card)}>"
