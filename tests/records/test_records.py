"""Whole runs: the sheets, the gradebook, the pages, and grading again."""

import json
import re
import shutil
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from filelock import FileLock
from nbgrader.api import Gradebook

from autograder.course import CourseError
from autograder.grading import seed as seeds
from autograder.handout.release import release
from classes import (
    LEAVES_THE_CARD,
    LISTS,
    QUEEN,
    blank,
    cell_of,
    grades_of,
    index_of,
    saved,
    sheet,
    solved,
    with_cell,
    write,
    zipped,
)
from courses import held_grader, run
from sampling import slow
from students import answer_cells

NO_MEMORY = """def draw(discarded): return "discard" if card_value(discarded) <= 4 else "draw"
def switchCard(place, hand): return card_value(hand) <= 4"""


def written(text, notebook=None):
    cell_of(notebook := notebook or solved(QUEEN), "written-queen").source = text
    return notebook


def mark_by_hand(course, student, score, comment=None):
    with Gradebook(course.db_url) as gradebook:
        gradebook.find_grade("written-queen", QUEEN, QUEEN, student).manual_score = score
        gradebook.find_comment("written-queen", QUEEN, QUEEN, student).manual_comment = comment
        gradebook.db.commit()


def page_of(course, student, lesson):
    return (course.records / "feedback" / student / lesson / f"{lesson}.html").read_text(encoding="utf-8")


def outcomes(course, lesson=LISTS):
    return {student: (row["status"], row["score"]) for student, row in grades_of(course, lesson).items()}


@slow
def test_the_sample_class_from_the_zip_to_the_lms(course, tmp_path):
    folder = tmp_path / "sample"
    advice = run(course, "autograder", "sample", folder)
    assert "autograder report" in advice and f"autograder tournament {QUEEN}" in advice
    download = (folder / "submissions.zip").read_bytes()
    said = run(course, "autograder", "grade", folder / "submissions.zip", "--roster", folder / "gradebook.csv")
    assert "for you to look at" in said and "Next: autograder todo" in said and "Warning" not in said
    assert f"This class is made up. Move {course.records} away" in said
    assert f'grade "{folder / "strategies.zip"}" --records' in advice
    said += run(course, "autograder", "grade", folder / "strategies.zip")
    missing = [row["student"] for row in sheet(course.records / "grades.csv") if row["status"] == "missing"]
    assert missing == ["sampleabsent_1013", "sampleprintout_1012"] and "Warning" not in said
    assert {
        student.partition("_")[0].removeprefix("sample"): each for student, each in outcomes(course).items()
    } == {
        **dict.fromkeys(
            ["allright", "blankcopy", "cellcopied", "checksdeleted", "straylines", "zipped"], ("graded", "20")
        ),
        "late": ("graded", "19"),
        "endlessloop": ("graded", "18"),
        "twoslips": ("graded", "17"),
        "script": ("review", "20"),
        "cutshort": ("failed", ""),
        "printout": ("missing", ""),
        "absent": ("missing", ""),
        "greedy": ("graded", "16"),
        "halfway": ("graded", "14"),
        "homebody": ("graded", "17"),
        "model": ("graded", "20"),
        "nevertakes": ("graded", "18"),
        "offbyone": ("graded", "12"),
        "outoftime": ("graded", "11"),
        "restless": ("graded", "16"),
        "textcards": ("graded", "16"),
        "tinkerer": ("graded", "18"),
    }
    assert grades_of(course)["samplelate_1004"]["note"] == "late"
    assert (folder / "submissions.zip").read_bytes() == download

    seed = str(json.loads((course.records / "seed.json").read_text())["seed"])
    shared = [path for name in ("feedback", "autograded") for path in (course.records / name).rglob("*.*")]
    assert shared and not any(seed in path.read_text(encoding="utf-8") for path in shared) and seed not in said

    mark_by_hand(course, "sampleallright_1001", 3.5, "Well argued")
    out = tmp_path / "marks.csv"
    run(course, "autograder", "export", "canvas", "--roster", folder / "gradebook.csv", "--out", out)
    marks = {row["Student"]: (row["Racko lists (101)"], row["Queen strategy (105)"]) for row in sheet(out)}
    assert (marks["Sample, All Right"], marks["Sample, Cut Short"]) == (("20", "19.5"), ("", ""))
    assert "Well argued" in grades_of(course, QUEEN)["sampleallright_1001"]["note"]
    assert "Well argued" in page_of(course, "sampleallright_1001", QUEEN)

    run(course, "autograder", "report")
    assert "12 strategies and the bots" in run(course, "autograder", "tournament", "05", "--rounds=1")
    pages = [course.records / "report.html", course.records / "tournaments" / QUEEN / "tournament.html"]
    report, tournament = (page.read_text(encoding="utf-8") for page in pages)
    assert "Overwrites index zero" in report and "mistake 6 of 6" in report
    assert not re.search(f"(?i)sample|{seed}", report + tournament)


