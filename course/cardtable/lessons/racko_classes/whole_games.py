"""The classes together, and a better computer, over 500 games."""

from cardtable.checks.tiers import GAMES, award, play_all, without_forfeits
from cardtable.checks.trial import Trial
from cardtable.contests.racko.refereed import ComputerClass, RefereedGame
from cardtable.games.racko import Record
from cardtable.games.racko.bots import HomeSlot, Plodder
from cardtable.games.racko.cards import SEATS
from cardtable.lessons.racko_classes import lesson
from cardtable.lessons.racko_strategy.checks import duel, mirrored

same_games = lesson.exercise("RackoGame", "Pile", "Rack", name="same_games")


def play_beside_the_referee(trial: Trial, seed: int) -> Record:
    game = RefereedGame(trial, seed)
    players = [Plodder() if seed % 10 == 0 else HomeSlot() for _ in SEATS]  # Plodders get through the deck
    while not game.over:
        game.play_turn(players[game.seat])
    return game.record()


@same_games.part()
def plays_the_same_games(trial: Trial) -> str:
    """After every turn of 500 games, each card should be where the kit's own rules put it."""
    records = without_forfeits(play_all(trial, play_beside_the_referee, trial.rng.sample(range(10**6), GAMES)))
    moves = [move for record in records for move in record.moves]
    refills = sum(bool(move.new_deck) for move in moves)
    return f"All {GAMES} games were the same as the kit's, through {len(moves):,} turns and {refills} refills."


computer_extra = lesson.exercise("BetterComputer", name="computer_extra", tiers={275: 1.0})


def meet_the_computer(trial: Trial, deal: tuple[int, int]) -> tuple[Record, int]:
    student = ComputerClass(trial)
    student.begin()
    with student.refereed():
        return duel(student, deal)


@computer_extra.part()
def beats_the_computer(trial: Trial) -> str:
    """For extra credit, beat Computer over 250 deals, each played once from each seat."""
    games = without_forfeits(play_all(trial, meet_the_computer, mirrored(trial.seed)))
    wins = sum(record.winner == seat for record, seat in games)
    places = any(move.place is not None for record, seat in games for move in record.moves if move.seat == seat)
    return award(trial, wins, "games won", games, cause="no_extra_credit" if places else "never_places")
