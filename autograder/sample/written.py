"""The sample class's written answers, from thorough to thin, to practise a rubric on."""

from nbformat import NotebookNode

# By cell and student. Anybody else has the model answer.
WRITTEN = {
    "written-racko": {
        "Tinkerer": (
            "Send Home won 66, leaving home cards alone 71, taking the discard 250, taking a winning card 301, "
            "and using the slot next door 349.\n\n"
            "The discard helped most, because I can look at it first and only take it if it fits. `compare` "
            "called that gain real, and seeds 2 and 3 moved my total by only about 15, against a gain of "
            "179.\n\n"
            "With `[3, 9, 14, 20, 27, 33, 40, 58, 50, 59]` and a 53 it puts the 53 at index 7, and still needs "
            "a card. Waiting for a 41 to 49 would win with one."
        ),
        "Homebody": (
            "- always draw: 65 wins\n- leave cards that are at home: 70\n- take the discard: 250\n\n"
            "The discard was the best change because it won a lot more. I do not think that it was luck, since "
            "500 games is a lot. My strategy sometimes misses a card that would win."
        ),
        "Half Way": (
            "I got 64, then 250, then 273. The biggest jump was from taking the discard: you know what that "
            "card is, and a card from the deck is usually useless near the end. The last step might be luck. "
            "The whisker goes from 264 to 282, so it is about 9 either way, and I gained 23, so probably not."
        ),
        "Never Takes": (
            "My first version won 65 games and my last won 78. Checking for a win helped most. I ran it twice "
            "and got 78 both times, so it cannot be luck. It plays badly when the discard is good, as with a 2 "
            "on the pile and a 44 in slot 1: it draws, and should take the 2."
        ),
        "Restless": (
            "I tried lots of things and the best one won about 300. It is mostly luck which cards you get."
        ),
        "Greedy": (
            "Version 1: 65. Version 2: 250. Version 3: 299. Version 4, which always grabs the 1: 274.\n\n"
            "The winning card helped most, since the game ends at once and the opponent gets no more turns. On "
            "another seed version 3 won 306.\n\n"
            "Version 4 takes the 1 even with a 2 in slot 1, throws it back, and takes it again. It should draw."
        ),
        "Off By One": (
            "Draw only won 58 and the discard took it to 190, and wins_with to 215. So the discard did most. "
            "Seeing a card before choosing it is like having two tries a turn. compare said the difference is "
            "real, and 132 is far outside the whisker of 20. A poor move is the 12 with `[4, 30, 15, ...]`, "
            "which it puts over the 15. It belongs where the 30 is."
        ),
        "Text Cards": "65 -> 250 -> 261. The discard is best. Not luck.",
        "Out Of Time": "Sorry, I ran out of time before I could measure anything.",
    },
    "written-queen": {
        "All Right": (
            "| strategy | mean | over the bar |\n|---|---|---|\n| never switch | 24.1 | 412 |\n| keep_low | "
            "9.4 | 9 |\n| memory | 3.8 | 0 |\n\n"
            "keep_low gives up as soon as it is holding a 5, even with a King further along. My notes say "
            "where the King is, so I keep switching until it is in my hand, and throw it away.\n\n"
            "The friend is not safe: 0.999 ** 500 = 0.606, so they pass three times in five."
        ),
        "Two Slips": (
            "Keeping low cards had a mean of 9.4 and 9 bad games. I did not get the memory to work, but it "
            "would let you remember cards. My friend has a 50% chance, because 500 is half of 1,000."
        ),
        "Endless Loop": (
            "Means: 24 for doing nothing, 9.5 for keep_low, 4.8 when always drawing, 3.8 at the end. A memory "
            "tells me when to stop, which is once the worst card is in my hand. The friend will fail 39% of "
            "the time."
        ),
        "Late": ("Mine scores 9.4. One in 1,000 is less than one in 500, so I agree that my friend will pass."),
        "Tinkerer": (
            "keep_low: 9.43, 9 over. Memory, discards under 6: 3.81, none over. Discards under 3: 3.63, none "
            "over but a worst game of 19.\n\n"
            "With no memory it will push a Queen out to make room for a 4. With one I know which position is "
            "worst and run exactly that far.\n\n"
            "I would tell the friend to expect half a bad game in 500, which is no promise. Their chance is 1 "
            "- 500/1000 = 50%."
        ),
        "Homebody": (
            "Never switching was over the bar 410 times, keep_low 9 times and mine once. Memory is better "
            "because you have more information. For the friend I get 0.999 to the power 500, about 0.61, so it "
            "is not sure."
        ),
        "Half Way": (
            "I measured three: 24.0 (408 over), 9.4 (9 over) and 3.8 (0 over). keep_low can stop just before a "
            "Jack and leave it there all game. The friend could be unlucky, but it is very unlikely, about "
            "0.1%."
        ),
        "Never Takes": (
            "Only taking Queens gave 4.4 with one bad game, and only drawing 4.9 with one. Because I know my "
            "four cards, the one that I drop is always my highest. keep_low swaps a good card for a worse one. "
            "No, the friend is not sure to pass."
        ),
        "Restless": ("Switching everything under 7 gave 10.9, with 32 over. I would tell my friend good luck."),
        "Greedy": (
            "1. idle, mean 24.2, 415 over\n2. keep_low, mean 9.4, 9 over\n3. any better discard, mean 4.1, 0 "
            "over\n\n"
            "The memory stops me from making my table worse. My friend fails about 4 times in 10, as the risk "
            "comes round again in each game."
        ),
        "Off By One": (
            "My mean is 3.8 and no game is over the bar. A memory finds the highest card so that it can be "
            "discarded. The friend's chance is 60.6%."
        ),
        "Text Cards": "It got 17.6, which is worse than keep_low, and I do not know why. The friend: 99.9%.",
        "Out Of Time": "YOUR ANSWER HERE",
    },
}


def write_answers(students: dict[str, dict[str, NotebookNode | bytes]]) -> None:
    for student, files in students.items():
        for file in files.values():
            for cell in file.cells if isinstance(file, NotebookNode) else ():
                cell.source = WRITTEN.get(cell.id, {}).get(student.removeprefix("Sample, "), cell.source)
