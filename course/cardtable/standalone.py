"""For a notebook that carries this library in its setup cell. An old Python must be able to read this."""

import re
import site
import subprocess
import sys
from importlib import invalidate_caches
from importlib.util import find_spec

FIRST_LINE = "# This notebook carries its own library. You need not read the lines that unpack it."
LAST_LINE = "# The lesson starts here."
PACKAGES = ("jinja2", "ipywidgets", "anywidget")


def without_library(source: str) -> str:
    """A cell as its lesson has it. The grader has a library of its own, and runs no student's copy."""
    before, found, rest = source.partition(FIRST_LINE)
    _, ended, after = rest.partition(LAST_LINE)
    if found and ended:
        return before + after.removeprefix("\n")
    # Somebody has tidied the comments away.
    return re.sub(r'(?m)^_unpack_library\("[\w+/=]{1000,}"\)$', "", source)


def install_missing() -> None:
    """If that fails, each call that lacks a package says so."""
    missing = [package for package in PACKAGES if not find_spec(package)]
    if not missing:
        return
    print(f"Installing {', '.join(missing)}. This takes a moment.", flush=True)
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--retries=1", *missing]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        print(f"That did not work, so tell your instructor. pip said: {cause}")
        return
    if site.ENABLE_USER_SITE:  # where pip puts them on a hub, and which may not have been there at the start
        site.addsitedir(site.getusersitepackages())
    invalidate_caches()
    print("If a card table does not appear, save, reload this page, and run its cell again.")
