"""The two pages for the projector, by keyboard alone."""

import re
from contextlib import closing
from dataclasses import replace

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from autograder.grading.run import grade
from autograder.report.page import report_page
from autograder.report.survey import survey
from autograder.sample import classmates
from autograder.sandbox.workers import Workers
from autograder.tournament.director import run_tournament
from autograder.tournament.entries import Entries
from autograder.tournament.publish import announce
from classes import sheet, solved, write
from courses import copy_course
from tournaments import RACKO


def test_a_lecturer_shows_the_tournament_and_the_report(browser, tmp_path):
    course, tournament, report = copy_course(tmp_path, [RACKO]), tmp_path / "t.html", tmp_path / "r.html"
    files = {
        "ada.ipynb": solved(RACKO),
        "bob.ipynb": solved(RACKO, classmates.racko(looks_at=0), classmates.ALIASING),
        "cyd.ipynb": solved(RACKO, classmates.racko(takes="True")),
    }
    with closing(Workers(2)) as workers:
        grade(course, [write(tmp_path / "class", files)], None, 1, workers)
        entries = Entries.read(course, RACKO)
        announce(entries, run_tournament(entries, workers, 1, rounds=1), tournament, real_names=False)
    (lesson,) = survey(course, [])
    crowded = [
        replace(lesson, lesson=f"{each}-a-long-name", exercises=lesson.exercises * 3) for each in range(10, 21)
    ]
    report.write_text(report_page([lesson, *crowded], "Monday at ten"), encoding="utf-8")
    alias = {row["student"]: row["alias"] for row in sheet(entries.folder / "key.csv")}

    with closing(browser.new_page(viewport={"width": 1280, "height": 720})) as page:
        requests, errors, press = [], [], page.keyboard.press
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))

        def is_sound():
            assert not (axe := Axe().run(page)).violations_count, axe.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        page.goto(tournament.as_uri())
        expect(page.get_by_role("row").filter(has_text=alias["cyd"])).to_contain_text("forfeit")
        is_sound()
        press("Shift+Tab")
        page.keyboard.type(alias["bob"].lower())
        expect(page.locator("tbody tr:not(.bot):visible th")).to_have_text([alias["bob"]])
        page.get_by_role("link", name="The final").press("Enter")
        expect(page.locator(".ct-table")).to_be_focused()
        assert sum(map(float, re.findall(r"[\d.]+", page.locator("#final h2 span").inner_text()))) == 4
        for key in ("ArrowRight", "PageDown"):
            press(key)
        expect(page.locator(".ct-move")).to_contain_text("Move 1 of")
        expect(page.locator(".ct-felt")).to_be_in_viewport(ratio=1)
        is_sound()
        page.get_by_role("button", name="Swapped seats, deal 1").press("Enter")
        press("End")
        expect(page.locator(".ct-headline")).to_contain_text("Racko!")
        assert set(page.locator(".ct-name").all_inner_texts()) == {alias["ada"], alias["bob"]}
        page.get_by_role("link", name="How it was played").press("Enter")
        expect(page.get_by_role("listitem")).to_contain_text("made an illegal move")
        is_sound()

        page.goto(report.as_uri())
        is_sound()
        heights = page.locator("section").evaluate_all("all => all.map(each => each.offsetHeight)")
        assert max(heights) <= 720 - page.locator("header").bounding_box()["height"] + 2
        assert page.locator("nav").evaluate("menu => menu.scrollWidth <= menu.clientWidth")
        for key in ("ArrowRight", "PageDown", "ArrowRight", "Enter"):
            press(key)
        expect(page.get_by_text("wins_with(rack, 3, 20)").first).to_be_in_viewport()
        expect(page.get_by_text("The real rack changed").first).to_be_in_viewport()
    assert requests == [tournament.as_uri(), report.as_uri()] and not errors
