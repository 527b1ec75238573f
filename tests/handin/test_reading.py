"""From a file's bytes to its text."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.handin.reading import Unreadable, read_cells
from classes import blank


def notebook(source, output=""):
    return json.dumps({"cells": [{"outputs": [output], "source": source}]}, ensure_ascii=False)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")))
def test_utf_8_is_never_misread(source):
    assert read_cells("a.ipynb", notebook(source).encode())[0].source == source


@pytest.mark.parametrize("start", ["", "<meta charset=windows-1251>", "# coding: cp1252", "~{ +AGE- \x1b$B"])
def test_nor_when_its_one_accent_comes_after_a_long_output(start):
    data = notebook("é", start + "x" * 2_000_000).encode()
    assert read_cells("a.ipynb", data)[0].source == "é"


@pytest.mark.parametrize(
    ("encoding", "source"),
    [
        ("cp1252", "# vérifier que la carte est déjà là, sinon arrêter"),
        ("mac-roman", "# vérifier que la carte est déjà là, sinon arrêter"),
        ("cp1250", "# sprawdź, czy karta już leży na stole, i zakończ pętlę"),
        ("cp1251", "# проверить, лежит ли карта на столе"),
    ],
)
def test_a_code_page_is_told_from_the_language(encoding, source):
    assert read_cells("a.ipynb", notebook(source).encode(encoding))[0].source == source


@pytest.mark.parametrize("line", [0, 40])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_merge_conflict_is_named(line, newline):
    lines = blank().splitlines()
    lines[line : line + 1] = [b"<<<<<<< HEAD", lines[line], b"=======", lines[line], b">>>>>>> main"]
    with pytest.raises(Unreadable, match="merge conflict"):
        read_cells("a.ipynb", newline.join(lines))
    assert read_cells("a.ipynb", notebook('"""\n<<<<<<< RACKO >>>>>>>\n"""').encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_lesson_is_the_same_in_any_form_of_unicode(encoding):
    assert read_cells("a.ipynb", blank().decode().encode(encoding)) == read_cells("a.ipynb", blank())
