"""Makes a fixture of a release: a course folder, and the records of a small class, as that release wrote them.

Run it with that release's Python:  python make_fixture.py format-1.tar.xz
It uses only the commands and files that the manual offers. A fixture is never made again once it is committed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbgrader.api import Gradebook

LISTS, RACKO, QUEEN = "01-racko-lists", "03-racko-strategy", "05-queen-strategy"
ROSTER = """Student,ID,Section,Racko lists (101),Racko strategy (103),Queen strategy (105)
    Points Possible,,,23,20,20
"Ada, Zoë",1,A,,,
"Bo, Ben",2,A,,,
"Cy, Cat",3,B,,,
"Di, Dan",4,B,,,
"Ed, Eve",5,B,,,
"""
LEAVES_THE_CARD = "def get_top_card(pile):\n    return pile[-1]"
GIVES_THE_INDEX = "def slot_of(card, rack):\n    return rack.index(card) if card in rack else None"
NEVER_TAKES = 'def choose_pile(rack, discarded):\n    return "draw"'
STUMBLES = "def choose_pile(rack, discarded):\n    return rack[10]"
LOOKS_BEHIND = "def worst_ahead(known, position):\n    return max(known)"


def autograder(*words):
    subprocess.run([sys.executable, "-m", "autograder", *words], check=True)


def block(words):
    """The code block with these words, on the manual's page about exercises of one's own."""
    page = Path("docs/your-own.md").read_text(encoding="utf-8")
    return next(text for text in re.findall(r"(?ms)^```\w+\n(.*?)\n```$", page) if words in text)


def typed(source, grade_id, **marking):
    marking = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3} | marking
    return nbformat.v4.new_code_cell(source, id=grade_id, metadata={"nbgrader": marking | {"grade_id": grade_id}})


def master(lesson):
    return Path("solutions", lesson, f"{lesson}.ipynb")


def add_an_exercise_and_a_lesson():
    folder = Path("course/exercises")
    folder.mkdir(exist_ok=True)
    (folder / "slots.py").write_text(block("@slot_of.part"))
    (folder / "slots.toml").write_text(block("[slot_of]"))
    (folder / "piles.py").write_text(block("add_lesson("))
    (folder / "piles.toml").write_text('[burn]\nhints = ["Take the top card."]\n')
    lists = nbformat.read(master(LISTS), 4)
    lists.cells[-1:-1] = [
        typed(block("def slot_of"), "answer-slot_of", solution=True, locked=False),
        typed(block('check("slot_of"'), "slot_of", grade=True, points=3),
    ]
    nbformat.write(lists, master(LISTS))
    burn = "def burn(deck, discard):\n    ### BEGIN SOLUTION\n    discard.append(get_top_card(deck))\n"
    cells = [
        typed(block('setup("my-piles")'), "setup"),
        typed(f"{burn}    print(discard[-1])\n    ### END SOLUTION", "answer-burn", solution=True, locked=False),
        typed('import cardtable\ncardtable.check("burn", points=2)', "burn", grade=True, points=2),
    ]
    master("my-piles").parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=lists.metadata), master("my-piles"))


def solved(lesson, *changes):
    """The student edition with the model answers in it, and these definitions at the end of their cells."""
    notebook = nbformat.read(Path("notebooks", lesson, f"{lesson}.ipynb"), 4)
    for cell, model in zip(notebook.cells, nbformat.read(master(lesson), 4).cells, strict=True):
        if model.metadata.get("nbgrader", {}).get("solution"):
            cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", model.source)
            cell.source += "".join(f"\n\n{each}" for each in changes if each.partition("(")[0] in cell.source)
    return json.dumps(notebook)


def hand_in():
    files = {
        f"adazoë_1_10_{LISTS}.ipynb": solved(LISTS),
        f"adazoë_1_11_{RACKO}.ipynb": solved(RACKO),
        f"adazoë_1_12_{QUEEN}.ipynb": solved(QUEEN),
        "adazoë_1_13_my-piles.ipynb": solved("my-piles"),
        f"boben_LATE_2_20_{LISTS}.ipynb": solved(LISTS, LEAVES_THE_CARD, GIVES_THE_INDEX),
        f"boben_LATE_2_21_{RACKO}.ipynb": solved(RACKO, NEVER_TAKES),
        f"boben_LATE_2_22_{QUEEN}.ipynb": solved(QUEEN, LOOKS_BEHIND),
        f"cycat_3_30_{LISTS}.py": LEAVES_THE_CARD,
        f"cycat_3_31_{RACKO}.ipynb": solved(RACKO, STUMBLES),
        f"didan_4_40_{LISTS}.pdf": "%PDF-1.7\n",
    }
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    Path("gradebook.csv").write_text(ROSTER, encoding="utf-8")


def mark_by_hand():
    """As formgrader does: a written answer with a comment, and a check that is overruled, with extra credit."""
    with Gradebook("sqlite:///course/records/gradebook.db", "cardtable") as gradebook:
        written = gradebook.find_submission_notebook(RACKO, RACKO, "adazoë_1")
        (grade,) = [each for each in written.grades if each.needs_manual_grade]
        grade.manual_score, grade.needs_manual_grade = 3.5, False
        gradebook.find_comment(grade.name, RACKO, RACKO, "adazoë_1").manual_comment = "A clear account."
        overruled = gradebook.find_grade("slot_of", LISTS, LISTS, "boben_2")
        overruled.manual_score, overruled.extra_credit = 1.5, 0.25
        gradebook.db.commit()


def anonymous(entry):
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return None if "__pycache__" in entry.name else entry


def main():
    fixture = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        autograder("init", ".")
        add_an_exercise_and_a_lesson()
        autograder("build")
        hand_in()
        autograder("grade", "submissions.zip", "--roster", "gradebook.csv")
        mark_by_hand()
        autograder("export", "canvas", "--roster", "gradebook.csv", "--out", "marks.csv")
        autograder("report")
        autograder("tournament", "03", "--rounds", "1")
        files = Path("course/records/files.csv")  # the one record that names the folder
        files.write_bytes(files.read_bytes().replace(f"{Path.cwd()}/".encode(), b""))
        for unneeded in ("docs", "course/guides"):
            shutil.rmtree(unneeded)
        with tarfile.open(fixture, "w:xz") as archive:
            archive.add(".", filter=anonymous)


if __name__ == "__main__":
    main()
