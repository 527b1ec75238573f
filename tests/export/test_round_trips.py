"""From each system's download to its two uploads, held to the rules of its importer."""

import nbformat
import pytest

import importers
from autograder.course import CourseError
from autograder.export.run import ExportRequest, export
from autograder.lms.catalogue import SYSTEMS
from autograder.records.entering import Request, enter
from autograder.records.records import Records
from classes import LEAVES_THE_CARD, LISTS, grades_of, solved, write
from courses import run

PDF = b"%PDF-1.7"


def work_of(name, *answers):
    """It is signed, so that a page shows whose it is."""
    return solved(LISTS, *answers, f"def make_deck():  # signed {name}\n    return list(range(1, 61))")


ADA, BO = work_of("ada"), work_of("bo", LEAVES_THE_CARD)


def signed(data):
    return [name for name in ("ada", "bo") if f"signed {name}".encode() in data]


@pytest.fixture
def handed_in(grade, tmp_path):
    def handed_in(files, gradebook=None, name="download.zip", **options):
        if gradebook:
            write(tmp_path, {"gradebook.csv": gradebook if isinstance(gradebook, bytes) else gradebook.encode()})
        grade(write(tmp_path / name, files), roster=gradebook and tmp_path / "gradebook.csv", **options)

    return handed_in


@pytest.fixture
def uploads(course, tmp_path):
    def uploads(lms, gradebook=None, **options):
        if gradebook:
            write(tmp_path, {"gradebook.csv": gradebook.encode()})
        paths = [tmp_path / name for name in ("gradebook.csv", "marks.csv", "feedback.zip")]
        said = export(course, ExportRequest(SYSTEMS[lms], *paths, **options))
        return paths[1].read_bytes() if paths[1].exists() else None, paths[2].read_bytes(), said

    return uploads


def decide(course, student, kind, value=None, why=""):
    with Records.opened(course, to_read=True) as records:
        enter(records, decisions=[Request(student, LISTS, kind, value, why=why)])


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Racko lists (8),Current Score
    Points Possible,,,,,10.00,20.00,(read only)
