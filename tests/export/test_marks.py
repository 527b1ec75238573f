"""Gradebooks filled in."""

import io

import pytest
from openpyxl import Workbook

from autograder.course import CourseError
from autograder.export.memory import Memory
from autograder.lms.people import owner
from classes import LISTS, QUEEN
from gradebooks import BRIGHTSPACE, CANVAS, GRADEBOOKS, JOSE, MOODLE, exported, mark, rows_of

SAVED = {
    "plain": lambda text: text.encode(),
    "excel": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
}
each_system = pytest.mark.parametrize(("lms", "text"), GRADEBOOKS.items(), ids=GRADEBOOKS)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@each_system
def test_the_mark_is_filled_in_and_the_file_is_saved_as_it_came(lms, text, save):
    data, warnings, _ = exported(save(text.format("", "")), mark(JOSE[lms], 17.5), mark(owner("aray"), None))
    assert data == save(text.format(17.5, ""))
    is_refused = lms in ("canvas", "moodle") and "é".encode() not in data
    assert "another encoding" in warnings if is_refused else not warnings


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("mac-roman", "Lefèvre"),
        ("cp1250", "Wałęsa"),
        ("cp1250", "Šťastný"),
        ("cp1251", "Иванов"),
        ("cp1252", "Cœur"),
    ],
)
@each_system
def test_names_come_back_unharmed_from_any_code_page(lms, text, encoding, name):
    text = text.replace("Ray", name).replace("é", "e")
    data, *_ = exported(text.format("", "").encode(encoding), mark(JOSE[lms], 4))
    assert data.decode(encoding) == text.format(4, "")


@each_system
def test_a_workbook_works_as_the_text_does(lms, text):
    workbook, saved = Workbook(), io.BytesIO()
    for row in rows_of(text.format("", "").encode()):
        workbook.active.append([int(cell) if cell in ("1234", "99", "3") else cell or None for cell in row])
    workbook.create_sheet("Notes").append(["Name", "To do"])
    workbook.save(saved)
    data, warnings, _ = exported(saved.getvalue(), mark(JOSE[lms], 17.5))
    assert (data, warnings) == (text.format(17.5, "").replace("\n", "\r\n").encode(), "")


@each_system
def test_what_somebody_added_around_the_class_is_not_uploaded(lms, text):
    added = f"CS1, autumn\n\n{text}\nTotal,,,,\n"
    assert exported(added.format("", ""), mark(JOSE[lms], 2))[:2] == (text.format(2, "").encode(), "")


@pytest.mark.parametrize(
    ("gradebook", "upload"),
    [
        (
            "Student,ID,Section,Notes,Essay (7),Racko lists (8),Current Score\n Points Possible,,,,10,20,(read only)\nJo,1,A,shy,9,,90",
            "Student,ID,Section,Racko lists (8)\n Points Possible,,,20\nJo,1,A,5\n",
        ),
        (
            "Username,Availability,Total [Total Pts: up to 9 Score] |1,Essay [Total Pts: 9 Score] |2,Racko lists [Total Pts: 20 Score] |3\njo,Yes,9,9,",
            '"Username","Racko lists [Total Pts: 20 Score] |3"\n"jo","5"\n',
        ),
        (
            "Username,Essay Points Grade,Racko lists Points Grade,Adjusted Final Grade Numerator,End-of-Line Indicator\n#jo,9,,9,#",
            "Username,Racko lists Points Grade,End-of-Line Indicator\n#jo,5,#\n",
        ),
    ],
    ids=["canvas", "blackboard", "brightspace"],
)
def test_no_copy_of_another_assignments_marks_is_uploaded(gradebook, upload):
    assert exported(gradebook, mark(owner("jo", "jo"), 5))[0] == upload.encode()


@pytest.mark.parametrize("student", ["jdoe", "1234", "Jose Doe"])
def test_a_plain_files_name_is_matched_by_any_id_or_by_name(student):
    assert exported(CANVAS.format(""), mark(owner(student, student), 5))[0] == CANVAS.format(5).encode()


