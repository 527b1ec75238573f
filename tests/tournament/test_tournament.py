"""Students' strategies against each other, in real confined children."""

import json
import re
import time
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from random import Random
from statistics import fmean

import pytest

from autograder.course import CourseError
from autograder.files.pages import page_path
from autograder.sample import classmates
from autograder.sandbox.job import Sandbox
from autograder.sandbox.workers import Workers
from autograder.tournament import confined
from autograder.tournament.aliases import draw_aliases
from autograder.tournament.director import run_tournament
from autograder.tournament.entries import Entries
from autograder.tournament.match import Match, blame_for, play_match
from autograder.tournament.publish import announce
from autograder.tournament.ratings import MatchScore, rate
from autograder.tournament.rounds import pairings, play_stages
from autograder.tournament.warm_up import WarmUp, warm_up
from cardtable.games.queen import bots as queen_bots
from cardtable.games.racko.bots import Finisher, HomeSlot, Plodder, SendHome
from cardtable.handin.reading import read_cells
from cardtable.handin.recovery import split
from cardtable.handin.session import Interpretation, Session
from classes import LISTS, QUEEN, blank, lesson_named, saved, sheet, solved, with_cell
from courses import copy_course
from sampling import slow
from tournaments import RACKO, enter, real_deals, redrawn, spoilt

GAMES = {RACKO: "racko", QUEEN: "queen"}
SANDBOX = Sandbox(())


def warmed_up(lesson, notebook):
    outline = lesson_named(lesson).outline
    cells = read_cells("work.ipynb", saved(notebook))
    return warm_up(WarmUp(GAMES[lesson], cells, outline, outline.tests[-2], SANDBOX))


def games_of(lesson, *players, deals=6):
    sides = tuple(getattr(player, "name", player) for player in players)
    return play_match(Match(GAMES[lesson], sides, "test", deals, SANDBOX))


def queen_with(statement):
    return solved(QUEEN, f"import random\n{spoilt(classmates.queen(), statement)}")


# Matches


@pytest.mark.parametrize(("lesson", "bot"), [(RACKO, Finisher), (QUEEN, queen_bots.Remember)])
def test_two_students_play_the_very_games_of_the_bots_that_they_copy(lesson, bot):
    """In Worthless Queen that takes a fresh memory for each game, and one for each seat."""
    code = warmed_up(lesson, solved(lesson))
    games = games_of(lesson, code, code)
    assert games == games_of(lesson, bot, bot)
    assert [game.record.start for game in games[::2]] == [game.record.start for game in games[1::2]]
    assert len({game.record.moves for game in games}) == sum(game.points for game in games) == 6


def test_each_seat_is_confined(tmp_path):
    (secret := tmp_path / "secret").write_text("x")
    if SANDBOX.gaps():
        pytest.skip("This machine cannot confine code.")
    prying = warmed_up(QUEEN, queen_with(f"random.random() < 0.01 and open({str(secret)!r})"))
    games = games_of(QUEEN, prying, prying)
    assert {blame_for(game)[:2] for game in games if game.forfeit} == {
        (0, "PermissionError"),
        (1, "PermissionError"),
    }


def test_a_slip_costs_that_game_and_leaves_the_others_as_they_were():
    shaky, sound = warmed_up(QUEEN, queen_with("assert random.random() > 0.01")), queen_bots.Remember
    pairs = list(zip(games_of(QUEEN, shaky, sound), games_of(QUEEN, sound, sound), strict=True))
    assert 0 < sum(bool(game.forfeit) for game, _ in pairs) < len(pairs)
    assert all(game == clean or (game.points, blame_for(game).side) == (0, 0) for game, clean in pairs)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("return 'yes'", "illegal"),
        ("while True: pass", "endless_loop"),
        ("import os; os._exit(1)", "crashed"),
        ("sum(range(3_000_000))", "too_slow"),
        ("import threading; threading.Event().wait(0.1)", "waits"),
        ("from cardtable.games.queen.cards import score; return score([hand]) < 4", "uses_the_kit"),
        ("from cardtable.games.queen.bots import Idler; return Idler().wants_switch(1, hand)", "uses_the_kit"),
    ],
)
def test_the_warm_up_stops_a_strategy_that_cannot_play(statement, cause, monkeypatch):
    if cause == "waits":  # by the real clock, on which a busy machine only adds to the wait
        monkeypatch.setattr(confined, "monotonic", time.monotonic)
        monkeypatch.setattr(confined, "WAITING_SECONDS", 0.2)
    if cause == "too_slow":
        monkeypatch.setattr(confined, "MATCH_SECONDS", 0.2)  # so as not to sit it out
    assert warmed_up(QUEEN, queen_with(statement)) == cause


