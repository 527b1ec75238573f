"""Tables as people save them."""

import csv
import io

import pytest
from openpyxl import Workbook

from autograder.course import CourseError
from autograder.files import tables
from autograder.files.tables import headed_by, read_tables
from classes import zipped

ROWS = [["Marks, week 3"], [], ["Student ID", "Comment", "Mark"], ["007", 'Zoë, "good";\nbut late', "2.5"]]
FIT = headed_by("student id", "mark")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_and_written_back_as_it_was(tmp_path, delimiter, encoding):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(ROWS)
    (path := tmp_path / "marks.csv").write_bytes(out.getvalue().encode(encoding))
    (table,) = read_tables(path, FIT)
    assert (table.rows, table.body, table.column("MARK")) == (ROWS, [3], 2)
    assert table.format.encode(table.rows) == path.read_bytes()


def test_each_worksheet_with_the_headings_is_a_table(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    for name in ("A", "B"):
        sheet = workbook.create_sheet(name)
        for row in [*ROWS[:3], [7, ROWS[3][1], 2.5], [20261234567890.0, None, 0.1 + 0.2]]:
            sheet.append(row)
        sheet["A4"].number_format = "000"
    workbook.save(path := tmp_path / "misnamed.csv")
    first, second = read_tables(path, FIT)
    assert (first.worksheet, second.worksheet) == ("A", "B")
    assert first.rows == [*ROWS, ["20261234567890", "", "0.3"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0", "Save it as CSV"),
        (zipped({"content.xml": b""}), "Save it as CSV"),
        (zipped({"sheet.xml": b"0" * 2**21}), "over 1 MB"),
        (b"0" * 2**21, "over 1 MB"),
    ],
    ids=["xls", "ods", "large-workbook", "large-text"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(tables, "MAX_TABLE_BYTES", 2**20)
    (path := tmp_path / "marks.xlsx").write_bytes(data)
    with pytest.raises(CourseError, match=cause):
        read_tables(path, FIT)
