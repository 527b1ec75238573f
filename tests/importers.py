"""What each system's importer does with an upload, after its source code or its help pages.

Each takes the marks file and the feedback zip, and returns by student what they would then have: marks, and files.
"""

import io
import re
import zipfile

from gradebooks import rows_of


def files_in(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def canvas(marks, feedback, attachments):
    """`attachments` has each current one by its id: its user, and its name."""
    header, *rows = rows_of(marks)
    assert "Student" in header[0] and "ID" in header[1]
    assert all(row[1] or "Points Possible" in row[0] for row in rows)  # any other row would be a new student
    section = 4 if header[2:4] == ["SIS User ID", "SIS Login ID"] else 2
    assert header[section] == "Section" and re.fullmatch(r".+ \(\d+\)", header[section + 1])
    assert len(header) == section + 2  # any other column would be taken for a change
    given = {row[1]: row[-1] for row in rows if row[1] and row[-1]}
    received = {}
    for name, data in files_in(feedback).items():
        parts = [part for part in name.split("_") if part != "LATE"]
        user, attachment = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
        assert "/" not in name and not parts[-1].startswith("link") and attachments[attachment][0] == user
        assert user not in received
        received[user] = attachments[attachment][1], data
    return given, received


def moodle(marks, feedback, folders):
    """`folders` has the participants for each number that a folder may have."""
    header, *rows = rows_of(marks)
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
    given = {}
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        if row["Grade"] and 0 <= float(row["Grade"]) <= float(row["Maximum grade"]):
            given[row["Identifier"].removeprefix("Participant ")] = row["Grade"]
    received = {}
    for name, data in files_in(feedback).items():
        folder, file = name.split("/")
        _, number, *plugin = folder.split("_", 4)
        assert plugin[:2] == ["assignsubmission", "file"]
        for participant in folders[number]:
            assert participant not in received
            received[participant] = file, data
    return given, received


def blackboard(marks):
    header, *rows = rows_of(marks.decode("utf-16").encode(), delimiter="\t")
    known = {"Last Name", "First Name", "Username", "Grading Notes", "Notes Format"}
    known |= {"Feedback to Learner", "Feedback Format"}
    assert len(set(header) - known) == 1  # a heading without an id would make a new column
    (column,) = [heading for heading in header if re.search(r"\|\d+$", heading)]
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert {row["Feedback Format"] for row in rows if row["Feedback to Learner"]} == {"HTML"}
    given = {row["Username"]: row[column] for row in rows if row[column][:1].isdigit()}
    return given, {row["Username"]: row["Feedback to Learner"] for row in rows if row["Feedback to Learner"]}


def brightspace(marks, feedback, folders):
    """`folders` has the student for each folder of the download."""
    header, *rows = rows_of(marks)
    assert header[0] in ("OrgDefinedId", "Username") and header[-1] == "End-of-Line Indicator"
    assert {row[-1] for row in rows} == {"#"}
    (column,) = [index for index, heading in enumerate(header) if " Grade" in heading]
    received = {folders[name.partition("/")[0]]: data for name, data in files_in(feedback).items()}
    return {row[0].lstrip("#"): row[column] for row in rows if row[column]}, received
