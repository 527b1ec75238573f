"""Starts JupyterLab so that it is ready for a lesson, with no pop-up in the way.

Its settings also lift the limit of 50 outputs a cell, past which a text game would go on unseen.
"""

import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote


def run_lab(root: Path, notebook: Path | None, options: Sequence[str], cwd: Path) -> NoReturn:
    """Serve the folder `root`, showing `notebook` first. JupyterLab takes this process over."""
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={root}"]
    command.append(f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}")
    if notebook:
        command.append(f"--LabApp.default_url=/lab/tree/{quote(notebook.relative_to(root).as_posix())}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    # So that the kit's commands work in JupyterLab's terminal, with no environment to activate.
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
    if os.name != "nt" and not sys.stdout.isatty():  # JupyterLab would choose a login shell, which may reset PATH
        command.append(f"--ServerApp.terminado_settings=shell_command={os.environ.get('SHELL') or 'sh'}")
    os.chdir(cwd)  # nbgrader looks for its settings there
    if os.name != "nt":
        os.execv(sys.executable, [*command, *options])
    signal.signal(signal.SIGINT, lambda *ignored: None)  # Ctrl+C is for JupyterLab to answer
    sys.exit(subprocess.call([*command, *options]))
