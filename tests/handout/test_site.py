"""Where a site's Pyodide comes from, and what `autograder site` refuses. tests/browser runs a real one."""

import json
import re
import subprocess
import zipfile
from hashlib import sha256
from io import BytesIO
from typing import ClassVar
from urllib.request import urlopen

import pytest

from autograder.course import CourseError
from autograder.handout.site import lite
from autograder.handout.site.distribution import Distribution
from autograder.handout.site.preview import Quiet, server_for
from autograder.handout.site.publish import publish
from autograder.handout.site.runtime import runtime
from classes import LISTS, write
from courses import SCRIPTS
from sites import hosting

CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
NEEDS = {"micropip": [], "Jinja2": ["MarkupSafe"], "matplotlib": ["numpy"], "numpy": [], "pandas": [], "scipy": []}


def distribution(folder, lacking=(), python="3.14.2"):
    """Laid out as its makers' is, with a few bytes for each file."""
    packages, files = {}, {name: name.encode() for name in CORE}
    for name, depends in NEEDS.items():
        file = f"{name.lower()}-1.0-cp314-cp314-wasm32.whl"
        about = {"file_name": file, "version": "1.0", "sha256": sha256(file.encode()).hexdigest()}
        packages[name] = about | {"name": name, "depends": depends, "imports": [name.lower()]}
        if name not in lacking:
            files[file] = file.encode()
    return write(folder, files | {"pyodide-lock.json": {"info": {"python": python}, "packages": packages}})


def made_from(place, also=()):
    return runtime(Distribution.at(str(place)), "3.14", {}, lite.extension(lite.KERNEL) / "static/pypi", also)


def packages_of(made):
    return json.loads(made.files[f"{made.folder}/pyodide-lock.json"])["packages"]


def test_from_a_url_it_takes_what_is_needed_and_makes_pure_wheels_of_the_rest(tmp_path):
    class Recording(Quiet):
        asked: ClassVar = []

        def log_request(self, *ignored):
            self.asked.append(self.path)

    distribution(tmp_path / "full")
    with hosting(tmp_path, Recording) as url:
        made = made_from(f"{url}full/pyodide.mjs", also=["random", "pandas"])
    packages = packages_of(made)
    taken = {name for name, entry in packages.items() if "wasm32" in entry["file_name"]}
    assert taken == {"micropip", "jinja2", "matplotlib", "numpy", "pandas"} and made.has_charts
    assert not [path for path in Recording.asked if "scipy" in path]
    assert "matplotlib" not in made.settings["loadPyodideOptions"]["packages"]  # it would slow every start
    for entry in packages.values():
        assert set(entry["depends"]) <= packages.keys()
        assert sha256(made.files[f"{made.folder}/{entry['file_name']}"]).hexdigest() == entry["sha256"]
    names = zipfile.ZipFile(BytesIO(made.files[f"{made.folder}/{packages['markupsafe']['file_name']}"])).namelist()
    assert "markupsafe/_native.py" in names and not [name for name in names if name.endswith((".so", ".pyd"))]


def test_matplotlib_is_left_out_if_anything_that_it_needs_is_missing(tmp_path):
    distribution(tmp_path / "node_modules" / "pyodide", lacking=["numpy"])
    made = made_from(tmp_path)
    assert not made.has_charts and "matplotlib" not in packages_of(made)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"pyodide-lock.json": b"<html>"}, "is not Pyodide's"),
        ({"pyodide-lock.json": {"info": {"python": "3.12.7"}, "packages": {}}}, "has Python 3.12.7"),
        ({"micropip-1.0-cp314-cp314-wasm32.whl": b"cut short"}, "is damaged"),
    ],
)
def test_a_pyodide_that_would_not_start_is_refused(damage, cause, tmp_path):
    with pytest.raises(CourseError, match=cause):
        made_from(write(distribution(tmp_path), damage))


def test_a_place_with_no_pyodide_is_named(tmp_path):
    class Down(Quiet):
        def do_GET(self):
            self.send_error(503)

    with hosting(tmp_path) as empty, hosting(tmp_path, Down) as down:
        causes = {tmp_path: "has no pyodide-lock", empty: "has no pyodide-lock", down: "could not be fetched"}
        for place, cause in (causes | {"pyodide-314.tgz": "Unpack it"}).items():
            with pytest.raises(CourseError, match=cause):
                made_from(place)


def test_a_folder_with_anything_else_in_it_is_left_alone(course):
    with pytest.raises(CourseError, match="did not make it"):
        publish(course, course.root, [LISTS], "nowhere")
    with pytest.raises(CourseError, match="is a file"):
        publish(course, course.master(LISTS), [LISTS], "nowhere")


def test_the_missing_tools_are_named_with_the_command_that_installs_them(course, tmp_path, monkeypatch):
    monkeypatch.setattr(lite, "version", lambda name: "0.0.3")
    with pytest.raises(CourseError, match=r"pip install .*jupyterlite-pyodide-kernel"):
        publish(course, tmp_path / "site", [LISTS], "nowhere")
    assert not (tmp_path / "site").exists()


def test_one_command_previews_a_site(tmp_path):
    with pytest.raises(CourseError, match="There is no site"):
        server_for(tmp_path, 0)
    write(tmp_path, {"app/course.json": b"{}", "index.html": b"the front page"})
    command = [SCRIPTS / "autograder", "preview", tmp_path, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview:
        try:
            address, port = re.search(r"(http://127.0.0.1:(\d+)/)", preview.stdout.readline()).groups()
            assert urlopen(address).read() == b"the front page"
            with pytest.raises(CourseError, match="Give another with --port"):
                server_for(tmp_path, int(port))
        finally:
            preview.terminate()
