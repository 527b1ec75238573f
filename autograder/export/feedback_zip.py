"""The zip of feedback to upload. A page goes back under a name that the LMS gave its own student, or not at all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from autograder.export.page_forms import as_file
from autograder.export.placing import has_something_to_say, place
from autograder.files.zips import Files
from autograder.intake.roster import Register, Roster
from autograder.lms.catalogue import named_by_an_lms
from autograder.lms.people import Owner
from autograder.records.grades import Grade


@dataclass
class FeedbackZip:
    roster: Roster
    page_of: Callable[[Grade], Path]
    files: Files = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add_lesson(self, grades: list[Grade]) -> None:
        unsent = []
        for grade, who in self._addressees(grades):
            if not (who and self._add(grade, who)):
                unsent.append(grade)
        title, lesson = self.roster.system.title, grades[0].lesson
        partners = [grade for grade in unsent if grade.partners and not grade.attempts]
        others = [grade for grade in unsent if grade.attempts or not grade.partners]
        if partners:
            self.warnings.append(
                f"{lesson}: These partners see their group's page only if {title} has the group: {_ids(partners)}."
            )
        if others:
            self.warnings.append(
                f"{lesson}: No page can reach these through {title}, so mail them theirs from feedback/: "
                f"{_ids(others)}. If a download has their work and an earlier release graded it, grade it again."
            )

    def _addressees(self, grades: list[Grade]) -> list[tuple[Grade, Owner | None]]:
        """Who is due a page, and who the LMS takes them for. A team's members share the team's."""
        people = self.roster.people()
        register = Register(people)
        rows = {grade.owner: person.owner for person, grade in place(grades, register).placed}
        teams = {grade.owner.student for grade in grades if register.team(grade.owner)}
        is_for_teams = bool(teams) or any(person.group for person in people)
        members = {each for grade in grades if grade.owner.student in teams for each in grade.partners}
        addressees: list[tuple[Grade, Owner | None]] = []
        for grade in filter(has_something_to_say, grades):
            who = rows.get(grade.owner)
            if grade.owner.student in members:
                continue
            if grade.owner.student in teams or not (who or self.roster.for_one_assignment):
                who = grade.owner
            elif is_for_teams and not self._given_names(grade):
                who = None  # their own number would be taken for a team's
            addressees.append((grade, who))
        return addressees

    def _add(self, grade: Grade, who: Owner) -> bool:
        name = self.roster.system.feedback_name(grade.lesson, self._given_names(grade), who)
        page = self.page_of(grade)
        data = as_file(page.read_text(encoding="utf-8"), name) if name and page.is_file() else None
        if data is None:
            return False
        if name in self.files:  # one zip of theirs held two lessons
            path = PurePosixPath(name)
            name = str(path.with_stem(f"{path.stem}-{grade.lesson}"))
        self.files[name] = data
        return True

    def _given_names(self, grade: Grade) -> list[str]:
        """Those of the student's own files, except any that only came beside the one to mark."""
        beside = {digest for attempt in grade.attempts if attempt.chosen for digest in attempt.came_with}
        attempts = [attempt for attempt in grade.attempts if attempt.chosen or attempt.digest not in beside]
        found = filter(None, (named_by_an_lms(path) for attempt in attempts for path in attempt.paths))
        return [name for name, origin in found if origin.owner.lms == self.roster.lms]


def _ids(grades: list[Grade]) -> str:
    return ", ".join(grade.owner.student for grade in grades)
