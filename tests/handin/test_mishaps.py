"""What students do to a notebook, and the marks that their answers still earn."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from answers import RIGHT, WRONG
from cardtable.child import process
from cardtable.lessons.catalogue import KIT
from classes import (
    LEAVES_THE_CARD,
    LISTS,
    QUEEN,
    blank,
    cell_of,
    index_of,
    lost,
    marked,
    saved,
    solved,
    with_cell,
)
from sampling import slow, some
from students import answer_cells

TOP, STRATEGY = "answer-get_top_card", "answer-strategy"
POPS = "def get_top_card(pile):\n    return pile.pop()"


def copied_cell(notebook):
    notebook.cells.insert(index_of(notebook, TOP), nbformat.from_dict(cell_of(notebook, TOP)))
    notebook.cells[index_of(notebook, TOP)].source = LEAVES_THE_CARD


def split_cell(notebook):
    cell = cell_of(notebook, "answer-shuffle")
    top, _, cell.source = cell.source.partition("\n")
    notebook.cells.insert(index_of(notebook, cell.id), nbformat.from_dict(cell | {"source": top}))


def checks_and_setup_deleted(notebook):
    notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith(("check", "setup"))]


def checks_edited(notebook):
    cell_of(notebook, "setup").source = "import cardtabel"
    cell_of(notebook, "check-shuffle").source = "assert False"


def cells_reversed(notebook):
    notebook.cells.reverse()


def turned_to_markdown(notebook):
    cell_of(notebook, TOP).cell_type = "markdown"
    cell_of(notebook, "answer-shuffle").cell_type = "raw"
    cell_of(notebook, "setup").cell_type = "markdown"


def old_version_quoted_in_markdown(notebook):
    notebook.cells.append(nbformat.v4.new_markdown_cell(f"At first I wrote:\n```python\n{LEAVES_THE_CARD}\n```"))


def metadata_stripped(notebook):
    notebook.metadata = {}
    notebook.cells = [{"cell_type": cell.cell_type, "source": cell.source} for cell in notebook.cells]


def stub_of(cell_id, lesson=LISTS):
    return cell_of(nbformat.reads(blank(lesson).decode(), 4), cell_id).source


def answer_above_the_stub(notebook):
    cell_of(with_cell(notebook, POPS), TOP).source = stub_of(TOP)


def answer_below_the_check(notebook):
    cell_of(with_cell(notebook, POPS, after="check-get_top_card"), TOP).source = stub_of(TOP)


def answer_above_the_stub_in_its_cell(notebook):
    cell_of(notebook, TOP).source = f"{POPS}\n\n{stub_of(TOP)}"


def answer_in_the_check_cell(notebook):
    cell_of(notebook, TOP).source = stub_of(TOP)
    cell_of(notebook, "check-get_top_card").source += "\n" + POPS


def names_reused(notebook):
    with_cell(
        notebook, "sum = len = 0; list = range = [1]; DECK = check = cardtable = 5; from random import random"
    )
    with_cell(notebook, "from random import random; shuffle = True", after="check-find_and_replace")


def noise(notebook):
    noisy = (
        "import sys, warnings\ndef get_top_card(pile):\n    print('x' * 10**6, file=sys.stderr); warnings.warn('!')"
    )
    cell_of(notebook, TOP).source = noisy + "\n    return pile.pop()"


def thinking_pause(notebook):
    cell_of(notebook, TOP).source = "from time import sleep\n" + POPS.replace("return", "sleep(60); return")


def cell_magic(notebook):
    cell_of(notebook, TOP).source = f"%%time\n{POPS}"


def indented_cell(notebook):
    cell_of(notebook, TOP).source = re.sub("(?m)^", "  ", POPS)


def constant_changed_in_a_later_experiment(notebook):
    cell_of(notebook, TOP).source = "END = -1\n" + POPS.replace("pop()", "pop(END)")
    with_cell(notebook, "END = 0", after="check-get_top_card")


def constant_reused_in_a_later_answer_with_no_checks_left(notebook):
    cell_of(notebook, TOP).source = "END = -1\n" + POPS.replace("pop()", "pop(END)")
    cell_of(notebook, "answer-check_racko").source += "\nEND = 0"
    checks_and_setup_deleted(notebook)
    metadata_stripped(notebook)


def helper_turned_to_a_heading(notebook):
    cell_of(notebook, TOP).source = POPS.replace("pile.pop()", "take(pile)")
    notebook.cells.append(nbformat.v4.new_markdown_cell("## def take(pile):\n    return pile.pop()"))


def split_inside_a_function(notebook):
    cell_of(with_cell(notebook, "    return card", after=TOP), TOP).source = POPS.replace("return", "card =")


def empty_copy_below_the_answer(notebook):
    with_cell(notebook, 'def get_top_card(pile):\n    """To do."""\n    pass', after=TOP)


def long_docstring_and_a_syntax_error(notebook):
    cell_of(notebook, TOP).source = POPS.replace("return", '"""\nTakes a card.\n"""\n    return') + "\nprint(1"


@pytest.mark.parametrize(
    "mishap",
    [
        constant_reused_in_a_later_answer_with_no_checks_left,
        helper_turned_to_a_heading,
        split_inside_a_function,
        empty_copy_below_the_answer,
        long_docstring_and_a_syntax_error,
        copied_cell,
        split_cell,
        checks_and_setup_deleted,
        checks_edited,
        cells_reversed,
        turned_to_markdown,
        old_version_quoted_in_markdown,
        metadata_stripped,
        answer_above_the_stub,
        answer_below_the_check,
        answer_above_the_stub_in_its_cell,
        answer_in_the_check_cell,
        names_reused,
        noise,
        thinking_pause,
        cell_magic,
        indented_cell,
        constant_changed_in_a_later_experiment,
    ],
)
def test_right_answers_keep_their_marks(mishap):
    mishap(notebook := solved())
    result = marked(notebook)
    assert (lost(result), result.doubts) == ({}, [])


def test_a_strategy_above_its_stub_keeps_its_own_memory():
    notebook = with_cell(
        solved(QUEEN),
        answer_cells(QUEEN)[-1]
        .replace("[14, 14, 14, 14]", "[14] * 5")
        .replace(" - 1]", "]")
        .replace("(known,", "(known[1:],"),
    )
    cell_of(notebook, STRATEGY).source = stub_of(STRATEGY, QUEEN)
    assert lost(marked(notebook, QUEEN)) == {}


def test_seeding_random_in_a_strategy_leaves_the_deals_alone():
    seeded = "import random\n" + answer_cells(QUEEN)[-1].replace("    value =", "    random.seed(3); value =")
    messages = [
        [each.message.text for each in marked(solved(QUEEN, *cell), QUEEN).marks] for cell in ([], [seeded])
    ]
    assert messages[0] == messages[1]


@pytest.mark.parametrize(
    "stray",
    [
        "name = input('Your name? ')",
        "while True:\n    try: int(input())\n    except: print('Try again')",
        "exit()",
        "raise KeyboardInterrupt",
        "!pip install racko",
        "%matplotlib inline",
        "import racko_helpers",
        "1 / 0",
        "print('unclosed'",
        "This is my answer:",
        "import os; os._exit(0)",
        "import ctypes; ctypes.string_at(0)",
        "hoard = []\nwhile True: hoard.append(' ' * 10**7)",
        "while True: pass",
        "import sys; sys.stdout.close()",
    ],
)
def test_a_stray_statement_before_or_after_a_right_function_costs_nothing(stray):
    result = marked(with_strays(stray))
    assert (lost(result), result.doubts) == ({}, [])


def with_strays(stray):
    cell_of(notebook := solved(), TOP).source = f"{stray}\n{POPS}\n{stray}"
    return notebook


def is_busy_until_it_waits(child, wants_a_core=process.Child._wants_a_core):
    """Or a child would be stopped for waiting on a grader that is slow to ask."""
    return wants_a_core(child) or not Path(child._folder, "waiting").exists()


@pytest.mark.parametrize("confine", [True, pytest.param(False, marks=slow)], ids=["confined", "plain"])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True:\n        try: print('flood' * 100)\n        except: pass", "endless_loop"),
        ("hoard = []\n    while True: hoard.append(bytes(10**8))", "MemoryError"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("import os; os._exit(0)", "crashed"),
        (
            "import os\n    for fd in range(3, 20):\n        try: os.write(fd, b'\\xff' * 9)\n        except OSError: pass",
            "crashed",
        ),
        ("sum(range(10**12))", "endless_loop"),
        ("import threading; open('waiting', 'w'); threading.Event().wait()", "waits"),
        ("for n in range(2000): open(str(n), 'w')\n    sum(range(10**12))", "fills_the_disk"),
    ],
)
def test_a_runaway_fails_its_own_exercise_alone(body, cause, confine, monkeypatch):
    if cause == "waits":
        monkeypatch.setattr(process, "IDLE_SECONDS", 0.5)  # so as not to sit it out
        monkeypatch.setattr(process.Child, "_wants_a_core", is_busy_until_it_waits)
    if cause == "endless_loop":
        monkeypatch.setattr("cardtable.handin.marker.REQUEST_SECONDS", 1)  # of processor time
    result = marked(solved(LISTS, f"def get_top_card(pile):\n    {body}"), confine=confine)
    assert lost(result) == {"get_top_card": cause}
    assert "get_top_card" in " ".join(result.notes + result.doubts)


def test_a_slow_answer_is_never_a_silent_zero(monkeypatch):
    monkeypatch.setattr(process, "TASK_SECONDS", 1)
    result = marked(solved(LISTS, POPS.replace("return", "sum(range(2 * 10**7)); return")))
    assert result.doubts == ["get_top_card was too slow to finish, and may be right"]


def test_a_syntax_error_in_an_answer_is_named():
    cell_of(notebook := solved(), TOP).source = "def get_top_card(pile)\n    return pile.pop()"
    assert lost(marked(notebook)) == {"get_top_card": "unreadable"}


def as_colab(notebook):
    notebook.metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "conda-env-cs1-py"}}
    for cell in notebook.cells:
        cell.metadata.update(id=cell.pop("id"), vscode={"languageId": "python"}, nbgrader={"odd": 1})
        cell.source = cell.source.splitlines(keepends=True)
    return saved(notebook)


def with_output(notebook):
    cell_of(notebook, TOP).outputs = [{"output_type": "stream", "name": "stdout", "text": "x" * 20 * 2**20}]
    return saved(notebook)


@pytest.mark.parametrize(
    "save",
    [
        lambda notebook: b"\xef\xbb\xbf" + saved(notebook),
        lambda notebook: saved(notebook).decode().encode("cp1252", errors="replace"),
        lambda notebook: saved(notebook).decode().encode("utf-16"),
        lambda notebook: saved(notebook).replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        lambda notebook: json.dumps(with_cell(notebook, "print('\ud83d')")).encode(),
        as_colab,
        with_output,
    ],
    ids=["bom", "windows-1252", "utf-16", "crlf", "half-an-emoji", "colab", "20-mb"],
)
def test_a_file_saved_differently_gets_the_same_marks(save):
    notebook = solved(LISTS, LEAVES_THE_CARD + "  # café")
    assert lost(marked(save(notebook))) == {"get_top_card": "leaves_the_card"}


def test_an_exported_script_is_marked():
    from nbconvert import PythonExporter

    script, _ = PythonExporter().from_notebook_node(with_cell(solved(LISTS, LEAVES_THE_CARD), "!pip install racko"))
    assert lost(marked(script.encode(), name="work.py")) == {"get_top_card": "leaves_the_card"}


QUICK = [each for each in RIGHT + WRONG if KIT.exercises[each.exercise].lesson in (LISTS, "04-queen-game")]


@pytest.mark.parametrize("answer", some(QUICK, 25), ids=str)
def test_an_answer_gets_the_mark_that_it_got_in_the_notebook(answer):
    lesson = KIT.exercises[answer.exercise].lesson
    cell_of(notebook := solved(lesson), f"answer-{answer.exercise}").source = answer.source
    result = marked(notebook, lesson)
    (mark,) = [each for each in result.marks if each.name == answer.exercise]
    assert (mark.mistake, mark.score) == (
        answer.mistake or "",
        mark.points if answer.score is None else answer.score,
    )
