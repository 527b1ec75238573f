"""Sheets go out, are filled in and mistreated, and come back."""

import csv
import shutil
import zipfile
from contextlib import closing

import pytest
from nbgrader.api import Gradebook
from openpyxl import load_workbook

from autograder.commands.sheets import read_sheets, sheets
from autograder.course import Course, CourseError
from autograder.grading.run import grade as grade_class
from autograder.intake.roster import read_roster
from autograder.marking import reading
from autograder.sandbox.workers import Workers
from classes import QUEEN, cell_of, grades_of, sheet, solved, write
from courses import copy_course
from students import ROOT

ROSTER = "Username,Name,Section\nada,Ada Lovelace,A\nben,Ben Okri,A\ncy,Cy Young,A\n"
ROSTER += "di,Di Zoë,B\ned,Ed,B\nflo,Flo,B\ngus,Gus,B\n"
ANSWERS = {
    "ada": 'By Ada Lovelace.\nMemory helps; "a lot", I think.',
    "ben": '=HYPERLINK("x", "y") \x07',
    "cy": "#N/A",
    "di": "Très bien. " * 4000,
    "ed": "YOUR ANSWER HERE",
}
FULL, HALF = [0.5, 0.5, 1, 0.5, 0.5, 1], [0.5, 0, 1, 0, 0.5, 0]
PARTS, COMMENT, MARKER = 4, 10, 11  # columns, from 0
DECISION = 8


def answering(text):
    cell_of(notebook := solved(QUEEN), "written-queen").source = text
    return notebook


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    course = copy_course(folder, [QUEEN])
    shutil.copytree(ROOT / "course" / "guides", course.root / "course" / "guides")
    files = {f"{student}.ipynb": answering(text) for student, text in ANSWERS.items()} | {"flo.pdf": b"%PDF-1.7"}
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    with closing(Workers(1)) as workers:
        grade_class(course, [write(folder / "class", files)], read_roster(folder / "roster.csv"), 1, workers)
    return course


@pytest.fixture
def course(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(graded.root, tmp_path / "course"))
    return Course.at(tmp_path / "course")


class Sheet:
    """A sheet in a marker's hands."""

    def __init__(self, course, name=f"{QUEEN}-ana", round=1):
        self.path = course.records / "marking" / f"round-{round}" / f"{name}.xlsx"
        self.header, *self.rows = map(list, load_workbook(self.path).worksheets[0].values)

    def of(self, student):
        return next(row for row in self.rows if student in (row[1] or "").split("\n"))

    def put(self, student, values, start=PARTS):
        self.of(student)[start : start + len(values)] = values
        return self

    def saved(self, name="back.xlsx"):
        book = load_workbook(self.path)
        book.worksheets[0].delete_rows(1, 100)
        for row, values in enumerate([self.header, *self.rows], start=1):
            for column, value in enumerate(values, start=1):
                book.worksheets[0].cell(row, column, value)
        book.save(path := self.path.parents[4] / name)
        return path


@pytest.fixture
def ana(course):
    sheets(markers="ana")
    return Sheet(course)


def scores(course):
    return {student: row["score"] for student, row in grades_of(course, QUEEN).items()}


def who_marked(course):
    return {
        row["student"]: (row["score"], row["marker"]) for row in sheet(course.records / "marking" / "marked.csv")
    }


def in_formgrader(course, student, score):
    with Gradebook(course.db_url, "cardtable") as gradebook:
        gradebook.find_grade("written-queen", QUEEN, QUEEN, student).manual_score = score
        gradebook.db.commit()


def refused(course, words, *paths, **options):
    with pytest.raises(CourseError, match=words):
        read_sheets(list(paths), **options)
    with Gradebook(course.db_url, "cardtable") as gradebook:
        assert gradebook.find_grade("written-queen", QUEEN, QUEEN, "cy").manual_score is None


