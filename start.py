"""Set the kit up in .venv, if that has not been done, and start it.

python start.py [--records DIR] [JupyterLab's options]    open the lessons, and formgrader
python start.py test [pytest's options]                   run the tests
"""

# Everything from the imports up to `main` is also the students' start.py, which `autograder release` makes.

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(step: str, *command: object) -> None:
    if subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(f"Could not {step}: the lines above say why. Once that is put right, run this again.")


def has_pip() -> bool:
    """False also for an environment that is half made, or whose Python has been removed."""
    try:
        return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def install(extras: str) -> None:
    """Install the locked versions. A stamp remembers what was installed, so that the next start is quick."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit(f"The lessons need Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml"))
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. If this came in a zip, unpack all of it first.")
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras or 'base'}"
    if not has_pip():
        run("make .venv", sys.executable, "-m", "venv", "--clear", VENV)
    if not stamp.exists() or stamp.read_text() != digest:
        print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
        target = f".[{extras}]" if extras else "."
        run("install", PYTHON, "-m", "pip", "install", "--quiet", "-c", "requirements.lock", "-e", target)
        stamp.write_text(digest)


def hand_over(*arguments: str) -> None:
    """Run the environment's Python, and leave Ctrl+C to it."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *ignored: None)
    sys.exit(subprocess.call([str(PYTHON), *arguments]))


def explain_unless_options(arguments: "list[str]") -> None:
    """Answer --help, or a word that is no command, before anything is installed."""
    if arguments and (arguments[0] in ("-h", "--help") or not arguments[0].startswith("-")):
        print(__doc__)
        sys.exit(0 if arguments[0].startswith("-") else f"There is no command called {arguments[0]!r}.")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        hand_over("-m", "pytest", *arguments[1:])
    else:
        explain_unless_options(arguments)
        install("")
        hand_over("-P", "-m", "autograder", "lab", *arguments)


if __name__ == "__main__":
    main()
