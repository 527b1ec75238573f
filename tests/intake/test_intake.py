"""Whose each file is, and which one is marked."""

import struct

import pytest

from autograder.course import CourseError
from autograder.intake import unpacking
from autograder.intake.download import read_downloads
from autograder.intake.known import Known
from autograder.intake.submissions import submissions_of
from autograder.lms.people import Owner
from classes import LEAVES_THE_CARD, LISTS, QUEEN, blank, lesson_named, saved, solved, with_cell, write, zipped

NOTEBOOK = f"{LISTS}.ipynb"
DONE, SLIP = solved(), solved(LISTS, LEAVES_THE_CARD)


@pytest.fixture
def read(tmp_path):
    """The submissions in a download, by student and lesson. Every file must be accounted for."""

    def read(contents, name="download.zip"):
        download = read_downloads([write(tmp_path / name, contents)], [LISTS, QUEEN], tmp_path / "records", Known())
        outlines = [lesson_named(lesson).outline for lesson in (LISTS, QUEEN)]
        found, told = {}, [file.shown for file, _ in download.ignored]
        for owner, theirs in download.students.items():
            submissions, fates = submissions_of(owner, theirs, outlines)
            found |= {(owner.student, each.lesson): each for each in submissions}
            told += [shown for shown, _ in fates]
        assert [name for name in contents if not any(name in shown for shown in told)] == []
        return found

    return read


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("doejane_LATE_1234_98765_lesson-1.ipynb", "doejane_1234"),
        ("núñez_garcíajosé_77_5_my_2_3_work.ipynb", "núñez_garcíajosé_77"),
        ("LATE_anon_x7Kq2_98765_lesson.ipynb", "anon_x7Kq2"),
        ("Jane Doe_5678_assignsubmission_file/lesson.ipynb", "Jane Doe_5678"),
        ("Jane Doe_5678_assignsubmission_file_/week1/lesson.ipynb", "Jane Doe_5678"),
        ("Jane Doe_5678_assignsubmission_file_lesson.ipynb", "Jane Doe_5678"),
        ("Racko 1_jdoe_attempt_2026-10-02-23-59-01_lesson.ipynb", "jdoe"),
        ("101-22 - Jane Doe - Sep 24, 2024 926 PM/lesson.ipynb", "Jane Doe_101"),
        ("101-22 - Jane Doe-Ray - Sep 4, 2024 4:17 PM/lesson.ipynb", "Jane Doe-Ray_101"),
        ("शर्माराज_6_600_lesson.ipynb", "शर्माराज_6"),
        ("smith3rdjohn_9_900_lesson.ipynb", "smith3rdjohn_9"),
        ("ada/cs_101_01_racko.ipynb", "ada"),
        ("ada.txt", "ada"),
        ("ada.ipynb", "ada"),
        ("ada (1).ipynb.json", "ada"),
        (f"ada_{NOTEBOOK}", "ada"),
        ("ada_2026_10_02_final.ipynb", "ada_2026_10_02_final"),
        ("ada/deep/down/Untitled.ipynb", "ada"),
        (f"{LISTS}/ada.ipynb", "ada"),
        (f"submitted/ada/{LISTS}/{NOTEBOOK}", "ada"),
    ],
)
@pytest.mark.parametrize("name", ["download.zip", "folder"])
def test_each_kind_of_name_is_recognised(read, path, student, name):
    ((key, submission),) = read({path: DONE}, name).items()
    assert (key, submission.late, submission.doubts) == ((student, LISTS), "LATE" in path, [])


def test_one_notebook_belongs_to_its_name_or_else_to_its_folder(tmp_path):
    folder = write(tmp_path / "grace", {NOTEBOOK: DONE, "ada.ipynb": DONE})
    download = read_downloads([folder / NOTEBOOK, folder / "ada.ipynb"], [LISTS], tmp_path, Known())
    assert [owner.student for owner in download.students] == ["grace", "ada"]


