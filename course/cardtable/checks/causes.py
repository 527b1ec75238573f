"""The one cause that a failing check gives, if the student's code shows one. It never decides a mark."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from textwrap import dedent

from cardtable.checks.mistake import Mistake
from cardtable.checks.trial import Trial
from cardtable.slips import reading, suspects
from cardtable.slips.trees import MOST_READ

Rule = Callable[[ast.FunctionDef], Iterator[str]]

# Errors whose own sentence says what happened, but not why
OPEN_ERRORS = {"IndexError", "KeyError", "ValueError", "endless_loop", "asks_too_often", "refuses_the_pile"}
OPEN_ERRORS |= {"asks_after_the_turn", "keeps_the_list", "plays_on_empty"}

# Some code is a slip only beside a certain effect
BY_EFFECT: dict[Rule, str] = {
    suspects.changes_a_parameter: "changes_list aliasing sorts_the_rack reverses keeps_the_cards",
    partial(suspects.overwrites_an_attribute, names=("deck", "discard")): "pile_replaced",
    suspects.shares_a_list: "same_list",
    suspects.reads_too_late: "reads_too_late overwrites_first discards_the_new_card",
    suspects.finds_the_first: "repeats_a_winner misses_a_tie",
    suspects.inserts_ahead: "out_of_order",
    suspects.tests_once_a_round: "plays_on_empty",
    suspects.takes_twice: "takes_two",
    suspects.ignores_an_answer: "asks_too_often asks_after_the_turn refuses_the_pile",
}
UNCHANGED = {"rebinds", "returns_instead", "leaves_the_card", "leaves_the_cards", "duplicates_a_card", "passes"}
UNCHANGED |= {"other_unchanged", "not_shuffled", "not_discarded", "lists_unchanged", "loses_a_card"}
NEVER_RAN = {"not_started", "not_defined", "unreadable", "uses_the_kit", "forbidden", "required"}
NO_ANSWER = {"returns_nothing", "prints_instead", "never_places", "returns_the_discard", "no_widget"}


def is_settled(mistake: Mistake) -> bool:
    """Has all been said that there is to say?"""
    if mistake.raised:
        return mistake.name not in OPEN_ERRORS
    return not mistake.facts or mistake.name in NEVER_RAN


def functions_behind(trial: Trial, mistake: Mistake) -> dict[str, ast.FunctionDef]:
    """The student's functions that the failing case may have run, with the line numbers of their cells."""
    written = {}
    for name, line, source in trial.code:
        try:
            tree = ast.increment_lineno(ast.parse(dedent(source[:MOST_READ])), line - 1)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        if tree.body and isinstance(tree.body[0], ast.FunctionDef):
            written[name] = tree.body[0]
    found = {name: node for name, node in written.items() if "." not in name}
    texts = [mistake.example, *(text for _, text in mistake.facts)]
    for text in texts:  # it grows, as methods call methods
        for name, node in written.items():
            if name not in found and f".{node.name}(" in text:
                found[name] = node
                texts.append(ast.unparse(node))
    return found if mistake.example or found else written


def cause_in_the_text(trial: Trial, mistake: Mistake) -> str:
    try:
        return sure_slip(trial, mistake) or _doubt(trial, mistake)
    except RecursionError:  # an expression of hundreds of terms
        return ""


def sure_slip(trial: Trial, mistake: Mistake) -> str:
    """Code that cannot do what it was written for."""
    for name in trial.withdrawn:
        return f"No cell holds `{name}` any more, so a run from the top would not know it. Put it back."
    if is_settled(mistake):
        return ""
    functions = functions_behind(trial, mistake)
    for rule in _rules_for(trial, mistake):
        for function in functions.values():
            for sentence in rule(function):
                if rule is reading.returns_in_the_first_round and mistake.name == "wrong":
                    mistake.name = "return_in_loop"
                return sentence
    for function in _unanswering(trial, mistake):
        for sentence in suspects.returns_no_value(function):
            return sentence
    return ""


