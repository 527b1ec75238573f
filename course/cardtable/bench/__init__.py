"""The student's side of a check: it runs their code safely and reports what happened, as plain data.

Nothing here judges. `cardtable.checks` does that, and reaches this side only through `Bench.run`.
"""

from cardtable.bench import boards, objects  # noqa: F401 (they add probes)
from cardtable.bench.bench import Bench
from cardtable.bench.history import Workspace

__all__ = ["Bench", "Workspace"]
