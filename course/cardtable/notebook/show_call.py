"""`show_call`: what a function or a method does to its lists and nodes."""

from collections.abc import Callable, Sequence
from inspect import ismethod, signature
from types import MethodType
from typing import Any

from cardtable.bench import probes
from cardtable.bench.bench import Bench
from cardtable.bench.copies import copied
from cardtable.bench.objects import Scratch, is_an_object
from cardtable.bench.plain import Plain, plain
from cardtable.bench.probes import Observed, observed
from cardtable.checks.call import example
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import mistake_of
from cardtable.lessons.catalogue import KIT
from cardtable.notebook.kernel import history, name_in_notebook, open_bench
from cardtable.notebook.trying import trial_of
from cardtable.views.pictures import drawing, picture, rows_of, scalars
from cardtable.views.report import stopped

ADVISER = "same_games"  # an exercise with all the advice on classes
MOST_PARTS = 4  # of an object, to be drawn whether they changed or not


def show_call(function: Callable[..., Any], *args: Any, typed: Sequence[str] | None = None) -> None:
    """Call a function on copies of `args`, and draw its lists before and after. `typed` answers `input()`."""
    if ismethod(function) and is_an_object(function.__self__):
        return _show_method(function, args, typed)
    name = name_in_notebook(function)
    try:
        with open_bench() as bench:
            seen = trial_of(bench.run, name).run(probes.call, name, args, typed)
    except Mistake as mistake:
        return stopped(None, mistake, f"{name} cannot run").display()
    before = dict(zip(_parameters(function, args), map(plain, args), strict=False))
    call = example(name, before)
    if seen["error"]:
        return stopped(None, mistake_of(seen["error"], Mistake("", call)), f"{name} stopped").display()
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


def _show_method(method: MethodType, args: Sequence[Any], typed: Sequence[str] | None) -> None:
    owner = method.__self__
    names = [*map(_name_of, (owner, *args), ["", *_parameters(method, args)])]
    written = [name or literal(plain(value)) for name, value in zip(names[1:], args, strict=True)]
    call = f"{names[0]}.{method.__name__}({', '.join(written)})"
    copies = copied([owner, *args])
    objects = {name: copy for name, copy in zip(names, copies, strict=True) if name}
    scratch = Scratch({})
    before = scratch.survey(objects)
    with open_bench() as bench:
        seen = trial_of(bench.run).run(_call_method, getattr(copies[0], method.__name__), copies[1:], typed)
    if seen["error"]:
        return stopped(
            KIT.exercises.get(ADVISER), mistake_of(seen["error"], Mistake("")), f"{call} stopped"
        ).display()
    before, after = _worth_drawing(before, scratch.survey(objects))
    facts = [("Printed", seen["printed"].rstrip())] if seen["printed"] else []
    facts += [*scalars(after, before), ("Returned", literal(seen["result"]))]
    stages = [("Before", drawing(before)), ("After", drawing(after, before))]
    picture([stage for stage in stages if stage[1]], call, facts).display()


def _call_method(bench: Bench, method: MethodType, args: Sequence[Any], typed: Sequence[str] | None) -> Observed:
    result, error = bench.attempt(method, args, typed)
    return observed(bench, plain(result), [], error)


def _worth_drawing(*stages: dict[str, Plain]) -> list[dict[str, Plain]]:
    """Of an object with many parts, such as a game, only the parts that changed."""
    before, after = stages
    changed = [path for path in after if before.get(path) != after[path]]
    piles = {path.removesuffix(".head").removesuffix(".size") for path in changed}
    shown = [path for path in after if path in changed or path.rpartition(".")[0] in piles]
    if len(after) <= MOST_PARTS or not changed:
        return [*stages]
    return [{path: stage[path] for path in shown if path in stage} for stage in stages]


def _parameters(function: Callable[..., Any], args: Sequence[Any]) -> list[str]:
    return [*signature(function).parameters, *(f"argument_{number + 1}" for number in range(len(args)))]


def _name_of(value: object, parameter: str) -> str:
    """What to draw an argument as: an object by the notebook's name, a list by its parameter's, others not."""
    if not is_an_object(value):
        return parameter if isinstance(value, list) else ""
    names = (name for name, each in history().namespace.items() if each is value and name[0] != "_")
    return next(names, type(value).__name__.lower())