def _unanswering(trial: Trial, mistake: Mistake) -> list[ast.FunctionDef]:
    """The function that gave None where an answer was wanted, if that is the mistake."""
    if mistake.name not in NO_ANSWER or (mistake.name == "returns_the_discard" and not trial.exercise.contest):
        return []
    functions = functions_behind(trial, mistake).values()
    asked = re.findall(r"(\w+)\(", mistake.example)[-1:] or trial.names[1:2]
    return [each for each in functions if each.name in asked or not asked]


def _rules_for(trial: Trial, mistake: Mistake) -> list[Rule]:
    callables = {*trial.exercise.helpers, *(name.rpartition(".")[2] for name, _, _ in trial.code)}
    for helper in trial.exercise.helpers.values():
        callables |= {name for name, each in vars(helper).items() if callable(each)}
    attributes = re.findall(r"self\.(\w+) =", trial.source)
    rules: list[Rule] = [
        reading.cannot_fail,
        partial(reading.never_called, callables=callables),
        reading.always_the_same,
        reading.misreads,
        reading.hides_an_outer_name,
        reading.only_mentions_itself,
        partial(reading.takes_zero_for_none, choosers=("choose_index", "pick_index")),
        reading.stores_none,
        reading.thrown_away,
        partial(reading.forgets_self, attributes=attributes),
        reading.misuses_a_loop,
    ]
    if not mistake.raised or mistake.name.startswith(("endless", "asks")):
        rules += [reading.never_runs, reading.returns_in_the_first_round]
    effects = [rule for rule, names in BY_EFFECT.items() if mistake.name in names.split()]
    for attribute in re.findall(r"Expected \w+\.(\w+)\b(?!\.)", " ".join(label for label, _ in mistake.facts)):
        effects.append(partial(suspects.sets_only_a_local, attribute=attribute))
    if mistake.name in UNCHANGED:
        parameters = trial.exercise.functions[0].parameters
        scalars = [name for name in parameters if not re.search(rf"(?m)^{name} = ", mistake.example)]
        effects.append(partial(suspects.moves_a_label, scalars=scalars))
    return [*rules, *effects, reading.overwrites_a_parameter]


def _doubt(trial: Trial, mistake: Mistake) -> str:
    """Something that is true of the code and is seldom meant, for when nothing surer is known."""
    if mistake.name in NEVER_RAN:
        return ""
    for name in [] if trial.exercise.contest else trial.borrowed:
        if re.search(rf"\bself\.{name}\b", trial.source):
            return f"`{name}` comes from another cell. The object's own is `self.{name}`."
        return f"`{name}` is not a parameter, and comes from another cell, so the check's values are not in it."
    for function in _unanswering(trial, mistake) if mistake.name != "returns_the_discard" else []:
        for sentence in suspects.may_not_return(function):
            return sentence
    rules: list[Rule] = [suspects.never_used, partial(suspects.ignores_a_result, answering=_answering(trial))]
    rules.append(suspects.item_against_index)
    if mistake.name == "wrong" and re.search(r'("\w+"), .*\1', mistake.example):
        rules.append(suspects.searches_a_parameter)
    for function in functions_behind(trial, mistake).values():
        if mistake.name == "NameError" and "Nothing has given" in mistake.seen:
            return next(suspects.ignores_a_result(function, _answering(trial)), "")
        if is_settled(mistake):
            return ""
        # A strategy that always draws has no use for what it is told of the piles
        may_ignore = trial.exercise.contest and function.name not in trial.names[1:2]
        for rule in rules if may_ignore else [suspects.ignores_a_parameter, *rules]:
            for sentence in rule(function):
                return sentence
    return ""


def _answering(trial: Trial) -> set[str]:
    """The helpers that are called for their result. One that changes lists and reports on it is not."""
    found = {"replace", "peek"} if "Rack" in trial.exercise.helpers else set()
    for name, helper in trial.exercise.helpers.items():
        kinds = getattr(helper, "__annotations__", {})
        if kinds.get("return") and not (kinds["return"] is bool and len(kinds) > 4):
            found.add(name)
    return found
