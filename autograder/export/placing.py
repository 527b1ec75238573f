"""Which row of a gradebook each grade belongs in. Where that is in doubt, it is in none."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.files.pages import some_of
from autograder.files.sheets import number
from autograder.intake.roster import NOT_LISTED, Register
from autograder.lms.people import Person
from autograder.records.grades import Grade


class Placed(NamedTuple):
    person: Person
    grade: Grade


@dataclass
class Placing:
    """Of one lesson's grades."""

    placed: list[Placed] = field(default_factory=list)
    left_out: dict[str, list[Grade]] = field(default_factory=lambda: defaultdict(list))  # by the reason
    elsewhere: list[Grade] = field(default_factory=list)  # on another roster, such as another section's

    @property
    def has_marks(self) -> bool:
        return any(has_something_to_export(grade) for _, grade in self.placed)

    @property
    def warnings(self) -> list[str]:
        warnings = []
        for reason, grades in self.left_out.items():
            whom = ", ".join(f"{each.owner.student} ({number(each.score) or 'excused'})" for each in grades)
            warnings.append(f"{grades[0].lesson}: Left out, for you to enter by hand ({reason}): {whom}.")
        if self.elsewhere:
            some = some_of([grade.owner.student for grade in self.elsewhere])
            warnings.append(
                f"{self.elsewhere[0].lesson}: This gradebook lacks {len(self.elsewhere)} of those on the rosters "
                f"that you graded with: {some}. Export again for their section."
            )
        return warnings


def has_something_to_export(grade: Grade) -> bool:
    return grade.score is not None or grade.excused


def has_something_to_say(grade: Grade) -> bool:
    """To its student. Somebody who handed nothing in, and has no mark, gets no feedback."""
    return grade.score is not None or grade.attempt is not None


def place(grades: list[Grade], register: Register) -> Placing:
    placing, claims = Placing(), defaultdict(list)
    for grade in grades:
        if grade.is_team:  # each member has a grade too
            continue
        doubt = register.doubt(grade.owner)
        if not doubt:
            for person in register.matches(grade.owner) or register.team(grade.owner):
                claims[person].append(grade)
        elif has_something_to_export(grade) and doubt == NOT_LISTED and grade.person:
            placing.elsewhere.append(grade)
        elif has_something_to_export(grade) and not (grade.excused and doubt == NOT_LISTED):  # as one who has left
            placing.left_out[doubt].append(grade)
    for person, claimants in claims.items():
        rivals = list(filter(has_something_to_export, claimants))
        if len(rivals) > 1:
            placing.left_out["two submissions fit one row"] += rivals
        else:
            placing.placed.append(Placed(person, (rivals or claimants)[0]))
    return placing
