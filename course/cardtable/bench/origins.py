"""Where a notebook's names come from, read from the statements that set them. Nothing is run."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import cardtable

PUBLIC = {*cardtable.__all__, "authoring", "demos"}
IMPORTERS = {"__import__", "import_module"}
# What no seed can pin down
UNSTEADY_BUILTINS = {"id", "open"}
UNSTEADY = {
    *("time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "monotonic_ns", "process_time"),
    *("process_time_ns", "localtime", "gmtime", "ctime", "strftime", "now", "utcnow", "today", "times"),
    *("getpid", "getcwd", "getrandom", "uuid1", "environ", "read_text", "read_bytes"),
}
WITHOUT_EFFECT = {"print", "random.seed"}  # under a check


class Origin(NamedTuple):
    """What one top-level statement draws on."""

    reads: frozenset[str] = frozenset()  # of the notebook's names
    kit: str = ""  # the words with which it reaches the kit's internals, if it does
    unsteady: str = ""  # those with which it reads a clock, a file or the like


def origin_of(statement: ast.AST, kit_names: Collection[str]) -> Origin:
    """`kit_names` are the notebook's names for the library itself."""
    nodes = list(ast.walk(statement))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    reaches = (_reach(node, kit_names, node in called) for node in nodes)
    return Origin(_free_names(nodes), next(filter(None, reaches), ""), next(_unsteady(statement), ""))


def kit_names_in(tree: ast.AST) -> set[str]:
    aliases = [node for node in ast.walk(tree) if isinstance(node, ast.alias) and node.name == "cardtable"]
    return {"cardtable", *(alias.asname for alias in aliases if alias.asname)}


def drawn_on(names: Iterable[str], origins: Mapping[str, Origin], but_not: Collection[str] = ()) -> list[str]:
    """These names, those that they read, and so on."""
    found = dict.fromkeys(names)
    waiting = list(found)
    while waiting:
        for name in sorted(origins.get(waiting.pop(), Origin()).reads):
            if name not in found and name not in but_not:
                found[name] = None
                waiting.append(name)
    return list(found)


def bound_names(statement: ast.AST) -> Iterator[str]:
    """The global names that a top-level statement assigns."""
    waiting = [statement]
    while waiting:  # not by recursion, which a long sum would exhaust
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.comprehension):
            waiting += ast.iter_child_nodes(node)


def _free_names(nodes: list[ast.AST]) -> frozenset[str]:
    read: set[str] = set()
    own: set[str] = set()
    declared: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else own).add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Global):
            declared.update(node.names)
    return frozenset(read - own | declared)


def _reach(node: ast.AST, kit_names: Collection[str], is_called: bool) -> str:
    """A call such as `cardtable.shwo(rack)` is only a slip of the pen."""
    match node:
        case ast.Import(aliases):
            paths = [alias.name for alias in aliases]
        case ast.ImportFrom(module, aliases):
            paths = [f"{module}.{alias.name}" for alias in aliases]
        case ast.Attribute(ast.Name(name), attribute) if name in kit_names and not is_called:
            paths = [f"cardtable.{attribute}"]
        case ast.Subscript(ast.Attribute(attr="modules"), ast.Constant(str(path))):
            paths = [path]
        case ast.Call(function, [ast.Constant(str(path)), *_]) if _dotted(function).split(".")[-1] in IMPORTERS:
            paths = [path]
        case _:
            return ""
    return next(filter(_is_internal, paths), "")


def _is_internal(path: str) -> bool:
    package, part, *_ = [*path.split("."), "*"]
    return package == "cardtable" and part not in {*PUBLIC, "*"} and not part.startswith("__")


def _unsteady(statement: ast.AST) -> Iterator[str]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        match node:
            case ast.Call(function) if _dotted(function) in WITHOUT_EFFECT:
                continue
            case ast.Call(ast.Name(name)) if name in UNSTEADY_BUILTINS:
                yield name
            case ast.Call(ast.Attribute(attr=name) as function) if name in UNSTEADY:
                yield _dotted(function) or name
            case ast.Attribute(attr="environ"):
                yield "os.environ"
            case ast.ImportFrom("time" | "os" | "uuid" as module, aliases):
                yield from (f"{module}.{alias.name}" for alias in aliases if alias.name in UNSTEADY)
        waiting += ast.iter_child_nodes(node)


def _dotted(node: ast.AST) -> str:
    """A name, or a name with one attribute."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(name), attribute):
            return f"{name}.{attribute}"
    return ""
