"""Finds a function or a class that a notebook defines twice, in different ways."""

import ast
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress

from cardtable.bench.stubs import CANNOT_PARSE, is_stub


def twins_in(sources: Iterable[str], names: Collection[str]) -> list[str]:
    """Those of the names that these cells define more than once. A stub does not count, nor an exact copy."""
    versions: dict[str, set[str]] = {}
    for source in sources:
        if any(name in source for name in names):
            with suppress(*CANNOT_PARSE), warnings.catch_warnings(action="ignore"):
                for node in ast.parse(source).body:
                    if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in names and _is_begun(node):
                        versions.setdefault(node.name, set()).add(ast.dump(node))
    return [name for name in versions if len(versions[name]) > 1]


def _is_begun(node: ast.FunctionDef | ast.ClassDef) -> bool:
    return isinstance(node, ast.ClassDef) or not is_stub(node)
