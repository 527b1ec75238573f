"""Attempts, and what a person decides about them."""

import re

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.course import CourseError
from autograder.records.entering import Request
from classes import sheet
from terms import ESSAY, LESSON, PDF, script, work

CANVAS = 'Student,ID,SIS Login ID,Section\n"Diaz, Di",1004,ddiaz,A\n"Lo, Ada",1,ada,A\n'


def said(term, monkeypatch, *words, typed=""):
    monkeypatch.chdir(term.course.root)
    result = CliRunner().invoke(app, words, input=typed, catch_exceptions=False)
    return result.output


def test_a_file_that_was_seen_before_displaces_nothing(term):
    download = term.download({"loada_1_10_work.ipynb": work(2)})
    term.grade(download)
    term.grade({"loada_1.ipynb": work(6)})
    tally = term.grade(download)
    assert (term.outcomes(), tally.superseded, tally.unchanged) == ({"loada_1": ("graded", 6)}, 1, 1)
    assert "6 of 10 points" in term.page("loada_1")
    assert [row["outcome"] for row in sheet(term.records / "files.csv")] == ["not marked: a later attempt counts"]
    first, second = term.grades()["loada_1"].attempts
    assert (first.paths, second.paths) == ([("loada_1_10_work.ipynb",)], [("loada_1.ipynb",)])
    assert {path.read_bytes() for path in term.records.glob("attempts/*/*/*")} == {work(2), work(6)}

    before = term.workers.jobs
    assert term.grade(download, seed=5).unchanged == 0 and term.workers.jobs == before + 1
    assert term.grades()["loada_1"].attempt.given_seed == 5


def test_force_and_provisional_marks_are_marked_again(term, monkeypatch):
    download = term.download({"ada.ipynb": work(2), "bo.ipynb": work(4)})
    term.grade(download, seed=1)
    assert [term.grade(download, seed=1, force=force).unchanged for force in (False, True)] == [2, 0]
    for marked in term.workers.marks.values():
        monkeypatch.setattr(marked, "provisional", marked.marks[0].score == 2)
    term.grade(seed=1, force=True)
    assert term.grade(download, seed=1).unchanged == 1


def test_those_who_were_left_on_another_seed_are_counted(term):
    term.grade({"ada.ipynb": work(2), "bo.ipynb": work(4)}, seed=1)
    assert term.grade({"ada.ipynb": work(6)}).stale == 1
    assert term.grade().unchanged == 1
    assert term.grade({"ada.ipynb": work(6)}).stale == 0


def test_a_new_file_that_lowers_a_mark_is_pointed_out_and_the_first_can_be_chosen(term):
    term.grade({"ada/first.ipynb": work(6)})
    term.grade({"ada/final.ipynb": work(2)})
    assert term.todo() == {"ada": "final.ipynb lowers the mark: its checks give 2, and those of first.ipynb gave 6"}
    term.decide("ada", "use", file="first.ipynb")
    term.grade(force=True)
    assert term.outcomes() == {"ada": ("graded", 6)}
    assert (term.records / "originals/ada" / LESSON / f"{LESSON}.ipynb").read_bytes() == work(6)
    term.decide("ada", "undo")
    assert term.outcomes() == {"ada": ("review", 2)}


def test_a_file_that_was_passed_over_is_marked_when_it_is_chosen(term):
    term.grade({"ada/v2.ipynb": work(2), "ada/v1.ipynb": work(4), "ada/notes.pdf": PDF}, seed=1)
    (other,) = [each for each in term.grades()["ada"].attempts if each.readable and not each.marked]
    with pytest.raises(CourseError, match=r"notes\.pdf is not a notebook"):
        term.decide("ada", "use", file="notes.pdf")
    term.decide("ada", "use", file=str(other.number))
    assert term.outcomes() == {"ada": ("graded", {"v1.ipynb": 4, "v2.ipynb": 2}[other.name])}


