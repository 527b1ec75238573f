import pytest

from autograder.course import CourseError
from gradebooks import CANVAS, JOSE, exported, mark, roster_of, whose

IN_PARTS = """LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Racko lists (8)
,,,,,,Manual Posting
    Points Possible,,,,,,20.00
Doe,José,1234,A1,jdoe,CS1,{}
Student,Test,5,,x,CS1,
"""
TRANSLATED = f"""Student;ID;SIS Login ID;Section;Racko lists (8)
    Mögliche Punkte;;;;20,00
Doe, José;1234;jdoe;CS1;{{}}
Testteilnehmer;5;{"0a" * 20};CS1;
"""


@pytest.mark.parametrize(("text", "cell"), [(IN_PARTS, "17.5"), (TRANSLATED, "17,5")])
def test_other_forms_of_the_export(text, cell):
    assert [person.owner.student for person in roster_of(text).people()] == ["doejosé_1234"]
    assert exported(text.format(""), mark(JOSE["canvas"], 17.5))[:2] == (text.format(cell).encode(), "")


@pytest.mark.parametrize("group", ["teama", "1racko", "3", "team_1", "", "2_LATE"])
def test_a_groups_file_is_its_one_members(group):
    assert whose([f"{group}_1234_50001_01-racko-lists.ipynb"], CANVAS) == ["Doe, José"]


@pytest.mark.parametrize("name", ["1234_01_02_racko.ipynb", "2026_10_12_ada.ipynb"])
def test_other_names_with_numbers_are_not_canvass(name):
    assert whose([name], CANVAS.replace("99", "10")) == ["not on the roster"]


@pytest.mark.parametrize("anonymous_id", ["aB3dE", "1234"])
def test_an_anonymous_download_says_what_to_do(anonymous_id):
    name = f"LATE_anon_{anonymous_id}_50001_work.ipynb"
    assert "ids are in no gradebook" in whose([name], CANVAS)[0]
    with pytest.raises(CourseError, match=r"ids are in no gradebook.*download the submissions again"):
        exported(CANVAS.format(""), mark(name, 5))


def test_a_mark_for_somebody_who_was_not_set_the_assignment_is_reported():
    data, warnings, done = exported(CANVAS.format("N/A"), mark(JOSE["canvas"], 5))
    assert data == CANVAS.format("N/A").encode() and "not assigned" in warnings and done.startswith("0 marks")