def test_the_round_trip_empties_the_list_and_says_who_marked_what(course, capsys):
    sheets("05", markers="ana, Bo Li")
    ana, bo, todo = Sheet(course), Sheet(course, f"{QUEEN}-bo-li"), Sheet(course, "todo")
    assert [len(each.rows) for each in (ana, bo, todo)] == [2, 2, 2]
    assert ana.of("ada")[2] == ANSWERS["ada"] and "Mean score" in ana.of("ada")[3]
    assert ana.header[PARTS] == "Part 1 (0 to 0.5)\nlists at least three strategies, each with its mean score"
    ana.put("ada", [*FULL, "- Clear._x000D_\n- <b>Kind</b>."]).put("ben", HALF)
    bo.put("cy", [0] * 6).put("di", [*HALF, None, "Cleo"])
    todo.put("flo", ["Score", 12.5, "Marked from the printout", "Dr Wu"], DECISION).put("gus", ["excuse"], DECISION)
    read_sheets([ana.saved("a.xlsx"), bo.saved("b.xlsx"), todo.saved("c.xlsx")])
    assert "Nothing is left" in capsys.readouterr().out
    assert scores(course) == {
        "ada": "20",
        "ben": "18",
        "cy": "16",
        "di": "18",
        "ed": "16",
        "flo": "12.5",
        "gus": "",
    }
    assert grades_of(course, QUEEN)["gus"]["status"] == "excused"
    assert who_marked(course) == {
        "ada": ("4", "ana"),
        "ben": ("2", "ana"),
        "cy": ("0", "Bo Li"),
        "di": ("2", "Cleo"),
    }
    assert "- Clear. - <b>" in grades_of(course, QUEEN)["ada"]["note"]
    assert "&lt;b&gt;Kind" in (course.records / "feedback" / "ada" / QUEEN / f"{QUEEN}.html").read_text("utf-8")
    sheets()
    assert "nothing to mark or decide" in capsys.readouterr().out


def test_a_sheet_holds_no_formula_solution_or_name_that_it_should_not(course):
    sheets(anonymous=True)
    paths = list(course.records.glob("marking/round-1/*.xlsx"))
    texts = [
        zipfile.ZipFile(path).read(name).decode() for path in paths for name in zipfile.ZipFile(path).namelist()
    ]
    for secret in ("Lovelace", "Okri", "flo.pdf", ">gus", "0.999 ** 500", "def switchCard", "seed", "<f>"):
        assert secret not in " ".join(texts)
    marker = Sheet(course, f"{QUEEN}-marker")
    assert {cell.data_type for cell in load_workbook(marker.path).worksheets[0]["C"]} == {"s"}
    answers = sorted(row[2] for row in marker.rows)
    assert answers[:2] == ["#N/A", '\'=HYPERLINK("x", "y")  ']
    assert answers[3].startswith("[This is longer than the row shows") and "Cut short" in answers[3]
    next(row for row in marker.rows if row[2].startswith("By [name]."))[PARTS:COMMENT] = FULL
    read_sheets([marker.saved()])
    assert scores(course)["ada"] == "20"


def test_sections_stay_together_and_no_run_replaces_a_sheet(course, capsys):
    sheets(by_section=True)
    sheets(by_section=True, markers="ana,bo,cy")
    assert "Earlier sheets have 6 of these rows" in capsys.readouterr().out
    assert [len(Sheet(course, f"{QUEEN}-{name}").rows) for name in "ab"] == [3, 1]
    assert [len(Sheet(course, f"{QUEEN}-{name}", 2).rows) for name in ("ana", "bo")] == [3, 1]
    sheets(new=True)
    assert not (course.records / "marking" / "round-3").exists()
    with pytest.raises(CourseError, match="same name"):
        sheets(markers="Ana,ana")


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_csv_is_read_with_decimal_commas_and_columns_of_the_markers_own(course, ana, encoding, delimiter):
    ana.put("di", ["0,5", " 0.5", "1,0", ".5", "0", "1", "Très bien, déjà fini"])
    ana.rows.append(["Total", None, None, None, *FULL])
    with open("back.csv", "w", encoding=encoding, newline="") as file:
        rows = [["Marks for week 5"], *([*row[:2], "notes", *row[2:]] for row in (ana.header, *ana.rows)), []]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    read_sheets([course.root / "back.csv"])
    assert scores(course)["di"] == "19.5"
    assert "Très bien, déjà fini" in grades_of(course, QUEEN)["di"]["note"]


