"""Records of format 1 open whole: marks, manual marks, comments, messages, the seed and the aliases."""

import html
import json
import re
import shutil

from classes import sheet
from courses import run
from students import ROOT

LISTS, RACKO = "01-racko-lists", "03-racko-strategy"


def marks_in(course):
    grades = [
        (row["student"], row["lesson"], row["score"], row["max_score"], row["status"])
        for row in sheet(course.records / "grades.csv")
    ]
    return grades, sheet(course.records / "exercises.csv")


def words_on(page):
    without_markup = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]+>", " ", page.read_text(encoding="utf-8"))
    return " ".join(html.unescape(without_markup).split())


def stored_messages(course, student, lesson):
    stored = json.loads((course.records / "results" / lesson / f"{student}.json").read_text(encoding="utf-8"))
    return [mark["message"]["text"] for mark in stored["marked"]["marks"]]


def letters(text):
    return re.sub(r"[\s`]", "", text)


def test_export_gives_the_same_marks_and_the_feedback_keeps_every_message(course):
    before, messages = marks_in(course), stored_messages(course, "boben_2", LISTS)
    for page in course.records.glob("feedback/*/*/*.html"):
        page.unlink()
    (course.records / "grades.csv").unlink()
    run(course, "autograder", "export", "canvas", "--roster", "../gradebook.csv", "--out", "../again.csv")
    assert marks_in(course) == before
    assert sheet(course.root / "again.csv") == sheet(course.root / "marks.csv")
    page = words_on(course.records / "feedback" / "boben_2" / LISTS / f"{LISTS}.html")
    assert len(messages) == 9
    for message in messages:
        _, _, below_the_title = message.partition("\n")
        assert letters(below_the_title) in letters(page)
    assert "A clear account." in words_on(course.records / "feedback" / "adazoë_1" / RACKO / f"{RACKO}.html")


def test_grading_again_keeps_the_seed_the_marks_and_the_manual_marks(course):
    before, seed = marks_in(course), json.loads((course.records / "seed.json").read_bytes())["seed"]
    run(course, "autograder", "grade", "../submissions.zip", "--roster", "../gradebook.csv")
    assert marks_in(course) == before
    run(course, "autograder", "grade", "records/originals")
    assert [grade[:4] for grade in marks_in(course)[0]] == [grade[:4] for grade in before[0]]
    assert json.loads((course.records / "seed.json").read_bytes())["seed"] == seed


def test_todays_lessons_grade_over_them(course):
    """As for somebody who teaches from a clone, and pulls."""
    before = marks_in(course)[0]
    for edition in ("solutions", "notebooks"):
        for lesson in (RACKO, "05-queen-strategy"):  # the instructor has added an exercise to 01
            shutil.copytree(ROOT / edition / lesson, course.root / edition / lesson, dirs_exist_ok=True)
    run(course, "autograder", "grade", "../submissions.zip", "--roster", "../gradebook.csv")
    assert marks_in(course)[0] == before


def test_the_report_shows_the_cases_of_the_stored_messages(course):
    run(course, "autograder", "report", "--out", "../report.html")
    cases = re.findall(r"A mistake in (.*?) What went wrong\? (.*?[.?]) ", words_on(course.records / "report.html"))
    assert len(cases) >= 4
    for case, title in cases:
        assert f"{case} What went wrong? {title}" in words_on(course.root / "report.html")


def test_a_tournament_keeps_its_aliases(course):
    key = course.records / "tournaments" / RACKO / "key.csv"
    before = [(row["student"], row["alias"], row["note"]) for row in sheet(key)]
    key.unlink()
    run(course, "autograder", "tournament", "03", "--rounds", "1", "--jobs", "1")
    assert [(row["student"], row["alias"], row["note"]) for row in sheet(key)] == before
