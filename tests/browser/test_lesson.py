import re

from nbgrader.api import Gradebook
from playwright.sync_api import expect

from courses import run, submit
from students import LESSON_NAMES, read_lesson, without_experiments


def test_the_lab_opens_on_a_working_copy_of_the_first_lesson(lab):
    lab.visit()
    expect(lab.page).to_have_url(re.compile(f"course/workspace/{LESSON_NAMES[0]}.ipynb"))
    expect(lab.page.locator(".jp-Notebook h1")).to_be_visible()


def test_a_student_predicts_fails_takes_hints_and_passes(lab):
    lab.open("01-racko-lists")
    lab.command("notebook:run-all-cells")
    expect(lab.cell("check-get_top_card")).to_contain_text("not started")

    prediction = lab.cell("predict-get_top_card")
    expect(prediction.get_by_text("An index only looks at a card.")).to_be_hidden()
    prediction.get_by_text("23 [8, 40]", exact=True).click()
    expect(prediction.get_by_text("An index only looks at a card.")).to_be_visible()

    hints = lab.cell("hint-get_top_card")
    expect(hints.get_by_text("Hint 2 of")).to_be_hidden()
    hints.get_by_text("Open hint 1").click()
    expect(hints.get_by_text("Hint 2 of")).to_be_visible()
    expect(hints.get_by_text("The top of a pile is the end")).to_be_hidden()

    for answer, verdict in [("pile[-1]", "The card is still on its pile."), ("pile.pop()", "2 of 2 points")]:
        lab.cell("answer-get_top_card").get_by_role("textbox").fill(f"def get_top_card(pile): return {answer}")
        lab.page.keyboard.press("Control+Enter")
        check = lab.cell("check-get_top_card")
        lab.command("notebook:run-cell")
        expect(check).to_contain_text(verdict)
    lab.command("docmanager:save")


def test_a_student_plays_their_own_text_game_to_the_end(lab):
    lesson = read_lesson("02-racko-game")
    long_game = "for earlier_turn in range(60): display(earlier_turn)\nrandom.seed(0)\nplay_racko()"
    next(cell for cell in lesson.cells if cell.id == "own-game").source = long_game
    lesson.cells = [cell for cell in lesson.cells if cell.id.startswith(("setup", "answer", "own-game"))]
    lab.open("own-game", lesson)
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    game = lab.page.locator(".jp-OutputArea").filter(has_text="The top discard is")
    box, end = game.locator(".jp-Stdin-input"), game.get_by_text("Racko! The computer wins.")
    while box.or_(end).first.wait_for() or not end.count():
        asked = game.locator(".jp-Stdin-prompt").inner_text()
        field = box.element_handle()
        field.fill("draw" if "draw" in asked else "none")
        field.press("Enter")
        field.wait_for_element_state("hidden")
    expect(game).to_contain_text("'computer'")
    lab.command("docmanager:save")


def test_an_instructor_marks_a_written_answer_in_formgrader(lab):
    lesson = "05-queen-strategy"
    submit(lab.course, "ada", lesson, without_experiments(read_lesson(lesson)))
    run(lab.course, "nbgrader", "autograde", lesson)
    with Gradebook(lab.course.db_url) as gradebook:
        submission = gradebook.find_submission_notebook(lesson, lesson, "ada").id

    lab.visit()  # which logs in
    lab.visit("formgrader/manage_assignments")
    for name in lab.course.lessons():
        expect(lab.page.get_by_role("row").filter(has_text=name)).to_be_visible()
    lab.visit(f"formgrader/submissions/{submission}/")
    expect(lab.page.get_by_text("Games within the bar: 500 of 500")).to_be_visible()
    lab.page.wait_for_function("window.formgrader?.grades?.loaded")
    with lab.page.expect_response(lambda response: response.request.method == "PUT"):
        lab.page.locator("#written-queen").fill("3")
        lab.page.keyboard.press("Tab")
    with Gradebook(lab.course.db_url) as gradebook:
        assert gradebook.find_submission(lesson, "ada").score == 19


def test_a_student_sees_their_nodes_and_plays_on_their_own_classes(lab):
    lesson = read_lesson("06-racko-classes")
    lesson.cells = [cell for cell in lesson.cells if cell.id.startswith(("setup", "answer", "push-3", "own-table"))]
    lab.open("own-classes", lesson)
    lab.command("notebook:run-all-cells")
    expect(lab.cell("push-3").get_by_role("img", name="pile.head: 7 → 23 → 40 → 8 → None, size 4")).to_be_visible()
    table = lab.table("own-table")
    for spot in ("deck", "deck"):  # deal, and draw
        table.click(spot)
    (card,) = table.faces(".ct-hand")
    table.click("1-0")
    assert table.faces(".ct-own")[0] == card
    lab.command("docmanager:save")
