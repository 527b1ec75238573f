"""Why a person should look at a mark, and whether one has."""

from autograder.files.sheets import number
from autograder.records.attempts import Attempt, latest
from autograder.records.database import manual_marks
from autograder.records.decisions import Decision, Ruling
from autograder.records.teams import Member, Team

NOT_MARKED = "its marking was stopped, so run `autograder grade` again"
EARLIER_MARKS = "its manual marks were given to an earlier version"


def doubts_about(team: Team, member: Member, own: Ruling) -> list[str]:
    """Those that are still open. `own` is of the member's own decisions and attempts."""
    excuses = [each for each in own.live[-1:] if each.kind == "excuse"]
    if own.of("excuse"):
        return _reopened(excuses[-1], own)
    last = max([*team.ruling.live[-1:], *excuses], key=lambda decision: decision.number, default=None)
    reopened = _reopened(last, own if last in excuses else team.ruling) if last else []
    if team.ruling.score(team.earned) is None:
        return _of_the_files(team) + reopened
    doubts = [] if team.ruling.of("score") else _of_the_manual_marks(team)
    if last and not reopened:
        if last.kind == "use":  # it may not have been marked until then
            doubts += _of_the_checks(team.attempt)
        return [doubt for doubt in doubts if doubt not in last.doubts]
    if team.earned is not None and _was_marked_in_formgrader(team):
        return doubts
    return [
        *reopened,
        *_of_the_files(team),
        *_of_the_checks(team.attempt),
        *_of_changes(team),
        *member.doubts,
        *doubts,
    ]


def in_sight(team: Team) -> list[str]:
    """The doubts that a decision settles only if they were there when it was made."""
    return [*_of_the_checks(team.attempt), *_of_the_manual_marks(team)]


def _reopened(decision: Decision, ruling: Ruling) -> list[str]:
    names = [attempt.name or "a new attempt" for attempt in ruling.since(decision)]
    return [f"{names[-1]} came after the decision of {decision.when[:10]}: {decision.words}"] if names else []


def _of_the_files(team: Team) -> list[str]:
    if not team.attempt:
        return []
    attempt, doubts = team.attempt, list(team.attempt.doubts)
    if attempt.trouble:
        doubts.append(f"the grader failed on it: {attempt.trouble}")
    elif attempt.readable and not attempt.marked:
        doubts.append(NOT_MARKED)
    later = [each for each in team.holder.attempts[attempt.number :] if each.chosen and not each.readable]
    if later:
        doubts.append(f"a later attempt failed ({', '.join(later[-1].doubts)}), so {attempt.name} still counts")
    return doubts


def _of_the_checks(attempt: Attempt | None) -> list[str]:
    return attempt.marked.doubts if attempt and attempt.marked else []


def _of_changes(team: Team) -> list[str]:
    attempt, doubts = team.attempt, []
    if not attempt or attempt.score is None:
        return []
    earlier = [each for each in team.holder.attempts[: attempt.number - 1] if each.work != attempt.work]
    best = max(earlier, key=lambda each: each.score or 0, default=None)
    if best and (best.score or 0) > attempt.score:
        doubts.append(
            f"{attempt.name} lowers the mark: its checks give {number(attempt.score)}, "
            f"and those of {best.name} gave {number(best.score)}"
        )
    was_marked_again = any(each.arrival == attempt.arrival for each in team.signatures.values())
    if (
        attempt.earlier_marks
        and attempt.earlier_marks == manual_marks(team.holder.entries)
        and not was_marked_again
    ):
        doubts.append(EARLIER_MARKS)
    others = [latest(member.attempts) for member in team.members if member is not team.holder]
    if any(each and each.readable and each.work != attempt.work for each in others):
        doubts.append(f"the partners handed in different work, and that of {team.holder.owner.student} counts")
    return doubts


def _of_the_manual_marks(team: Team) -> list[str]:
    """Formgrader takes any number."""
    doubts, points = [], team.points or {}
    for cell, entry in team.entries.items():
        if cell in points and entry.manual is not None and not 0 <= entry.manual <= points[cell] and points[cell]:
            doubts.append(f"{cell} was given {number(entry.manual)}, but is worth {number(points[cell])}")
        extra = (entry.extra or 0) + (0 if points.get(cell) else entry.manual or 0)
        if abs(extra) > sum(points.values()) / 2 > 0:
            doubts.append(
                f"{cell} was given {number(extra)} extra, in a lesson worth {number(sum(points.values()))}"
            )
        given = {member.entries[cell].manual for member in team.members if cell in member.entries} - {None}
        if len(given) > 1:
            doubts.append(f"the partners were given different marks for {cell}, and {number(entry.manual)} counts")
    return doubts


def _was_marked_in_formgrader(team: Team) -> bool:
    """Since the last file came. Formgrader shows the doubts, and a marker's sheet does not."""
    earlier = team.holder.attempts[-1].earlier_marks
    for cell, (score, extra) in manual_marks(team.holder.entries).items():
        score_before, extra_before = earlier.get(cell, (None, None))
        if extra != extra_before or (score != score_before and cell not in team.signatures):
            return True
    return False
