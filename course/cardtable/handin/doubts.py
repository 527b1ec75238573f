"""Why a person should look at a mark. Nothing here changes one."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from cardtable.bench.origins import kit_names_in, origin_of
from cardtable.bench.stubs import CANNOT_PARSE
from cardtable.checks.marking import BROKEN_CHECK
from cardtable.handin.marks import DOUBTFUL, Judged, Mark
from cardtable.handin.outline import Outline, Test, named_in
from cardtable.handin.reading import Cell
from cardtable.handin.session import Interpretation, Place

TITLE = re.compile(r"(?m)^([✓✗○]) (\w+): (?:([\d.]+) of ([\d.]+) point)?")  # of a check's report
# The grader has neither a student's other files nor their packages, and lets nothing out.
NOT_HERE = {
    "ImportError",
    "ModuleNotFoundError",
    "FileNotFoundError",
    "PermissionError",
    "OSError",
    "BlockingIOError",
}
NOT_LENT = re.compile(r"(?:No module named 'cardtable\.|cardtable has no ')(games|lessons|contests|racko|queen)\b")
LOADS_A_FILE = re.compile(r"(?m)^[ \t]*%(?:run|load|store)\b.*")
SYNTAX_ERRORS = {"SyntaxError", "IndentationError", "TabError"}
NEWER_SYNTAX = re.compile(
    r"""\bf"[^"\n]*\{[^}"\n]*["\\][^}\n]*\}|\bf'[^'\n]*\{[^}'\n]*['\\][^}\n]*\}|\bf["'][^"'\n]*\{[^}"'\n]*$"""
    r"""|^\s*(type \w+ *[=\[]|(def|class) \w+\[[A-Z*]|except [\w.]+,.*:)|\bt["'].*\{""",
    re.MULTILINE,
)
LONGEST_LINE = 300  # that is searched or quoted
MOST_UNREAD = 50  # statements that are looked into


def shares_shown(cells: Sequence[Cell], outline: Outline) -> dict[str, float]:
    """By test with points, the share that the saved notebook shows. A student who forges it gains only a look."""
    shown: dict[str, float] = {}
    for sign, exercise, score, points in TITLE.findall("\n".join(cell.shown for cell in cells)):
        with suppress(ValueError, ZeroDivisionError):
            share = 1 if sign == "✓" else (float(score) - 0.0051) / float(points)  # the screen rounds it
            shown[exercise] = max(share, shown.get(exercise, 0))
    return {test.name: shown.get(test.check.exercise, 0) for test in outline.tests if test.check and test.points}


def students_doubts(judged: dict[str, Judged], cells: Sequence[Cell], outline: Outline) -> list[str]:
    """Those that marking it again would not settle."""
    doubts = [doubt for test in outline.tests for doubt in _about(judged[test.name])]
    undefined = [test for test in outline.tests if judged[test.name].mark.mistake == "not_defined"]
    absent = [test.name for test in undefined if _is_absent(test, cells)]
    if absent:
        doubts.append(f"it has no cell of {', '.join(absent)}, so it may be an earlier edition")
    mistakes = {each.mark.mistake for each in _short(judged)}
    if mistakes and "uses_the_kit" not in mistakes:
        for path in chain(_reaches_into_the_kit(cells, outline), _refused_by_the_child(_short(judged))):
            return [*doubts, f"a cell reaches for the kit's own code ({path}), which the grader does not lend"]
    return doubts


def _about(judged: Judged) -> Iterator[str]:
    mark, _, result = judged
    if mark.mistake in DOUBTFUL:
        cause = dict(mark.message.facts).get("It uses")
        yield f"{mark.name} {DOUBTFUL[mark.mistake]}" + (f" ({cause})" if cause else "")
    elif result and mark.mistake == BROKEN_CHECK:
        yield f"{mark.name} may be right: its check in {result.exercise.file} went wrong"
    elif result and result.unsteady and mark.points and (result.exercise.bars or not mark.passed):
        yield f"{mark.name} uses {result.unsteady}, so its mark may differ from one run to the next"


def _is_absent(test: Test, cells: Sequence[Cell]) -> bool:
    """Has a notebook that still has its structure no trace of this test?"""
    has_structure = any(cell.grade_id for cell in cells)
    return has_structure and not any(test.name == cell.grade_id or test.name in cell.source for cell in cells)


def _reaches_into_the_kit(cells: Sequence[Cell], outline: Outline) -> Iterator[str]:
    handed_out = {cell.source for cell in outline.edition}
    sources = [cell.source for cell in cells if cell.kind == "code" and cell.source not in handed_out]
    for lesson in sorted(named_in(sources, "setup") - set(outline.set_up)):
        yield f"the setup of {lesson}"
    kit_names: set[str] = set()
    for source in sources:
        if any(name in source for name in ("cardtable", *kit_names)):
            with suppress(*CANNOT_PARSE):
                tree = ast.parse(source)
                kit_names |= kit_names_in(tree)
                yield from filter(None, [origin_of(tree, kit_names).kit])


def _refused_by_the_child(short: Sequence[Judged]) -> Iterator[str]:
    """Ways in that the text does not show, such as `getattr` or `exec`."""
    errors = [message for _, message in short[0].program.failed.values()]
    for message in [*errors, *(_error_of(each.mark) for each in short)]:
        yield from (f"cardtable.{part}" for part in NOT_LENT.findall(message))


def _error_of(mark: Mark) -> str:
    return dict(mark.message.facts).get("Python says", "")


def _short(judged: dict[str, Judged]) -> list[Judged]:
    return [each for each in judged.values() if each.mark.score < each.mark.points]


def graders_faults(
    judged: dict[str, Judged], practice: dict[str, Judged], cells: Sequence[Cell], outline: Outline
) -> list[str]:
    """Where points were lost, the causes that may lie with the grader."""
    short = _short(judged)
    if not short:
        return []
    causes = chain(_left_out(short[0].program), _missing(short, cells), _newer_python(short, cells))
    faults = [f"points were lost, and {cause}" for cause in dict.fromkeys(islice(causes, 3))]
    for name, share in shares_shown(cells, outline).items():
        mark = practice[name].mark
        if share > practice[name].share:
            shown = f"{name}: the saved notebook shows {round(share * mark.points, 1):g} of {mark.points:g}"
            faults.append(f"{shown}, but on the same deals the grader finds {mark.score:g}")
    return faults


def _left_out(program: Interpretation) -> Iterator[str]:
    for place in program.skipped:
        yield f"the grader left out `{_line_at(place)}`, which ran too long or crashed"


def _missing(short: Sequence[Judged], cells: Sequence[Cell]) -> Iterator[str]:
    unknown = {name for each in short for name in re.findall(r"name '(\w+)' is not defined", _error_of(each.mark))}
    for place, (error, message) in short[0].program.failed.items():
        is_missed = unknown and unknown.intersection(re.findall(r"\w+", _line_at(place).rpartition("=")[0]))
        if is_missed or (error in NOT_HERE and not re.search("'cardtable[.']", message)):
            yield f"`{_line_at(place)}` fails in the grader ({error}: {message})"
    for mark, _, _ in short:
        if mark.mistake in NOT_HERE:
            yield f"{mark.name} needs a file or a package that the grader does not have"
    for cell in cells:
        for line in LOADS_A_FILE.findall(cell.source) if cell.kind == "code" else []:
            yield f"the grader does not run `{line.strip()[:LONGEST_LINE]}`"


def _newer_python(short: Sequence[Judged], cells: Sequence[Cell]) -> Iterator[str]:
    ours = "{}.{}".format(*sys.version_info)
    theirs = re.match(r"3\.(\d\d?)", cells[0].python) if cells else None
    is_newer = bool(theirs and int(theirs[1]) > sys.version_info.minor)
    refused_there = [cell.source for cell in cells if SYNTAX_ERRORS.intersection(cell.shown.split())]
    unread = [place for place, (error, _) in short[0].program.failed.items() if error == "SyntaxError"]
    for place in unread[:MOST_UNREAD]:
        if any(_line_at(place) in source for source in refused_there):
            continue
        if is_newer or any(NEWER_SYNTAX.search(line[:LONGEST_LINE]) for line in place[0].split("\n")):
            yield f"a cell that the grader's Python {ours} cannot read may be right in a newer one"
    for mark, _, _ in short:
        if is_newer and _error_of(mark).startswith("AttributeError: module"):
            yield f"{mark.name} may use something that is newer than the grader's Python {ours}"


def _line_at(place: Place) -> str:
    source, line = place
    return source.split("\n")[line - 1].strip()[:LONGEST_LINE]
