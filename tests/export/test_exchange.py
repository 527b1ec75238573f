"""Stock nbgrader's own round, with `autograder grade` in the place of `nbgrader autograde`."""

import nbformat
from nbgrader.api import Gradebook
from nbgrader.apps import (
    CollectApp,
    ExportApp,
    FetchAssignmentApp,
    FetchFeedbackApp,
    ReleaseAssignmentApp,
    ReleaseFeedbackApp,
    SubmitApp,
)

from autograder.records.entering import Request, enter
from autograder.records.forgetting import forget, identities
from autograder.records.gradebook import register_lessons
from autograder.records.publish import publish
from autograder.records.records import Records
from classes import LEAVES_THE_CARD, LISTS, grades_of, sheet, solved, write

WORK = {"ada": solved(), "bo": solved(LISTS, LEAVES_THE_CARD), "cy": solved()}


def test_from_release_to_fetched_feedback(course, grade, tmp_path, monkeypatch):
    def nbgrader(app, *arguments, student=""):
        """In this process, which is far quicker than the command. A student has a home, and only the exchange."""
        home = tmp_path / student if student else course.root / "course"
        home.mkdir(exist_ok=True)
        monkeypatch.chdir(home)
        if student:
            monkeypatch.setattr("nbgrader.utils.get_osusername", lambda: student)
            exchange = f"--Exchange.root={course.records / 'exchange'}", f"--Exchange.cache={home / 'cache'}"
            arguments = (*arguments, "--course=cardtable", *exchange)
        (command := app()).initialize(list(arguments))
        command.start()

    register_lessons(course, [LISTS])
    nbgrader(ReleaseAssignmentApp, LISTS)
    for student, notebook in WORK.items():
        nbgrader(FetchAssignmentApp, LISTS, student=student)
        (path,) = (tmp_path / student / LISTS).glob("*.ipynb")
        nbformat.write(notebook, path)
        nbgrader(SubmitApp, LISTS, student=student)
        if student == "ada":
            with Gradebook(course.db_url) as gradebook:
                stamp = next(course.records.glob("exchange/*/inbound/ada*/timestamp.txt")).read_text()
                gradebook.update_or_create_assignment(LISTS, duedate=stamp)
    nbgrader(CollectApp, LISTS)
    roster = write(tmp_path, {"class.csv": b"student\nada\nbo\ncy\ndi\n"}) / "class.csv"
    grade(course.records / "submitted", roster=roster)
    notes = {student: (row["status"], row["note"]) for student, row in grades_of(course).items()}
    assert [notes[student] for student in WORK] == [("graded", ""), ("graded", "late"), ("graded", "late")]

    with Gradebook(course.db_url) as gradebook:
        gradebook.grant_extension(LISTS, "cy", days=1)
        gradebook.find_submission_notebook(LISTS, LISTS, "bo").late_submission_penalty = 4
        gradebook.db.commit()
    with Records.opened(course, to_read=True) as records:
        decisions = [
            Request("ada", LISTS, "adjust", -1.5, why="copied"),
            Request("di", LISTS, "score", 3, why="oral"),
        ]
        enter(records, decisions=decisions)
        publish(records)
    nbgrader(ExportApp, "--to", str(tmp_path / "stock.csv"))
    ours = {student: float(row["score"]) for student, row in grades_of(course).items()}
    stock = {
        row["student_id"]: float(row["score"])
        for row in sheet(tmp_path / "stock.csv")
        if row["assignment"] == LISTS
    }
    assert ours == stock == {"ada": 18.5, "bo": 15, "cy": 20, "di": 3}
    assert grades_of(course)["cy"]["note"] == "" and "penalty took off 4" in grades_of(course)["bo"]["note"]

    nbgrader(ExportApp, "--to", str(tmp_path / "one.csv"), "--student", "di", "--assignment", LISTS)
    assert [(row["student_id"], row["score"]) for row in sheet(tmp_path / "one.csv")] == [("di", "3.0")]

    nbgrader(ReleaseFeedbackApp, LISTS)
    for student in WORK:
        nbgrader(FetchFeedbackApp, LISTS, student=student)
        (page,) = (tmp_path / student / LISTS / "feedback").glob("*/*.html")
        assert f"{student}: <strong>{ours[student]:g} of 20" in page.read_text(encoding="utf-8")

    with Records.opened(course, to_read=True) as records:
        forget(records, identities(records, "bo"))
    assert len(list(course.records.glob("exchange/*/feedback/*.html"))) == 3
