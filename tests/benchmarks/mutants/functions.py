"""The contracts of lessons 00 to 05, from the lessons' text. Each tries one input, and asserts what should hold."""

import random
import re
from unittest.mock import patch

from benchmarks.mutants import world
from benchmarks.mutants.world import VALUES, is_sorted

DECK = list(range(1, 61))
QUEEN_DECK = [*VALUES] * 4


def a_game(rng, cards=DECK):
    """Two racks, often in order or nearly, and the other cards."""
    cards = rng.sample(cards, len(cards))
    racks = [cards[:10], cards[10:20]]
    for rack in racks:
        if rng.random() < 0.6:
            rack.sort()
            rack.insert(rng.randrange(10), rack.pop(rng.randrange(10)))
    return *racks, cards[20:]


def two_piles(rng, cards):
    cut = min(rng.choice([1, 2, 99, rng.randrange(1, len(cards))]), len(cards) - 1)
    return cards[:cut], cards[cut:]


def some_cards(rng, least=0):
    return rng.sample(DECK, rng.choice([least, least + 1, least + 2, rng.randint(least, 59), 59]))


def returns(function, args, result, after=None):
    """The call gives this result, and leaves its arguments as `after`, or else as they were."""
    copies = [list(each) if isinstance(each, list) else each for each in args]
    got = function(*copies)
    assert result is ... or (got == result and ("bool" in type(got).__name__) == isinstance(result, bool))
    assert after is ... or copies == list(args if after is None else after)


def higher_card(code, rng):
    cards = rng.sample(DECK, 2)
    returns(code.higher_card, cards, max(cards))


def make_deck(code, rng):
    code.make_deck().clear()
    returns(code.make_deck, [], DECK)


def get_top_card(code, rng):
    pile = some_cards(rng, 1)
    returns(code.get_top_card, [pile], pile[-1], [pile[:-1]])


def add_card_to_discard(code, rng):
    card, *pile = some_cards(rng, 1)
    returns(code.add_card_to_discard, [card, pile], ..., [card, [*pile, card]])


def shuffle(code, rng):
    size, places = rng.choice([2, 3, 4, 12]), set()
    while len(places) < size * size:  # until every card has been in every place, or the guard gives up
        cards = DECK[:size]
        code.step()
        code.shuffle(cards)
        assert sorted(cards) == DECK[:size]
        places.update(enumerate(cards))


def print_top_to_bottom(code, rng):
    rack, lines = rng.sample([card for card in DECK[11:] if card % 5 > 1], 10), []
    code.print = lambda *words: lines.extend(" ".join(map(str, words)).split("\n"))
    returns(code.print_top_to_bottom, [rack], ...)
    shown = [[int(each) for each in re.findall(r"\d+", line) if int(each) in rack] for line in lines]
    assert [cards for cards in shown if cards] == [[card] for card in rack[::-1]]


def check_racko(code, rng):
    rack = a_game(rng)[0]
    returns(code.check_racko, [rack], is_sorted(rack))


def deal_initial_hands(code, rng):
    deck = rng.sample(DECK, 60)
    rest = deck[:]
    assert tuple(code.deal_initial_hands(deck)) == world.deal_racks(rest) and deck == rest


def find_and_replace(code, rng):
    rack, _, (new, *rest) = a_game(rng)
    args = [new, rng.choice([*rack, *rack, new, rest[0], 0, 99]), rack, rest[: rng.randrange(4)]]
    after = [*args[:2], args[2][:], args[3][:]]
    returns(code.find_and_replace, args, world.find_and_replace(*after), after)


def does_user_begin(code, rng):
    deck = some_cards(rng, 4)
    returns(code.does_user_begin, [deck], deck[-2] > deck[-1])