def test_wrappers_zips_in_zips_and_clutter(read):
    found = read(
        {
            "week 3/ada.zip": zipped({"inner.zip": zipped({NOTEBOOK: DONE}), f"__MACOSX/._{NOTEBOOK}": b"\0"}),
            f"week 3/grace/{NOTEBOOK}": DONE,
            f"week 3/grace/{QUEEN}.ipynb": solved(QUEEN),
            "week 3/grace/.ipynb_checkpoints/old-checkpoint.ipynb": SLIP,
            "week 3/grace/notes.pdf": b"%PDF",
            "week 3/alan.ipynb": DONE,
            "week 3/roster.csv": b"student",
            "__MACOSX/week 3/._alan.ipynb": b"\0",
        }
    )
    assert set(found) == {("ada", LISTS), ("grace", LISTS), ("grace", QUEEN), ("alan", LISTS)}
    assert not any(each.doubts for each in found.values())


def test_an_lms_zip_inside_a_folder_is_a_class(read):
    inner = zipped({"ada_1_11_a.ipynb": DONE, "grace_2_12_b.ipynb": DONE, "index.html": b"<html>"})
    assert set(read({"export.zip": inner}, "folder")) == {("ada_1", LISTS), ("grace_2", LISTS)}


def test_blackboard_usernames_and_titles_may_hold_underscores(read):
    stem = "Lab_1_{}_attempt_2026-10-02-23-59-01"
    found = read(
        {
            stem.format("a_lovelace") + "_work.ipynb": DONE,
            stem.format("grace") + "_work.ipynb": DONE,
            stem.format("no_files") + ".txt": b"Name: No Files (no_files)\nAssignment: Lab_1\n",
        }
    )
    assert set(found) == {("a_lovelace", LISTS), ("grace", LISTS), ("no_files", "")}


