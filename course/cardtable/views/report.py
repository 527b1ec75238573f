"""What a check says."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import Result
from cardtable.checks.mistake import Mistake
from cardtable.contests.appraisal import luck_in
from cardtable.lessons.advice import observation
from cardtable.lessons.instructor import worded_here
from cardtable.views.caveats import stood_in_for
from cardtable.views.output import Output, aligned, render
from cardtable.views.steps import packed, pages_of, unpacked

NOT_BEGUN = {"not_started", "not_defined"}
NO_FAULT = {*NOT_BEGUN, "no_extra_credit"}
ABOUT_NO_RULE = {*NOT_BEGUN, "unreadable", "placeholder_left", "wrong_parameters", "too_slow", "uses_the_kit"}
ABOUT_NO_RULE |= {"forbidden", "required"}
ABOUT_NO_LINE = {*ABOUT_NO_RULE, *NO_FAULT, "below_the_bar"}


@dataclass(frozen=True)
class Report:
    """A box of words on a student's code. It is kept as fields, and rendered where it is shown."""

    state: Literal["passed", "failed", "waiting"]
    title: str
    lead: str = ""  # the rule that was broken, or what was measured
    facts: list[tuple[str, str]] = field(default_factory=list)  # each a label and a value
    advice: str = ""  # what was seen
    note: str = ""
    clue: str = ""  # its cause, where there is evidence of one
    steps: bytes = field(default=b"", repr=False)  # the failing case, line by line, as packed pages
    moment: str = ""  # which that is, where the facts do not say

    @property
    def text(self) -> str:
        lines = [self.title, self.lead, *aligned(self.facts), self.advice, self.clue, self.note, self.offer]
        return "\n  ".join(filter(None, lines))

    @property
    def offer(self) -> str:
        """For those who have only the text, the call that shows the steps."""
        facts = dict(self.facts)
        call = re.fullmatch(r"([\w.]+)\((.*)\)", facts.get("You can try it", "").rpartition("\n")[2])
        if not (self.steps and call):
            return ""
        typed = f"typed=[{facts['Then type'].replace(', then ', ', ')}]" if "Then type" in facts else ""
        return f"To step through it: cardtable.step({', '.join(filter(None, [*call.groups(), typed]))})"

    @property
    def html(self) -> str:
        return self._output().html

    def noting(self, *sentences: str) -> "Report":
        return replace(self, note=" ".join(filter(None, [self.note, *sentences])))

    def display(self) -> None:
        self._output().display()

    def _output(self) -> Output:
        return render("panel", self.text, **vars(self) | {"pages": unpacked(self.steps)})


def report(result: Result, faulty: Sequence[str] = ()) -> Report:
    """`faulty` are those of the student's helpers that fail their own checks."""
    found = _findings(result)
    if result.trace and result.mistake and result.mistake.replay:
        with suppress(Exception):  # a trace comes from the student's process, and may be anything
            found = replace(found, steps=packed(pages_of(result.trace)), moment=result.mistake.replay.words)
    is_said = found.note or result.kept_own
    return found.noting("" if is_said else stood_in_for(faulty), luck_in(result))


def _findings(result: Result) -> Report:
    name, mistake = result.exercise.name, result.mistake
    marks = f"{result.score:g} of {result.points:g} point{'' if result.points == 1 else 's'}"
    if not result.points:  # practice, or extra credit
        marks = "not passed yet" if mistake else "passed"
    if mistake is None:
        return Report("passed", f"✓ {name}: {marks}", " ".join(result.measured))
    if mistake.name in NOT_BEGUN:
        title = f"{name}: not started{f', {marks}' if result.points else ''}"
        return explain(result.exercise, mistake, title)
    rule = "" if mistake.name in ABOUT_NO_RULE else result.rule
    if mistake.name in ABOUT_NO_LINE:
        return explain(result.exercise, mistake, f"{name}: {marks}", rule, clue=result.clue)
    helpers = ", ".join(f"`{helper}`" for helper in result.stood_in)
    note = helpers and f"This check used a working {helpers} in place of yours, so the mistake is in this exercise."
    return explain(result.exercise, mistake, f"{name}: {marks}", rule, note, result.clue)


def stopped(exercise: Exercise | None, mistake: Mistake, title: str) -> Report:
    """For a function that was tried outside a check. The exercise lends its advice."""
    if mistake.name == "not_started":
        title = f"{dict(mistake.facts)['Still to write']}: not started"
        return explain(worded_here(None), Mistake(mistake.name), title)
    return explain(worded_here(exercise), mistake, title)


def explain(
    exercise: Exercise | None, mistake: Mistake, title: str, rule: str = "", note: str = "", clue: str = ""
) -> Report:
    facts = [("You can try it", mistake.example)] if mistake.example else []
    facts += mistake.facts
    words = observation(exercise, mistake, bool(clue))
    if mistake.name in NO_FAULT:
        return Report("waiting", f"○ {title}", rule, facts, words, note, clue)
    return Report("failed", f"✗ {title}", rule, facts, words, note, clue)
