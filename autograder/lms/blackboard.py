"""Blackboard Learn, from its help pages."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import takewhile

from autograder.files.tables import Format, Rows, Table
from autograder.lms.class_list import PeopleColumns
from autograder.lms.people import Origin, Owner, owner
from autograder.lms.system import MarkColumn, Origins, Parts, System, number_in

FILE = re.compile(r"(?P<stem>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>\.txt|_.+)")
RECEIPT = re.compile(r"(?m)^[^:\n]+: (?P<name>.*) \((?P<username>\S+)\)\s*$")
HEADING = re.compile(r"(?s)(?P<title>.+) \[(?P<about>[^\[\]]*)\] ?\|\d+")  # Racko [Total Pts: 20 Score] |574283
FEEDBACK, FEEDBACK_FORMAT = "Feedback to Learner", "Feedback Format"
COMMENTS = ("Grading Notes", "Notes Format", FEEDBACK, FEEDBACK_FORMAT)
WITH_COMMENTS = "Download it alone, with Include Comments for this Column, and export again"
AS_TEXT = "Blackboard makes a new column as text, worth 0 points. Edit it there afterwards, so that it counts"


class Blackboard(System):
    name = "blackboard"
    format = Format(all_quoted=True)

    def read_name(self, part: str) -> Origin | None:
        """Both the assignment's title and the username may hold `_`, so `student` has both until it is settled."""
        match = FILE.fullmatch(part)
        if not match:
            return None
        attempt = int(match["time"].replace("-", ""))
        return Origin(Owner(match["stem"], lms=self.name), attempt, is_receipt=match["rest"] == ".txt")

    def settle(self, origins: Origins, ids: Collection[str], start_of: Callable[[Parts], str]) -> Origins:
        receipts = {origin.owner.student: start_of(parts) for parts, origin in origins.items() if origin.is_receipt}
        titles: dict[str, list[list[str]]] = defaultdict(list)  # by their first word: the most that each may be
        for stem in {origin.owner.student for origin in origins.values()}:
            titles[stem.partition("_")[0]].append(stem.split("_")[:-1])
        longest = {first: _words_in_common(alike) for first, alike in titles.items()}
        settled = {}
        for parts, origin in origins.items():
            stem = origin.owner.student
            words, name, doubt = stem.split("_"), "", ""
            options = ["_".join(words[start:]) for start in range(1, longest[words[0]] + 1)]
            receipt = RECEIPT.search(receipts.get(stem, ""))
            if receipt and stem.endswith(f"_{receipt['username']}"):
                name, username = receipt.groups()
            else:
                username = next((each for each in options if each.casefold() in ids), options[-1])
                if len(options) > 1 and len(titles[words[0]]) == 1 and username.casefold() not in ids:
                    doubt = f"without its receipt, the username might be {' or '.join(options)}"
            settled[parts] = replace(origin, owner=owner(username, name, self.name, username), doubt=doubt)
        return settled

    def is_gradebook(self, table: Table) -> bool:
        return bool(_mark_indexes(table)) or (table.has("username") and table.has("last access", "availability"))

    def people_columns(self, table: Table) -> PeopleColumns:
        if table.has("username", "last name"):
            return PeopleColumns.by_headings(table)
        # In any language, it begins with the last name, the first name, the username and the student's id.
        leading = list(range(_mark_indexes(table)[0]))
        return PeopleColumns(leading[2:4], first_name=1, last_name=0) if leading[2:] else PeopleColumns(leading)

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        columns = []
        for index, heading in enumerate(table.header):
            match = HEADING.fullmatch(heading.strip())
            if not match or "up to" in match["about"].casefold():  # a total, which Blackboard works out itself
                continue
            points = "".join(re.findall(r"\d+(?:[.,]\d+)?", match["about"])[:1])
            shown_as = re.search(r"(?i)percentage|letter|complete/incomplete", match["about"])
            caution = f"it shows {shown_as[0]}, and these are points. Make it show Score first" if shown_as else ""
            columns.append(MarkColumn(index, match["title"], number_in(points), "," in points, caution))
        return columns

    def add_mark_column(self, table: Table, title: str, points: float) -> MarkColumn:
        return MarkColumn(table.add_column(title), title, caution=AS_TEXT)

    def is_mark(self, cell: str) -> bool:
        """A number or a letter grade. "Needs Grading" and "In Progress", in any language, are neither."""
        return bool(re.fullmatch(r"-?\d[\d.,]* ?%?|[A-Z][+-]?|(?i:(in)?complete)", cell))

    def summary_column(self, table: Table, column: MarkColumn) -> tuple[int | None, str]:
        """A download of one column can have four more after it: notes, their format, feedback, and its format."""
        comments = _comment_columns(table, column.index)
        if len(comments) > 1:
            return comments[-2], ""
        if table.has(FEEDBACK) or not table.has("username"):
            return None, f"it came without its feedback, so the upload has no summaries. {WITH_COMMENTS}"
        feedback = table.add_column(FEEDBACK)
        table.add_column(FEEDBACK_FORMAT)
        return feedback, f"it came without its feedback, so the summaries replace any that it has. {WITH_COMMENTS}"

    def put_comment(self, table: Table, row: int, column: int, html: str) -> None:
        table.put(row, column, html)
        table.put(row, table.column(FEEDBACK_FORMAT) or column + 1, "HTML")

    def upload(self, table: Table, filled: Collection[int]) -> Rows:
        """The columns of comments go back together, as they came."""
        columns = set(filled)
        for comments in [_comment_columns(table, index) for index in filled]:
            if columns.intersection(comments):
                columns.update(comments)
        if table.column(FEEDBACK) in filled:
            columns.update(filter(None, [table.column(FEEDBACK_FORMAT)]))
        return super().upload(table, columns)

    def marks_step(self, path: str) -> str:
        return f"In Blackboard's Grade Center, choose Work Offline, then Upload, and upload {path}."

    def feedback_name(self, lesson: str, given: list[str], who: Owner) -> str:
        return f"{who.student}/{lesson}.html"

    def feedback_step(self, path: str) -> str:
        return f"Blackboard takes only the summaries in bulk. {path} has the full pages, for you to attach or mail."


def _words_in_common(titles: list[list[str]]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*titles, strict=False))))


def _mark_indexes(table: Table) -> list[int]:
    return [index for index, heading in enumerate(table.header) if HEADING.fullmatch(heading.strip())]


def _comment_columns(table: Table, mark: int) -> list[int]:
    """Those of a column of marks. The last two are the feedback and its format."""
    following = range(mark + 1, len(table.header))
    columns = list(takewhile(lambda index: not HEADING.fullmatch(table.header[index].strip()), following))
    if not table.has("username"):
        return columns if len(columns) == 4 else []
    return [column for column in map(table.column, COMMENTS) if column is not None and column in columns]


SYSTEM = Blackboard()
