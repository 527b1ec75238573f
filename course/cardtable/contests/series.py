"""Plays a series of games. One seat is being judged, and a rival fills the other places."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from cardtable.bench.bench import Run
from cardtable.bench.memories import shared_state
from cardtable.checks.mistake import Mistake
from cardtable.checks.played import Forfeit, Played, Recorded
from cardtable.checks.tiers import GAMES
from cardtable.checks.trial import Trial
from cardtable.contests.contest import Contest
from cardtable.contests.deals import Deal
from cardtable.contests.seat import BotSeat, Seat, StudentSeat

AT_ONCE = 40  # games; all that they may print in a round still fits in one message


def play_game(contest: Contest[Recorded], deal: Deal, seat: Seat, rival: Seat) -> Played[Recorded]:
    game = contest.start(deal.seed, deal.players)
    seats = [rival] * deal.players
    seats[deal.seat] = seat
    forfeit, place = None, 0
    try:
        for each in dict.fromkeys(seats):
            place = seats.index(each)
            each.begin(game, deal.luck)
        while not game.over:
            place = game.seat
            seats[place].play_turn(game)
    except Mistake as mistake:
        forfeit = Forfeit(place, mistake.with_traceback(None))
    record: Any = game.record(tuple(each.name for each in seats))
    return Played(record, deal.seat, forfeit)


def play_series(
    contest: Contest[Recorded],
    deals: Iterable[Deal],
    seat: Seat,
    rival: Seat | None = None,
    known: dict[Deal, Played[Recorded]] | None = None,
) -> Iterator[Played[Recorded]]:
    """A mistake forfeits that game alone, unless it is fatal. Games that are `known` are not played again."""
    rival = rival or BotSeat(contest.opponent)
    for deal in deals:
        if known is not None and deal in known:
            yield known[deal]
            continue
        played = play_game(contest, deal, seat, rival)
        if known is not None and not played.forfeit:
            known[deal] = played
        yield played
        if played.ends_the_series:
            return


def play_trial(
    trial: Trial,
    contest: Contest[Recorded],
    deals: Iterable[Deal] | None = None,
    seat: Seat | None = None,
    rival: Seat | None = None,
) -> Iterator[Played[Recorded]]:
    """A check's series: by default, its strategy's 500 games. A mistake that ends the check is raised."""
    deals = contest.deals(trial.seed, GAMES) if deals is None else deals
    seat = seat or contest.seat(trial)
    known = None
    if trial.archive:
        series = (contest.name, type(seat), *trial.names, trial.keep_own, rival.name if rival else "")
        known = trial.archive.games.setdefault(series, {})
        *most, last = deals  # the last is played alone, so that a feedback page can step through its end
        rival = rival or BotSeat(contest.opponent)
        deals = chain(_played_ahead(trial, contest, iter(most), seat, rival, known), [last])
    for played in play_series(contest, deals, seat, rival, known):
        if played.forfeit:
            played.forfeit.mistake.replay = trial.replay(words="the move that forfeited the game")
        if played.forfeit and (played.ends_the_series or played.forfeit.mistake.name == "not_started"):
            raise played.forfeit.mistake
        yield played


def _played_ahead(
    trial: Trial,
    contest: Contest[Recorded],
    deals: Iterator[Deal],
    seat: Seat,
    rival: Seat,
    known: dict[Deal, Played[Recorded]],
) -> Iterator[Deal]:
    """The deals, whose games are made `known` many at once. From any trouble on, they are left to be played."""

    def play(deal: Deal, run: Run) -> Played[Recorded]:
        assert isinstance(seat, StudentSeat) and isinstance(rival, BotSeat)
        return play_game(contest, deal, type(seat)(trial.through(run)), BotSeat(rival.kind))

    assert trial.archive
    shared = trial.aside(shared_state) if isinstance(rival, BotSeat) else None
    while shared is not None and (group := list(islice(deals, AT_ONCE))):
        new = [deal for deal in group if deal not in known]
        games = trial.archive.in_lockstep(trial.aside, [partial(play, deal) for deal in new])
        if games is None or any(played.forfeit for played in games) or trial.aside(shared_state) != shared:
            shared = None
        else:
            known.update(zip(new, games, strict=True))
        yield from group
    yield from deals
