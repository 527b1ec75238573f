"""Writes all that is worked out from the records: the totals, the feedback pages, and formgrader's view."""

from collections.abc import Collection
from pathlib import Path

import msgspec

from autograder.files.whole import write_whole
from autograder.lessons.lesson import Lesson
from autograder.records import formgrader
from autograder.records.attempts import digest_of
from autograder.records.exchange import address_pages
from autograder.records.feedback import feedback_page
from autograder.records.grades import Grade
from autograder.records.records import Records
from autograder.records.results import lessons_with_results
from autograder.records.totals import write_totals

PUBLISHED = "published"  # the topic of the memos that say what each student's files were made from


def publish(records: Records, lesson: str | None = None, students: Collection[str] = ()) -> list[Grade]:
    """Bring it all up to date, or one lesson's part, or of its pages only these students'. Returns the grades."""
    with_results = lessons_with_results(records.folder)
    for name in records.course.lessons() if lesson is None else [lesson]:
        if name in with_results:
            records.lesson(name)  # its points may have changed, and this tells the gradebook
    grades = write_totals(records, lesson)
    _write_pages(records, [grade for grade in grades if not students or grade.owner.student in students])
    _tidy_pages(records, grades)
    return grades


def _write_pages(records: Records, grades: list[Grade]) -> None:
    before, stamps, changed = records.ledger.memos(PUBLISHED), {}, []
    for grade in grades:
        key, lesson = (grade.owner.student, grade.lesson), records.lesson(grade.lesson)
        if lesson and before.get(key) != _stamp(records, lesson, grade):
            write_whole(_files(records, grade)[0], feedback_page(lesson, grade).encode())
            formgrader.write_files(records, lesson, grade)
            stamps[key] = _stamp(records, lesson, grade)
            changed.append(grade)
    with records.database.db:  # last and briefly, since formgrader must wait for it
        for grade in changed:
            formgrader.write_rows(records, grade)
    records.ledger.set_memos(PUBLISHED, stamps)


def _tidy_pages(records: Records, grades: list[Grade]) -> None:
    rows, lessons = {(each.owner.student, each.lesson) for each in grades}, {each.lesson for each in grades}
    for student, lesson_name in records.ledger.memos(PUBLISHED).keys() - rows:
        if lesson_name in lessons:  # a missing student who has since left the roster, or come under another name
            records.file("feedback", student, lesson_name, ".html").unlink(missing_ok=True)
    for lesson_name in lessons - {""}:
        address_pages(records.folder, lesson_name)


def _files(records: Records, grade: Grade) -> list[Path]:
    kinds = ("feedback", ".html"), ("autograded", ".ipynb"), ("originals", ".ipynb"), ("originals", ".py")
    return [records.file(folder, grade.owner.student, grade.lesson, suffix) for folder, suffix in kinds]


def _stamp(records: Records, lesson: Lesson, grade: Grade) -> str:
    """It changes with the grade, the lesson or the kit, and if anything else touches the files."""
    times = [path.stat().st_mtime_ns if path.exists() else 0 for path in _files(records, grade)]
    return digest_of(msgspec.json.encode([lesson.digest, times, grade], order="deterministic"))