def test_manual_marks_survive_a_regrade_and_nothing_else_goes_stale(course, grade, tmp_path):
    folder = write(tmp_path / "class", {"ada.ipynb": written("Because.")})
    grade(folder)
    assert grades_of(course, QUEEN)["ada"]["note"] == "written answer not marked yet"
    mark_by_hand(course, "ada", 3, "Good")
    assert (grade(folder).unchanged, grade(folder, seed=2).unchanged) == (1, 0)
    assert outcomes(course, QUEEN) == {"ada": ("graded", "19")}
    assert sum(float(row["score"]) for row in sheet(course.records / "exercises.csv")) == 16

    write(folder, {"ada.ipynb": written("Because.", solved(QUEEN, "def worst_ahead(known, position): pass"))})
    grade(folder)
    assert outcomes(course, QUEEN) == {"ada": ("review", "17")}
    assert "earlier version" in grades_of(course, QUEEN)["ada"]["note"]
    with Gradebook(course.db_url) as gradebook:
        assert gradebook.find_submission(QUEEN, "ada").score == 17

    write(folder, {f"ada/{QUEEN}.ipynb": b""})
    grade(folder / "ada" / f"{QUEEN}.ipynb")
    assert outcomes(course, QUEEN) == {"ada": ("review", "17")}
    assert "is empty" in grades_of(course, QUEEN)["ada"]["note"]


@slow
def test_a_written_answer_is_found_wherever_it_is_and_a_blank_one_needs_nobody(course, grade, tmp_path):
    beside, stripped = solved(QUEEN), written("My reasons")
    beside.cells.insert(index_of(beside, "written-queen") + 1, nbformat.v4.new_markdown_cell("My reasons"))
    stripped.cells = [{"cell_type": cell.cell_type, "source": cell.source} for cell in stripped.cells]
    grade(
        write(
            tmp_path / "class", {"beside.ipynb": beside, "stripped.ipynb": stripped, "blank.ipynb": solved(QUEEN)}
        )
    )
    for student in ("beside", "stripped", "blank"):
        notebook = nbformat.read(course.records / "autograded" / student / QUEEN / f"{QUEEN}.ipynb", 4)
        nbformat.validate(notebook)
        with Gradebook(course.db_url) as gradebook:
            waiting = gradebook.find_submission(QUEEN, student).needs_manual_grade
        assert ("My reasons" in cell_of(notebook, "written-queen").source) == waiting == (student != "blank")
        assert "def switchCard" in cell_of(notebook, "answer-strategy").source


def test_a_page_has_the_students_own_work_as_text_and_no_answer(course, grade, tmp_path):
    attack = "</pre><script>alert(1)</script>"
    notebook = written(attack, solved(QUEEN, f"def worst_ahead(known, position): return {attack!r}", NO_MEMORY))
    grade(write(tmp_path / "class", {"=cmd().ipynb": notebook, "-ada/@evil.ipynb": b""}))
    (student,) = [name for name, row in grades_of(course, QUEEN).items() if row["score"]]
    page = page_of(course, student, QUEEN)
    assert "&lt;script&gt;" in page and "<script" not in page and "http" not in page.replace("http-equiv", "")
    assert "Games within the bar" in page and "tableCardNr" not in page and "0.999 ** 500" not in page
    assert (
        "<script"
        not in cell_of(nbformat.read(next(course.records.glob("autograded/*/*/*")), 4), "written-queen").source
    )
    assert not any(
        cell.startswith(tuple("=+-@")) for row in sheet(course.records / "grades.csv") for cell in row.values()
    )


