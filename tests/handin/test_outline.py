"""Which cells are checks. `cardtable check` and `cardtable.total` ask it of every cell of a student's."""

import pytest

from cardtable.handin.outline import parse_check


@pytest.mark.parametrize(
    "source",
    ["+".join("1" * 20_000), "import cardtable\ncardtable.check('shuffle', points=1, tiers={[500]: 1})"],
    ids=["too deep", "a list as a key"],
)
def test_a_cell_that_python_cannot_read_is_no_check(source):
    assert parse_check(source) is None
