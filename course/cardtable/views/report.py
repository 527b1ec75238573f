"""What a check says."""

from cardtable.checks.exercise import Exercise
from cardtable.checks.marking import Result
from cardtable.checks.mistake import Mistake
from cardtable.lessons.advice import advice
from cardtable.views.output import Output, aligned, render

NOT_BEGUN = {"not_started", "not_defined"}
NO_FAULT = {*NOT_BEGUN, "no_extra_credit"}
ABOUT_NO_RULE = {*NOT_BEGUN, "unreadable", "placeholder_left", "wrong_parameters", "too_slow"}
ABOUT_NO_LINE = {*ABOUT_NO_RULE, *NO_FAULT, "below_the_bar"}


def report(result: Result) -> Output:
    name, mistake = result.exercise.name, result.mistake
    marks = f"{result.score:g} of {result.points:g} point{'' if result.points == 1 else 's'}"
    if not result.points:  # practice, or extra credit
        marks = "not passed yet" if mistake else "passed"
    if mistake is None:
        return panel("passed", f"✓ {name}: {marks}", " ".join(result.measured))
    if mistake.name in NOT_BEGUN:
        return explain(result.exercise, mistake, f"{name}: not started{f', {marks}' if result.points else ''}")
    rule = "" if mistake.name in ABOUT_NO_RULE else result.rule
    if mistake.name in ABOUT_NO_LINE:
        return explain(result.exercise, mistake, f"{name}: {marks}", rule)
    helpers = ", ".join(f"`{helper}`" for helper in result.stood_in)
    note = helpers and f"This check used a working {helpers} in place of yours, so the mistake is in this exercise."
    return explain(result.exercise, mistake, f"{name}: {marks}", rule, note, result.clue)


def explain(
    exercise: Exercise | None, mistake: Mistake, title: str, rule: str = "", note: str = "", clue: str = ""
) -> Output:
    state, sign = ("waiting", "○") if mistake.name in NO_FAULT else ("failed", "✗")
    facts = [("You can try it", mistake.example)] if mistake.example else []
    return panel(
        state, f"{sign} {title}", rule, [*facts, *mistake.facts], advice(exercise, mistake.name), note, clue
    )


def panel(
    state: str,
    title: str,
    lead: str,
    facts: list[tuple[str, str]] | None = None,
    advice: str = "",
    note: str = "",
    clue: str = "",
) -> Output:
    clue = clue and f"Look at this first: {clue}"
    lines = [line for line in (lead, *aligned(facts or []), clue, advice, note) if line]
    text = "\n  ".join([title, *lines])
    return render(
        "panel", text, state=state, title=title, lead=lead, facts=facts, advice=advice, note=note, clue=clue
    )
