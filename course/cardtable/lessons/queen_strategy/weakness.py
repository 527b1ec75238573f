"""What can be seen of why a legal strategy falls short of the bar."""

import re
from collections.abc import Sequence

from cardtable.bench.objects import run_lines
from cardtable.bench.plain import Plain
from cardtable.checks.mistake import literal
from cardtable.checks.played import Played
from cardtable.checks.trial import Trial
from cardtable.contests.habits import habit_facts
from cardtable.contests.queen.contest import QUEEN
from cardtable.contests.queen.seats import SWITCH, QueenSeat
from cardtable.contests.seat import BotSeat, Question
from cardtable.contests.series import play_game
from cardtable.games.queen import Record
from cardtable.games.queen.cards import PLACES, VALUES

Finding = tuple[str, list[tuple[str, str]]]  # the name of a mistake, and its facts


def weakness_in(trial: Trial, games: Sequence[Played[Record]]) -> Finding:
    if not any(map(_cards_seen, games)):
        return "never_switches", []
    if re.search(r"""[<>]=?\s*["'](\d+|[AJQK])["']|["'](\d+|[AJQK])["']\s*[<>]""", trial.source):
        return "compares_text", []
    for place in re.findall(r"worst_ahead\(\w+, *([\w -]+)\)", trial.source):
        if re.search(r"- *1$|^0$", place) or re.search(rf"(?m)^ *{place} *= *\w+ *- *1$", trial.source):
            return "index_for_position", [("worst_ahead is given", place)]
    return _wrong_notes(trial) or ("below_the_bar", habit_facts(QUEEN, games))


def _cards_seen(played: Played[Record]) -> int:
    return max((move.switches for move in played.record.moves if move.seat == played.seat), default=0)


def _notes(trial: Trial) -> Plain:
    return trial.run(run_lines, "known", ())["result"]


def _wrong_notes(trial: Trial) -> Finding | None:
    """For a strategy that keeps the lesson's list `known`, hold that against the table after a few games."""
    trial.restart()
    at_first = _notes(trial)
    if not (re.search(r"\bknown\b", trial.source) and isinstance(at_first, list) and len(at_first) == PLACES):
        return None
    for deal in QUEEN.deals(0, 10):
        seat = QueenSeat(trial)
        played = play_game(QUEEN, deal, seat, BotSeat(QUEEN.opponent))
        *_, end = played.record.positions()
        laid, notes = end.tables[played.seat][: _cards_seen(played)], _notes(trial)
        values = [VALUES[card] for card in laid]
        if not played.forfeit and isinstance(notes, list) and notes[: len(laid)] not in (laid, values):
            facts = [("After one game, it had laid down", literal(values)), ("But known was", literal(notes))]
            if notes == at_first:
                return "notes_unchanged", facts
            return _first_wrong_note(trial, seat, deal.luck)
    return None


def _first_wrong_note(trial: Trial, seat: QueenSeat, luck: int) -> Finding | None:
    """Ask a game's questions again, until the notes part from what the answers laid down."""
    questions = list(seat.questions)
    seat.begin(QUEEN.start(0, 2), luck)
    for role, args, *_ in [each for each in questions if each.args]:
        before, answer = _notes(trial), seat.ask(role, *args)
        notes, expected = _notes(trial), before
        if role == SWITCH and answer and isinstance(notes, list):
            place, card = args
            expected = [*before[: place - 1], card if card in notes else VALUES[card], *before[place:]]
        if not isinstance(notes, list):
            break
        if notes != expected:
            asked = f"{seat.example(Question(role, args))} answered {literal(answer)}"
            facts = [("With known", literal(before)), ("The call", asked), ("Expected known", literal(expected))]
            name = "notes_wrong_place" if role == SWITCH and answer else "notes_without_a_switch"
            return name, [*facts, ("Your known", literal(notes))]
    return None