def test_namesakes_are_left_to_a_person():
    grades = mark(JOSE["brightspace"], 17), mark(owner("008"), 4)
    data, warnings, done = exported(BRIGHTSPACE.format("") + "#009,Doe,José,,#\n", *grades)
    assert b"17" not in data and b"Al,4,#" in data and done.startswith("1 mark ")
    assert "2 people on the roster have this name): Jose Doe_31 (17)" in warnings


def test_somebody_who_has_left_the_class_is_listed_until_they_are_excused():
    stays, gone = mark(JOSE["canvas"], 17), "gone_7_1_a.ipynb"
    assert "gone_7 (12)" in exported(CANVAS.format(""), stays, mark(gone, 12))[1]
    assert exported(CANVAS.format(""), stays, mark(gone, None, excused=True))[1] == ""


def test_other_points_in_the_lms_are_pointed_out_and_scaled_on_request():
    text, grade = CANVAS.replace("20.00", "100"), mark(JOSE["canvas"], 17.5)
    assert "its column is out of 100" in exported(text.format(""), grade)[1]
    assert exported(text.format(""), grade, scale=True)[:2] == (text.format(87.5).encode(), "")


def test_scaling_has_to_be_asked_for_only_once():
    text, memory = CANVAS.replace("20.00", "100"), Memory()

    def cell_after(cell, score, **options):
        return rows_of(exported(text.format(cell), mark(JOSE["canvas"], score), memory=memory, **options)[0])[2][-1]

    assert cell_after("", 16, scale=True) == "80"
    assert cell_after("80", 17) == "85"
    assert cell_after("85", 17, scale=False) == cell_after("17", 17) == "17"


@each_system
def test_somebody_elses_mark_is_kept_and_the_kits_own_is_replaced(lms, text):
    memory = Memory()

    def after(cell, score, **options):
        data, warnings, done = exported(text.format(cell, ""), mark(JOSE[lms], score), memory=memory, **options)
        return data.decode(), warnings, done

    assert after("", 16)[0] == text.format(16, "")
    for _ in range(2):  # the first of these was never uploaded
        data, warnings, _ = after("16.00", 18)
        assert data == text.format(18, "") and "16.00 to 18" in warnings
    data, warnings, done = after("12", 18)
    assert data == text.format(12, "") and "12 (not 18)" in warnings and done.startswith("0 marks")
    assert after("12", 18, overwrite=True)[0] == text.format(18, "")
    grades = mark(JOSE[lms], None), mark(owner("Al Ray", "Al Ray"), 3)
    assert "no longer holds" in exported(text.format(18, ""), *grades, memory=memory)[1]
    assert "16 (not 18)" in after("16", 18)[1]  # 18 did arrive, so a person has gone back to the older mark


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_student_who_was_excused_in_the_lms_stays_excused(overwrite):
    data, warnings, _ = exported(CANVAS.format("EX"), mark(JOSE["canvas"], 16), overwrite=overwrite)
    assert data == CANVAS.format("EX").encode() and "has EX there" in warnings


def test_comments_reach_moodle_as_text_and_replace_only_the_kits_own():
    memory = Memory()

    def comment(old, *comments, encoding="utf-8", **options):
        grade = mark(JOSE["moodle"], 3, comments=list(comments))
        data, warnings, _ = exported(MOODLE.format("", old).encode(encoding), grade, memory=memory, **options)
        return data.decode(encoding).splitlines()[1].rpartition(",")[2], "comments were kept" in warnings

    assert comment("", "=1 <b>") == ("'=1 &lt;b&gt;", False)
    assert comment("<p>'=1 &lt;b&gt;</p>", "Better") == ("Better", False)
    assert comment("Better") == ("", False)
    assert comment("See me") == ("See me", False)
    assert comment("See me", "Better") == ("See me", True)
    assert comment("See me", "Better", overwrite=True) == ("Better", False)
    assert comment("", "♠", encoding="cp1252") == ("&#9824;", False)


