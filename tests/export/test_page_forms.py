"""Feedback opens under the name of whatever was handed in."""

import ast
import io
import zipfile
from xml.etree import ElementTree

import nbformat
import pytest
from PIL import Image

from autograder.export.page_forms import as_file, words_of

PAGE = """<html><style>p { color: red }</style><main><h1>Racko</h1>
<table><tr><td>deal</td><td>
1 of 2
</td></tr></table>
<div><pre><span>if</span> a &lt;b&gt; $1 $2 \\frac:\x0c
    print("中")
</pre></div><p>Well done &amp; good.</p></main></html>"""


def test_the_words_keep_their_lines():
    assert words_of(PAGE) == 'Racko\ndeal  1 of 2\n\nif a <b> $1 $2 \\frac:\n    print("中")\n\nWell done & good.\n'


def test_a_notebook_shows_the_page_without_being_run():
    (cell,) = nbformat.reads(as_file(PAGE, "work.ipynb").decode(), 4).cells
    assert "Well done &amp; good." in cell.outputs[0].data["text/html"]


def test_a_script_runs_nothing():
    script = as_file(PAGE, "work.PY")
    assert ast.parse(script).body == [] and b"# Well done" in script


def test_a_zip_and_a_word_file_hold_the_page():
    assert zipfile.ZipFile(io.BytesIO(as_file(PAGE, "work.zip"))).read("feedback.html") == PAGE.encode()
    word = zipfile.ZipFile(io.BytesIO(as_file(PAGE, "work.docx")))
    texts = ["".join(ElementTree.fromstring(word.read(name)).itertext()) for name in word.namelist()]
    assert "Well done & good." in "".join(texts)


@pytest.mark.parametrize(("name", "kind"), [("screen.png", "PNG"), ("photo.JPG", "JPEG")])
def test_a_picture_is_one(name, kind):
    assert Image.open(io.BytesIO(as_file(PAGE, name))).format == kind


def test_nothing_is_sent_under_a_name_that_it_would_not_open_under():
    assert as_file(PAGE, "work.rar") is None
