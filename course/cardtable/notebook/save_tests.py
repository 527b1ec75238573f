"""`save_tests`: a notebook's tests as a file, for pytest."""

import shlex
import sys
from hashlib import sha256
from importlib.util import find_spec
from inspect import isfunction, ismodule
from pathlib import Path
from pprint import pformat

import cardtable
from cardtable.bench.code import source_of
from cardtable.bench.origins import drawn_on
from cardtable.bench.stubs import holds_a_stub
from cardtable.lessons import given
from cardtable.notebook.kernel import history

FILE = Path("test_cards.py")
SETTINGS = Path("pytest.ini")  # or pytest would take those of any project in a folder above
IN_A_BROWSER = (
    "This Python runs in your browser, where there is no terminal. Read on: nothing in this section is marked."
)


def save_tests() -> None:
    """Write the functions whose names start with `test_` to a file, with all that they use."""
    print(IN_A_BROWSER if sys.platform == "emscripten" else _save())


def _save() -> str:
    tests = [name for name in history().namespace if name.startswith("test_") and _is_written(name)]
    if not tests:
        return "There is no test to save yet. Write one, run its cell, and then run this one again."
    library = Path(cardtable.__path__[0]).parent.as_posix()
    try:
        if not _write(FILE, _code_of(tests)):
            return f"You have changed {FILE}, so it was left as it is. For a new one, rename it and run this again."
        _write(SETTINGS, f"[pytest]\npythonpath = {shlex.quote(library)}\n")
    except OSError as error:
        return f"{FILE} could not be saved: {error.strerror}."
    # In full, since a terminal's `python` may be another one
    python = f"& {_quoted(sys.executable)}" if sys.platform == "win32" else _quoted(sys.executable)
    commands = [f"cd {_quoted(str(Path.cwd()))}", f"{python} -m pytest {FILE}"]
    if not find_spec("pytest"):
        commands.insert(1, f"{python} -m pip install pytest")
    saved = f"Saved {len(tests)} test{'' if len(tests) == 1 else 's'} in {FILE}."
    return "\n".join([f"{saved} Copy these lines into a terminal:", "", *commands])


def _quoted(path: str) -> str:
    """For JupyterLab's terminal, which on Windows is PowerShell."""
    return "'" + path.replace("'", "''") + "'" if sys.platform == "win32" else shlex.quote(path)


def _write(path: Path, text: str) -> bool:
    """Unless the file holds something of the student's own."""
    if path.exists():
        old = path.read_text(encoding="utf-8", errors="replace")
        if old != _stamped(old.partition("\n")[2]):
            return False
    path.write_text(_stamped(text), encoding="utf-8")
    return True


def _is_written(name: str) -> bool:
    value = history().names_for([]).values.get(name)
    return isfunction(value) and not holds_a_stub(source_of(value))


def _stamped(code: str) -> str:
    return f"# Saved from your notebook ({sha256(code.encode()).hexdigest()[:8]}).\n{code}"


def _code_of(tests: list[str]) -> str:
    names = history().names_for(tests)
    imports, variables, functions = [], [], []
    for name in drawn_on(tests, names.origins):
        if name not in names.values:
            continue
        value = names.values[name]
        if ismodule(value):
            imports.append(_named(f"import {value.__name__}", value.__name__, name))
        elif not callable(value):
            variables.append(f"{name} = {pformat(value)}")
        elif value is getattr(given, name, None):
            imports.append(f"from {given.__name__} import {name}")
        elif value.__module__ == history().namespace.get("__name__"):
            functions.append(source_of(value).strip())
        else:
            module = value.__module__ or type(value.__self__).__module__  # as for `from random import random`
            imports.append(_named(f"from {module} import {value.__name__}", value.__name__, name))
    blocks = ["\n".join(sorted(imports)), "\n".join(variables), *functions]
    return "\n\n\n".join(filter(None, blocks)) + "\n"


def _named(statement: str, own_name: str, name: str) -> str:
    return statement if name == own_name else f"{statement} as {name}"