def test_one_who_keeps_an_opponent_waiting_takes_the_blame(monkeypatch):
    sound = warmed_up(QUEEN, solved(QUEEN))
    slow, waits, real = replace(sound, blocks=[*sound.blocks, split("def new_game(): pass")]), [], Session.run

    def run(session, probe, *args):
        if session.program.blocks == slow.blocks and args[:1] == ("new_game",):
            waits.append(confined.IDLE_SECONDS)
        return real(session, probe, *args)

    monkeypatch.setattr(Session, "run", run)
    monkeypatch.setattr(confined, "monotonic", lambda: sum(waits))
    assert [blame_for(game) for game in games_of(QUEEN, sound, slow)] == [(1, "waits", True)]


def test_helpers_are_the_kits_unless_the_students_own_earn_more():
    assert not warmed_up(RACKO, solved(RACKO, classmates.ALIASING)).keep_own
    own = "def worst_ahead(known, position):\n    return [max(known[position - 1:])]"
    relies_on_it = classmates.queen(switches="value < worst_ahead(known, tableCardNr)[0]")
    assert warmed_up(QUEEN, solved(QUEEN, own, relies_on_it)).keep_own


@slow
def test_experiments_neither_spoil_a_strategy_nor_are_paid_for_in_every_match():
    spoiler = with_cell(solved(QUEEN), "card_value = None\ndel draw", "check-strategy_queen_extra")
    assert isinstance(warmed_up(QUEEN, spoiler), Interpretation)
    code = warmed_up(QUEEN, with_cell(solved(QUEEN), "for step in range(40): sum(range(1_000_000))"))
    assert not any(block.statements for block in code.blocks if "1_000_000" in block.source)


# The ranking


@pytest.mark.parametrize("size", [2, 7, 10])
def test_everybody_meets_everybody_before_anybody_meets_again(size):
    rounds = list(pairings([*map(str, range(size))], size - 1 + size % 2, Random(1)))
    assert all(len(set(chain(*pairs))) == size - size % 2 for pairs in rounds)
    assert len({frozenset(pair) for pairs in rounds for pair in pairs}) == size * (size - 1) // 2