def refill_deck(code, rng):
    returns(code.refill_deck, two_piles(rng, some_cards(rng, 2)), ...)
    cards, orders = some_cards(rng, 3), set()
    for _ in range(25):
        deck, discard = [], cards[:]
        code.refill_deck(deck, discard)
        assert len(discard) == 1 and sorted(deck + discard) == sorted(cards)
        orders.add(tuple(deck))
    assert len(orders) > 1


def user_play(code, rng):
    rack, _, rest = a_game(rng)
    deck, discard = two_piles(rng, rest)
    pile = rng.choice(["draw", "discard"])
    old = rng.choice([*rack, None, None] if pile == "draw" else rack)
    not_piles = ["", "banana", "zebra", "d", "none", str(rack[0])]
    not_cards = ["", "banana", "zebra", "0", "99", "-1", "draw", "discard", str(deck[-1]), str(discard[-1])]
    not_cards += ["none"] * 3 * (pile == "discard")
    typed = [*rng.choices(not_piles, k=rng.randrange(4)), pile, *rng.choices(not_cards, k=rng.randrange(4))]
    typed.append(str(old).lower())
    code.input = lambda prompt="": typed.pop(0) if typed else code.give_up()
    after = [rack[:], deck[:], discard[:]]
    card = after[1 if pile == "draw" else 2].pop()
    if not world.find_and_replace(card, old, after[0], after[2]):
        after[2].append(card)
    returns(code.user_play, [rack, deck, discard], ..., after)
    assert not typed


def pile_taken(code, rack, deck, discard):
    """Take a turn on copies. It has to be legal, but may refill the deck."""
    new_rack, new_deck, new_discard = after = [rack[:], deck[:], discard[:]]
    code.computer_play(*after)
    for index in range(10):
        if after == [[*rack[:index], discard[-1], *rack[index + 1 :]], deck, [*discard[:-1], rack[index]]]:
            return "discard"
    moves = [([*rack[:index], deck[-1], *rack[index + 1 :]], rack[index]) for index in range(10)]
    (out,) = [out for cards, out in [*moves, (rack, deck[-1])] if cards == new_rack]
    if len(deck) == 1 and len(new_discard) <= 2:
        assert new_discard and sorted(new_deck + new_discard) == sorted([*discard, out])
    else:
        assert (new_deck, new_discard) == (deck[:-1], [*discard, out])
    return "draw"


def computer_play(code, rng):
    rack, _, rest = a_game(rng)
    deck, discard = two_piles(rng, rest)
    luck, piles = rng.random(), set()
    for hidden in (deck, deck[::-1]):
        random.seed(luck)
        piles.add(pile_taken(code.afresh(), rack, hidden, discard))
    assert len(piles) == 1


def play_racko(code, rng):
    shuffled, turns, real_shuffle = [], [], random.shuffle
    last = rng.choice([1, 2, 3, rng.randint(4, 130)])

    def shuffle(cards):
        real_shuffle(cards)
        shuffled.append(cards[:])

    def turn_of(who):
        def take_turn(rack, deck, discard):
            turns.append((who, rack[:], deck[:], discard[:]))
            discard.append(deck.pop())
            if len(turns) == last:
                rack.sort()

        return take_turn

    code.user_play, code.computer_play, code.input = turn_of("user"), turn_of("computer"), str
    with patch("random.shuffle", shuffle):
        winner = code.play_racko()
    first, deck = shuffled
    racks = dict(zip(["computer", "user"], world.deal_racks(deck), strict=True))
    order, discard = ["user", "computer"][:: 1 if first[-2] > first[-1] else -1], [deck.pop()]
    assert sorted(first) == DECK and len(turns) == last and winner == turns[-1][0]
    for number, turn in enumerate(turns):
        assert turn == (order[number % 2], racks[order[number % 2]], deck, discard)
        discard.append(deck.pop())
        world.refill_deck(deck, discard)


def home_index(code, rng):
    card = rng.choice(DECK)
    assert type(code.home_index(card)) is int and card in DECK[6 * code.home_index(card) :][:6]
    assert code.home_index(card) >= 0


