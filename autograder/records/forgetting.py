"""Removes every trace of a student from the records."""

import csv
import glob
import io
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from autograder.files.whole import write_whole
from autograder.intake.roster import Register
from autograder.lms.people import Owner, Person, name_key
from autograder.records import backup
from autograder.records.entering import Request, enter
from autograder.records.exchange import released_pages
from autograder.records.grades import Grade, grades_of
from autograder.records.publish import publish
from autograder.records.records import Records, stored_owners
from autograder.records.rosters import enrolments, everybody, save_enrolment, the_one
from autograder.records.students import Students

BY_STUDENT = ("feedback", "autograded", "originals", "attempts", "submitted")
MADE_AGAIN = ("grades.csv", "exercises.csv", "report.html", "similar", "tournaments/*/*.html", "marking")


def identities(records: Records, text: str) -> list[Owner]:
    """All that one student is known as. Moodle gives them a new number for each lesson."""
    people = everybody(enrolments(records.folder).values())
    owners = [*stored_owners(records.folder), *(grade.owner for grade in grades_of(records))]
    owners += [Owner(student) for student in records.database.students() - {who.student for who in owners}]
    register, known = Register(people), Students(owners, people)
    found = known.all_called(text)
    first = found[0] if found else known.find(text)
    theirs = _rows_like(the_one(first, register), people)
    same = [who for who in owners if the_one(who, register) in theirs]
    everything = {who.student: who for who in (first, *same, *(row.owner for row in theirs))}
    if any(who.student not in everything for who in found):
        known.find(text)  # which says whom it may mean
    return list(everything.values())


def _rows_like(row: Person | None, people: list[Person]) -> list[Person]:
    """A row of a roster, and those of other lessons' rosters that are the same student."""
    if not row:
        return []
    return [row, *(each for each in people if each.ids & row.ids and _may_be_one(each.owner.name, row.owner.name))]


def _may_be_one(name: str, other: str) -> bool:
    return not name or not other or sorted(name_key(name).split()) == sorted(name_key(other).split())


def forget(records: Records, owners: Iterable[Owner]) -> None:
    """The files that say who they are go last, so that the same command can finish what a kill has cut short."""
    folder, students = records.folder, {who.student for who in owners}
    shared = [grade for grade in grades_of(records) if students.intersection(grade.partners)]
    _leave_partners_their_marks(records, shared, students)
    records.database.db.execute("PRAGMA secure_delete = ON")
    with records.database.db:
        records.database.remove(students)
        records.ledger.remove(students)
    records.database.db.execute("VACUUM")  # earlier edits have left their words in the free pages

    _remove(path for pattern in (*MADE_AGAIN, "**/.*.part", "**/*.damaged") for path in folder.glob(pattern))
    for path in folder.glob("tournaments/*/aliases.json"):
        _remove_aliases(path, students)
    for path in (*folder.glob("files.csv"), *folder.glob("tournaments/*/key.csv")):
        _remove_rows(path, students)
    for grade in shared:  # these may show the student's work or name
        _remove(folder / kind / grade.owner.student / grade.lesson for kind in ("feedback", "autograded"))
    _remove(path for student in students for path in released_pages(folder, student))
    names = [glob.escape(student) for student in students]
    _remove(path for name in names for kind in BY_STUDENT for path in folder.glob(f"{kind}/{name}"))
    _remove(path for name in names for path in folder.glob(f"exchange/*/inbound/{name}+*"))
    _remove(path for name in names for path in folder.glob(f"{backup.BACKUP}/results/*/{name}.json"))
    _remove(folder.glob(f"{backup.BACKUP}/rosters"))
    backup.copy_gradebook(folder, records.database.db)

    _remove(path for name in names for path in folder.glob(f"results/*/{name}.json"))
    for lesson, enrolled in enrolments(folder).items():
        enrolled.remove(students)
        save_enrolment(folder, lesson, enrolled)
    publish(records)


def _leave_partners_their_marks(records: Records, partners: list[Grade], leaving: set[str]) -> None:
    """Their mark may rest on the work of the one who goes, or on a decision in that one's name."""
    requests, why = [], "the mark of work with a partner who is no longer in the records"
    for grade in partners:
        student, lesson = grade.owner.student, grade.lesson
        rests_on = {grade.holder, *(decision.owner.student for decision in grade.decisions)}
        if student not in leaving and rests_on & leaving and grade.score is not None:
            score = min(max(grade.score, 0), grade.max_score or 0)
            requests.append(Request(student, lesson, "score", score, why=why))
            if grade.score > score:
                requests.append(Request(student, lesson, "adjust", grade.score - score, why="extra credit"))
    enter(records, decisions=requests)


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _remove_aliases(path: Path, students: set[str]) -> None:
    try:
        aliases = json.loads(path.read_bytes())
    except ValueError:  # what is left of it may still name them
        return path.unlink()
    aliases["by_student"] = {key: alias for key, alias in aliases["by_student"].items() if key not in students}
    write_whole(path, json.dumps(aliases).encode())


def _remove_rows(path: Path, students: set[str]) -> None:
    """A file that was passed over, such as a receipt, has no student beside it, but has their name in its own."""
    try:
        header, *rows = csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""))
        column = header.index("student")
    except (ValueError, csv.Error):  # a spreadsheet has saved it in another form, and it can be made again
        return path.unlink()
    kept, out = [row for row in rows if row[column:] and row[column] not in {*students, ""}], io.StringIO()
    csv.writer(out).writerows([header, *kept])
    write_whole(path, out.getvalue().encode())
