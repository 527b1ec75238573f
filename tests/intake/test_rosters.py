"""Class lists as people save them."""

import csv
import io

import pytest
from openpyxl import Workbook

from autograder.course import CourseError
from autograder.intake.roster import Register
from autograder.lms.people import owner
from gradebooks import GRADEBOOKS, JOSE, roster_of


@pytest.mark.parametrize(
    "text",
    [
        "student\nada\ngrace\n",
        "Class list\n\n User Name ; Full name\nada;Ada L\n;\ngrace;Grace H\n",
        "sep=;\nName;Login\nAda L;ada\nGrace H;grace",
        'id\tname\n ada \t"L, Ada"\nid\tname\ngrace\tH, Grace\n',
        "Username,Last name\nada,Total\ngrace,Count\n-----,\nTotal: 2 students,\n,Average\n",
    ],
)
def test_a_plain_roster_as_people_save_it(text):
    assert [person.owner.student for person in roster_of(text).people()] == ["ada", "grace"]


@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_the_order_of_the_columns_and_the_spelling_of_a_name_do_not_matter(lms):
    rows = csv.reader(GRADEBOOKS[lms].replace("é", "e\u0301").replace(" Doe", "\xa0Doe").splitlines())
    csv.writer(shuffled := io.StringIO()).writerows(row[::-1] for row in rows)
    roster = roster_of(shuffled.getvalue())
    assert (roster.lms, len(roster.people())) == (lms, 2)
    assert [person.owner.name for person in Register(roster.people()).matches(JOSE[lms])] in (
        ["José Doe"],
        ["Doe, José"],
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "no column"), ("a,b\n1,2", "no column"), ("id\n", "no students"), (b"PK\x03\x04", "Save it as CSV")],
)
def test_a_bad_roster_is_refused_with_its_cause(content, cause):
    with pytest.raises(CourseError, match=cause):
        roster_of(content)


def test_no_worksheet_of_several_is_passed_over_in_silence():
    workbook = Workbook()
    for section in ("A", "B"):
        sheet = workbook.create_sheet(section)
        sheet["A1"], sheet["A2"] = "Username", f"student of {section}"
    workbook.save(saved := io.BytesIO())
    with pytest.raises(CourseError, match="list students: A, B"):
        roster_of(saved.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "Section,Name,Username,Email,A,B\nCS 101,Li Wang,lw,,,\nCS 101,Wang Li,wl,,,\n",
        "Number,Name,Username,Email,Grade,Year\ns1,Li Wang,lw,,,2026\ns2,Wang Li,wl,,,2026\n",
    ],
)
def test_a_word_with_a_number_is_no_moodle_participant_and_the_order_of_a_name_counts(text):
    people = roster_of(text).people()
    assert [person.owner.student for person in Register(people).matches(owner("x", "Li, Wang"))] == ["wl"]
