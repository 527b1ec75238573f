"""The library as students get it: with the checks and helpers of some lessons, and of no others."""

import ast
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import cardtable
from autograder.course import Course
from autograder.files.zips import Files
from autograder.handout.kit import filled, own_exercises, whole_library
from autograder.lessons.masters import catalogue_for, read_master
from autograder.terminal import warn
from cardtable.checks.exercise import Exercise
from cardtable.lessons.catalogue import KIT, folders
from cardtable.lessons.instructor import Sources, added_by, sources_in

LESSONS = "cardtable/lessons"


def library_for(course: Course, lessons: Sequence[str]) -> Files:
    whole = whole_library()
    set_up, exercises, calls = _used_by(course, lessons)
    sources = _instructors_files(sources_in(course.exercises), set_up, exercises)
    own = (set_up | {exercise.lesson for exercise in exercises}) & KIT.lessons.keys()

    files = {name: data for name, data in whole.items() if _folder_of(name) in ("", *map(folders().get, own))}
    files |= _outlines(sources, own)
    starts = [name for name in files if _folder_of(name)] + [_file_of(call) for call in calls]
    files |= _borrowed(files, starts, whole)
    return files | own_exercises(sources)


def _used_by(course: Course, lessons: Sequence[str]) -> tuple[set[str], list[Exercise], set[str]]:
    """The lessons that these notebooks set up, the exercises that they name, and the calls that they make."""
    set_up, exercises, calls = set(), [], set()
    for lesson in lessons:
        master = read_master(course, lesson)
        known = catalogue_for(course, master).exercises
        text = "\n".join(cell.source for cell in master.cells)
        for call, name in re.findall(r"""\b(setup|check|hint|predict)\(\s*["']([^"'\n]+)["']""", text):
            if call == "setup":
                set_up.add(name)
            elif name in known:
                exercises.append(known[name])
        calls |= set(re.findall(r"\b(\w+)\(", text)) & set(cardtable.__all__)
    return set_up, exercises, calls


def _instructors_files(sources: Sources, set_up: set[str], exercises: list[Exercise]) -> Sources:
    """Those that add any of these or reword the kit, and the earlier ones that add a lesson which they build on."""
    stems = sorted({Path(name).stem for name, _ in sources}, key=lambda stem: f"{stem}.py")
    wanted, kept = set(set_up), set()
    for count in range(len(stems), 0, -1):
        before, after = (added_by(_only(sources, stems[:each])) for each in (count - 1, count))
        added = [after.exercises[name] for name in after.exercises.keys() - before.exercises.keys()]
        used = {each.name for each in exercises if each.file == f"exercises/{stems[count - 1]}.py"}
        rewords = len(after.wordings) > len(before.wordings)
        if used or rewords or wanted & (after.lessons.keys() - before.lessons.keys()):
            kept.add(stems[count - 1])
            wanted |= {each.lesson for each in added}
            others = ", ".join(sorted(each.name for each in added if each.name not in used))
            if others:
                warn(
                    f"course/exercises/{stems[count - 1]}.py goes out whole, so students can read the checks of "
                    f"{others}, which these lessons do not use. To keep those back, give them a file of their own."
                )
    return _only(sources, sorted(kept))


def _only(sources: Sources, stems: Sequence[str]) -> Sources:
    return tuple((name, data) for name, data in sources if Path(name).stem in stems)


def _outlines(sources: Sources, own: set[str]) -> Files:
    """A lesson with no checks, for each other one of the kit's that the instructor's files name or borrow from."""
    added = added_by(sources)
    named = {exercise.lesson for exercise in added.exercises.values()} & KIT.lessons.keys()
    lenders = {_lender(name) for lesson in added.lessons.values() for name in lesson.given}
    outlines = {}
    for lesson in sorted((named | lenders) - own):
        folder = folders()[lesson]
        helpers = vars(import_module(f"cardtable.lessons.{folder}.helpers")) if lesson in lenders else {}
        lent = [name for name in ("GIVEN", "STAND_INS") if name in helpers]
        outlines[f"{LESSONS}/{folder}/__init__.py"] = filled("outline.py", lesson=lesson, folder=folder, lent=lent)
    return outlines


def _lender(helper: str) -> str:
    """The first lesson that has the kit's version of this function."""
    for lesson in KIT.lessons.values():
        if KIT.helpers[helper] in (lesson.given.get(helper), lesson.stand_ins.get(helper)):
            return lesson.name
    raise KeyError(helper)


def _borrowed(files: Files, starts: list[str], whole: Files) -> Files:
    """The modules of other lessons that these import, as lesson 02 does the helpers of lesson 01."""
    borrowed: Files = {}
    waiting = list(starts)
    while waiting:
        name = waiting.pop()
        for needed in _imports(name, (files | borrowed)[name]):
            if needed in whole and needed not in files | borrowed and not needed.endswith("/__init__.py"):
                borrowed[needed] = whole[needed]
                waiting.append(needed)
    for name in list(borrowed):
        folder = f"{LESSONS}/{_folder_of(name)}"
        if f"{folder}/__init__.py" not in files:
            borrowed[f"{folder}/__init__.py"] = b'"""What other lessons need of one that is not here."""\n'
        if b".in_package(" in borrowed[name]:
            borrowed[f"{folder}/words.toml"] = whole[f"{folder}/words.toml"]
    return borrowed


def _imports(name: str, source: bytes) -> Iterator[str]:
    """The files that a module's imports may mean."""
    for node in ast.walk(ast.parse(source if name.endswith(".py") else "")):
        if isinstance(node, ast.ImportFrom) and node.module:
            package = node.module.replace(".", "/")
            yield f"{package}.py"
            yield from (f"{package}/{each.name}.py" for each in node.names)


def _file_of(call: str) -> str:
    return f"cardtable/{cardtable._MODULES[call].replace('.', '/')}.py"


def _folder_of(name: str) -> str:
    """The lesson's folder that a file lies in, if any."""
    parts = name.removeprefix(f"{LESSONS}/").split("/")
    return parts[0] if name.startswith(f"{LESSONS}/") and len(parts) > 1 else ""
