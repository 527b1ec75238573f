"""Each first draft keeps the message that was judged true of it."""

from collections import defaultdict
from pathlib import Path

import pytest

import drafts
from cardtable.checks.inquiry import with_cause
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.notebook import kernel
from cardtable.views.report import report

QUICK = defaultdict(list)
for folder in ("first", "second"):
    for each in drafts.drafts_in(Path(drafts.__file__).parent / folder):
        if not each.is_slow:
            QUICK[each.exercise].append(each)


def message(student, draft):
    """That of the first check that takes marks off."""
    student.run(draft.cell, "answer")
    for exercise in draft.checks:
        result = student.judge(exercise)
        if result.mistake:
            break
    with kernel.open_bench() as bench:
        return report(with_cause(bench.run, result, PRACTICE_SEED)).text


@pytest.mark.parametrize("exercise", QUICK)
def test_a_first_draft_is_told_its_fault(exercise):
    student = QUICK[exercise][0].student()
    for draft in QUICK[exercise]:
        assert draft.words and draft.words in message(student, draft), draft.written
