"""Each first draft keeps the message that was judged true of it."""

from collections import defaultdict
from pathlib import Path

import pytest

import drafts
from cardtable.checks.inquiry import with_cause
from cardtable.checks.trial import PRACTICE_SEED
from cardtable.notebook import kernel
from cardtable.views.report import report
from sampling import EVERY_CASE, some

TRIED = defaultdict(list)
for path in sorted(Path(drafts.__file__).parent.glob("[a-z]*/")):
    for each in drafts.drafts_in(path):
        if EVERY_CASE or not each.is_slow:
            TRIED[each.exercise].append(each)


def message(student, draft):
    """That of the first check that takes marks off."""
    student.run(draft.cell, "answer")
    for exercise in draft.checks:
        result = student.judge(exercise)
        if result.mistake:
            break
    with kernel.open_bench() as bench:
        return report(with_cause(bench.run, result, PRACTICE_SEED)).text


@pytest.mark.parametrize("exercise", TRIED)
def test_a_first_draft_is_told_its_fault(exercise):
    student = TRIED[exercise][0].student()
    for draft in some(TRIED[exercise], 2):
        assert draft.words and draft.words in message(student, draft), draft.written
