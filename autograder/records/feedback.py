"""A student's feedback page. It is one file, with no script and nothing from the network or the solutions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from autograder.files.pages import PAGES
from autograder.lessons.lesson import Lesson
from autograder.records.database import Entry
from autograder.records.grades import Grade
from autograder.records.layout import lay_out
from cardtable.handin.marks import Mark
from cardtable.handin.reading import Cell
from cardtable.views.report import Report

LEXER, FORMATTER = PythonLexer(), HtmlFormatter(style="xcode")
MAX_HIGHLIGHTED = 20_000  # characters; the lexer can be very slow on text that is made to trouble it

# No HTML, picture or link: the page must load nothing, and staff open it too.
MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
MARKDOWN.disable(["image", "link", "autolink", "reference"])

# In place of advice to run a cell again
HANDED_IN = {
    "not_started": "The file that you handed in still has `raise NotImplementedError()` in place of an answer.",
    "not_defined": "The file that you handed in does not define this function. Compare the spelling of its name.",
    "placeholder_left": "Your code ran until it met `raise NotImplementedError()`, which was only a placeholder.",
    "NameError": "Python does not know a name on this line. It may be misspelt, be text without its quotes, or "
    "come from a cell that is not in the file that you handed in.",
}


@lru_cache(maxsize=256)
def highlighted(source: str) -> Markup:
    if len(source) > MAX_HIGHLIGHTED:
        return Markup('<div class="highlight"><pre>{}</pre></div>').format(source)
    return Markup(highlight(source, LEXER, FORMATTER))


def from_markdown(text: str) -> Markup:
    if len(text) > MAX_HIGHLIGHTED:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(MARKDOWN.render(text))


PAGES.filters |= {"highlighted": highlighted, "from_markdown": from_markdown}
PAGES.globals["code_style"] = Markup(FORMATTER.get_style_defs(".highlight"))


@dataclass
class Item:
    """One thing on the page, in the lesson's order."""

    kind: str  # "code", "text", "mark" or "comment"
    text: str = ""
    name: str = ""
    comment: str = ""


def feedback_page(lesson: Lesson, grade: Grade) -> str:
    attempt = grade.attempt
    marks = attempt.marked.marks if attempt and attempt.marked else []
    return PAGES.get_template("records/templates/feedback.html").render(
        lesson=lesson,
        grade=grade,
        is_marked=bool(attempt and attempt.marked),
        entries=grade.entries,
        marks={mark.name: mark for mark in marks},
        reports={mark.name: _after_the_fact(mark, grade.entries[mark.name]) for mark in marks},
        items=list(_items(lesson, attempt.cells, grade.entries)) if attempt else [],
    )


def _after_the_fact(mark: Mark, entry: Entry) -> Report:
    """A check speaks to a student at their notebook, and knows nothing of what a person did with its mark."""
    report = mark.message
    if mark.mistake in HANDED_IN:
        report = replace(report, advice=HANDED_IN[mark.mistake])
    if entry.manual is None or entry.manual == mark.score:
        return report
    is_full = entry.manual >= mark.points
    given = f"{entry.manual:g} of {mark.points:g} points" if mark.points else f"{entry.manual:g} extra"
    title = f"{'✓' if is_full else '✗'} {mark.name}: {given}"
    note = f"Your instructor gave this mark. The check alone gave {mark.score:g}. {report.note}".strip()
    return replace(report, state="passed" if is_full else "failed", title=title, note=note)


def _items(lesson: Lesson, cells: list[Cell], entries: dict[str, Entry]) -> Iterator[Item]:
    layout = lay_out(cells, lesson)
    for index, cell in enumerate([None, *lesson.model], start=-1):
        if cell and index in layout.answers:
            yield Item("code" if cell.kind == "code" else "text", layout.answers[index])
        if cell and cell.grade_id in entries:
            kind = "mark" if cell.grade_id in lesson.graded else "comment"
            yield Item(kind, name=cell.grade_id, comment=entries[cell.grade_id].comment or "")
        yield from (Item("code", own.source) for own in layout.extras[index] if own.kind == "code")
