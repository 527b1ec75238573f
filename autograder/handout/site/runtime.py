"""The Python that runs in the browser: Pyodide, with the packages that the lessons need and no others."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from packaging.utils import canonicalize_name

from autograder.course import CourseError
from autograder.files.zips import Files
from autograder.handout.kit import filled
from autograder.handout.site.distribution import LOCK, Distribution, Entry
from autograder.handout.site.wheels import Wheel, downloaded, installed, wheel_of

KERNEL = ("piplite", "ipykernel", "pyodide-kernel")  # whose wheels come with JupyterLite
AT_START = ("micropip", *KERNEL, "comm", "ipython", "jedi", "jinja2", "ipywidgets", "anywidget", "cardtable")
CHARTS = "matplotlib"  # loaded by the first cell that draws one
FRONT_ENDS = ("widgetsnbextension", "jupyterlab-widgets")  # the page has what these hold
STARTUP = "cardtable_startup.py"


class Runtime(NamedTuple):
    folder: str
    files: Files
    settings: dict[str, Any]  # of JupyterLite's kernel
    version: str
    has_charts: bool


def runtime(source: Distribution, python: str, library: Files, kernel_wheels: Path, also: Iterable[str]) -> Runtime:
    """`also` names modules that the notebooks import. They come along if the distribution has them."""
    found = source.lock["info"]["python"]
    if not found.startswith(f"{python}."):
        raise CourseError(f"The Pyodide in {source.home} has Python {found}, and JupyterLite needs {python}.")
    core = _core(source)
    wheels = _needed(source, python, _ready_made(library, kernel_wheels))
    for name in (CHARTS, *_providers(source, set(also))):
        wheels |= _optional(source, name, wheels)
    packages = {name: _entry(source, name, wheel) for name, wheel in wheels.items()}

    # A browser may keep a file for long, so one that can change has its contents in its name.
    folder = f"pyodide-{_digest(b''.join(core.values()))}"
    files = core | {wheel.file: wheel.data for wheel in wheels.values()}
    files[LOCK] = json.dumps({"info": source.lock["info"], "packages": packages}).encode()
    settings = {
        "pyodideUrl": f"./{folder}/loader.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": AT_START,
            "env": {"PYTHONSTARTUP": f"/lib/python{python}/site-packages/{STARTUP}"},
        },
    }
    files = {f"{folder}/{name}": data for name, data in files.items()}
    return Runtime(folder, files, settings, found, CHARTS in wheels)


def _core(source: Distribution) -> Files:
    """Many web hosts do not know that .mjs is JavaScript, and a browser then refuses it."""
    return {
        "loader.js": filled("pyodide-loader.js"),
        "pyodide.js": source.require("pyodide.mjs").replace(b"pyodide.asm.mjs", b"pyodide.asm.js"),
        "pyodide.asm.js": source.require("pyodide.asm.mjs"),
        **{name: source.require(name) for name in ("pyodide.asm.wasm", "python_stdlib.zip")},
    }


def _ready_made(library: Files, kernel_wheels: Path) -> dict[str, Wheel]:
    library = library | {STARTUP: b'__import__("cardtable.browser").browser.adapt()\n'}
    wheels = {
        "cardtable": wheel_of("cardtable", _version_of(library), library, []),
        "jedi": wheel_of("jedi", "0", {}, []),  # the kernel asks for it, but Tab does without it
    }
    for name in KERNEL:
        (path,) = kernel_wheels.glob(f"{name.replace('-', '_')}-*.whl")
        wheels[name] = Wheel(path.name, path.read_bytes(), [])
    return wheels


def _needed(source: Distribution, python: str, ready: dict[str, Wheel]) -> dict[str, Wheel]:
    wheels, waiting = dict(ready), list(AT_START)
    while waiting:
        name = waiting.pop()
        if name not in wheels:
            wheels[name] = _from(source, name) or _pure(source, name, python)
            waiting += _depends(wheels[name])
    return wheels


def _optional(source: Distribution, name: str, present: dict[str, Wheel]) -> dict[str, Wheel]:
    """The package with all that it needs, or nothing if the distribution lacks any of it."""
    wheels: dict[str, Wheel] = {}
    waiting = [name]
    while waiting:
        name = waiting.pop()
        if name not in wheels and name not in present:
            wheel = _from(source, name)
            if wheel is None:
                return {}
            wheels[name] = wheel
            waiting += _depends(wheel)
    return wheels


def _from(source: Distribution, name: str) -> Wheel | None:
    entry, data = source.entry(name), source.wheel(name)
    return Wheel(Path(entry["file_name"]).name, data, entry["depends"]) if entry and data else None


def _pure(source: Distribution, name: str, python: str) -> Wheel:
    entry = source.entry(name)
    return downloaded(name, entry["version"], python) if name == "micropip" and entry else installed(name, python)


def _providers(source: Distribution, modules: set[str]) -> list[str]:
    return [name for name, entry in source.lock["packages"].items() if modules & set(entry.get("imports", ()))]


def _depends(wheel: Wheel) -> list[str]:
    return [name for name in map(canonicalize_name, wheel.depends) if name not in FRONT_ENDS]


def _entry(source: Distribution, name: str, wheel: Wheel) -> Entry:
    entry = source.entry(name) or {}
    if entry.get("file_name") != wheel.file:
        version = wheel.file.split("-")[1]
        entry = {"name": name, "version": version, "imports": [], "install_dir": "site", "package_type": "package"}
    checksum = sha256(wheel.data).hexdigest()
    return entry | {"file_name": wheel.file, "sha256": checksum, "depends": _depends(wheel)}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:8]


def _version_of(library: Files) -> str:
    return f"0.{int(_digest(repr(sorted(library.items())).encode()), 16)}"
