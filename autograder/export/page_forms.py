"""A feedback page as a file of another kind, for a system that shows it under the name of the student's own."""

import html
import io
import json
import re
import textwrap
import warnings
from collections.abc import Callable
from functools import partial
from html.parser import HTMLParser
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from autograder.files.zips import zipped

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LINE_LENGTH, LINES_A_SHEET = 100, 70
AFTER = {
    **dict.fromkeys(("th", "td"), "  "),
    **dict.fromkeys(("p", "h1", "h2", "h3", "tr", "li", "dt", "dd", "pre", "summary"), "\n"),
    **dict.fromkeys(("div", "table"), "\n\n"),
}

# The least that Word opens
OOXML = "http://schemas.openxmlformats.org"
WORD_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{OOXML}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{OOXML}/package/2006/relationships"><Relationship Id="main" '
    f'Type="{OOXML}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>',
}


def as_file(page: str, name: str) -> bytes | None:
    """None if the kit cannot write what would open under that name."""
    form = FORMS.get(PurePosixPath(name).suffix.lower())
    return form(page) if form else None


class Words(HTMLParser):
    """Collects a page's text. Only code keeps its own spaces and line breaks."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces, self._inside = ["\n"], ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("pre", "style"):
            self._inside = tag
        self.pieces += {"br": "\n", "h2": "\n\n"}.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""
        self.pieces += AFTER.get(tag, "")

    def handle_data(self, data: str) -> None:
        if not self._inside:
            data = re.sub(r"\s+", " ", data)
            data = data.lstrip() if self.pieces[-1][-1].isspace() else data
        if data and self._inside != "style":
            self.pieces.append(data)


def words_of(page: str) -> str:
    words = Words()
    words.feed(_body_of(page))
    words.close()
    text = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", "".join(words.pieces))  # which XML forbids
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _body_of(page: str) -> str:
    return page.partition("<main>")[2].rpartition("</main>")[0]


def _notebook(page: str) -> bytes:
    """The page is a cell's saved output, since Markdown would mangle it."""
    # JupyterLab drops the styles of a notebook from elsewhere, and its own put a term beside the wrong value.
    body = re.sub(r"<(/?)d[ld]\b", r"<\1div", re.sub(r"<(/?)dt\b", r"<\1strong", _body_of(page)))
    shown = {"text/html": body, "text/plain": words_of(page)}
    cell = {
        "id": "feedback",
        "cell_type": "code",
        "source": "# Your feedback is below. There is nothing to run: running this cell would clear it.",
        "execution_count": None,
        "metadata": {"editable": False},
        "outputs": [{"output_type": "display_data", "data": shown, "metadata": {}}],
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()


def _script(page: str) -> bytes:
    return "".join(f"# {line}".rstrip() + "\n" for line in words_of(page).splitlines()).encode()


def _word(page: str) -> bytes:
    lines = map(html.escape, words_of(page).splitlines())
    body = "".join(f'<w:p><w:r><w:t xml:space="preserve">{line}</w:t></w:r></w:p>' for line in lines)
    document = f'<w:document xmlns:w="{OOXML}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    return zipped({name: part.encode() for name, part in (WORD_PARTS | {"word/document.xml": document}).items()})


def _sheets(page: str) -> list[list[str]]:
    lines = [part for line in words_of(page).splitlines() for part in textwrap.wrap(line, LINE_LENGTH) or [""]]
    return [lines[start : start + LINES_A_SHEET] for start in range(0, len(lines), LINES_A_SHEET)]


def _drawn(lines: list[str]) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.27, 11.69))
    figure.text(0.07, 0.95, "\n".join(lines), family="monospace", size=8.5, va="top", parse_math=False)
    return figure


def _pdf(page: str) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    saved = io.BytesIO()
    # It warns of each letter that its font lacks.
    with warnings.catch_warnings(action="ignore"), PdfPages(saved, metadata={"CreationDate": None}) as pdf:
        for lines in _sheets(page):
            pdf.savefig(_drawn(lines))
    return saved.getvalue()


def _picture(page: str, kind: str) -> bytes:
    """Of the first sheet, which has the marks or says why there are none."""
    saved = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        _drawn(_sheets(page)[0]).savefig(saved, format=kind, dpi=120, bbox_inches="tight")
    return saved.getvalue()


FORMS: dict[str, Callable[[str], bytes]] = {
    **dict.fromkeys((".html", ".htm"), str.encode),
    **dict.fromkeys((".ipynb", ".json"), _notebook),
    **dict.fromkeys((".txt", ".md", ""), lambda page: words_of(page).encode()),
    **dict.fromkeys((".jpg", ".jpeg"), partial(_picture, kind="jpeg")),
    ".png": partial(_picture, kind="png"),
    ".pdf": _pdf,
    ".py": _script,
    ".docx": _word,
    ".zip": lambda page: zipped({"feedback.html": page.encode()}),
}
