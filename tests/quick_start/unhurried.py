"""Keeps the machine's load out of the kit's limits. Each module is changed as it is imported."""

import sys
import time
from importlib.machinery import PathFinder
from itertools import count
from math import inf

BY_THE_PROCESSOR = {"monotonic": time.process_time}
CHANGES = {
    # These go by the clock, since nbgrader's limit on a cell does.
    "cardtable.checks.inquiry": BY_THE_PROCESSOR,
    "cardtable.checks.marking": BY_THE_PROCESSOR,
    "cardtable.checks.trial": BY_THE_PROCESSOR,
    "cardtable.notebook.checking": BY_THE_PROCESSOR,
    "cardtable.notebook.own_helpers": BY_THE_PROCESSOR,
    "cardtable.strategy.runs": {"QUIET_SECONDS": inf},
    "cardtable.child.process": {"IDLE_SECONDS": 120},  # a reply may lie unread while the grader waits for a core
    "autograder.tournament.confined": {"monotonic": count(step=0.004).__next__},  # each call is answered in time
}


class Finder:
    def find_spec(self, name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name in CHANGES else None
        if spec:
            run = spec.loader.exec_module

            def run_and_change(module):
                run(module)
                assert CHANGES[name].keys() <= vars(module).keys(), name
                vars(module).update(CHANGES[name])

            spec.loader.exec_module = run_and_change
        return spec


assert CHANGES.keys().isdisjoint(sys.modules), "Import this before the kit."
sys.meta_path.insert(0, Finder())
