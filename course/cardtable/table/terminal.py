"""The table in a terminal. It writes whole sentences, with no colours and no drawings, to suit a screen reader."""

from cardtable.table.lineup import Lineup
from cardtable.table.live import LiveGame
from cardtable.table.scene import BACK, EMPTY, Row, Scene, Spot


def play_in_terminal(lineup: Lineup, memory_aid: bool = False) -> None:
    print(*lineup.contest.rules.summary, 'Type "look" to hear the table again, or "quit" to leave.', "", sep="\n")
    live = LiveGame(lineup)
    while True:
        for scene in live.scenes:
            if scene.said and not scene.passing:
                print(scene.said)
        if not scene.choices:
            print(*(cards_of(row, memory_aid) for row in scene.rows), f"{scene.headline}.", sep="\n")
            return
        if len(scene.choices) == 1:  # a pause to look at the cards, which is no use here
            live.answer(scene.choices[0].word)
        elif not take_answer(live, memory_aid):
            print("You left the game.")
            return


def take_answer(live: LiveGame, memory_aid: bool) -> bool:
    """Ask until a choice is made. Returns False if the player leaves instead."""
    scene = live.scenes[-1]
    if any(choice.word == "draw" for choice in scene.choices):
        print(f"\n{look(scene, memory_aid)}")
    while True:
        try:
            word = input(f"{scene.prompt} Type {words(scene)}: ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            print()
            return False
        if word == "quit":
            return False
        if live.answer(word):
            return True
        print(look(scene, memory_aid) if word == "look" else f'"{word}" is not one of the choices.')


def words(scene: Scene) -> str:
    kinds = ["a card of your rack" if choice.word.isdigit() else f'"{choice.word}"' for choice in scene.choices]
    return " or ".join(dict.fromkeys(kinds))


def look(scene: Scene, memory_aid: bool) -> str:
    return f"{cards_of(scene.rows[-1], memory_aid)}\nCards in the deck: {scene.piles[0].caption.split()[-1]}."


def cards_of(row: Row, memory_aid: bool) -> str:
    cards = ", ".join(card_at(spot, memory_aid) for spot in row.spots)
    return f"{row.name}, from {row.spots[0].name.lower()}: {cards}."


def card_at(spot: Spot, memory_aid: bool) -> str:
    if memory_aid and spot.remembered:
        return spot.remembered
    return {BACK: "face down", EMPTY: "empty"}.get(spot.face, spot.face)