def test_an_old_download_that_is_graded_late_displaces_nothing(term):
    name = "Lab_ada_attempt_2026-10-{}-23-59-01_work.ipynb"
    term.grade({name.format("09"): work(6)})
    term.grade({name.format("02"): work(2)})
    assert term.outcomes() == {"ada": ("graded", 6)} and len(term.grades()["ada"].attempts) == 2


@pytest.mark.parametrize("name", ["diazdi_1004", "ddiaz", "1004", "Di Diaz"])
def test_a_missing_student_has_one_row_whatever_their_file_is_called(term, name):
    term.grade({"loada_1_10_work.ipynb": work(2)}, roster=term.table(CANVAS))
    term.decide(name, "score", 3)
    term.decide(name, "adjust", -1, why="Late")
    term.grade({f"{name}.ipynb": work(6)})
    (row,) = [each for each in term.grades().values() if each.person.owner.lms_id == "1004"]
    assert (row.status, row.score, len(term.grades())) == ("review", 5, 2)


def test_every_kind_of_decision_settles_shows_and_survives(term, monkeypatch):
    roster = term.table("Username,Name\nada,Ada Lo\nbo,\ncy,\ndi,\ned,\n")
    download = term.download({"ada.py": script(4), "bo.pdf": PDF, "di.py": script(6), "ed.ipynb": work(6)})
    term.grade(download, roster=roster)
    listed = said(term, monkeypatch, "todo", "01")
    assert "ada (Ada Lo), 4 of 10" in listed and "bo.pdf is a PDF" in listed and re.search("missing +cy", listed)
    assert (term.records / re.search(r"attempts/bo/\S+", listed)[0]).read_bytes() == PDF
    assert "1 written answer to mark: ed" in listed and "could not be marked: bo.pdf is a PDF" in term.page("bo")

    said(term, monkeypatch, "decide", "Ada Lo", "01", "--accept")
    said(term, monkeypatch, "decide", "bo", "01", "--score", "7.5", "--why", "Read <on> paper")
    said(term, monkeypatch, "decide", "cy", "01", "--excuse")
    for _ in range(2):
        last = said(term, monkeypatch, "decide", "DI", LESSON, "--adjust", "-2", "--why", "Two days late")
    assert "None left to settle" in last
    term.formgrade("ed", 4)
    term.grade(download, roster=roster, seed=2, force=True)
    assert said(term, monkeypatch, "todo").startswith("Nothing needs a person.\nNext: autograder export")
    rows = [(row["status"], row["score"]) for row in sheet(term.records / "grades.csv")]
    assert rows == [("graded", "4"), ("graded", "7.5"), ("excused", ""), ("graded", "4"), ("graded", "10")]
    assert "7.5 of 10 points" in term.page("bo") and "Read &lt;on&gt; paper" in term.page("bo")
    assert "took off 2 points.</strong> Two days late" in term.page("di") and "excused you" in term.page("cy")
    assert "adjusted by -2 (Two days late), no longer in force" in said(term, monkeypatch, "decide", "di", "01")


def test_the_history_has_all_that_a_mark_rests_on(term, monkeypatch):
    term.grade({"ada_1_10_old.ipynb": work(2)})
    term.grade({"ada_LATE_1_11_new.ipynb": work(5)})
    term.enter({"ada_1": 3})
    term.decide("ada_1", "use", file="1")
    term.decide("ada_1", "undo")
    term.decide("ada_1", "adjust", -1, why="late")
    again = said(term, monkeypatch, "decide", "ada_1", "01", "--adjust", "-1", "--why", "a day late")
    assert "Still in force: adjusted by -1 (late)\n" in again
    history = said(term, monkeypatch, "decide", "ada_1", "01")
    lines = ["worth: 5 of 6", "essay: 3 of 4, given by Tess", "late", "undone: attempt chosen: ada_1_10_old.ipynb"]
    assert [line for line in lines if f" {line}\n" not in history] == []


