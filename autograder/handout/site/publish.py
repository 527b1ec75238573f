"""Puts a site together, in a folder that a web host can serve as it is."""

import json
import re
import shutil
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from autograder.course import Course, CourseError
from autograder.files.pages import PAGES
from autograder.files.whole import cannot_write, write_whole
from autograder.files.zips import Files
from autograder.handout.build import require_built
from autograder.handout.kit import edition, files_under
from autograder.handout.library import library_for
from autograder.handout.site import lite
from autograder.handout.site.distribution import Distribution
from autograder.handout.site.runtime import Runtime, runtime
from cardtable.handin.carrying import CannotCarry, Notebook, as_bytes, read, stamped

APP = "app"  # students' work is stored under its address, so this name must never change
CONTENTS = f"{APP}/course.json"
A_HOSTS_OWN = re.compile(r"\..*|CNAME|README.*|LICENSE.*")


class Listed(NamedTuple):
    """A notebook, as the front page shows it."""

    path: str
    number: str
    title: str
    about: str
    points: float


class Published(NamedTuple):
    megabytes: int
    has_charts: bool
    withdrawn: list[str]  # lessons that were on the site before


def publish(course: Course, folder: Path, lessons: Sequence[str], pyodide: str | None = None) -> Published:
    """Nothing in the folder changes until the whole site has been made."""
    _require_room(folder)
    lite.require_tools()
    require_built(course, lessons)
    notebooks = {f"{lesson}.ipynb": edition(course, lesson) for lesson in lessons}
    demos = _demos(course)
    python = _python(course, lessons, pyodide, [*notebooks.values(), *demos.values()])
    app = lite.lite({name: as_bytes(each) for name, each in (notebooks | demos).items()}, python.settings)
    files = {f"{APP}/{name}": data for name, data in (app | python.files).items()}
    files |= _pages(notebooks, demos, python)
    withdrawn = [name for name in _lessons_in(folder) if name not in lessons]
    _write(folder, files | {CONTENTS: json.dumps({"lessons": list(lessons)}).encode()})
    return Published(sum(map(len, files.values())) // 10**6, python.has_charts, withdrawn)


def is_a_site(folder: Path) -> bool:
    return (folder / CONTENTS).is_file()


def _require_room(folder: Path) -> None:
    """Whatever else is in the folder would be published too, and may be the answers."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file, but a site needs a folder.")
    others = sorted(path.name for path in folder.glob("*") if not A_HOSTS_OWN.fullmatch(path.name))
    if others and not is_a_site(folder):
        raise CourseError(f"{folder} holds {others[0]}, and `autograder site` did not make it. Give a new folder.")


def _lessons_in(folder: Path) -> list[str]:
    try:
        return list(json.loads((folder / CONTENTS).read_bytes())["lessons"])
    except (OSError, ValueError, LookupError):
        return []


def _demos(course: Course) -> dict[str, Notebook]:
    """Without their outputs, which would give the class the results."""
    demos = {}
    for path in sorted((course.root / "course" / "demos").glob("[!.]*.ipynb")):
        try:
            demo = read(path)
        except CannotCarry as error:
            raise CourseError(str(error)) from None
        if any("BEGIN SOLUTION" in "".join(cell["source"]) for cell in demo["cells"]):
            raise CourseError(f"{path} holds a solution, and every demo goes on the site. Move it elsewhere.")
        for cell in demo["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        demos[f"demos/{path.name}"] = stamped(demo, "")
    return demos


def _python(course: Course, lessons: Sequence[str], pyodide: str | None, notebooks: list[Notebook]) -> Runtime:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

    cells = [cell for notebook in notebooks for cell in notebook["cells"] if cell["cell_type"] == "code"]
    code = "\n".join("".join(cell["source"]) for cell in cells)
    imported = re.findall(r"(?m)^[ \t]*(?:import|from) (\w+)", code)
    source, kernel = Distribution.at(pyodide or PYODIDE_CDN_URL), lite.extension(lite.KERNEL) / "static" / "pypi"
    return runtime(source, PYODIDE_PYTHON_VERSION, library_for(course, lessons), kernel, imported)


def _pages(notebooks: dict[str, Notebook], demos: dict[str, Notebook], python: Runtime) -> Files:
    scripts = files_under(Path(__file__).with_name("pages"), "")
    scripts = {name: data for name, data in scripts.items() if not name.endswith(".html")}
    assets = f"pages-{sha256(repr(sorted(scripts.items())).encode()).hexdigest()[:8]}"
    values = {
        "lessons": [_listed(*each) for each in notebooks.items()],
        "demos": [_listed(*each) for each in demos.items()],
        "assets": assets,
        "python": python.version,
        "runtime": python.folder,
        "lite": version("jupyterlite-core"),
    }
    files = {f"{APP}/{assets}/{name}": data for name, data in scripts.items()}
    return files | {
        "index.html": _page("front.html", values),
        f"{APP}/notebooks/index.html": _page("notebook.html", values),
        ".nojekyll": b"",  # or GitHub Pages would leave out the files whose names start with _
    }


def _page(name: str, values: dict[str, Any]) -> bytes:
    return PAGES.get_template(f"handout/site/pages/{name}").render(values).encode()


def _listed(path: str, notebook: Notebook) -> Listed:
    """A notebook opens with its title, and a lesson then says what it is about."""
    name = Path(path).stem
    prose = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    opening = re.match(r"\s*#+ +(.+)(?:\n\s*(\w.*))?", "".join(prose[0]["source"]) if prose else "")
    title, about = (opening[1], opening[2] or "") if opening else (name, "")
    number = name.partition("-")[0]
    points = sum(cell["metadata"].get("nbgrader", {}).get("points", 0) for cell in notebook["cells"])
    return Listed(path, number if number.isdigit() else "♠", title, about.replace("*", ""), points)


def _write(folder: Path, files: Files) -> None:
    """What the host keeps there, such as .git or CNAME, stays."""
    draft, old = folder / ".draft", folder / ".old"
    try:
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        if (folder / APP).exists():
            (folder / APP).rename(old)
        (draft / APP).rename(folder / APP)
    except OSError as error:
        raise cannot_write(folder, error) from None
    finally:
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
    for name in files:
        if "/" not in name:
            write_whole(folder / name, files[name])