def with_columns(*titles, cell="1"):
    headings = ",".join(f'"{title} ({number})"' for number, title in enumerate(titles))
    return f"Student,ID,Section,{headings}\nJo,1,A{',' * len(titles)}\nAl,2,A,{cell}\n"


def filled(gradebook, *lessons, **options):
    grades = [mark(owner("1"), 5, lesson, 0 if lesson == "00-start" else 20) for lesson in lessons]
    return [heading.rpartition(" (")[0] for heading in rows_of(exported(gradebook, *grades, **options)[0])[0][3:]]


@pytest.mark.parametrize(
    "title", ["Week 3: Racko lists", "Woche 3 Racko Lists", "HW2 - RACKO LISTS (in pairs)", "Lists (Racko)", LISTS]
)
def test_a_column_is_found_by_its_title(title):
    assert filled(with_columns("Essay", title), LISTS) == [title]


@pytest.mark.parametrize(
    "titles",
    [
        ["Essay", "Homework 3"],
        ["Essay", "Racko lists quiz"],
        ["Essay", "Quiz 2: Racko lists"],
        ["Essay", "What I thought of Racko and lists"],
        ["Week 3: Racko lists", "Week 4: Racko lists"],
        ["Week 3: Racko lists", "Racko lists again"],
        ["Essay"],
    ],
)
def test_a_column_is_never_guessed(titles):
    with pytest.raises(CourseError, match=f'--column .*"{titles[0]}"'):
        filled(with_columns(*titles), LISTS)


def test_the_plainest_title_wins_and_one_that_fits_two_lessons_is_neithers():
    assert filled(with_columns("Racko lists quiz", "Racko lists"), LISTS) == ["Racko lists"]
    assert filled(with_columns("Racko lists", "Queen strategy"), LISTS, "12-racko-lists", QUEEN) == [
        "Queen strategy"
    ]


def test_the_only_column_is_filled_if_it_is_empty_and_may_be_the_lessons():
    assert filled(with_columns("Homework 3", cell=""), LISTS) == ["Homework 3"]
    with pytest.raises(CourseError, match="--column"):
        filled(with_columns("Start-of-term survey", cell=""), LISTS)


def test_a_column_has_to_be_named_only_once():
    memory, gradebook = Memory(), with_columns("Essay", "Homework 3")
    assert filled(gradebook, LISTS, column="homework 3", memory=memory) == ["Homework 3"]
    assert filled(gradebook, LISTS, QUEEN, memory=memory) == ["Homework 3"]


def test_a_lesson_without_points_is_never_exported():
    gradebook = with_columns("Start", "Racko lists")
    assert filled(gradebook, "00-start", LISTS) == ["Racko lists"]
    with pytest.raises(CourseError, match="00-start carries no points"):
        filled(gradebook, "00-start", LISTS, lesson="00-start", column="Start")


@pytest.mark.parametrize(
    ("gradebook", "upload", "warning"),
    [
        (
            "Username,End-of-Line Indicator\n#jdoe,#\n",
            "Username,01-racko-lists Points Grade,End-of-Line Indicator\n#jdoe,9,#\n",
            "is new",
        ),
        (
            "Student,ID,Section\nPoints Possible,,\nJo,jdoe,A\n",
            "Student,ID,Section,01-racko-lists\nPoints Possible,,,20\nJo,jdoe,A,9\n",
            "is new",
        ),
        ("Username,Availability\njdoe,Yes\n", '"Username","01-racko-lists"\n"jdoe","9"\n', "as text"),
    ],
    ids=["brightspace", "canvas", "blackboard"],
)
def test_a_gradebook_with_no_column_gets_one(gradebook, upload, warning):
    data, warnings, _ = exported(gradebook, mark(owner("jdoe"), 9))
    assert data == upload.encode() and warning in warnings


@each_system
def test_headings_in_capitals_make_no_second_column(lms, text):
    headings, _, body = text.partition("\n")
    rows = rows_of(exported(f"{headings.upper()}\n{body}".format("", ""), mark(JOSE[lms], 7))[0])
    assert rows[1:] == rows_of(body.format(7, "").encode())
