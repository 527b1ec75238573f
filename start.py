"""Set the kit up in .venv, if that has not been done, and start it.

python start.py [--records DIR] [JupyterLab's options]    open the lessons, and formgrader
python start.py test [pytest's options]                   run the tests
"""

# Everything from the imports up to `install_kit` is also the students' start.py, which `autograder release` makes.

import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LONGEST_ENVIRONMENT = 100  # characters. Windows allows a path 260, and the installed files take up to 155
ON_PATH = 'import json, os, sys\nsys.path += json.loads(os.environ.get("CARDTABLE_PATH", "[]"))\n'


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(step: str, *command: object) -> None:
    if subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(f"Could not {step}: the lines above say why. Once that is put right, run this again.")


def has_pip(venv: Path) -> bool:
    """False also for an environment that is half made, or whose Python has been removed."""
    try:
        return subprocess.run([python_of(venv), "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def install(venv: Path, *target: str) -> None:
    """Install the locked versions. A stamp remembers what was installed, so that the next start is quick."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit(f"The lessons need Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml"))
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. If this came in a zip, unpack all of it first.")
    digest = hashlib.sha256(recipe + bytes(venv)).hexdigest()
    stamp = venv / f"installed-{hashlib.sha256(repr(target).encode()).hexdigest()[:6]}"
    if not has_pip(venv):
        run(f"make {venv}", sys.executable, "-m", "venv", "--clear", venv)
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing into {venv}. The first time, this takes a few minutes.", flush=True)
        if os.name == "nt" and len(str(venv)) > LONGEST_ENVIRONMENT:
            print("Windows may find that path too long. If this fails, move the folder nearer the top of the disk.")
        run("install", python_of(venv), "-m", "pip", "install", "--quiet", "-c", "requirements.lock", *target)
        stamp.write_text(digest)


def put_on_path(venv: Path, *folders: Path) -> None:
    """For every Python that this one starts.

    Not by a .pth file, which iCloud can hide. Nor by PYTHONPATH itself, where a stray random.py would come first.
    """
    (venv / "on-path").mkdir(exist_ok=True)
    (venv / "on-path" / "sitecustomize.py").write_text(ON_PATH)
    os.environ["CARDTABLE_PATH"] = json.dumps([str(folder) for folder in folders])
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(venv / "on-path"), os.environ.get("PYTHONPATH")]))


def hand_over(venv: Path, *arguments: str) -> None:
    """Run the environment's Python, and leave Ctrl+C to it."""
    python = str(python_of(venv))
    if os.name != "nt":
        os.execv(python, [python, *arguments])
    signal.signal(signal.SIGINT, lambda *ignored: None)
    sys.exit(subprocess.call([python, *arguments]))


def explain_unless_options(arguments: "list[str]") -> None:
    """Answer --help, or a word that is no command, before anything is installed."""
    if arguments and (arguments[0] in ("-h", "--help") or not arguments[0].startswith("-")):
        print(__doc__)
        sys.exit(0 if arguments[0].startswith("-") else f"There is no command called {arguments[0]!r}.")


def install_kit(venv: Path, extra: str) -> None:
    install(venv, "-e", f".[{extra}]")
    # With relative paths, since Python 3.11 on Windows misreads a .pth file that has C:\Users\José in it.
    for pattern in ("Lib/site-packages/*cardtable.pth", "lib/*/site-packages/*cardtable.pth"):
        for path in venv.resolve().glob(pattern):
            path.write_text("".join(f"{os.path.relpath(each, path.parent)}\n" for each in (ROOT, ROOT / "course")))


def main() -> None:
    arguments, venv = sys.argv[1:], ROOT / ".venv"
    if arguments[:1] == ["test"]:
        install_kit(venv, "test")
        os.chdir(ROOT)
        hand_over(venv, "-m", "pytest", *arguments[1:])
    else:
        explain_unless_options(arguments)
        install_kit(venv, "site")
        put_on_path(venv, ROOT, ROOT / "course")
        hand_over(venv, "-P", "-m", "autograder", "lab", *arguments)


if __name__ == "__main__":
    main()
