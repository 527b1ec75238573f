from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from classes import QUEEN, cell_of, grades_of, solved, write
from courses import run

ANSWER = "A memory helps. <img src=x onerror='window.attacked = true'>"


def test_formgrader_opens_the_graders_results_and_its_marks_reach_the_student(lab, tmp_path):
    cell_of(notebook := solved(QUEEN), "written-queen").source = ANSWER
    folder = write(tmp_path / "class", {"ada.ipynb": notebook})
    run(lab.course, "autograder", "grade", folder, "--seed=1")

    lab.visit()  # which logs in
    lab.visit(f"formgrader/gradebook/{QUEEN}/{QUEEN}")
    lab.page.get_by_role("link", name="Submission #1").click()
    expect(lab.page.get_by_text("Games within the bar: 500 of 500")).to_be_visible()
    expect(lab.page.get_by_text(ANSWER)).to_be_visible()
    assert lab.page.evaluate("window.attacked") is None
    lab.page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")
    for field, text in {"#written-queen": "3", "#written-queen-comment": "Say why."}.items():
        with lab.page.expect_response(lambda response: response.request.method == "PUT"):
            lab.page.locator(field).fill(text)
            lab.page.locator(field).blur()

    run(lab.course, "autograder", "grade", folder, "--seed=1")
    row = grades_of(lab.course, QUEEN)["ada"]
    assert (row["score"], row["note"]) == ("19", "comment on written-queen: Say why.")
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    page = (lab.course.records / "feedback" / "ada" / QUEEN / f"{QUEEN}.html").as_uri()
    lab.page.goto(page)
    for text in ("19 of 20 points", "Say why.", ANSWER):
        expect(lab.page.get_by_text(text)).to_be_visible()
    assert requests == [page]
    lab.page.set_viewport_size({"width": 320, "height": 600})
    assert lab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not (axe := Axe().run(lab.page)).violations_count, axe.generate_report()