def test_one_bad_cell_stores_nothing_and_each_is_named(course, ana):
    ana.put("cy", FULL).put("ada", [5, *FULL[1:]]).put("ben", [0.5, None, 1]).put("di", ["nan", *FULL[1:]])
    refused(
        course,
        r'(?s)row 2: column E takes a number from 0 to 0.5, not "5".*row 3: column F is empty.*row 5',
        ana.saved(),
    )


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["score", 21], "from 0 to 20"),
        (["score"], "needs a number"),
        (["accept"], "no mark to accept"),
        (["excuse", 3], "takes nothing"),
        (["pass"], "must be one of"),
        ([None, 12], "must be one of"),
    ],
)
def test_a_bad_decision_stops_the_marks_as_well(course, ana, cells, words):
    refused(
        course,
        words,
        ana.put("cy", FULL).saved(),
        Sheet(course, "todo").put("gus", cells, DECISION).saved("t.xlsx"),
    )


def test_rows_that_were_sorted_whole_or_lost_are_reported(course, ana, capsys):
    ana.put("ada", [*FULL[:5], "\N{FULLWIDTH DIGIT ONE}"]).put("cy", HALF).rows.remove(ana.of("ben"))
    ana.rows.reverse()
    ana.of("ada")[2] += " (the marker's own note)"
    read_sheets([ana.saved()])
    said = capsys.readouterr().out
    assert "were sorted" in said and "lost 1 row, still to be done: ben" in said
    assert who_marked(course) == {"ada": ("4", "ana"), "cy": ("2", "ana")}


@pytest.mark.parametrize("columns", [slice(0, 1), slice(1, 2), slice(2, 11), slice(4, 13)])
def test_columns_that_were_sorted_alone_are_refused(course, ana, columns):
    ada, cy = ana.put("ada", FULL).put("cy", HALF).of("ada"), ana.of("cy")
    ada[columns], cy[columns] = cy[columns], ada[columns]
    refused(course, "rows 2, 4 cannot be one student's", ana.saved())


def test_files_that_are_not_these_records_sheets_are_refused(course, ana):
    refused(course, "has no column Code", course.records / "grades.csv")
    refused(course, "holds no .xlsx", course.records / "results")
    ana.put("cy", FULL).of("cy")[0] = ana.of("cy")[-1] = None
    refused(course, "row 4: it is filled in, but it has no student's code", ana.saved())
    ana.header[PARTS] = "First"
    refused(course, 'one column headed "Part 1', ana.saved())
    ana.rows = [["BCDFGHJK"]]
    refused(course, "no row that was handed out", ana.saved())


def test_a_sheet_may_come_back_many_times_but_an_older_copy_undoes_nothing(course, ana, capsys):
    old = ana.put("ada", [*HALF, "Thin."]).saved("old.xlsx")
    read_sheets([old])
    new = ana.put("ada", [*FULL, None]).put("ben", HALF).saved()
    read_sheets([new])
    assert "ada, 05-queen-strategy: 2 is now 4" in capsys.readouterr().out
    assert "Thin" not in grades_of(course, QUEEN)["ada"]["note"]
    refused(course, "an older state", old)
    refused(
        course,
        "ada has 4 from ana, and this row has 0 from bo",
        ana.put("ada", [*[0] * 6, None, "bo"]).saved("bo.xlsx"),
    )
    in_formgrader(course, "ben", 3)
    read_sheets([new])
    assert who_marked(course) == {"ada": ("4", "ana"), "ben": ("3", "formgrader")}


