"""Random terms against a simple model: whatever happens, and wherever it is killed, nothing is lost."""

from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from autograder.course import CourseError
from autograder.records.publish import publish
from autograder.records.records import Records
from classes import sheet
from kills import killed
from sampling import EVERY_CASE
from terms import ESSAY, LESSON, PDF, Term, filled_in, work

STUDENTS = ("ada", "bo", "cy")
FILES = {work(2): 2, work(4): 4, work(6): 6, PDF: None, b"": None}  # with what the checks give them

students, files = st.sampled_from(STUDENTS), st.sampled_from(list(FILES))
essay_marks = st.sampled_from([0, 1.5, 4])


def kills(steps):
    return st.none() | st.sampled_from(range(1, steps))


@dataclass
class Student:
    files: list = field(default_factory=list)
    essay: float | None = None
    log: list = field(default_factory=list)  # every decision, undone or not
    standing: list = field(default_factory=list)  # each a kind, a value, and how many files there then were

    def outcome(self):
        """Whether they are excused, and their score."""
        readable = [file for file in self.files if FILES[file] is not None]
        counts, given, adjustment, excused = readable[-1] if readable else None, None, 0, False
        for kind, value, seen in self.standing:
            holds = not any(file in readable for file in self.files[seen:])
            excused = kind == "excuse" and holds
            if kind == "use":
                counts, given = value if holds else readable[-1], None
            elif kind == "score":
                given, adjustment = value if holds else None, 0
            elif kind == "adjust":
                adjustment = value
        score = given if given is not None else FILES[counts] + (self.essay or 0) if counts else None
        return excused, None if score is None or excused else max(0, score + adjustment)

    def note(self, kind, value):
        self.log.append(kind)
        if kind == "undo":
            self.standing.pop()
        else:
            self.standing.append((kind, value, len(self.files)))

    @property
    def has_work(self):
        return any(FILES[file] is not None for file in self.files)

    @property
    def is_on_a_sheet(self):
        excused, _ = self.outcome()
        return self.has_work and not excused