"Lee, Ada",1,A1,ada,CS1,9,{},90
"Kim, Bo",2,A2,bo,CS1,8,{},80
"Fox, Cy",3,A3,cy,CS1,,,
"Roy, Di",4,A4,di,CS1,,{},
"Orr, Ed",5,A5,ed,CS1,,,
"""


def test_canvas(course, handed_in, uploads, tmp_path):
    attachments = {"11": ("1", "my_link.ipynb"), "25": ("2", "again.ipynb"), "31": ("3", "scan.pdf")}
    first = {"leeada_1_11_my_link.ipynb": ADA, "leeada_1_12_essay.pdf": PDF, "kimbo_2_21_old.ipynb": BO}
    handed_in(first | {"foxcy_3_31_scan.pdf": PDF, "orred_5_text.html": b"<html>"}, CANVAS.format("", "", ""))
    handed_in({"kimbo_LATE_2_25_again.ipynb": BO}, name="later.zip")
    decide(course, "roydi_4", "excuse")
    decide(course, "leeada_1", "adjust", -2, "late")

    said = run(
        course,
        *("autograder", "export", "canvas", "--roster", tmp_path / "gradebook.csv"),
        *("--out", tmp_path / "marks.csv", "--feedback", tmp_path / "feedback.zip"),
        *("--records", course.records, "--lesson", "01", "--column", "Racko lists", "--scale"),
    )
    marks, feedback = (tmp_path / "marks.csv").read_bytes(), (tmp_path / "feedback.zip").read_bytes()
    given, received = importers.canvas(marks, feedback, attachments)
    assert given == {"1": "18", "2": "19", "4": "EX"}
    assert {user: signed(data) for user, (_, data) in received.items()} == {"1": ["ada"], "2": ["bo"], "3": []}
    for user in "12":
        nbformat.validate(nbformat.reads(received[user][1].decode(), 4))
    assert received["3"][1].startswith(b"%PDF") and "mail them theirs from feedback/: orred_5." in said
    assert 0 < said.index("1. In Canvas") < said.index("2. On the page")

    # The marks are uploaded, somebody changes Bo's in Canvas, and two decisions are taken back.
    decide(course, "leeada_1", "undo")
    decide(course, "roydi_4", "score", 7)
    marks, feedback, said = uploads("canvas", CANVAS.format("18.00", "15.00", "EX"))
    assert importers.canvas(marks, feedback, attachments)[0] == {"1": "20", "2": "15.00", "4": "7"}
    assert "kimbo_2 15.00 (not 19)" in " ".join(said.warnings)
    marks, feedback, _ = uploads("canvas", overwrite=True)
    assert importers.canvas(marks, feedback, attachments)[0]["2"] == "19"


def test_canvas_groups(handed_in, uploads, tmp_path):
    groups = write(tmp_path, {"groups.csv": b"student,group\nada,A\ncy,A\nbo,B\ndi,B\n"}) / "groups.csv"
    handed_in({"3_1_11_a.ipynb": ADA, "team_7_2_21_b.ipynb": BO}, CANVAS.format("", "", ""), groups=groups)
    marks, feedback, _ = uploads("canvas")
    given, received = importers.canvas(marks, feedback, {"11": ("1", "a.ipynb"), "21": ("2", "b.ipynb")})
    assert given == {"1": "20", "2": "19", "3": "20", "4": "19"}
    assert {user: signed(data) for user, (_, data) in received.items()} == {"1": ["ada"], "2": ["bo"]}


def test_an_anonymous_canvas_download_still_gets_its_feedback(course, handed_in, uploads):
    handed_in({"LATE_anon_aB3dE_11_a.ipynb": ADA}, CANVAS.format("", "", ""))
    assert "ids are in no gradebook" in grades_of(course)["anon_aB3dE"]["note"]
    marks, feedback, said = uploads("canvas")
    assert marks is None and list(importers.files_in(feedback)) == ["LATE_anon_aB3dE_11_a.ipynb"]
    assert "SpeedGrader" in said.warnings[0] and len(said.steps) == 1


MOODLE = """Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 41,Ada Lee,Submitted,Team A,,20.00,Yes,-,
Participant 42,Al Ray,Submitted,Team A,,20.00,Yes,-,
Participant 43,Bo Kim,Submitted,Team B,,20.00,Yes,-,
Participant 44,Cy Fox,Submitted,Team B,,20.00,Yes,-,
Participant 45,Di Roy,No submission,Team C,,20.00,Yes,-,
"""


def test_moodle(course, handed_in, uploads):
    alone = "".join(",".join(row[:3] + row[4:]) + "\n" for row in (line.split(",") for line in MOODLE.splitlines()))
    files = {"Ada Lee_41_assignsubmission_file/a.ipynb": ADA, "Cy Fox_44_assignsubmission_file_scan.pdf": PDF}
    handed_in(files, alone)
    handed_in({"Bo Kim.ipynb": BO}, name="by mail")
    decide(course, "Bo Kim", "adjust", -1, "by mail")
    marks, feedback, said = uploads("moodle")
    given, received = importers.moodle(marks, feedback, {number: [number] for number in ("41", "43", "44")})
    assert given == {"41": "20", "43": "18"} and b"adjusted by -1 (by mail)" in marks
    assert {number: signed(data) for number, (_, data) in received.items()} == {
        "41": ["ada"],
        "43": ["bo"],
        "44": [],
    }
    assert b"scan.pdf is a PDF" in received["44"][1]
    assert "worksheet" in said.steps[0] and "feedback files" in said.steps[1]


@pytest.mark.parametrize("graded_with", [MOODLE, None], ids=["with-the-worksheet", "without"])
def test_moodle_teams_whose_numbers_are_participants_too(handed_in, uploads, graded_with):
    handed_in(
        {"Team A_43_assignsubmission_file/a.ipynb": ADA, "Team B_45_assignsubmission_file/b.ipynb": BO}, graded_with
    )
    handed_in({"Di Roy.ipynb": solved()}, name="by mail")
    marks, feedback, said = uploads("moodle", MOODLE)
    given, received = importers.moodle(marks, feedback, {"43": ["41", "42"], "45": ["43", "44"]})
    assert given == {"41": "20", "42": "20", "43": "19", "44": "19", "45": "20"}
    assert [signed(data) for _, data in received.values()] == [["ada"], ["ada"], ["bo"], ["bo"]]
    assert "mail them theirs from feedback/: Di Roy" in said.warnings[-1]


def test_moodle_before_4_1_has_a_folder_for_each_member_who_still_share_one_mark(course, handed_in, uploads):
    names = ("Team A-Ada Lee_41", "Team A-Al Ray_42")
    handed_in({f"{name}_assignsubmission_file_/a.ipynb": ADA for name in names}, MOODLE)
    decide(course, names[0], "adjust", -2, "late")
    marks, feedback, _ = uploads("moodle")
    given, received = importers.moodle(marks, feedback, {"41": ["41"], "42": ["42"]})
    assert given == {"41": "18", "42": "18"}
    assert {number: signed(data) for number, (_, data) in received.items()} == {"41": ["ada"], "42": ["ada"]}


@pytest.mark.parametrize(
    ("encoding", "first", "last"),
    [("mac-roman", "Hélène", "Lefèvre"), ("cp1250", "Łucja", "Wałęsa"), ("cp1251", "Мария", "Иванова")],
)
def test_names_in_an_old_code_page_are_matched_and_come_back_unharmed(handed_in, uploads, encoding, first, last):
    gradebook = f"Username,Last Name,First Name,Racko lists Points Grade,End-of-Line Indicator\r\n#u,{last},{first},{{}},#\r\n"
    handed_in({f"1-9 - {first} {last} - Oct 1, 2026 926 AM/a.ipynb": ADA}, gradebook.format("").encode(encoding))
    marks, _, said = uploads("brightspace")
    assert (marks.decode(encoding), said.warnings) == (gradebook.format(20), [])


def test_blackboard(handed_in, uploads):
    header = "Last Name,First Name,Username,Racko lists [Total Pts: 20 Score] |5,Grading Notes,Notes Format,Feedback to Learner,Feedback Format"
    rows = [f"X,Y{name},{name},Needs Grading,,,," for name in ("ada", "bo", "cy", "di")]
    stem = "Racko lists_{}_attempt_2026-10-02-23-59-01_{}"
    files = {stem.format("ada", "a.ipynb"): ADA, stem.format("bo", "b.ipynb"): BO, stem.format("cy", "c.pdf"): PDF}
    handed_in(files, "\n".join([header, *rows]).replace(",", "\t").encode("utf-16"))
    marks, feedback, _ = uploads("blackboard")
    given, summaries = importers.blackboard(marks)
    assert given == {"ada": "20", "bo": "19"} and set(summaries) == {"ada", "bo", "cy"}
    assert summaries["ada"] == f"{LISTS}: 20 of 20 points."
    assert "get_top_card: 1 of 2. " in summaries["bo"] and "c.pdf is a PDF" in summaries["cy"]
    pages = {name.partition("/")[0]: signed(data) for name, data in importers.files_in(feedback).items()}
    assert pages == {"ada": ["ada"], "bo": ["bo"], "cy": []}


def test_brightspace(course, handed_in, uploads, tmp_path):
    gradebook = (
        "Username,Last Name,First Name,Essay Points Grade,Racko lists Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
        "#ada,Lee,Ada,9,,#\n#bo,Kim,Bo,8,,#\n#cy,Fox,Cy,,,#\n#di,Roy,Di,,,#\n"
    )
    folders = {
        "1-9 - ada Ada Lee - 1 October 2026 926 AM": "ada",
        "2-9 - bo Bo Kim - 1 October 2026 926 PM": "bo",
        "3-9 - cy Cy Fox - 1 October 2026 926 PM": "cy",
    }
    files = {f"{folder}/work.ipynb": work for folder, work in zip(folders, (ADA, BO, PDF), strict=True)}
    handed_in(
        files | {"1-9 - ada Ada Lee - 30 September 2026 926 PM/work.ipynb": solved(LISTS, LEAVES_THE_CARD)},
        gradebook,
    )
    decide(course, "di", "excuse")
    marks, feedback, said = uploads("brightspace")
    given, received = importers.brightspace(marks, feedback, folders)
    assert given == {"ada": "20", "bo": "19"} and "do that in Brightspace: di" in said.warnings[0]
    assert {who: signed(data) for who, data in received.items()} == {"ada": ["ada"], "bo": ["bo"], "cy": []}

    before = (download := tmp_path / "download.zip").read_bytes()
    with pytest.raises(CourseError, match="did not make it"):
        export(
            course, ExportRequest(SYSTEMS["brightspace"], tmp_path / "gradebook.csv", tmp_path / "x.csv", download)
        )
    assert download.read_bytes() == before and not (tmp_path / "x.csv").exists()