def test_a_mark_given_meanwhile_is_a_conflict_that_is_settled_once(course, ana):
    in_formgrader(course, "ada", 1)
    back = ana.put("ada", FULL).put("cy", HALF).saved()
    refused(course, "ada has 1 from formgrader, and this row has 4 from ana", back)
    read_sheets([back], skip_conflicts=True)
    read_sheets([back])
    assert who_marked(course) == {"ada": ("1", "formgrader"), "cy": ("2", "ana")}
    read_sheets([back], overwrite=True)
    assert who_marked(course)["ada"] == ("4", "ana")


def test_two_markers_who_differ_are_a_conflict_that_no_option_decides(course, ana):
    sheets(markers="bo")
    both = ana.put("cy", FULL).saved(), Sheet(course, f"{QUEEN}-bo", 2).put("cy", HALF).saved("bo.xlsx")
    refused(course, "cy has 2 from bo here, and 4 from ana", *both, overwrite=True)


def test_new_work_is_a_conflict_only_where_it_matters_and_is_marked_again(course, ana, grade, tmp_path):
    read_sheets([ana.put("cy", HALF).saved()])
    same = answering(ANSWERS["ben"])
    cell_of(same, "answer-strategy").source += "\n# again"
    files = {"ada.ipynb": answering("Another"), "ben.ipynb": same, "cy.ipynb": answering("Better")}
    grade(write(tmp_path / "again", files | {"gus.pdf": b"%PDF"}))
    todo = Sheet(course, "todo").put("gus", ["score", 0], DECISION).saved("t.xlsx")
    back = ana.put("ada", FULL).put("ben", HALF).saved()
    with pytest.raises(CourseError, match=r"(?s)ada has handed in another answer.*gus has handed in something new"):
        read_sheets([back, todo])
    read_sheets([back, todo], skip_conflicts=True)
    assert (who_marked(course), scores(course)["gus"]) == ({"ben": ("2", "ana"), "cy": ("2", "ana")}, "")

    sheets(markers="bo", new=True)
    again = Sheet(course, f"{QUEEN}-bo", 2)
    assert [row[2] for row in again.rows] == ["Another", "Better"]
    assert grades_of(course, QUEEN)["cy"]["status"] == "review"
    read_sheets([again.put("cy", HALF).saved()])
    assert (who_marked(course)["cy"], grades_of(course, QUEEN)["cy"]["status"]) == (("2", "bo"), "graded")


def test_new_work_is_new_though_the_sheet_with_the_old_is_still_out(course, ana, grade, tmp_path):
    grade(write(tmp_path / "again", {"ada.ipynb": answering("Another")}))
    sheets(markers="bo", new=True)
    assert [row[2] for row in Sheet(course, f"{QUEEN}-bo", 2).rows] == ["Another"]


def test_a_run_that_is_killed_after_storing_can_be_repeated(course, ana, monkeypatch):
    backs = [ana.put("ada", FULL).saved(), Sheet(course, "todo").put("flo", ["score", 9], DECISION).saved("t.xlsx")]
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(reading, "save_tickets", lambda *_: 1 / 0)
        read_sheets(backs)
    read_sheets(backs)
    assert (scores(course)["ada"], grades_of(course, QUEEN)["flo"]["note"].count("given 9")) == ("20", 1)
    read_sheets([ana.put("ada", HALF).saved()])
    assert scores(course)["ada"] == "18"


def test_marked_answers_can_go_to_a_second_marker(course, ana):
    read_sheets([ana.put("ada", FULL).put("ben", HALF).saved()])
    sheets(markers="bo", marked_too=True)
    read_sheets([Sheet(course, f"{QUEEN}-bo", 2).put("ada", HALF).put("ben", HALF).saved()])
    assert who_marked(course) == {"ada": ("2", "bo"), "ben": ("2", "bo")}