def test_a_new_attempt_reopens_a_decision_but_the_same_work_saved_again_does_not(term):
    term.grade({"ada.pdf": PDF, "bo.ipynb": work(2), "cy.pdf": PDF})
    for student in ("ada", "bo", "cy"):
        term.decide(student, "score", 5)
    term.grade({"ada.ipynb": work(6), "bo.ipynb": work(2) + b"\n", "cy.pdf": PDF + b"more"})
    assert term.outcomes() == {"ada": ("review", 6), "bo": ("graded", 5), "cy": ("review", 5)}
    assert re.fullmatch(r"ada.ipynb came after the decision of [\d-]+: given 5", term.todo()["ada"])
    term.enter(decisions=[Request(student, LESSON, "accept") for student in ("ada", "cy")])
    assert term.outcomes() == {"ada": ("graded", 6), "bo": ("graded", 5), "cy": ("graded", 5)}


@pytest.mark.parametrize(
    ("student", "kind", "value", "cause"),
    [
        ("ada", "score", 11, "from 0 to 10"),
        ("ada", "score", float("nan"), "needs a number"),
        ("ada", "adjust", -1, "needs its reason"),
        ("ada", "adjust", 40, "more than the lesson's 10 points"),
        ("ada", "undo", None, "no decision to undo"),
        ("bo", "accept", None, "no mark to accept"),
        ("adda", "accept", None, "Did you mean ada"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(term, student, kind, value, cause):
    term.grade({"ada.ipynb": work(2), "bo.pdf": PDF}, seed=1)
    with pytest.raises(CourseError, match=cause):
        term.decide(student, kind, value)
    assert not any(grade.decisions for grade in term.grades().values())


def test_a_mark_in_formgrader_counts_as_having_looked_and_one_on_a_sheet_does_not(term):
    term.grade({"ada.py": script(4), "bo.py": script(4)})
    term.formgrade("ada", 1)
    term.enter({"bo": 1})
    assert term.outcomes() == {"ada": ("graded", 5), "bo": ("review", 5)}
    assert term.grades()["bo"].markers == {ESSAY: "Tess"}
    term.grade({"ada.ipynb": work(6), "bo.ipynb": work(6)})
    assert term.todo() == dict.fromkeys(["ada", "bo"], "its manual marks were given to an earlier version")
    term.formgrade("ada", 2)
    term.enter({"bo": 1})
    assert term.todo() == {}


@pytest.mark.parametrize(("score", "column"), [(40, "manual_score"), (-1, "manual_score"), (40, "extra_credit")])
def test_a_manual_mark_out_of_range_is_flagged_even_after_a_decision(term, score, column):
    term.grade({"ada.py": script(4)}, seed=1)
    term.decide("ada", "accept")
    term.formgrade("ada", score, column=column)
    assert term.todo()["ada"].startswith(f"{ESSAY} was given {score}")
    term.decide("ada", "accept")
    assert term.todo() == {}


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_decision_leaves_other_lessons_rows_in_the_totals_however_they_were_saved(term, separator):
    term.grade({"ada.ipynb": work(2)}, roster=term.table("Username\nada\nbo\n"))
    term.formgrade("ada", -3)
    term.grade({"zed.pdf": PDF})
    path = term.records / "grades.csv"
    before = sheet(path)
    path.write_text(path.read_text().replace(",", separator))
    term.decide("zed", "accept", lesson="unknown-lesson")
    assert sheet(path) == before[1:] and before[1]["score"] == "-1"


def test_there_is_no_list_until_something_has_been_graded(term, monkeypatch):
    with pytest.raises(CourseError, match="There are no marks"):
        said(term, monkeypatch, "todo")


def test_a_lone_file_that_cannot_be_read_goes_to_the_lesson_that_awaits_it_or_can_be_dismissed(term):
    term.grade({"ada.ipynb": work(6)}, roster=term.table("Username\nada\nbo\n"))
    term.grade({"bo.pdf": PDF, "zed.pdf": PDF})
    assert {name: (each.lesson, each.status) for name, each in term.grades().items()} == {
        "ada": (LESSON, "graded"),
        "bo": (LESSON, "failed"),
        "zed": ("", "failed"),
    }
    term.decide("zed", "accept", lesson="unknown-lesson")
    assert set(term.todo()) == {"bo"}
