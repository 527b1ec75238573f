"""Prints each draft of a folder with the message that it gets in a notebook, for somebody to judge.
It fails if a message lacks the words that its draft has been given.

cd tests && python -m benchmarks.messages drafts/second [NUMBER...]
"""

import sys

from cardtable.notebook import checking
from drafts import drafts_in


def message_for(draft):
    """That of the first check that takes marks off."""
    student = draft.student()
    student.run(draft.cell, "answer")
    for exercise in draft.checks:
        student.run(f"cardtable.check({exercise!r}, points=4)")
        assert student.last.success, f"The check broke on:\n{draft.written}"
        text = student.output.outputs[0].data["text/plain"]
        if not text.startswith("✓"):
            break
    return text


def numbered(draft):
    """With the line numbers of its cell, which for a class has the other methods above."""
    lines, skipped = draft.written.split("\n"), draft.cell.count("\n") - draft.written.count("\n")
    return [f"{at + skipped * (at > 1):3} {line}" for at, line in enumerate(lines, start=1)]


if __name__ == "__main__":
    checking.SECONDS = 600  # so that a busy machine changes no message
    folder, *chosen = sys.argv[1:]
    changed = []
    for number, draft in enumerate(drafts_in(folder), start=1):
        if str(number) in chosen or not chosen:
            message = message_for(draft)
            print(f"=== {number}", *numbered(draft), "--- message", message, "", sep="\n", flush=True)
            changed += [number] * (draft.words not in message)
    sys.exit(f"These no longer get their words: {changed}" if changed else 0)