@pytest.mark.parametrize(
    ("contents", "chosen", "review"),
    [
        ({"a/lesson.ipynb": blank()}, "lesson.ipynb", True),
        ({"a/lesson.ipynb": DONE, "a/lesson (1).ipynb": blank()}, "lesson.ipynb", False),
        ({"a/lesson.ipynb": DONE, "a/lesson (1).ipynb": DONE}, "lesson (1).ipynb", False),
        ({"a/lesson.ipynb": DONE, "a/lesson (1).ipynb": SLIP}, "lesson (1).ipynb", True),
        ({"a/lesson.ipynb": DONE, "a/lesson.py": LEAVES_THE_CARD.encode()}, "lesson.ipynb", False),
        ({"a/lesson.py": LEAVES_THE_CARD.encode()}, "lesson.py", True),
        ({"a/lesson.ipynb": DONE, "a/final.ipynb": saved(DONE)[:900]}, "lesson.ipynb", True),
        ({"a_1_20_new.ipynb": SLIP, "a_1_10_old.ipynb": DONE}, "a_1_20_new.ipynb", True),
        ({"a_1_20_a.ipynb": blank(), "a_1_21_answers.pdf": b"%PDF"}, "a_1_20_a.ipynb", True),
        ({"a_1_20_a.ipynb": DONE, "a_1_21_essay.pdf": b"%PDF"}, "a_1_20_a.ipynb", False),
        ({f"a/{NOTEBOOK}": DONE, f"a/{QUEEN}.ipynb": blank(QUEEN)}, NOTEBOOK, False),
        ({"a_1_20_new.ipynb": blank(), "a_1_10_old.ipynb": DONE}, "a_1_10_old.ipynb", False),
        (
            {"1-2 - A - Oct 1, 2026 1105 AM/a.ipynb": DONE, "1-2 - A - Oct 1, 2026 105 PM/b.ipynb": SLIP},
            "b.ipynb",
            False,
        ),
        (
            {"1-2 - A - Oct 1, 2026 105 PM/a.ipynb": DONE, "1-2 - A - Oct 2, 2026 105 PM/b.pdf": b"%PDF"},
            "a.ipynb",
            True,
        ),
    ],
)
def test_the_latest_file_with_work_in_it_is_marked(read, contents, chosen, review):
    (submission,) = read(contents, "folder").values()
    assert (submission.file.name, bool(submission.doubts)) == (chosen, review)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ada.ipynb", b"", "is empty"),
        ("ada.ipynb", saved(DONE)[:900], "cut short"),
        ("ada.ipynb", b"%PDF-1.7", "is a PDF"),
        ("ada.pdf", b"%PDF-1.7", "is a PDF"),
        ("ada_1_text.html", b"<html>", "web page"),
        ("ada.ipynb", b'{"cells": ' + b"[" * 10**5, "damaged"),
        ("ada.ipynb", {"cells": [{"source": "print(1)"}]}, "not one of this course's lessons"),
        ("ada.ipynb", with_cell(solved(), "#" * 2 * 10**6), "characters"),
        ("ada.zip", b"PK\x03\x04", "not a zip that can be opened"),
        (
            "ada.zip",
            zipped({"1.zip": zipped({"2.zip": zipped({"3.zip": zipped({NOTEBOOK: DONE})})})}),
            "inside more than",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_marked_has_its_cause_and_harms_nobody_else(read, name, content, cause):
    bad, good = read({name: content, "grace.ipynb": DONE}).values()
    assert bad.cells is None and cause in bad.doubts[0]
    assert good.cells and not good.doubts


def test_a_zips_names_never_reach_the_disk(read, tmp_path):
    names = ["../../ada.ipynb", f"{tmp_path}/grace.ipynb", "<b>=1+1.ipynb", "<i>=1+1.ipynb", "CON.ipynb"]
    students = [student for student, _ in read(dict.fromkeys(names, DONE))]
    assert len(students) == 5 and not any(set(student) & set("<>=/\\") or student == "CON" for student in students)
    assert [path.name for path in tmp_path.iterdir()] == ["download.zip"]


def test_a_link_is_not_followed(tmp_path):
    model = write(tmp_path / "solutions", {NOTEBOOK: DONE}) / NOTEBOOK
    (folder := tmp_path / "class").mkdir()
    (folder / "ada.ipynb").symlink_to(model)
    ((owner, theirs),) = read_downloads([folder], [LISTS], tmp_path / "records", Known()).students.items()
    (submission,), _ = submissions_of(owner, theirs, [lesson_named(LISTS).outline])
    assert "is a link" in submission.doubts[0]


def claiming(size, archive):
    """The zip, with its directory saying that every file is of this size."""
    first, *entries = archive.split(b"PK\x01\x02")
    return b"PK\x01\x02".join([first, *(each[:20] + struct.pack("<I", size) + each[24:] for each in entries)])


def test_one_students_bomb_is_refused_unread(read):
    bad, good = read({"ada.zip": claiming(2**31, zipped({NOTEBOOK: b"0"})), "grace.ipynb": DONE}).values()
    assert "is over 100 MB" in bad.doubts[0] and good.cells


def test_a_download_past_the_limits_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "download.zip"
    path.write_bytes(claiming(99 * 2**20, zipped({f"{number}.ipynb": b"0" for number in range(40)})))
    with pytest.raises(CourseError, match="would unpack to 3,961 MB, which is over the limit of 2,048 MB"):
        read_downloads([path], [LISTS], tmp_path, Known())
    monkeypatch.setattr(unpacking, "MAX_FILES", 30)
    with pytest.raises(CourseError, match="more than 30 files"):
        read_downloads([path], [LISTS], tmp_path, Known())


@pytest.mark.parametrize(("name", "cause"), [("nothing.zip", "nothing at"), ("", "no submissions")])
def test_a_wrong_path_is_named(tmp_path, name, cause):
    with pytest.raises(CourseError, match=cause):
        read_downloads([tmp_path / name], [LISTS], tmp_path / "records", Known())


def test_students_folders_are_not_taken_for_wrappers_nor_the_other_way_round(read):
    inner = zipped({"work.ipynb": DONE})
    contents = {f"hw1/ada/{NOTEBOOK}": DONE, "hw1/bo/answers.pdf": b"%PDF", "hw1/cy/submissions.zip": inner}
    found = read(contents | {"hw1/di/.ipynb_checkpoints/old.ipynb": DONE})
    assert {student: bool(each.cells) for (student, _), each in found.items()} == {
        "ada": True,
        "bo": False,
        "cy": True,
        "di": False,
    }


def test_a_lone_blackboard_file_goes_to_a_known_username_or_is_doubted(tmp_path):
    folder = write(tmp_path / "one", {"Racko_mary_smith_attempt_2026-10-05-23-59-01_a.ipynb": DONE})
    known = Known([Owner("smith"), Owner("mary_smith")])
    assert [each.student for each in read_downloads([folder], [LISTS], tmp_path, known).students] == ["mary_smith"]
    (((_, origin),),) = read_downloads([folder], [LISTS], tmp_path, Known()).students.values()
    assert "mary_smith or smith" in origin.doubt
