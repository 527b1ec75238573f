"""The contracts of lesson 06. The classes that are not being tried are the model answer's."""

from benchmarks.mutants.functions import DECK, a_game, some_cards, two_piles
from benchmarks.mutants.world import deal_racks, is_sorted


def nodes_of(pile):
    nodes, node = [], pile.head
    while node is not None and len(nodes) < 99:
        nodes.append(node)
        node = node.next
    assert pile.size == len(nodes)
    return nodes


def cards_of(pile):
    return [node.card for node in nodes_of(pile)]


def pile_push(code, rng):
    card, *cards = some_cards(rng, 1)
    pile = code.Pile(cards)
    nodes = nodes_of(pile)
    pile.push(card)
    assert cards_of(pile) == [card, *cards] and nodes_of(pile)[1:] == nodes


def pile_pop(code, rng):
    cards = some_cards(rng)
    pile = code.Pile(cards)
    nodes = nodes_of(pile)
    assert pile.pop() == (cards[0] if cards else None)
    assert nodes_of(pile) == nodes[1:] and cards_of(pile) == cards[1:]


def pile_cards(code, rng):
    cards = some_cards(rng)
    pile = code.Pile(cards)
    assert pile.cards() == pile.cards() == cards_of(pile) == cards


def pile_move_rest(code, rng):
    cards = some_cards(rng)
    pile, other = code.Pile(cards), code.Pile()
    nodes = nodes_of(pile)
    pile.move_rest_to(other)
    assert (cards_of(pile), cards_of(other), nodes_of(other)) == (cards[:1], cards[1:], nodes[1:])


def rack_add(code, rng):
    cards, empty = a_game(rng)[0], rng.randint(1, 10)
    rack = code.Rack([None] * empty + cards[empty:])
    rack.add(cards[empty - 1])
    assert rack.slots == [None] * (empty - 1) + cards[empty - 1 :]


def rack_replace(code, rng):
    cards, _, (card, *_) = a_game(rng)
    rack, index = code.Rack(cards), rng.randrange(10)
    assert rack.replace(index, card) == cards[index] and rack.slots == [*cards[:index], card, *cards[index + 1 :]]


def rack_has_racko(code, rng):
    cards = a_game(rng)[0]
    rack = code.Rack(cards)
    assert rack.has_racko() is is_sorted(cards) and rack.slots == cards


def state_of(game):
    piles = {"deck": cards_of(game.deck), "discard": cards_of(game.discard)}
    return vars(game) | piles | {"racks": [list(rack.slots) for rack in game.racks]}


def a_game_under_way(code, rng):
    *racks, rest = a_game(rng)
    game = code.RackoGame()
    game.racks, game.turn = [*map(code.Rack, racks)], rng.randrange(2)
    game.deck, game.discard = map(code.Pile, two_piles(rng, rest))
    return game


def game_deal(code, rng):
    game, cards = code.RackoGame(), rng.sample(DECK, 60)
    game.deck, game.turn = code.Pile(cards[::-1]), rng.randrange(2)
    expected = state_of(game) | {"racks": [*deal_racks(cards)], "discard": [cards.pop()], "deck": cards[::-1]}
    game.deal()
    assert state_of(game) == expected


def game_take(code, rng):
    game, (word, pile) = a_game_under_way(code, rng), rng.choice([("draw", "deck"), ("discard", "discard")])
    expected = state_of(game)
    expected["hand"] = expected[pile].pop(0)
    assert game.take(word) == expected["hand"] and state_of(game) == expected


def game_place(code, rng):
    game, index = a_game_under_way(code, rng), rng.choice([None, None, *range(10)])
    out = game.hand = rng.choice([game.deck, game.discard]).pop()
    expected = state_of(game) | {"hand": None}
    if index is not None:
        out, expected["racks"][game.turn][index] = expected["racks"][game.turn][index], out
    expected["discard"].insert(0, out)
    game.place(index)
    assert state_of(game) == expected


def game_end_turn(code, rng):
    game = a_game_under_way(code, rng)
    if rng.random() < 0.4:
        game.deck, game.discard = code.Pile(), code.Pile(cards_of(game.deck) + cards_of(game.discard))
    before, mover = state_of(game), game.turn
    if is_sorted(before["racks"][1 - mover]):
        return  # that game was over already
    game.end_turn()
    after = state_of(game)
    if is_sorted(before["racks"][mover]):
        assert type(game.winner) is int and game.winner == mover
    elif before["deck"]:
        assert after == before | {"turn": 1 - mover}
    else:
        top, *rest = before["discard"]
        assert after == before | {"turn": 1 - mover, "discard": [top], "deck": after["deck"]}
        assert after["deck"] not in (rest, rest[::-1]) and sorted(after["deck"]) == sorted(rest)