def test_leaders_play_most_and_one_who_goes_out_counts_for_nobody():
    field = dict.fromkeys(f"{number:03}" for number in range(100))

    def play(pairs):
        field.pop("050", None)
        return [MatchScore(a, b, 12 + (int(a) - int(b)) // 10, 24) for a, b in pairs]

    ratings, scores = play_stages(field, 12, Random(1), play)
    matches = {name: sum(name in score[:2] for score in scores) for name in ("000", "050", "099")}
    assert "050" not in ratings and matches["050"] == 0 and matches["000"] <= 12 and matches["099"] >= 30


@pytest.mark.parametrize(
    ("game", "ladder"), [("racko", (Plodder, SendHome, HomeSlot, Finisher)), ("queen", queen_bots.LADDER[:5])]
)
def test_bots_come_out_in_the_ladders_order_and_the_intervals_hold_the_truth(game, ladder):
    pools = real_deals(game, ladder, 300)
    rows = [row for seed in range(20) for row in redrawn(pools, ladder * 6, seed)]
    shares = [fmean(rating.value for kind, rating, _ in rows if kind is bot) for bot in ladder]
    assert shares == sorted(shares)
    assert fmean(rating.covers(truth) for _, rating, truth in rows) >= 0.95
    # Nor are they needlessly wide: at a third of the width, they miss a good deal.
    assert fmean(abs(rating.value - truth) < (rating.high - rating.low) / 6 for _, rating, truth in rows) < 0.7


def test_the_luck_that_mirroring_cancels_is_not_in_the_interval():
    mirrored = rate("ab", [MatchScore("a", "b", 12, 24)] * 10)["a"]
    unpaired = rate("ab", [MatchScore("a", "b", 12 + swing, 24) for swing in (-3, 3, -2, 2, -4, 4, 0, 0, 1, -1)])[
        "a"
    ]
    assert mirrored.value == unpaired.value == 0.5 and 0 < 2 * mirrored.error < unpaired.error


def test_aliases_never_run_out_or_hold_a_real_name():
    aliases = list(islice(draw_aliases("secret", {"swift", "finch"}), 5000))
    assert len(set(aliases)) == 5000 and not re.search("Swift|Finch", " ".join(aliases))
    assert aliases[:20] != list(islice(draw_aliases("another", {"swift", "finch"}), 20))


# Whole tournaments


def held(course, workers, lesson, seed=None, names=False):
    entries = Entries.read(course, lesson)
    announce(entries, run_tournament(entries, workers, seed, rounds=1), page := entries.folder / "page.html", names)
    return page.read_text(encoding="utf-8"), {row["student"]: row for row in sheet(entries.folder / "key.csv")}


def test_a_class_with_mishaps_in_a_renamed_lesson(tmp_path, workers, capsys):
    course = copy_course(tmp_path, [RACKO])
    for edition in (course.solutions, course.notebooks):
        (edition / RACKO / f"{RACKO}.ipynb").rename(edition / RACKO / "week-5.ipynb")
        (edition / RACKO).rename(edition / "week-5")
    own_error = "import random\nclass ZelenkaError(Exception): pass\n"
    notebooks = {
        "abernathy": solved(RACKO),
        "bhattacharya": solved(RACKO, classmates.racko(looks_at=0)),
        "zelenka": solved(
            RACKO, own_error + spoilt(classmates.racko(), "if random.random() < 0.02: raise ZelenkaError")
        ),
        "dombrowski": solved(RACKO, spoilt(classmates.racko(), "import os; os._exit(1)")),
        "eriksson": blank(RACKO),
        "fitzgerald": None,
    }
    for student, notebook in notebooks.items():
        enter(course, "week-5", student, notebook, f"<i>{student.title()}</script>")
    page, key = held(course, workers, "week-5")
    said = capsys.readouterr().out
    assert not re.search("|".join([*notebooks, Entries.read(course, "week-5").secret]), page, re.I)
    assert [key[student]["forfeits"] for student in ("abernathy", "bhattacharya")] == ["0", "0"]
    assert 0 < int(key["zelenka"]["forfeits"]) < int(key["zelenka"]["games"])
    for student, words in {"zelenka": "stopped with an error", "dombrowski": "crashed Python"}.items():
        alias, note = key[student]["alias"], key[student]["note"]
        assert note.endswith(words) and f"<b>{alias}</b> {note}" in page and f"{student} ({alias}) {note}" in said
    assert "eriksson: no strategy was written" in said and "fitzgerald: the file could not be marked" in said
    reels = json.loads(re.search(r'id="reels">(.*?)</script>', page)[1])
    seated = {row["name"] for row in reels[0]["steps"][0]["scenes"][0]["rows"]}
    assert len(reels) == 4 and seated == {row["alias"] for row in key.values() if row["place"] in ("1", "2")}

    (aliases := course.records / "tournaments" / "week-5" / "aliases.json").write_text("{")
    with pytest.raises(CourseError, match="delete it to draw new aliases"):
        Entries.read(course, "week-5")
    aliases.unlink()
    with closing(Workers(1)) as one:
        assert held(course, one, "week-5")[0] == page

    enter(course, "week-5", "aaronson", solved(RACKO))
    named, later = held(course, workers, "week-5", seed=2, names=True)
    assert all(later[student]["alias"] == row["alias"] for student, row in key.items())
    assert "&lt;i&gt;Abernathy" in named and "<i>" not in named and key["abernathy"]["alias"] not in named


def test_a_lone_student_meets_a_bot_in_the_final_and_a_forfeit_there_is_shown(course, workers):
    enter(course, QUEEN, "ada", solved(QUEEN))
    outcome = run_tournament(entries := Entries.read(course, QUEEN), workers, 1, rounds=1)
    outcome.final = games_of(
        QUEEN, Interpretation([split(classmates.queen(takes="1 / 0"))], {}), queen_bots.Idler, deals=1
    )
    announce(entries, outcome, page := entries.folder / "page.html", real_names=True)
    html = page.read_text(encoding="utf-8")
    assert re.search(r"<b>ada</b> <span>[\d.]+–[\d.]+</span> <b>[\w ]+ bot", html)
    assert "ada stopped with an error, and forfeits the game." in html


def test_what_cannot_be_held_is_refused_with_the_cause(course, workers, tmp_path):
    for lesson, cause in {LISTS: "asks for no strategy", QUEEN: "has no marks", "05-queen": "Did you mean"}.items():
        with pytest.raises(CourseError, match=cause):
            Entries.read(course, lesson)
    enter(course, QUEEN, "ada", blank(QUEEN))
    with pytest.raises(CourseError, match="nobody can play"):
        held(course, workers, QUEEN)
    for out in (tmp_path, tmp_path / "grades.csv", tmp_path / "nowhere" / "page.html"):
        with pytest.raises(CourseError, match="--out"):
            page_path(out, tmp_path)