def wins_with(code, rng):
    rack, _, rest = a_game(rng)
    index = rng.randrange(10)
    card = rest[0]
    if rng.random() < 0.5:
        rack.sort()
        card, rack[index] = rack[index], card
    returns(code.wins_with, [rack, index, card], is_sorted([*rack[:index], card, *rack[index + 1 :]]))


def strategy_racko_legal(code, rng):
    rack, _, rest = a_game(rng)
    pile = code.choose_pile(rack[:], rest[0])
    index = code.choose_index(rack[:], rest[pile == "draw"])
    assert pile in ("draw", "discard")
    assert (type(index) is int and 0 <= index <= 9) or (index is None and pile == "draw")


def card_value(code, rng):
    card = rng.choice(QUEEN_DECK)
    returns(code.card_value, [card], VALUES[card])


def table_score(code, rng):
    table = rng.sample(QUEEN_DECK, 4)
    returns(code.table_score, [table], sum(VALUES[card] for card in table))


def make_queen_deck(code, rng):
    code.make_queen_deck().clear()
    assert sorted(code.make_queen_deck()) == sorted(QUEEN_DECK)


def deal_tables(code, rng):
    deck, players = rng.sample(QUEEN_DECK, 52), rng.randint(2, 5)
    rest = deck[:]
    returns(code.deal_tables, [deck, players], world.deal_tables(rest, players), [rest, players])


def switch(code, rng):
    hand, *table = rng.choices(rng.sample(list(VALUES), 4), k=5)
    after = [table[:], rng.randint(1, 4), hand]
    returns(code.switch, [table, after[1], hand], world.switch(*after), after)


def find_slip(code, rng):
    hand, *table = rng.choices(rng.sample(list(VALUES), 5), k=5)
    real, held, story, slips = table[:], hand, [], []
    for number in range(1, rng.randint(0, 7) + 1):
        if number <= 4:
            held = world.switch(real, number, held)
        story.append(real[:])
        if rng.random() < 0.2:
            story[-1][rng.randrange(4)] = rng.choice(QUEEN_DECK)
        if number > 4 or story[-1] != real:
            slips.append(number)
    returns(code.find_slip, [table, hand, story], min(slips, default=None), ...)


def play_turn(code, rng):
    cards = rng.sample(QUEEN_DECK, rng.randint(6, 12))
    lists = [cards[:4], *two_piles(rng, cards[4:])]
    after = [each[:] for each in lists]
    world.play_turn(*after)
    returns(code.play_turn, lists, ..., after)


def find_winners(code, rng):
    low = rng.choice([0, 50, rng.randrange(50)])
    scores = rng.choices(range(low, rng.choice([low + 3, 53])), k=rng.randint(2, 5))
    returns(code.find_winners, [scores], [at for at, score in enumerate(scores) if score == min(scores)])


def play_queen(code, rng):
    deck, players = rng.sample(QUEEN_DECK, 52), rng.randint(2, 5)
    rest = deck[:]
    tables, discard = world.deal_tables(rest, players), [rest.pop()]
    for table in tables * 200:
        if rest:
            world.play_turn(table, rest, discard)
    returns(code.play_queen, [deck, players], [sum(VALUES[card] for card in each) for each in tables], ...)


def worst_ahead(code, rng):
    known, position = rng.choices(range(rng.choice([2, 15, 15])), k=4), rng.randint(1, 4)
    returns(code.worst_ahead, [known, position], max(known[position - 1 :]))


def strategy_queen_legal(code, rng):
    table = rng.sample(QUEEN_DECK, 4)
    for _ in range(8):
        hand = rng.choice(QUEEN_DECK)
        pile = code.draw(hand)
        assert pile in ("draw", "discard")
        hand = hand if pile == "discard" else rng.choice(QUEEN_DECK)
        for position in range(1, 5):
            answer = code.switchCard(position, hand)
            assert isinstance(answer, bool)
            if not answer:
                break
            hand = world.switch(table, position, hand)
