"""Leaves a folder as it would be had the process been killed part of the way through."""

import shutil
import sqlite3
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch


@contextmanager
def killed(folder, step):
    """The folder is copied just before this step of those that change it, and the copy then takes its place.

    So no `finally` gets to tidy up, and SQLite's journal is left as it was. `.happened` says if it got that far.
    """
    copy, kill = folder.with_name("as the kill left it"), SimpleNamespace(steps=0, happened=False)

    def count():
        kill.steps += 1
        if kill.steps == step:
            shutil.copytree(folder, copy)
            kill.happened = True

    def counting(method):
        def counted(*args, **options):
            count()
            return method(*args, **options)

        return counted

    def connect(*args, real=sqlite3.connect, **options):
        db = real(*args, **options)
        db.set_trace_callback(lambda sql: sql.startswith(("SELECT", "PRAGMA")) or count())
        return db

    with ExitStack() as stack:
        for name in ("write_bytes", "replace", "unlink"):
            stack.enter_context(patch.object(Path, name, counting(getattr(Path, name))))
        stack.enter_context(patch.object(sqlite3, "connect", connect))
        yield kill
    if kill.happened:
        shutil.rmtree(folder)
        copy.rename(folder)
