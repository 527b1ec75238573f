"""The classes together, and a better computer, over 500 games."""

from cardtable.checks.played import Played
from cardtable.checks.tiers import GAMES, award, without_forfeits
from cardtable.checks.trial import Trial
from cardtable.contests.deals import Deal
from cardtable.contests.racko.contest import RACKO
from cardtable.contests.racko.mirror import Mirror, is_the_same_throughout
from cardtable.contests.series import play_trial
from cardtable.games.racko import Game, Record
from cardtable.games.racko.bots import HomeSlot, Plodder
from cardtable.lessons.racko_classes.exercises import computer_extra, same_games


def bot_for(game: Game) -> Plodder | HomeSlot:
    return Plodder() if game.seed % 10 == 0 else HomeSlot()  # Plodders get through the deck


class MirroredSeat:
    """It takes both places. A bot chooses each move, and the student's classes make it too."""

    name = "You"

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def begin(self, game: Game, luck: int) -> None:
        self.bot = bot_for(game)
        self.mirror = Mirror(self.trial, game)

    def play_turn(self, game: Game) -> None:
        game.play_turn(self.bot)
        self.mirror.follow()


def mirrored(trial: Trial, seed: int) -> Played[Record]:
    """Nearly every game is the same, so it is tried whole before it is tried turn by turn."""
    game, seat = Game(seed), MirroredSeat(trial)
    if is_the_same_throughout(trial, game, bot_for(game)):
        return Played(game.record((seat.name, seat.name)), 0, None)
    return next(play_trial(trial, RACKO, [Deal(seed, seat=0, players=2, luck=0)], seat, rival=seat))


@same_games.part()
def plays_the_same_games(trial: Trial) -> str:
    """After every turn of 500 games, each card should be where the kit's own rules put it."""
    games = without_forfeits(mirrored(trial, seed) for seed in trial.rng.sample(range(10**6), GAMES))
    moves = [move for played in games for move in played.record.moves]
    refills = sum(bool(move.new_deck) for move in moves)
    return f"All {GAMES} games were the same as the kit's, through {len(moves):,} turns and {refills} refills."


@computer_extra.part()
def beats_the_computer(trial: Trial) -> str:
    """For extra credit, beat Computer over 250 deals, each played once from each seat."""
    games = without_forfeits(play_trial(trial, RACKO))
    wins = sum(RACKO.outcome(played).value for played in games)
    moves = [move for played in games for move in played.record.moves if move.seat == played.seat]
    places = any(move.place is not None for move in moves)
    return award(trial, wins, "games won", games, cause="no_extra_credit" if places else "never_places")
