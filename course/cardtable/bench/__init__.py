"""The student's side of a check: it runs their code safely and reports what happened, as plain data.

Nothing here judges, knows a game or holds an answer. `cardtable.checks` reaches it only through `Bench.run`.
"""
