"""A lesson's last section, its written answer and `step`, with the keyboard in a real JupyterLab."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from classes import LEAVES_THE_CARD, LISTS, QUEEN, cell_of, index_of, solved, with_cell
from jupyterlab_driver import THEMES


def only(notebook, *ids):
    notebook.cells = [cell for cell in notebook.cells if cell.id.startswith(ids)]
    return notebook


def test_a_run_that_stops_half_way_is_told_from_one_that_works(lab):
    notebook = only(solved(), "setup", "answer-", "check-", "hand-in", "total")
    with_cell(notebook, "rack = [1]\nprint(rack[10])", after="check-shuffle")
    notebook.cells[index_of(notebook, "check-shuffle") + 1].id = "stray"
    lab.open("total", notebook)
    lab.command("notebook:run-all-cells")
    expect(lab.cell("stray")).to_contain_text("IndexError")
    expect(lab.cell("total").locator(".ct")).to_have_count(0)
    lab.command("notebook:run-cell")
    expect(lab.cell("total")).to_contain_text("A cell stopped at print(rack[10])")
    lab.cell("stray")
    lab.command("notebook:delete-cell")
    lab.command("notebook:run-all-cells")
    expect(lab.cell("total")).to_contain_text("✓ Total: 20 of 20 points")
    expect(lab.cell("total")).to_contain_text("hand in the file total.ipynb")


def test_the_words_on_writing_an_answer_work(lab):
    notebook = solved(QUEEN)
    (written,) = [cell for cell in notebook.cells if cell.cell_type == "markdown" and "nbgrader" in cell.metadata]
    assert (
        "click the words in the cell below, then press **Enter**"
        in cell_of(notebook, "explain-what-you-found-1").source
    )
    lab.open("written", only(notebook, "setup", "explain", written.id, "recap"))
    lab.page.get_by_text("YOUR ANSWER HERE").last.click()
    lab.page.keyboard.press("Enter")
    expect(lab.page.locator(".jp-Cell.jp-mod-active .cm-focused")).to_be_visible()
    lab.page.keyboard.type("I added and did more. ")
    sources = lab.page.evaluate(
        "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.sharedModel.source)"
    )
    assert len(sources) == len(notebook.cells) and sum("I added and did more." in each for each in sources) == 1


@pytest.mark.parametrize("theme", THEMES)
def test_a_failing_check_is_stepped_through_by_keyboard_with_no_kernel(lab, theme):
    notebook = only(solved(LISTS, LEAVES_THE_CARD), "setup", "answer-get_top", "check-get_top")
    lab.open("steps", notebook)
    lab.theme(theme)
    lab.command("notebook:run-all-cells")
    check = lab.cell("check-get_top_card")
    expect(check).to_contain_text("Step through it")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    check.locator("summary").focus()
    page = check.locator(".ct-steps > div:visible")
    for key, words in [
        ("Enter", "Step 1 of 3"),
        ("Tab", "Step 1"),
        ("ArrowRight", "Line 2 is next"),
        ("ArrowDown", "returns"),
        ("ArrowLeft", "Step 2"),
    ]:
        lab.page.keyboard.press(key)
        expect(page).to_contain_text(words)
    check.locator(".ct-steps").click(position={"x": 20, "y": 12})  # Back
    expect(page).to_contain_text("Step 1 of 3")
    assert Axe().run(lab.page, context=".ct-box").violations_count == 0
    lab.command("docmanager:save")
    saved = nbformat.read(lab.course.root / "course" / "workspace" / "steps.ipynb", 4)
    assert "ct-steps" in cell_of(saved, "check-get_top_card").outputs[0].data["text/html"]
