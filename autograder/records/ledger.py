"""The kit's own tables in the gradebook, where marks and decisions can change in one transaction."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping

import msgspec

from autograder.records.decisions import Decision

TABLES = """BEGIN;
CREATE TABLE IF NOT EXISTS cardtable_decision (number INTEGER PRIMARY KEY, student TEXT, decision TEXT);
CREATE TABLE IF NOT EXISTS cardtable_memo (
    topic TEXT, student TEXT, lesson TEXT, memo TEXT, PRIMARY KEY (topic, student, lesson));
CREATE TABLE IF NOT EXISTS cardtable_signature (student TEXT, lesson TEXT, signature TEXT);
PRAGMA user_version = 1;
COMMIT;"""

Memos = dict[tuple[str, str], str]  # by student and lesson


class Signature(msgspec.Struct):
    """Who gave a manual mark from a sheet."""

    cell: str
    score: float | None
    comment: str | None
    by: str
    when: str
    arrival: str  # of the attempt that counted


def revision(db: sqlite3.Connection) -> int:
    """It rises with each backup, and is 0 in a gradebook that has none of these tables."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def decisions_in(db: sqlite3.Connection) -> dict[str, dict[str, list[Decision]]]:
    """By lesson and student, the oldest first."""
    found: dict[str, dict[str, list[Decision]]] = defaultdict(lambda: defaultdict(list))
    for (stored,) in db.execute("SELECT decision FROM cardtable_decision ORDER BY number") if revision(db) else ():
        decision = msgspec.json.decode(stored, type=Decision)
        found[decision.lesson][decision.owner.student].append(decision)
    return found


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        if not revision(db):
            db.executescript(TABLES)

    def decisions(self) -> dict[str, dict[str, list[Decision]]]:
        return decisions_in(self.db)

    def next_number(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(number), 0) + 1 FROM cardtable_decision").fetchone()[0])

    def add(self, decision: Decision) -> None:
        row = decision.number, decision.owner.student, msgspec.json.encode(decision).decode()
        self.db.execute("INSERT INTO cardtable_decision VALUES (?, ?, ?)", row)

    def signatures(self, lesson: str) -> dict[str, dict[str, Signature]]:
        """By student and cell, the last that came with a score."""
        found: dict[str, dict[str, Signature]] = defaultdict(dict)
        query = "SELECT student, signature FROM cardtable_signature WHERE lesson = ? ORDER BY rowid"
        for student, stored in self.db.execute(query, (lesson,)):
            signature = msgspec.json.decode(stored, type=Signature)
            if signature.score is not None:
                found[student][signature.cell] = signature
        return found

    def sign(self, student: str, lesson: str, signature: Signature) -> None:
        row = student, lesson, msgspec.json.encode(signature).decode()
        self.db.execute("INSERT INTO cardtable_signature VALUES (?, ?, ?)", row)

    def memos(self, topic: str) -> Memos:
        rows = self.db.execute("SELECT student, lesson, memo FROM cardtable_memo WHERE topic = ?", (topic,))
        return {(student, lesson): memo for student, lesson, memo in rows}

    def set_memos(self, topic: str, memos: Mapping[tuple[str, str], str]) -> None:
        with self.db:
            rows = [(topic, student, lesson, memo) for (student, lesson), memo in memos.items()]
            self.db.executemany("INSERT OR REPLACE INTO cardtable_memo VALUES (?, ?, ?, ?)", rows)

    def remove(self, students: Iterable[str]) -> None:
        for student in students:
            for table in ("cardtable_decision", "cardtable_memo", "cardtable_signature"):
                self.db.execute(f"DELETE FROM {table} WHERE student = ?", (student,))
