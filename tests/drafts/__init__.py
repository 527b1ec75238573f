"""First drafts that a model wrote from the student edition alone, with no sight of the checks.

A line `=== EXERCISE | WORDS` starts each one, with words that its message should hold. A fresh draft has none yet.
With `slow` before the bar, only `benchmarks.messages` tries it. A class lists only the methods that it gets wrong.
"""

import re
from pathlib import Path
from typing import NamedTuple

from answers import completed
from cardtable.lessons.catalogue import KIT
from students import Student, defined_in, is_answer, read_lesson


class Draft(NamedTuple):
    exercise: str
    written: str
    words: str
    is_slow: bool

    @property
    def lesson(self):
        return KIT.exercises[self.exercise].lesson

    @property
    def cell(self):
        return completed(self.written, self.lesson)

    @property
    def checks(self):
        """Those that mark this answer cell, in their order."""
        function = KIT.exercises[self.exercise].functions[0].names[0]
        marking = [each for each in KIT.lessons[self.lesson].exercises if each.functions[0].names[0] == function]
        return [each.name for each in marking if not each.name.endswith("_extra") or each.name == self.exercise]

    def student(self):
        """Who has worked down the lesson as far as this answer, and so has the examples' variables too."""
        student = Student(f"import random, cardtable; cardtable.setup({self.lesson!r})")
        for cell in read_lesson(self.lesson).cells:
            if is_answer(cell) and KIT.exercises[self.exercise].functions[0].names[0] in defined_in(cell.source):
                break
            source = re.sub(r"(?m)^cardtable\.(show|measure)\(.*\)$", "", cell.source)
            if cell.cell_type == "code" and not re.search(r"cardtable\.\w+\(|time\.|microseconds", source):
                student.run(source)
        student.run("import ipywidgets as widgets" * self.lesson.startswith("07"))
        return student


def drafts_in(folder):
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("[0-9][0-9].txt"))]
    pattern = r"(?ms)^=== (\w+)( slow)?(?: \| )?(.*?)\n(.*?)(?=^===|\Z)"
    found = [each for text in texts for each in re.findall(pattern, text)]
    return [Draft(name, source.strip("\n").rstrip(), words, bool(slow)) for name, slow, words, source in found]
