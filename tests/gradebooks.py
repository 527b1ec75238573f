"""A small made-up class in each system's gradebook, and an export of given grades into one."""

import csv
import io
import tempfile
from pathlib import Path

from autograder.export.filling import Filling
from autograder.export.marks import by_lesson, fill_in
from autograder.export.memory import Memory
from autograder.intake.download import read_downloads
from autograder.intake.known import Known
from autograder.intake.roster import Register, read_roster
from autograder.lms.catalogue import lms_origin
from autograder.lms.people import owner
from autograder.records.grades import Grade
from classes import LISTS, write

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Racko Lists (8)
    Points Possible,,,,,20.00
"Doe, José",1234,A1,jdoe,CS1,{}
"Ray, Al",99,A2,aray,CS1,3
"Student, Test",5,,x,CS1,
"""
MOODLE = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 5678,José Doe,jdoe@example.edu,Submitted for grading - 2 hours late,{},20.00,-,{}
Participant 99,Al Ray,aray@example.edu,No submission,,20.00,-,
"""
BLACKBOARD = """"Last Name","First Name","Username","Student ID","Week 3 [Total Pts: 20 Score] |77"
"Doe","José","jdoe","007","{}"
"Ray","Al","aray","008",""
"""
BRIGHTSPACE = """OrgDefinedId,Last Name,First Name,01-racko-lists Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator
#007,Doe,José,{},#
#008,Ray,Al,,#
"""
GRADEBOOKS = {"canvas": CANVAS, "moodle": MOODLE, "blackboard": BLACKBOARD, "brightspace": BRIGHTSPACE}
JOSE = {
    "canvas": lms_origin(["doejosé_1234_1_a.ipynb"]).owner,
    "moodle": lms_origin(["José Doe_5678_assignsubmission_file"]).owner,
    "blackboard": owner("jdoe", "", "blackboard", "jdoe"),
    "brightspace": lms_origin(["31-4 - Jose Doe - Sep 24, 2024 926 PM"]).owner,
}


def roster_of(content):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "roster.csv")).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_roster(path)


def mark(who, score, lesson=LISTS, out_of=20, **more):
    """`who` is an owner, or a name in a download."""
    return Grade(lms_origin([who]).owner if isinstance(who, str) else who, lesson, out_of, score, **more)


def exported(gradebook, *grades, lesson="", column="", scale=None, overwrite=False, memory=None, summaries=False):
    """The upload, and all that is said of it besides."""
    filling = Filling(roster_of(gradebook), memory or Memory(), scale, overwrite, summaries)
    upload = fill_in(filling, by_lesson(list(grades), lesson), column)
    return upload.data, " ".join(upload.warnings), " ".join(upload.done)


def rows_of(data, **options):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **options))


def whose(names, gradebook):
    """For each name in a download, the names on the roster that get its mark, or else the doubt."""
    people = roster_of(gradebook).people()
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder, "download.zip"), dict.fromkeys(names, b"{}"))
        download = read_downloads([path], [LISTS], Path(folder, "records"), Known(people=people))
    owners = {"/".join(file.parts): who for who, files in download.students.items() for file, _ in files}
    register, found = Register(people), []
    for who in map(owners.get, names):
        matches = register.matches(who) + register.team(who)
        found.append(register.doubt(who) or " + ".join(each.owner.name or each.owner.student for each in matches))
    return found
