"""Lesson 07's checks play a student's board as a person would: they read its buttons and words, and click."""

import re
from weakref import WeakKeyDictionary

from cardtable.bench.boards import ButtonLook, Look, click_board, open_board
from cardtable.bench.plain import Error, Plain
from cardtable.checks.call import example, first_true
from cardtable.checks.mistake import Mistake, literal
from cardtable.checks.trial import Trial
from cardtable.games.racko.cards import SLOTS
from cardtable.lessons.your_own_board.slips import result_slip, widget_slip
from cardtable.lessons.your_own_board.stand_in import open_game
from cardtable.lessons.your_own_board.wording import Wording, numbers_in

# What a button's text has to hold, so that the rest of the wording is free
WORDS = {"Deck": "deck", "Discard": "discard", "New game": "new"}


_wordings: WeakKeyDictionary[Trial, dict[tuple[str, ...], Wording]] = WeakKeyDictionary()  # each is found once


def _open_twin(trial: Trial, function: str, lists: dict[str, Plain]) -> Look | None:
    """The same board, with another card in every place."""
    if not (lists and all(isinstance(cards, list) for cards in lists.values())):
        return None
    trial.restart()
    return trial.run(open_board, function, [[card - 1 for card in cards] for cards in lists.values()])


def _words_in(button: ButtonLook) -> list[str]:
    return re.findall("|".join(WORDS.values()), button["text"].lower())


