"""A turn that is typed in. What went wrong is told from which question got which answer."""

from contextlib import suppress

from cardtable.bench import probes
from cardtable.checks.call import Call, first_true
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.contests.racko.cases import JUMBLED
from cardtable.contests.racko.turns import illegal_turn, move_made

DRAWN, DISCARD = [11, 30, 55], [40, 60]


def _type_in(trial: Trial, typed: list[str], piles: int = 3) -> Call:
    """The call, even if it ended in an error. `piles` caps their sizes."""
    args = (JUMBLED, DRAWN[-piles:], DISCARD[-piles:])
    seen = trial.run(probes.call, trial.names[0], args, typed)
    call = Call(trial.names[0], trial.exercise.functions[0].parameters, args, typed, seen)
    call.requests = trial.requests, len(trial.requests)
    return call


def _move_in(call: Call) -> tuple[str, int | None] | None:
    with suppress(Mistake):
        return move_made(call)
    return None


def _takes_any_pile(trial: Trial, typed: list[str]) -> bool:
    """After the wrong piles that `typed` starts with, does it come to the question about the card?"""
    good = _type_in(trial, ["draw", "47"]).seen["asked"]
    wrong = typed[: typed.index("draw" if "draw" in typed else "discard")]
    call = _type_in(trial, wrong)
    lines = [line for line, _ in call.seen["asked"]]
    asks_for_a_card = len(good) == 2 and good[0][0] != good[1][0] and good[1][0] in lines
    return asks_for_a_card or call.after != call.before or not call.seen["error"]


def expect_turn(trial: Trial, pile: str, old: int | None, *answers: str, piles: int = 3, slip: str = "") -> Call:
    """Type a turn in, which should take from `pile` and replace the card `old`.

    `slip` names the mistake of going on after one of the bad answers.
    """
    typed = [*answers] or [pile, str(old).lower()]
    call = _type_in(trial, typed, piles)
    move, expected = _move_in(call), (pile, None if old is None else JUMBLED.index(old))
    error, unread = call.seen["error"], call.seen["unread"]
    if move == expected and not (error or unread):
        return trial.accept(call)
    asked = [
        f"{prompt.strip()}  {literal(answer)}"
        for (_, prompt), answer in zip(call.seen["asked"], typed, strict=False)
    ]
    dialogue = ("It asked, and got", "\n".join(asked) or "nothing")
    if slip == "accepts_a_bad_pile" and _takes_any_pile(trial, typed):
        raise call.mistake(slip, dialogue)
    if error:
        mistake = trial.failure(error, call.mistake("", dialogue))
        if mistake.name == "asks_too_often":
            lines = [line for line, _ in call.seen["asked"]]
            stuck = call.after == call.before and len(set(lines[1:])) == 1 and _asks_for_a_pile(call)
            mistake.name = first_true(
                {"asks_after_the_turn": move == expected, "refuses_the_pile": stuck}, mistake.name
            )
        raise mistake
    facts = [(f"Your {name}", literal(cards)) for name, cards in call.after.items()]
    if unread:
        is_accepted = slip and slip != "accepts_a_bad_pile" and len(call.seen["asked"]) > 1
        raise call.mistake(slip if is_accepted else "asks_too_little", dialogue, *facts)
    if not move:
        raise illegal_turn(call, not_replaced=old is not None and not call.changed("rack"))
    raise call.mistake("wrong_pile" if move[0] != pile else "wrong_card", *facts)


def _asks_for_a_pile(call: Call) -> bool:
    first, *_, last = [prompt.lower() for _, prompt in call.seen["asked"]]
    return first == last or ("draw" in last and "discard" in last and "none" not in last)