def test_a_roster_shows_who_is_missing_and_who_is_not_on_it(course, grade, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("username,name\nada,Ada L\ngrace,Grace H\n")
    grade(write(tmp_path / "first", {"ada.ipynb": solved(), "alan.ipynb": solved()}), roster=roster)
    assert outcomes(course) == {"ada": ("graded", "20"), "alan": ("review", "20"), "grace": ("missing", "")}
    grade(write(tmp_path / "second", {"Grace H.ipynb": solved(LISTS, LEAVES_THE_CARD)}))
    assert outcomes(course) == {"ada": ("graded", "20"), "alan": ("review", "20"), "Grace H": ("graded", "19")}


@slow
def test_a_seed_on_which_a_model_answer_fails_is_never_kept(course, grade, tmp_path, monkeypatch):
    master = nbformat.read(course.master(QUEEN), 4)
    cell_of(master, "answer-strategy").source = answer_cells(QUEEN)[-1].replace("value <= 5", "False")
    nbformat.write(master, course.master(QUEEN))
    drawn = iter([4, 5, 3])  # never taking the discard fails on about half of all seeds, 4 and 5 among them
    monkeypatch.setattr(seeds.secrets, "randbits", lambda bits: next(drawn))
    folder = write(tmp_path / "class", {"model.ipynb": master})
    earlier = write(tmp_path / "earlier", {"ada.ipynb": solved()})
    grade(earlier, seed=None)
    assert json.loads((course.records / "seed.json").read_text())["passed"].keys() == {LISTS}
    grade(folder, seed=None)
    kept = json.loads((course.records / "seed.json").read_text())
    assert (kept["seed"], kept["own"]) == (4, {QUEEN: 3}) and outcomes(course, QUEEN) == {"model": ("graded", "16")}
    assert grade(folder, seed=None).unchanged == grade(earlier, seed=None).unchanged == 1


def test_a_seed_that_a_class_was_marked_on_stays_though_the_model_answer_comes_to_fail(
    course, grade, tmp_path, capsys
):
    folder = write(tmp_path / "class", {"ada.ipynb": solved()})
    grade(folder, seed=None)
    kept = (course.records / "seed.json").read_bytes()
    nbformat.write(solved(LISTS, LEAVES_THE_CARD), course.master(LISTS))
    grade(folder, seed=None)
    assert " ".join(capsys.readouterr().out.split()).count("The model answer now fails") == 1
    assert (course.records / "seed.json").read_bytes() == kept


def test_where_it_cannot_confine_it_says_so_first_and_a_killed_worker_costs_one_submission(
    course, grade, tmp_path, capsys
):
    kills_its_worker = with_cell(solved(), "import os; os.kill(os.getppid(), 9)")
    files = {"ada.ipynb": solved(), "bad.ipynb": kills_its_worker, "cy.ipynb": solved(), "di.ipynb": solved()}
    grade(write(tmp_path / "class", files), confine=False)
    assert capsys.readouterr().out.startswith("Warning: Students' code is not fully confined")
    assert outcomes(course) == dict.fromkeys(["ada", "cy", "di"], ("graded", "20")) | {"bad": ("failed", "")}
    grade(tmp_path / "class" / "bad.ipynb", confine=False)
    assert grade(tmp_path / "class" / "ada.ipynb").unchanged == 1


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@slow
def test_a_killed_run_leaves_no_process_and_the_next_goes_on(course, grade, tmp_path):
    folder = write(tmp_path / "class", {f"s{number:02}.ipynb": solved() for number in range(40)})
    with held_grader(course, folder, "--seed=1", "--jobs=1") as first:
        family = psutil.Process(first.pid).children(recursive=True)
        first.kill()
    deadline = time.monotonic() + 600
    while alive := [each for each in family if is_alive(each)]:
        assert time.monotonic() < deadline, alive
        time.sleep(0.02)
    assert 3 <= grade(folder).unchanged < 40
    assert list(outcomes(course).values()) == [("graded", "20")] * 40


def test_two_runs_cannot_share_the_records(course, grade, tmp_path):
    course.prepare()
    with FileLock(course.records / ".lock"), pytest.raises(CourseError, match="Another autograder"):
        grade(write(tmp_path / "class", {"ada.ipynb": solved()}))


def test_records_of_format_1_open_and_later_ones_are_refused(course, grade, tmp_path):
    stored = {
        "owner": {"student": "bo", "name": "Bo", "lms": "", "lms_id": ""},
        "lesson": LISTS,
        "late": True,
        "notes": [],
        "doubts": ["bo.pdf is a PDF"],
        "marked": None,
        "cells": [["code", "pass", "", ""]],
        "fingerprint": "",
        "outdated_marks": "",
        "format": 1,
    }
    write(course.records, {f"results/{LISTS}/bo.json": stored})
    grade(folder := write(tmp_path / "class", {"ada.ipynb": solved()}))
    assert grades_of(course)["bo"]["note"] == "bo.pdf is a PDF; late"
    write(course.records, {f"results/{LISTS}/bo.json": stored | {"format": 3}})
    with pytest.raises(CourseError, match="later version"):
        grade(folder)


def test_a_student_can_see_what_the_grader_will_find(course, tmp_path):
    folder = write(
        tmp_path / "work",
        {"good.ipynb": solved(), "slip.ipynb": solved(LISTS, LEAVES_THE_CARD), "pdf.ipynb": b"%PDF"},
    )
    assert "20 of 20 points" in run(course, "cardtable", "check", folder / "good.ipynb")
    assert "still on its pile" in run(course, "cardtable", "check", folder / "slip.ipynb", succeeds=False)
    assert "is a PDF" in run(course, "cardtable", "check", folder / "pdf.ipynb", succeeds=False)
    code = "import sys, cardtable.handin.preview; sys.exit('autograder' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_a_second_week_does_not_silently_undo_the_first(course, grade, tmp_path):
    (roster := tmp_path / "roster.csv").write_text(
        "Student,ID,SIS Login ID,Section\nJane,1,jd,A\nRick,2,rr,A\nAl,3,al,A\n"
    )
    slip = solved(LISTS, LEAVES_THE_CARD)
    grade(
        write(
            tmp_path / "1.zip", {"jane_1_1_a.ipynb": solved(), "rick_2_2_a.ipynb": slip, "al_3_3_a.pdf": b"%PDF"}
        ),
        roster=roster,
    )
    week_two = {
        "janet_1_4_work.zip": zipped({f"{LISTS}.ipynb": blank(), f"{QUEEN}.ipynb": solved(QUEEN, NO_MEMORY)}),
        "rick_2_5_a.ipynb": solved(QUEEN, NO_MEMORY),
        "rick_2_6_b.ipynb": solved(),
        "al_3_7_essay.pdf": b"%PDF",
    }
    grade(write(tmp_path / "2.zip", week_two), write(tmp_path / "emailed", {"al.ipynb": slip}))
    assert outcomes(course) == {"jane_1": ("graded", "20"), "rick_2": ("review", "20"), "al_3": ("graded", "19")}
    assert "gave 19" in grades_of(course)["rick_2"]["note"]
    assert [status for status, _ in outcomes(course, QUEEN).values()] == ["failed", "graded", "graded"]


def test_a_whole_release_folder_that_is_handed_in_leaves_earlier_marks_alone(course, grade, tmp_path):
    grade(write(tmp_path / "first", {"ada.ipynb": solved(QUEEN)}))
    release(course, tmp_path / "week.zip", [LISTS])
    shutil.unpack_archive(tmp_path / "week.zip", tmp_path / "second" / "ada")
    next((tmp_path / "second").rglob("*.ipynb")).write_bytes(saved(solved()))
    grade(write(tmp_path / "second", {"bo.ipynb": solved()}))
    marks = [grades_of(course, lesson)["ada"] for lesson in (LISTS, QUEEN)]
    assert [(each["status"], each["score"]) for each in marks] == [("graded", "20"), ("graded", "16")]


def test_after_a_lesson_gains_an_exercise_its_marks_still_export_and_an_old_notebook_is_flagged(
    course, grade, tmp_path
):
    older = solved()
    older.cells = [cell for cell in older.cells if "find_and_replace" not in cell.source]
    grade(write(tmp_path / "class", {"ada.ipynb": older, "bo.ipynb": solved(QUEEN)}))
    ada = grades_of(course)["ada"]
    assert (ada["status"], ada["score"]) == ("review", "16") and "earlier edition" in ada["note"]

    master = nbformat.read(course.master(LISTS), 4)
    master.cells.remove(cell_of(master, "check-shuffle"))
    nbformat.write(master, course.master(LISTS))
    with pytest.raises(CourseError, match="cannot be added, removed or renamed"):
        grade(tmp_path / "class")
    (roster := tmp_path / "roster.csv").write_text(
        "Student,ID,SIS Login ID,Section,Queen strategy (1)\nBo,7,bo,A,\n"
    )
    said = run(
        course, "autograder", "export", "canvas", "--roster", roster, "--lesson", "05", "--out", tmp_path / "o.csv"
    )
    assert "its marks stay as they are" in said and sheet(tmp_path / "o.csv")[0]["Queen strategy (1)"] == "16"
    assert grades_of(course)["ada"]["score"] == "16"
