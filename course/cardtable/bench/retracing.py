"""A probe that does again what other probes did, and records the student's part in it."""

from collections.abc import Callable, Sequence
from typing import Any

from cardtable.bench.bench import Bench
from cardtable.bench.tracing import Trace, Tracer

Request = tuple[Callable[..., Any], Sequence[Any]]  # a probe, and its arguments


def retrace(bench: Bench, requests: Sequence[Request], first: int, last: int) -> Trace:
    """Of a long run, it keeps the `first` and the `last` so many steps."""
    printed = [""]  # by the requests that are over, since the console starts afresh for each
    namespaces = [bench.namespace, bench.history.namespace]
    tracer = Tracer(namespaces, lambda: printed[0] + bench.console.printed, first, last)
    for probe, args in requests:
        bench.console.begin()
        bench.watcher = tracer.installed
        try:
            probe(bench, *args)
        finally:
            bench.watcher = None
        printed[0] += bench.console.printed
    bench.console.begin()
    return tracer.trace()
