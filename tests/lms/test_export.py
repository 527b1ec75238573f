"""Rosters as people save them, and gradebooks filled in."""

import csv
import io

import pytest

from autograder.course import CourseError
from autograder.intake.naming import lms_origin, owner
from autograder.intake.roster import Register, read_roster
from autograder.lms.export import fill_in
from autograder.records.grades import Grade
from classes import LISTS, QUEEN

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Racko Lists (8),Current Score
    Points Possible,,,,,10.00,20.00,(read only)
"Doe, José",1234,A1,jdoe,CS1,9,{},90
"Ray, Al",99,A2,aray,CS1,8,3,80
"Student, Test",5,,x,CS1,,,
"""
MOODLE = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 5678,José Doe,jdoe@example.edu,Submitted for grading - 2 hours late,{},20.00,-,{}
Participant 99,Al Ray,aray@example.edu,No submission,,20.00,-,
"""
GERMAN = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in 5678;José Doe;Abgegeben;{};20,00;-
Teilnehmer/in 99;Al Ray;Keine Abgabe;;20,00;-
"""
BLACKBOARD = """"Last Name","First Name","Username","Student ID","Last Access","Availability","Week 3 [Total Pts: 20 Score] |77"
"Doe","José","jdoe","007","","Yes","{}"
"Ray","Al","aray","008","","Yes",""
"""
BRIGHTSPACE = """OrgDefinedId,Last Name,First Name,01-racko-lists Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#007,Doe,José,{},#
#008,Ray,Al,,#
"""
OWNERS = {
    "canvas": lms_origin(["doejosé_1234_1_a.ipynb"]).owner,
    "moodle": lms_origin(["José Doe_5678_assignsubmission_file"]).owner,
    "blackboard": owner("jdoe", "", "blackboard", "jdoe"),
    "brightspace": lms_origin(["31-4 - Jose Doe - Sep 24, 2024 926 PM"]).owner,
}
SAVED = {
    "plain": lambda text: text.encode(),
    "excel": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "titled": lambda text: f"\n{text}\n".encode(),
}


@pytest.fixture
def roster_of(tmp_path):
    def roster_of(content):
        (path := tmp_path / "roster.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(path)

    return roster_of


def export(roster, *grades, lesson="", column="", scale=False):
    report = fill_in(roster, roster.lms, list(grades), lesson, column, scale)
    return roster.text(), " ".join(report.warnings)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(
    ("lms", "text", "mark"),
    [
        ("canvas", CANVAS, "17.5"),
        ("moodle", MOODLE, "17.5"),
        ("moodle", GERMAN, "17,5"),
        ("blackboard", BLACKBOARD, "17.5"),
        ("brightspace", BRIGHTSPACE, "17.5"),
    ],
    ids=["canvas", "moodle", "german", "blackboard", "brightspace"],
)
def test_the_mark_is_filled_in_and_every_other_byte_stays(roster_of, lms, text, mark, save):
    roster = roster_of(save(text.format("", "")))
    failed = Grade(owner("aray"), LISTS, 20)
    assert (roster.lms, len(roster.people())) == (lms, 2)
    assert export(roster, Grade(OWNERS[lms], LISTS, 20, 17.5), failed) == (save(text.format(mark, "")), "")


def test_comments_reach_moodle_as_text(roster_of):
    grade = Grade(OWNERS["moodle"], LISTS, 20, 3, comments=["=1 <b>"])
    assert export(roster_of(MOODLE.format("", "")), grade)[0] == MOODLE.format(3, "'=1 &lt;b&gt;").encode()


@pytest.mark.parametrize("student", ["jdoe", "1234", "Jose Doe"])
def test_a_plain_files_name_is_matched_by_any_id_or_by_name(roster_of, student):
    assert (
        export(roster_of(CANVAS.format("")), Grade(owner(student, student), LISTS, 20, 5))[0]
        == CANVAS.format(5).encode()
    )


def test_namesakes_are_left_to_a_person(roster_of):
    roster = roster_of(BRIGHTSPACE.format("") + "#009,Doe,José,,#\n")
    text, warnings = export(roster, Grade(OWNERS["brightspace"], LISTS, 20, 17), Grade(owner("008"), LISTS, 20, 4))
    assert b"17" not in text and b"Al,4,#" in text
    assert "2 rows have that name" in warnings


def test_other_points_in_the_lms_are_pointed_out_and_scaled_on_request(roster_of):
    text, grade = CANVAS.replace("20.00", "100"), Grade(OWNERS["canvas"], LISTS, 20, 17.5)
    assert "its column is out of 100" in export(roster_of(text.format("")), grade)[1]
    assert export(roster_of(text.format("")), grade, scale=True) == (text.format(87.5).encode(), "")


def test_a_column_is_never_guessed_among_several(roster_of):
    roster, grade = roster_of(CANVAS.format("")), Grade(OWNERS["canvas"], QUEEN, 20, 11)
    with pytest.raises(CourseError, match='"Essay", "Racko Lists"'):
        export(roster, grade)
    assert export(roster, grade, column="Racko Lists")[0] == CANVAS.format(11).encode()


def test_a_gradebook_with_no_column_gets_one(roster_of):
    roster = roster_of("Username,End-of-Line Indicator\n#jdoe,#\n")
    text, _ = export(roster, Grade(owner("jdoe"), LISTS, 20, 9))
    assert text == b"Username,01-racko-lists Points Grade,End-of-Line Indicator\n#jdoe,9,#\n"


def test_another_assignments_worksheet_is_refused(roster_of):
    with pytest.raises(CourseError, match="None of the students"):
        export(roster_of(MOODLE.format("", "").replace("5678", "6000")), Grade(OWNERS["moodle"], LISTS, 20, 9))


@pytest.mark.parametrize(
    "text",
    [
        "student\nada\ngrace\n",
        "Class list\n\n User Name ; Full name\nada;Ada L\n;\ngrace;Grace H\n",
        "sep=;\nName;Login\nAda L;ada\nGrace H;grace",
        'id\tname\n ada \t"L, Ada"\nid\tname\ngrace\tH, Grace\n',
    ],
)
def test_a_plain_roster_as_people_save_it(roster_of, text):
    assert [person.owner.student for person in roster_of(text).people()] == ["ada", "grace"]


@pytest.mark.parametrize(("lms", "text"), [("canvas", CANVAS), ("moodle", MOODLE)], ids=["canvas", "moodle"])
def test_the_order_of_the_columns_and_the_spelling_of_a_name_do_not_matter(roster_of, lms, text):
    rows = csv.reader(text.replace("é", "e\u0301").replace(" Doe", "\xa0Doe").splitlines())
    csv.writer(shuffled := io.StringIO()).writerows(row[::-1] for row in rows)
    assert roster_of(shuffled.getvalue()).people()[0].owner.student == OWNERS[lms].student


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "no column"), ("a,b\n1,2", "no column"), ("id\n", "no students"), (b"PK\x03\x04", "Save it as CSV")],
)
def test_a_bad_roster_is_refused_with_its_cause(roster_of, content, cause):
    with pytest.raises(CourseError, match=cause):
        roster_of(content)


def test_an_excused_student_stays_excused_and_a_changed_mark_is_pointed_out(roster_of):
    grades = Grade(OWNERS["canvas"], LISTS, 20, 16), Grade(owner("aray"), LISTS, 20, 20)
    text, warnings = export(roster_of(CANVAS.format("EX")), *grades)
    assert text == CANVAS.format("EX").replace("8,3,", "8,20,").encode()
    assert "has EX there" in warnings and "aray 3 to 20" in warnings


def test_a_section_is_no_moodle_participant_and_the_order_of_a_name_counts(roster_of):
    roster = roster_of("Section,Name,Username,Email,A,B\nCS 101,Li Wang,lw,,,\nCS 101,Wang Li,wl,,,\n")
    assert [person.owner.student for person in Register(roster.people()).matches(owner("x", "Li, Wang"))] == ["wl"]