class RandomTerm(RuleBasedStateMachine):
    def __init__(self, tiny_course):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.term, self.model = Term(tiny_course, self.folder.name), {name: Student() for name in STUDENTS}
        self.roster, self.downloads, self.seed = self.term.table("\n".join(["Username", *STUDENTS])), [], 1
        self.sheets_out, self.sheets_read = [], []
        self.download({"ada": work(4), "bo": work(2)}, None)
        self.hand_out_a_sheet(None)

    def teardown(self):
        self.folder.cleanup()

    def run(self, command, kill):
        with killed(self.term.records, kill) as how:
            command()
        event(f"killed: {how.happened}")
        return how.happened

    def grade(self, *paths, kill, **options):
        def command():
            self.term.grade(*paths, roster=self.roster if paths else None, seed=self.seed, **options)

        if self.run(command, kill):
            self.nothing_is_lost()
            command()

    @rule(handed_in=st.dictionaries(students, files, min_size=1), kill=kills(45))
    def download(self, handed_in, kill):
        self.downloads.append(self.term.download({f"{name}/{LESSON}.ipynb": handed_in[name] for name in handed_in}))
        self.grade(self.downloads[-1], kill=kill)
        for name, file in handed_in.items():
            if file not in self.model[name].files:
                self.model[name].files.append(file)

    @rule(data=st.data(), seed=st.sampled_from([1, 2]), force=st.booleans(), kill=kills(25))
    def grade_again(self, data, seed, force, kill):
        self.seed = seed
        self.grade(*data.draw(st.lists(st.sampled_from(self.downloads), max_size=1)), kill=kill, force=force)

    @rule(
        name=students,
        kind=st.sampled_from(["accept", "score", "adjust", "excuse", "use", "undo"]),
        data=st.data(),
        kill=kills(20),
    )
    def decide(self, name, kind, data, kill):
        student = self.model[name]
        value = {"score": st.sampled_from([0, 7.5]), "adjust": st.sampled_from([-3, 1]), "use": files}.get(kind)
        value = None if value is None else data.draw(value)
        file = self.term.download({"choice": value}) / "choice" if kind == "use" else ""

        def command():
            self.term.decide(name, kind, None if file else value, file=str(file), why="A reason")

        unexcused = Student(student.files, 0, [], [each for each in student.standing if each[0] != "excuse"])
        is_possible = {
            "accept": unexcused.outcome()[1] is not None,
            "adjust": unexcused.outcome()[1] is not None,
            "use": value in student.files and FILES.get(value) is not None,
            "undo": bool(student.standing),
        }.get(kind, True)
        if not is_possible:
            with pytest.raises(CourseError):
                command()
        elif not self.run(command, kill) or len(self.stored_log(name)) > len(student.log):
            student.note(kind, value)

    @rule(kill=kills(10))
    def hand_out_a_sheet(self, kill):
        written = {}
        if not self.run(lambda: written.update(self.term.sheets()), kill) and "answers" in written:
            marks = {name: each.essay for name, each in self.model.items() if each.is_on_a_sheet}
            self.sheets_out.append((written["answers"], marks))

    @precondition(lambda self: self.sheets_out)
    @rule(data=st.data(), on_conflict=st.sampled_from(["stop", "skip", "overwrite"]), kill=kills(20))
    def read_a_sheet(self, data, on_conflict, kill):
        blank, marks_then = self.sheets_out.pop(0)
        marks = {name: data.draw(essay_marks) for name in marks_then}
        path = filled_in(blank, {name: {"Points": mark} for name, mark in marks.items()}, self.term.folder)
        disputed = {name for name in marks if self.model[name].essay not in (marks_then[name], marks[name])}
        event(f"a conflict: {bool(disputed)}")
        if disputed and on_conflict == "stop":
            with pytest.raises(CourseError, match="Nothing was changed"):
                self.term.read_sheet(path)
            return
        before = {name: each.essay for name, each in self.model.items()}
        after = before | {name: marks[name] for name in marks if name not in disputed or on_conflict == "overwrite"}
        if self.run(lambda: self.term.read_sheet(path, on_conflict), kill):
            assert {name: each.entries[ESSAY].manual for name, each in self.term.grades().items()} in (
                before,
                after,
            )
            self.term.read_sheet(path, on_conflict)
        self.sheets_read.append(path)
        for name, mark in after.items():
            self.model[name].essay = mark

    @rule(kill=kills(20))
    def settle_the_list_on_a_sheet(self, kill):
        waiting = self.term.todo()
        if waiting:
            rows = {name: {"Decision": "score", "Points or file": 5} for name in waiting}
            path = filled_in(self.term.sheets()["todo"], rows, self.term.folder)
            if self.run(lambda: self.term.read_sheet(path), kill):
                self.term.read_sheet(path)
            self.sheets_read.append(path)
            for name in waiting:
                self.model[name].note("score", 5)
        assert self.term.todo() == {}

    @precondition(lambda self: self.sheets_read)
    @rule(data=st.data())
    def read_an_old_sheet_again(self, data):
        self.term.read_sheet(data.draw(st.sampled_from(self.sheets_read)))

    @rule(name=students, score=essay_marks)
    def mark_in_formgrader(self, name, score):
        if self.model[name].has_work:
            self.term.formgrade(name, score)
            self.model[name].essay = score

    @precondition(lambda self: len(self.downloads) > 1)
    @rule()
    def export(self):
        with Records.opened(self.term.course, to_read=True) as records:
            publish(records)
        for row in sheet(self.term.records / "grades.csv"):
            score = self.model[row["student"]].outcome()[1]
            assert row["score"] == ("" if score is None else f"{score:g}")
            assert score is None or f"{score:g} of 10 points" in self.term.page(row["student"])

    def stored_log(self, name):
        with Records.opened(self.term.course, to_read=True) as records:
            return [each.kind for each in records.ledger.decisions()[LESSON][name]]

    def nothing_is_lost(self):
        """Returns the grades, each with its files."""
        grades = self.term.grades()
        with Records.opened(self.term.course, to_read=True) as records:
            decided = records.ledger.decisions()[LESSON]
            for name, student in self.model.items():
                kept = [records.kept_file(name, LESSON, each).read_bytes() for each in grades[name].attempts]
                assert kept[: len(student.files)] == student.files
                assert [each.kind for each in decided[name]] == student.log
                assert grades[name].entries[ESSAY].manual == student.essay
        return grades

    @invariant()
    def agrees_with_the_model(self):
        grades = self.nothing_is_lost()
        assert set(grades) == set(STUDENTS)
        for name, student in self.model.items():
            grade = grades[name]
            assert (len(grade.attempts), grade.excused, grade.score) == (len(student.files), *student.outcome())
            if student.standing and student.standing[-1][2] == len(student.files):
                assert grade.reasons == []
            elif student.standing and student.essay is None:
                assert "came after the decision" in "".join(grade.reasons)


def test_no_attempt_decision_or_manual_mark_is_ever_lost(tiny_course):
    limits = settings(
        max_examples=120 if EVERY_CASE else 8, stateful_step_count=20, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: RandomTerm(tiny_course), settings=limits)
