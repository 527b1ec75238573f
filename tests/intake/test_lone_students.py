"""Downloads that look like one student's work, and may be a class."""

import pytest

from autograder.intake.download import read_downloads
from autograder.intake.known import Known
from autograder.intake.roster import read_roster
from autograder.intake.submissions import submissions_of
from classes import LISTS, QUEEN, blank, lesson_named, solved, write

DONE = solved()
# None of these is a rival to DONE, so nothing but the names can show that a student is about to be lost.
SECOND_FILES = {"the same": DONE, "untouched": blank(), "another lesson": solved(QUEEN), "a PDF": b"%PDF"}


@pytest.fixture
def doubts(tmp_path):
    """By student, the doubts about these downloads."""

    def doubts(downloads, enrolled=()):
        (roster := tmp_path / "roster.csv").write_text("\n".join(["Username", "somebody", *enrolled]))
        paths = [write(tmp_path / name, files) for name, files in downloads.items()]
        known = Known(people=read_roster(roster).people())
        download = read_downloads(paths, [LISTS, QUEEN], tmp_path / "records", known)
        outlines = [lesson_named(lesson).outline for lesson in (LISTS, QUEEN)]
        return {
            who.student: "; ".join(each for one in submissions_of(who, files, outlines)[0] for each in one.doubts)
            for who, files in download.students.items()
        }

    return doubts


@pytest.mark.parametrize("form", ["week 3/{}.ipynb", f"week 3/{{}}/{LISTS}.ipynb", f"a/b/{{}}_{LISTS}.ipynb"])
@pytest.mark.parametrize("names", [("ada", "bo", "cy"), ("20261", "20262", "20263")])
def test_a_folder_of_one_folder_of_students_is_a_class(doubts, form, names):
    assert doubts({"class": {form.format(name): DONE for name in names}}) == dict.fromkeys(names, "")


def test_the_roster_settles_it_either_way(doubts):
    assert doubts({"one": {"week 3/ada.ipynb": DONE, "week 3/bo.ipynb": DONE}}, ["ada"]) == {"ada": "", "bo": ""}
    assert doubts({"two": {f"ada/{name}.ipynb": DONE for name in ("x", "y", "z")}}, ["ada"]) == {"ada": ""}


def test_one_students_drafts_stay_one_students(doubts):
    names = ("Untitled1", "racko final", "hw3_v2", "old/Untitled", LISTS)
    assert doubts({"class": {f"ada/{name}.ipynb": DONE for name in names}}) == {"ada": ""}


@pytest.mark.parametrize("second", SECOND_FILES.values(), ids=SECOND_FILES)
def test_two_unknown_names_are_put_to_a_person(doubts, second):
    found = doubts({"class": {"week 3/ada.ipynb": DONE, "week 3/bo.ipynb": second}})
    assert "ada, bo were read as one student's work" in found["week 3"]


@pytest.mark.parametrize("second", SECOND_FILES.values(), ids=SECOND_FILES)
def test_zips_that_hold_the_same_name_are_put_to_a_person_and_the_remedy_works(doubts, tmp_path, second):
    found = doubts({"zips/ada.zip": {"homework.ipynb": DONE}, "zips/bo.zip": {"homework.ipynb": second}})
    assert "ada.zip, bo.zip were read as one student's work" in found["homework"]
    assert set(doubts({"zips": {}})) == {"ada", "bo"}


def test_a_name_in_two_downloads_is_doubted_only_within_one_lesson(doubts):
    first, second = {"ada.ipynb": DONE, "bo.ipynb": DONE}, {"ada.ipynb": blank(), "bo.ipynb": solved(QUEEN)}
    found = doubts({"first.zip": first, "second.zip": second})
    assert "in 2 downloads" in found["ada"] and not found["bo"]
