"""A student's feedback page. It is one file, with no script and nothing from the network or the solutions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from autograder.files.pages import PAGES
from autograder.lessons.lesson import Lesson
from autograder.records.database import Entry
from autograder.records.layout import lay_out
from autograder.records.records import Result

LEXER, FORMATTER = PythonLexer(), HtmlFormatter(style="xcode")
MAX_HIGHLIGHTED = 20_000  # characters; the lexer can be very slow on text that is made to trouble it


@lru_cache(maxsize=256)
def highlighted(source: str) -> Markup:
    if len(source) > MAX_HIGHLIGHTED:
        return Markup('<div class="highlight"><pre>{}</pre></div>').format(source)
    return Markup(highlight(source, LEXER, FORMATTER))


PAGES.filters["highlighted"] = highlighted
PAGES.globals["code_style"] = Markup(FORMATTER.get_style_defs(".highlight"))


@dataclass
class Item:
    """One thing on the page, in the lesson's order."""

    kind: str  # "code", "text" or "mark"
    text: str = ""
    name: str = ""
    comment: str = ""


def feedback_page(lesson: Lesson, result: Result, entries: dict[str, Entry], score: float) -> str:
    return PAGES.get_template("records/templates/feedback.html").render(
        student=result.owner.name or result.owner.student,
        lesson=lesson,
        score=score,
        entries=entries,
        marks={mark.name: mark for mark in result.marked.marks} if result.marked else {},
        items=list(_items(lesson, result, entries)),
    )


def _items(lesson: Lesson, result: Result, entries: dict[str, Entry]) -> Iterator[Item]:
    layout = lay_out(result.cells, lesson)
    for index, cell in enumerate([None, *lesson.model], start=-1):
        if cell and index in layout.answers:
            yield Item("code" if cell.kind == "code" else "text", layout.answers[index])
        if cell and cell.grade_id in entries:
            kind = "mark" if cell.grade_id in lesson.graded else "comment"
            yield Item(kind, name=cell.grade_id, comment=entries[cell.grade_id].comment or "")
        yield from (Item("code", own.source) for own in layout.extras[index] if own.kind == "code")
