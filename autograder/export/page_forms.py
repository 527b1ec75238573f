"""A feedback page as a file of another kind, for a system that shows it under the name of the student's own."""

import html
import io
import json
import re
import textwrap
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from autograder.files.zips import zipped

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LINE_LENGTH, LINES_A_SHEET = 100, 70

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


def words_of(page: str) -> str:
    """The kit made the page, so all of a student's text in it is escaped and every `<` begins a tag."""
    body = re.sub(r"(?s)<style.*?</style>", "", _body_of(page))
    pieces = re.split(r"(?s)(<pre\b.*?</pre>)", body)
    pieces[::2] = [" ".join(piece.split()) for piece in pieces[::2]]
    body = re.sub(r" ?</(?:th|td|dt)> ?(?:<t[dh][^>]*> ?)?", "  ", "".join(pieces))
    body = re.sub(r"\s*(?:</(?:p|h\d|tr|li|dd)>|<br ?/?>)\s*", "\n", body)
    body = re.sub(r"\s*</(?:div|table)>\s*|<h2>", "\n\n", body)
    text = html.unescape(re.sub(r"<[^>]*>", "", body))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text)).strip() + "\n"


def _body_of(page: str) -> str:
    return page.partition("<main>")[2].rpartition("</main>")[0]


def _notebook(page: str) -> bytes:
    """The page is a cell's saved output, since Markdown would mangle it."""
    shown = {"text/html": _body_of(page), "text/plain": words_of(page)}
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
