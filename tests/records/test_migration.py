import json
import tarfile

from autograder.records.migration import report_in
from students import ROOT


def test_every_report_of_format_1_comes_back_as_the_fields_that_it_was_made_from():
    with tarfile.open(ROOT / "tests" / "released" / "format-1.tar.xz") as archive:
        results = [
            json.load(archive.extractfile(each)) for each in archive if "/results/" in each.name and each.isfile()
        ]
    messages = [mark["message"] for each in results if each["marked"] for mark in each["marked"]["marks"]]
    assert {report_in(each["html"]).state for each in messages} == {"passed", "failed", "waiting"}
    assert [report_in(each["html"]).text for each in messages] == [each["text"] for each in messages]