class Tester:
    """Somebody at one board. The stacked cards are all above 10, so a slot or a count is never taken for one."""

    def __init__(self, trial: Trial, function: str = "", stand_in: str = "", **lists: Plain) -> None:
        self.trial, self.given = trial, lists
        function = function or trial.names[0]
        self.example = example("show_board", lists).replace("show_board(", f"cardtable.show_board({function}, ")
        self.example = self.example.replace(", )", ")")
        self.clicks: list[str] = []
        self.hidden_names: list[str] = []
        twin = None if (function, *lists) in _wordings.setdefault(trial, {}) else _open_twin(trial, function, lists)
        trial.restart()
        if stand_in:
            self.see(trial.run(open_game, function, stand_in))
        else:
            self.see(trial.run(open_board, function, list(lists.values())))
        self.hidden_names = self.seen["hidden_names"]
        self._require_a_board()
        self._wording = _wordings[trial].setdefault((function, *lists), Wording.common_to(self.seen, twin))

    def see(self, look: Look) -> None:
        self.seen = look
        if look["error"]:
            raise self._failure(look["error"])
        self.trial.mind_the_time()
        for button in self.buttons:
            handlers = button["handlers"]
            if None in handlers or len(set(handlers)) < len(handlers):
                name = "calls_the_handler" if None in handlers else "attached_twice"
                raise self.mistake(name, ("On the button", literal(button["text"])))

    def _failure(self, error: Error) -> Mistake:
        forgot = self.hidden_names and (error["name"] == "IndexError" or "'NoneType'" in error["message"])
        slip = "rebinds" if forgot else widget_slip(error)
        mistake = self.trial.failure(error, self.mistake(slip))
        if slip and (self.clicks or mistake.name != "wrong_parameters"):  # which is about the function itself
            mistake.name, mistake.seen = slip, ""
        return mistake

    def _require_a_board(self) -> None:
        if not self.seen["kind"]:
            result = self.seen["result"]
            raise self.mistake(result_slip(result), ("Your result", literal(result)))
        for name, cards in self.lists.items():
            if cards != self.given[name]:
                facts = (f"Expected {name}", literal(self.given[name])), (f"Your {name}", literal(cards))
                raise self.mistake("changes_list", *facts)

    @property
    def lists(self) -> dict[str, Plain]:
        return dict(zip(self.given, self.seen["after"], strict=True))

    @property
    def buttons(self) -> list[ButtonLook]:
        return list(self.seen["buttons"])

    @property
    def texts(self) -> list[str]:
        return [button["text"] for button in self.buttons]

    @property
    def identities(self) -> set[int]:
        return {button["identity"] for button in self.buttons}

    @property
    def screen(self) -> list[str]:
        return [*self.texts, *self.seen["words"]]

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, " ".join(self.screen), re.I))

    def numbers_on(self, button: ButtonLook) -> list[int]:
        return self._wording.on_button(self.buttons.index(button), button["text"])

    def shows(self, card: int) -> bool:
        on_buttons = [number for button in self.buttons for number in self.numbers_on(button)]
        return card in on_buttons + self._wording.in_words(self.seen["words"])

    def cards(self, among: list[int]) -> list[int]:
        """Which of these cards the rack's buttons show, from the top down."""
        buttons = [button for button in self.buttons if not _words_in(button)]
        return [card for button in buttons for card in self.numbers_on(button) if card in among]

    def buttons_for(self, name: str | int) -> list[ButtonLook]:
        """The buttons that could be a pile's or a card's, the likeliest first."""
        if isinstance(name, int):
            return sorted((each for each in self.buttons if name in self.numbers_on(each)), key=_words_in)
        top = self.lists.get("discard", [])[-1:] if name == "Discard" else []

        def unlikeness(button: ButtonLook) -> tuple[object, ...]:
            """The deck's wording may mention the discards, and so may a button that is no pile."""
            numbers = self.numbers_on(button)
            is_other = _words_in(button)[0] != WORDS[name]
            shows_the_top = any(card in numbers for card in top)
            return is_other, not shows_the_top, not button["handlers"], not numbers, len(button["text"])

        return sorted((each for each in self.buttons if WORDS[name] in _words_in(each)), key=unlikeness)

    def button(self, name: str | int) -> ButtonLook:
        found = self.buttons_for(name)
        if not found:
            was_there = str(name) in self.clicks and not isinstance(name, int)
            raise self.mistake(
                "button_gone" if was_there else "no_such_button",
                ("Looked for", literal(str(name))),
                self.your_buttons,
            )
        return found[0]

    def throw_away(self) -> "Tester":
        """Click the discard pile. If that moves nothing, the board may have a button of its own for this."""
        lists = self.lists
        _, *others = self.buttons_for("Discard") or [self.button("Discard")]
        others = [each for each in others if each["handlers"] and _words_in(each)[0] == WORDS["Discard"]]
        self.click("Discard")
        if self.lists == lists and others and others[0] in self.buttons:
            self.clicks[-1] = literal(others[0]["text"])
            self.see(self.trial.run(click_board, self.buttons.index(others[0])))
        return self

    def click(self, *names: str | int) -> "Tester":
        for name in names:
            button = self.button(name)
            self.clicks.append(str(name))
            if not (button["handlers"] or button["disabled"]):
                raise self.mistake("not_attached", ("Nothing listens to", literal(button["text"])))
            self.see(self.trial.run(click_board, self.buttons.index(button)))
        return self

    @property
    def your_buttons(self) -> tuple[str, str]:
        return "Your buttons", ", ".join(map(literal, self.texts[: 3 * SLOTS])) or "none"

    @property
    def your_words(self) -> tuple[str, str]:
        return "Your board says", "\n".join(self.seen["words"][-SLOTS - 3 :]) or "nothing"

    def mistake(self, name: str, *facts: tuple[str, str]) -> Mistake:
        clicks = [("Then click", ", then ".join(self.clicks))] if self.clicks else []
        if name == "rebinds" and self.hidden_names:
            facts = (*facts, ("Look at", ", ".join(f"{each} = ..." for each in self.hidden_names)))
        return Mistake(name, self.example, [*clicks, *facts])

    def expect_lists(self, expected: dict[str, Plain], /, **suspects: object) -> None:
        """The lists should now be these. If they are not, the first suspect that fits is named."""
        wrong = [name for name, cards in expected.items() if self.lists[name] != cards]
        if wrong:
            before, after = (sum(map(len, lists.values())) for lists in (self.given, self.lists))
            suspects |= {
                "rebinds": self.hidden_names,
                "lists_unchanged": self.lists == self.given,
                "loses_a_card": after < before,
                "duplicates_a_card": after > before,
            }
            name = wrong[0]
            facts = (f"Expected {name}", literal(expected[name])), (f"Your {name}", literal(self.lists[name]))
            raise self.mistake(first_true(suspects, "wrong_move"), *facts)

    def expect_rack(self, rack: list[int], earlier: list[int]) -> None:
        """The buttons showed `earlier`, from the top down, and should now show this rack the same way up."""
        expected = rack if earlier == self.given["rack"] else rack[::-1]
        shown = self.cards(rack + earlier)
        if shown != expected:
            suspects = {
                "not_redrawn": shown == earlier,
                "turned_over": shown == expected[::-1],
                "old_buttons_stay": len(shown) > SLOTS,
            }
            facts = ("Expected, from the top", ", ".join(map(str, expected))), self.your_buttons
            raise self.mistake(first_true(suspects, "wrong_buttons"), ("rack is now", literal(rack)), *facts)

    def expect_top_discard(self) -> None:
        discard, button = self.lists["discard"], self.button("Discard")
        text, numbers = button["text"], numbers_in(button["text"])
        if not discard or discard[-1] not in numbers:
            suspects = {"bottom_discard": len(discard) > 1 and discard[0] in numbers}
            name = first_true(suspects, "not_redrawn" if self.clicks else "no_top_discard")
            raise self.mistake(name, ("discard is", literal(discard)), ("Your button", literal(text)))

    def expect_hidden(self, name: str) -> None:
        """The cards that this list has held from the start should be nowhere to be seen."""
        for card in self.given[name]:
            if card in self.lists[name] and self.shows(card):
                text = "\n".join(literal(text) for text in self.screen if card in numbers_in(text))
                facts = (f"{name} is", literal(self.lists[name])), ("Your board shows", text)
                raise self.mistake(f"shows_the_{name}", *facts)
