"""Makes a contest of an instructor's house rule, once its function has shown that it can be trusted with one."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from cardtable.checks.exercise import Bars
from cardtable.checks.marking import validate_bars
from cardtable.contests.contest import Contest
from cardtable.contests.queen.house import house_queen
from cardtable.contests.racko.house import house_racko
from cardtable.games.queen import cards as queen_cards
from cardtable.games.queen import house_rules as queen_rules
from cardtable.games.racko import cards as racko_cards
from cardtable.games.racko import house_rules as racko_rules
from cardtable.lessons.catalogue import Catalogue
from cardtable.lessons.instructor import Fault, broken_check

Test = Callable[[list[Any]], Any]

TRIES = 200
NO_TIERS = {500: 1.0}  # until the instructor has measured some
NO_MEANS = {0: 1.0}


def require_words(name: object, sentence: object, taken: Catalogue) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"[\w-]+", name)):
        raise Fault(f'a house rule needs a name with no spaces, such as "racko-down", not {name!r}.')
    if name in taken.exercises or name in taken.contests:
        raise Fault(f"there is a game or an exercise called {name!r} already.")
    if not (isinstance(sentence, str) and sentence.strip()):
        raise Fault("a house rule needs a sentence in quotes, which tells the players what it is.")


def racko_under(
    name: str, sentence: str, has_won: Test, example: Sequence[int] | None, tiers: Any, file: str
) -> Contest[Any]:
    def checked(rack: Sequence[int]) -> bool:
        result = has_won(list(rack))
        if type(result) is not bool:
            raise Fault(f"has_won should return True or False, but gives {result!r} for {list(rack)}.")
        return result

    rng = Random(0)
    racks = [rng.sample(racko_cards.CARDS, racko_cards.SLOTS) for _ in range(TRIES)]
    if sum(map(checked, racks)) > TRIES / 10:
        raise Fault("has_won accepts over a tenth of all racks, so many games would be won by the deal.")
    for rack in racks:
        checked(sorted(rack))
    if example is not None:
        cards = [card for card in racko_cards.CARDS if card in example] if isinstance(example, list) else []
        if len(cards) != racko_cards.SLOTS or len(example) != len(cards):
            raise Fault(f"example should be a list of ten different cards from 1 to 60, not {example!r}.")
        if not checked(example):
            raise Fault(f"example should be a rack that wins, but has_won gives False for {example}.")
    rules = racko_rules.house_rule(name, f"Racko: {name}", sentence, _blaming(file, checked))
    return house_racko(rules, _bars("tiers", tiers, NO_TIERS), example)


def queen_under(name: str, sentence: str, score: Test, means: Any, file: str) -> Contest[Any]:
    def checked(table: Sequence[str]) -> int:
        result = score(list(table))
        if type(result) is not int or result < 0:
            raise Fault(f"score should return a whole number from 0 up, but gives {result!r} for {list(table)}.")
        return result

    rng = Random(0)
    for _ in range(TRIES):
        checked(rng.sample(queen_cards.CARDS, queen_cards.PLACES))
    for card in queen_cards.VALUES:
        checked([card] * queen_cards.PLACES)
    rules = queen_rules.house_rule(name, f"Worthless Queen: {name}", sentence, _blaming(file, checked))
    return house_queen(rules, _bars("means", means, NO_MEANS))


def _bars(name: str, given: Any, default: dict[int, float]) -> Bars:
    if given is None:
        return {name: default}
    validate_bars(name, given, default)
    return {name: given}


def has_no_tiers(contest: Contest[Any]) -> bool:
    return any(bars is NO_TIERS or bars is NO_MEANS for bars in contest.bars.values())


def _blaming(file: str, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """An error in the middle of a game must not be taken for the student's."""

    def guarded(cards: Any) -> Any:
        try:
            return function(cards)
        except (Exception, SystemExit) as error:
            raise broken_check(file, error) from None

    return guarded
