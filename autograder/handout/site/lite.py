"""JupyterLite: Jupyter Notebook as static files."""

import json
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path
from packaging.requirements import Requirement

import cardtable
from autograder.course import CourseError
from autograder.files.zips import Files
from autograder.handout.kit import KIT, files_under, project

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
APPS = ("notebooks", "tree", "edit")
CONFIG = "jupyter-lite.json"
DISABLED = (
    "@jupyterlite/application-extension:clear-browser-data",  # one click from losing a term's work
    "@jupyterlite/application-extension:share-file",  # the link would not carry the work
    "@jupyter-notebook/notebook-extension:scroll-output",  # it would put a long report in a small box
    "@jupyter-notebook/notebook-extension:tab-icon",  # whose pictures JupyterLite lacks
    "@jupyterlite/apputils-extension:kernel-status",  # the bar says that
    "@jupyter-notebook/notebook-extension:trusted",  # "Not Trusted" would only alarm a beginner
    "@jupyter-notebook/console-extension:scratchpad-console",
)
OFF_THE_MENUS = {
    "file": "docmanager:restore-checkpoint",  # it would undo all since the last Ctrl+S, which nobody needs to press
    "view": "application:open-lab",  # the site has none
}
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # pages/saving.js saves at every change
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [
            {"id": f"jp-mainmenu-{menu}", "items": [{"command": command, "disabled": True}]}
            for menu, command in OFF_THE_MENUS.items()
        ]
    },
}


def require_tools() -> None:
    """They are an optional extra of the kit's."""
    wanted = project()["project"]["optional-dependencies"]["site"]
    if not all(map(_is_installed, map(Requirement, wanted))):
        packages = " ".join(f'"{each}"' for each in wanted)
        raise CourseError(
            "A site needs JupyterLite, which is the kit's extra `site`. Install it, and run this again:\n\n"
            f'  "{sys.executable}" -m pip install -c "{KIT / "requirements.lock"}" {packages}'
        )


def _is_installed(wanted: Requirement) -> bool:
    try:
        return version(wanted.name) in wanted.specifier
    except PackageNotFoundError:
        return False


def extension(name: str) -> Path:
    for folder in (*ENV_JUPYTER_PATH, *jupyter_path()):
        if Path(folder, "labextensions", name, "package.json").is_file():
            return Path(folder, "labextensions", name)
    raise CourseError(f"The JupyterLab extension {name} is not installed here. Install the kit again.")


def lite(notebooks: Files, kernel: dict[str, Any]) -> Files:
    """The notebooks are only what a student starts from. What they save lies over them, in their own browser."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in notebooks.items():
            (folder / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "files" / name).write_bytes(data)
        _build(folder)
        files = files_under(folder / "built", "")
    config = json.loads(files[CONFIG])
    config["jupyter-config-data"] |= {
        "appName": "Card Table",
        "appUrl": "./tree",
        "exposeAppInBrowser": True,
        "disabledExtensions": DISABLED,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": _lab_settings() | SETTINGS,
    }
    return files | {CONFIG: json.dumps(config, indent=1).encode()}


def _build(folder: Path) -> None:
    settings = {
        "apps": APPS,
        "output_dir": "built",
        "federated_extensions": [str(extension(name)) for name in EXTENSIONS],
        "disable_addons": ["jupyterlite-pyodide-kernel-pyodide"],
        **dict.fromkeys(["ignore_sys_prefix", "no_sourcemaps", "no_unused_shared_packages"], True),
    }
    (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": settings}), encoding="utf-8")
    # As in cli.py, this spares jsonschema two seconds.
    script = "import sys; sys.modules['rfc3987_syntax'] = None; from jupyterlite_core.app import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "build"], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise CourseError(f"JupyterLite could not build the site. It said:\n{(done.stdout + done.stderr)[-2000:]}")


def _lab_settings() -> dict[str, Any]:
    settings = json.loads(Path(cardtable.__path__[0], "lab_settings", "overrides.json").read_bytes())
    return {name: values for name, values in settings.items() if not name.endswith(":notification")}
