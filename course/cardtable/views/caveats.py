"""Sentences for when a check, the grader and the student's own cells would otherwise seem to disagree."""

from collections.abc import Sequence

from cardtable.checks.marking import Result


def _listed(names: Sequence[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def stood_in_for(faulty: Sequence[str]) -> str:
    """For a check that used the kit's helpers in place of these."""
    if not faulty:
        return ""
    return (
        f"Your own {_listed(faulty)} is not right yet, so this check used a working one in its place. "
        "Everywhere else in the notebook, yours is used."
    )


def uses_faulty(faulty: Sequence[str]) -> str:
    """For anything that runs the student's own helpers."""
    if not faulty:
        return ""
    return (
        f"This uses your own {_listed(faulty)}, which is not right yet: run its check. "
        "The later checks use a working one in its place, so they may give another result."
    )


def fails_together(with_own: Result) -> str:
    """For an answer that passes with the kit's helpers, and fails with the student's although they pass too."""
    if not with_own.mistake:
        return ""
    facts = [
        f"{label}: `{value}`." for label, value in with_own.mistake.facts if label.startswith(("Line", "Python"))
    ]
    return " ".join(
        [
            f"It passes with the kit's {_listed(with_own.own_helpers)}, but not with yours, so it will go wrong",
            "when you use them together.",
            *(facts or [with_own.rule]),
        ]
    )


def rests_on_the_deals(result: Result) -> bool:
    """Has it earned points by how well it played? The grader deals from a seed of its own."""
    return result.score > 0 and not {"tiers", "means"}.isdisjoint(result.exercise.bars | result.bars)


def other_deals(names: Sequence[str]) -> str:
    if not names:
        return ""
    return f"Your instructor may mark {_listed(names)} on other deals, so a result near a bar could go either way."


def twins_on_screen(twins: Sequence[str]) -> str:
    if not twins:
        return ""
    return (
        f"You have defined {_listed(twins)} twice, in different ways. Python knows only the one that ran last. "
        "Delete the one that you do not want, and run the other again."
    )


def twins_for_the_grader(twins: Sequence[str]) -> str:
    if not twins:
        return ""
    return (
        f"Your notebook defines {_listed(twins)} twice, in different ways. "
        "You got the better mark of the one that this check saw and the last one."
    )
