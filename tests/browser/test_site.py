"""A site that `autograder site` built, in Chromium, from a sub-folder of a plain web host."""

import json
import re
import shutil
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from autograder.grading.run import grade
from classes import LEAVES_THE_CARD, LISTS, cell_of, grades_of, solved, write
from courses import DEMOS, copy_course, correct, read_demo, run
from own_exercise import with_own_exercise
from sampling import EVERY_CASE
from sites import NOTEBOOK, Visitor, hosting, pyodide_from_npm
from students import LESSON_NAMES

START, SEED = "00-start", 7_654_321_987_654_321
ANSWERS = {cell.id: cell.source for cell in solved(LISTS, LEAVES_THE_CARD).cells if cell.id.startswith("answer-")}
# Every cell of every lesson takes minutes. So a lesson runs its answers and its first check, except for these.
WITH_EVERY_CHECK = (START, "02-racko-game", "05-queen-strategy")  # an instructor's exercise, input(), 500 games
ONLY_SHOWS = re.compile(r"cardtable\.(measure|compare|review|watch|replay|play|step|total|hint|predict)\(")


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    return pyodide_from_npm(tmp_path_factory.mktemp("npm"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = with_own_exercise(copy_course(tmp_path_factory.mktemp("site")), START)
    shutil.copytree(DEMOS, course.root / "course" / "demos")
    write(course.records, {"seed.json": {"seed": SEED, "format": 1}})
    return course


@pytest.fixture(scope="module")
def site(browser, course, pyodide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "~me" / "cs 1"
    assert "simple bars" in run(course, "autograder", "site", folder, "--pyodide", pyodide)
    return folder


@pytest.fixture(scope="module")
def host(site):
    with hosting(site.parent.parent) as url:
        yield url


@pytest.fixture(scope="module")
def student(browser, host):
    """In lesson 01. The tests that share this page leave its answers alone."""
    visitor = Visitor(browser, f"{host}~me/cs%201/")
    visitor.lesson(LISTS)
    yield visitor
    visitor.profile.close()


@pytest.fixture(scope="module")
def handed_in(student, tmp_path_factory):
    """Lesson 01 with one slip, typed in and run from the top. Gives the download, and the total on the screen."""
    for cell_id, answer in ANSWERS.items():
        student.type_in(cell_id, answer)
    student.command("notebook:run-all-cells")
    student.wait_until(f"{NOTEBOOK}.model.cells.get({NOTEBOOK}.model.cells.length - 1).outputs.length")
    expect(student.page.locator(".ct-total")).to_be_in_viewport()
    total = student.cell("total").locator(".jp-OutputArea").inner_text()
    button = student.page.get_by_role("button", name="Download to hand in")
    return student.download(button, tmp_path_factory.mktemp("downloads")), total


def test_it_holds_no_solution_and_no_seed(site):
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    with zipfile.ZipFile(next(site.rglob("cardtable-*.whl"))) as library:
        files += map(library.read, library.namelist())
    for secret in (str(SEED), "BEGIN SOLUTION", "from autograder"):
        assert not any(secret.encode() in data for data in files)
    assert (site / ".nojekyll").exists() and not list(site.rglob("*.map"))


def test_the_download_gets_the_mark_on_the_screen(handed_in, course, workers, tmp_path):
    path, total = handed_in
    assert path.name == f"{LISTS}.ipynb" and "19 of 20" in total and "Download to hand in" in total
    nbformat.validate(nbformat.read(path, 4))
    alone = copy_course(tmp_path, [LISTS])
    grade(alone, [write(tmp_path / "in", {"ana.ipynb": path.read_bytes()})], None, 1, workers)
    assert (grades_of(alone)["ana"]["score"], grades_of(alone)["ana"]["status"]) == ("19", "graded")


def test_the_card_table_answers_clicks(student, handed_in):
    table = student.table(next(cell.id for cell in solved().cells if cell.source == 'cardtable.play("racko")'))
    table.click("deck")
    assert len([face for face in table.faces(".ct-spot") if face]) >= 11


def test_input_waits_for_a_person_and_the_stop_button_ends_it(student, handed_in):
    cell = student.new_cell("cardtable.allow_seconds(2)\nwhile True: print(input('Say:') * 2)")
    for word in ("one", "two"):
        cell.locator(".jp-Stdin-input:focus").fill(word)
        student.page.wait_for_timeout(2100)  # longer than the cell's loops are allowed
        student.page.keyboard.press("Enter")
        expect(cell).to_contain_text(word * 2)
    cell.locator(".jp-Stdin-input:focus").wait_for()
    student.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    expect(cell).to_contain_text("KeyboardInterrupt")


def test_the_guard_stops_an_endless_loop(student, handed_in):
    (shown,) = student.run("cardtable.allow_seconds(1)\nwhile True: pass")
    assert "seems to be in an endless loop" in shown


def test_the_bar_says_when_python_is_busy(student, handed_in):
    cell = student.new_cell("input()")
    expect(student.page.locator("#python")).to_have_text("Python is running a cell…")
    cell.locator(".jp-Stdin-input").press("Enter")
    expect(student.page.locator("#python")).to_have_text("Python is ready")


def test_a_call_can_be_stepped_through(student, handed_in):
    cell = student.new_cell("cardtable.step(get_top_card, [8, 40])")
    expect(cell).to_contain_text("Step 1 of")


def test_a_second_tab_cannot_save_over_the_first(student):
    with student.profile.new_page() as second:
        second.goto(student.page.url)
        expect(second.locator("#curtain")).to_contain_text("open in another tab")


def shown_by(student, cells):
    shown = student.run("%reset -f", *(cell.source for cell in cells))[1:]
    assert not [text for text in shown if "Raised" in text or "pip install" in text]
    return zip(cells, shown, strict=True)


def points_of(cell):
    marking = cell.metadata.get("nbgrader", {})
    return None if marking.get("solution") else marking.get("points")


def selected(lesson, cells):
    checks = [cell for cell in cells if points_of(cell) is not None]
    left_out = [] if lesson in WITH_EVERY_CHECK else checks[1:]
    return [cell for cell in cells if cell not in left_out and not ONLY_SHOWS.search(cell.source)]


@pytest.mark.parametrize("lesson", LESSON_NAMES)
def test_the_model_answers_get_full_marks(lesson, student, handed_in, course):
    cells = [cell for cell in nbformat.read(course.master(lesson), 4).cells if cell.cell_type == "code"]
    cells = cells if EVERY_CASE else selected(lesson, cells)
    assert any(map(points_of, cells))
    for cell, text in shown_by(student, cells):
        if points_of(cell):
            assert text.startswith("✓") and float(text.split()[-1]) == points_of(cell), text
        if "Microseconds" in text:
            assert " 0.00" not in text and "60,000" in text


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ('measure("racko", "Plodder", games=20)', "of 20"),
        ('compare("racko", "Plodder", "Home Slot", games=20)', "Home Slot"),
        ('review("racko", "Plodder", games=20)', "Your worst games"),
    ],
    ids=["measure", "compare", "review"],
)
def test_the_strategy_lab_needs_no_matplotlib(call, verdict, student, handed_in):
    output = student.new_cell(f"import cardtable; cardtable.{call}").locator(".jp-OutputArea")
    expect(output).to_contain_text(verdict)
    assert output.locator(".ct-table" if "review" in call else "img").first.bounding_box()["height"] > 20


def test_a_demo_runs(student, handed_in):
    for path in sorted(DEMOS.glob("*.ipynb" if EVERY_CASE else "5-*.ipynb")):
        cells = [cell for cell in read_demo(path.stem).cells if cell.cell_type == "code"]
        assert any(text for _, text in shown_by(student, cells if EVERY_CASE else cells[:2]))


def stored_by(student, folder):
    """Lesson 01 from the front page, which loads far sooner than the lesson's own."""
    student.front()
    return nbformat.read(student.download(student.page.locator(".begun button"), folder), 4)


def answers_in(notebook):
    return {cell_id: cell_of(notebook, cell_id).source for cell_id in ANSWERS}


def test_work_survives_a_new_publication_and_moves_into_a_corrected_lesson(
    student, handed_in, course, site, pyodide
):
    student.saved()
    correct(course, LISTS, "How much Python", "Just how much Python")
    write(site, {"CNAME": b"cards.example.edu"})
    said = run(course, "autograder", "site", site, LISTS, "02", "--pyodide", pyodide)
    assert f"no longer has {START}" in said and (site / "CNAME").exists()
    assert not (site / "app" / "files" / f"{START}.ipynb").exists()

    student.reloads_after(student.page.reload)
    assert {cell_id: student.source(cell_id) for cell_id in ANSWERS} == ANSWERS
    assert "Just how much" not in student.source("intro-1")
    with student.page.expect_navigation():
        student.page.get_by_role("button", name="Move my answers into it").click()
    moved = stored_by(student, site.parent)
    assert answers_in(moved) == ANSWERS and "Just how much" in cell_of(moved, "intro-1").source

    expect(student.page.locator(".lessons li")).to_have_count(2)
    expect(student.page.locator(".begun")).to_contain_text("Saved here")
    before = student.download(student.page.locator("#others button"), site.parent)
    assert answers_in(nbformat.read(before, 4)) == ANSWERS


def test_another_course_on_the_host_starts_blank_and_takes_the_downloaded_file(student, handed_in, site, host):
    shutil.copytree(site, site.with_name("cs2"))
    student.url = f"{host}~me/cs2/"
    student.lesson(LISTS, with_python=False)
    assert "NotImplementedError" in student.source("answer-make_deck")

    other = solved("02-racko-game")
    for content, refusal in {b"%PDF": "not a notebook", json.dumps(other).encode(): "another lesson"}.items():
        student.upload({"name": "work.ipynb", "mimeType": "text/plain", "buffer": content})
        expect(student.page.locator("#notice")).to_contain_text(refusal)
    with student.page.expect_navigation():
        student.upload(handed_in[0])
    assert answers_in(stored_by(student, site.parent)) == ANSWERS


def test_a_reopened_lesson_offers_to_run_its_cells_up_to_the_last_that_had_run(student, handed_in):
    student.lesson("02-racko-game")
    expect(student.page.locator("#notice")).to_be_hidden()
    student.cell("setup")
    expect(student.new_cell("print('set up:', 'cardtable' in globals())")).to_contain_text("set up: False")
    student.saved()
    student.reloads_after(student.page.reload)
    student.page.get_by_role("button", name="Run them, up to where I was").click()
    expect(student.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("set up: True")
    assert (
        student.page.evaluate(f"{NOTEBOOK}.content.widgets.filter(cell => cell.model.executionCount).length") == 2
    )


def test_nothing_was_asked_of_another_host(student, handed_in, host):
    assert any(address.endswith(".whl") for address in student.asked_for)
    assert not [address for address in student.asked_for if not address.startswith((host, "blob:", "data:"))]
