"""Sections, partners, and forgetting a student."""

import json

import pytest

from autograder.course import CourseError
from autograder.records.forgetting import forget, identities
from autograder.records.records import Records
from autograder.report.survey import survey
from kills import killed
from terms import LESSON, PDF, work

CANVAS = "Student,ID,SIS Login ID,Section\n" + '"Lo, Ada",1,ada,A\n"Quigley, Bo",7654321,bquig,A\n"Ma, Cy",3,cy,B\n'


def test_rosters_of_sections_add_up_and_a_new_list_replaces_the_old(term):
    term.grade(
        {"ada.ipynb": work(2), "al.ipynb": work(2)}, roster=term.table("Username\nada\nal\nann\n", "Monday.csv")
    )
    term.grade({"bo.ipynb": work(6)}, roster=term.table("Username\nbo\nbea\n", "Friday.csv"))
    assert term.todo() == dict.fromkeys(["ann", "bea"], "nothing handed in")
    assert [survey(term.course, [], section)[0].scores for section in ("monday", "Friday")] == [[2, 2], [6]]
    with pytest.raises(CourseError, match="The sections are: Friday, Monday"):
        survey(term.course, [], "Tuesday")
    term.grade({"ada.ipynb": work(2)}, roster=term.table("Username\nada\nal\nabe\n", "Monday.csv"))
    assert set(term.todo()) == {"abe", "bea"}
    term.grade({"zed.ipynb": work(2)}, roster=term.table("Username,Section\nzed,Monday\n", "one more.csv"))
    assert set(term.todo()) == {"abe", "bea"} and len(survey(term.course, [], "Monday")[0].scores) == 3


@pytest.mark.parametrize(
    "groups",
    [
        "name,canvas_user_id,user_id,login_id,sections,group_name\nAda Lo,1,,ada,A,T\nBo Quigley,7654321,,bquig,A,T\nCy Ma,3,,cy,B,\n",
        "Student;Group\nada;1\nbquig;1\ncy;2\n",
        "Student,Group\nada,Red\nbquig,red.\ncy,\n",
        "student,partner\nloada_1,Bo Quigley\n",
        "Team,Member 1,Member 2\nRed,ada,bquig\nBlue,cy,\n",
        "ada,bquig\n",
    ],
)
def test_partners_get_one_mark_and_each_a_page(term, groups):
    term.grade(
        {"teamt_1_10_work.ipynb": work(4)}, roster=term.table(CANVAS), groups=term.table(groups, "g.csv"), seed=1
    )
    assert term.outcomes() == {
        "loada_1": ("graded", 4),
        "macy_3": ("missing", None),
        "quigleybo_7654321": ("graded", 4),
    }
    assert "Quigley, Bo: <strong>4 of 10" in term.page("quigleybo_7654321")


def test_what_is_decided_or_marked_for_one_partner_holds_for_both_except_an_excuse(term):
    term.grade({"ada.ipynb": work(4), "bo.ipynb": work(2)}, groups=term.table("ada,bo,cy\n"))
    assert term.todo() == {"ada": "the partners handed in different work, and that of ada counts"}
    assert [each.is_to_mark for each in term.grades().values()] == [True, False, False]
    term.formgrade("bo", 3)
    term.decide("cy", "adjust", -1, why="Late")
    term.decide("ada", "excuse")
    assert term.outcomes() == {"ada": ("excused", None), "bo": ("graded", 6), "cy": ("graded", 6)}
    term.decide("cy", "use", file="bo.ipynb")
    assert term.outcomes() == {"ada": ("excused", None), "bo": ("graded", 4), "cy": ("graded", 4)}


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ("ada,bob\n", "row 1: There is no student called bob"),
        ("ada,cy\ncy,bquig\n", "row 2: macy_3 is in two"),
        ("", "names no groups"),
    ],
)
def test_a_fault_in_the_groups_stops_the_run_before_it_starts(term, groups, cause):
    with pytest.raises(CourseError, match=cause):
        term.grade({"ada.ipynb": work(4)}, roster=term.table(CANVAS), groups=term.table(groups, "g.csv"))
    assert not (term.records / "results").exists()


def forget_about(term, name):
    with Records.opened(term.course, to_read=True) as records:
        forget(records, identities(records, name))


def traces(term):
    words = (b"quig", b"7654321", b"my secret")
    return [
        path
        for path in term.records.rglob("*")
        if any(
            word
            in (
                str(path.relative_to(term.records)).encode() + (path.read_bytes() if path.is_file() else b"")
            ).lower()
            for word in words
        )
    ]


def with_bo(term):
    bo = "quigleybo_7654321"
    files = {"loada_1_10_a.ipynb": work(6), f"{bo}_11_a.ipynb": work(2, "My secret"), f"{bo}_12_b.pdf": PDF}
    term.grade(files, roster=term.table(CANVAS), groups=term.table("bquig,cy\n", "g.csv"), seed=1)
    term.enter({bo: 1, "loada_1": 3})
    term.decide(bo, "adjust", 1, why="My secret " * 900)
    return bo


def test_forget_leaves_no_trace_and_takes_nobody_elses_mark(term):
    bo = with_bo(term)
    for name, text in {
        f"tournaments/{LESSON}/aliases.json": json.dumps(
            {"by_student": {bo: "Owl", "loada_1": "Elk"}, "format": 1}
        ),
        f"tournaments/{LESSON}/key.csv": f"student,name,alias\n{bo},Bo Quigley,Owl\nloada_1,Ada Lo,Elk\n",
        f"tournaments/{LESSON}/names.html": "Bo Quigley",
        f"similar/{LESSON}/{bo}.py": "",
        f"marking/{LESSON}/Tess.xlsx": "My secret",
        f"exchange/cardtable/inbound/{bo}+{LESSON}+2026/work.ipynb": "",
        f"results/{LESSON}/.{bo}.json.part": "",
    }.items():
        (term.records / name).parent.mkdir(parents=True, exist_ok=True)
        (term.records / name).write_text(text)
    assert term.course.gradebook in traces(term)
    forget_about(term, "bquig")
    assert traces(term) == []
    assert term.outcomes() == {"loada_1": ("graded", 9), "macy_3": ("graded", 4)}
    assert "Elk" in (term.records / "tournaments" / LESSON / "key.csv").read_text()


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8"), (",", "cp1252")])
def test_forget_removes_a_key_that_a_spreadsheet_has_saved_in_another_form(term, separator, encoding):
    rows = f"student,name\n{with_bo(term)},Bo Quigley\nzoe,Zoë\n".replace(",", separator)
    (key := term.records / "tournaments" / LESSON / "key.csv").parent.mkdir(parents=True)
    key.write_text(rows, encoding)
    forget_about(term, "bquig")
    assert traces(term) == [] and not key.exists()


def test_forget_removes_aliases_that_are_damaged(term):
    (aliases := term.records / "tournaments" / LESSON / "aliases.json").parent.mkdir(parents=True)
    aliases.write_text(f'{{"by_student": {{"{with_bo(term)}": "O')
    forget_about(term, "bquig")
    assert traces(term) == [] and not aliases.exists()


@pytest.mark.parametrize("step", range(2, 50, 6))
def test_a_forget_that_is_killed_can_be_finished(term, step):
    with_bo(term)
    with killed(term.records, step):
        forget_about(term, "bquig")
    if traces(term):
        forget_about(term, "bquig")
    assert traces(term) == [] and term.outcomes() == {"loada_1": ("graded", 9), "macy_3": ("graded", 4)}
