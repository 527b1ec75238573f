"""Pure wheels, which Pyodide can load whatever computer they were made on."""

import subprocess
import sys
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement

from autograder.course import CourseError
from autograder.files.zips import Files, zipped

# MarkupSafe and psygnal have a compiled part, but run without it.
LEFT_OUT = (".so", ".pyd", ".pyc", ".pyi", ".c", ".exe", ".map")


class Wheel(NamedTuple):
    file: str
    data: bytes
    depends: list[str]


def wheel_of(name: str, version: str, files: Files, depends: list[str]) -> Wheel:
    stem = f"{name.replace('-', '_')}-{version}"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        "WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": b"",
    }
    files = files | {f"{stem}.dist-info/{file}": data for file, data in about.items()}
    return Wheel(f"{stem}-py3-none-any.whl", zipped(files), depends)


def installed(name: str, python: str) -> Wheel:
    """From this environment, so that a widget's Python is of the same version as its JavaScript."""
    try:
        package = distribution(name)
    except PackageNotFoundError:
        raise CourseError(f"The site needs the package {name}. Install it with `pip install {name}`.") from None
    files = {}
    for file in package.files or ():
        if not ({"..", "tests"} & set(file.parts) or file.suffix in LEFT_OUT) and Path(file.locate()).is_file():
            files[file.as_posix()] = file.read_binary()
    there = {"sys_platform": "emscripten", "platform_system": "Emscripten", "python_version": python, "extra": ""}
    needs = map(Requirement, package.requires or ())
    depends = [each.name for each in needs if not each.marker or each.marker.evaluate(there)]
    return wheel_of(name, package.version, files, depends)


def downloaded(name: str, version: str, python: str) -> Wheel:
    """For a package that needs no other, and that an older Python here could not install."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", "--dest", folder]
        command += ["--platform", "any", "--python-version", python, f"{name}=={version}"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().splitlines()[-1]
            raise CourseError(f"This Pyodide came without {name}, and pip could not fetch it: {cause}")
        (path,) = Path(folder).iterdir()
        return Wheel(path.name, path.read_bytes(), [])
