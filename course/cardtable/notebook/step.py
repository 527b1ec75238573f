"""`step`: a call, line by line, forwards and back."""

from collections.abc import Callable, Sequence
from inspect import ismethod
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.copies import copied
from cardtable.bench.plain import Error, plain
from cardtable.bench.retracing import retrace
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import mistake_of
from cardtable.notebook.kernel import name_in_notebook, open_bench
from cardtable.notebook.trying import trial_of
from cardtable.views.output import render
from cardtable.views.report import Report, stopped
from cardtable.views.steps import as_text, pages_of

FIRST_STEPS, LAST_STEPS = 150, 50
LONGEST_CALL = 160
NOT_YOURS = "`step` shows the functions that are written in this notebook. Try `cardtable.show_call` for this one."


def step(function: Callable[..., Any], *args: Any, typed: Sequence[str] | None = None) -> None:
    """Call a function or a method on copies of `args`, and show each line of it. `typed` answers `input()`."""
    name = function.__name__ if ismethod(function) else name_in_notebook(function)
    call = f"{name}({', '.join(literal(plain(each)) for each in args)})"
    method, *copies = copied([function if ismethod(function) else None, *args])
    answers = None if typed is None else [str(each) for each in ([typed] if isinstance(typed, str) else typed)]
    errors: list[Error | None] = []

    def attempt(bench: Bench) -> None:
        errors.append(bench.attempt(method or name, copies, answers)[1])

    try:
        with open_bench() as bench:
            trial = trial_of(bench.run, "" if method else name)
            pages = pages_of(trial.run(retrace, [(attempt, ())], FIRST_STEPS, LAST_STEPS))
    except Mistake as mistake:
        return stopped(None, mistake, f"{name} cannot run").display()
    trouble = errors[0] and mistake_of(errors[0], Mistake(""))
    if pages and not (trouble and trouble.name == "not_started"):
        call = call if len(call) <= LONGEST_CALL else f"{name}(…)"
        render("step", f"{call}\n{as_text(pages)}", call=call, pages=pages).display()
    if trouble:
        stopped(None, trouble, f"{name} stopped").display()
    elif not pages:
        Report("waiting", f"○ {name} has no lines of yours", NOT_YOURS).display()
