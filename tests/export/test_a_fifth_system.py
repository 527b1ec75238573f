"""Adding an LMS takes one module, and no change to any other."""

import subprocess
import sys

from classes import solved, write
from importers import files_in

MODULE = b"""
from autograder.lms.people import Origin, owner
from autograder.lms.system import MarkColumn, System


class Slate(System):
    name = "slate"

    def read_name(self, part):
        login = part.removeprefix("slate~")
        return Origin(owner(login, "", self.name, login)) if login != part else None

    def is_gradebook(self, table):
        return table.has("slate key")

    def mark_columns(self, table):
        return [MarkColumn(index, title) for index, title in enumerate(table.header) if index > 1]

    def feedback_name(self, lesson, given, who):
        return f"{given[-1]}/notes.txt"


SYSTEM = Slate()
"""
COMMANDS = """
import autograder.lms
autograder.lms.__path__.append("modules")
from autograder.cli import app
app("grade download.zip --roster gradebook.csv --seed 1 --jobs 1".split(), standalone_mode=False)
app("export slate --roster gradebook.csv --out marks.csv --feedback feedback.zip".split(), standalone_mode=False)
"""


def test_its_download_gradebook_and_feedback_all_come_from_its_module(course):
    gradebook = b"Login,Slate key,Essay,Racko lists\nada,k1,9,\nbo,k2,8,\n"
    folder = write(course.root, {"modules/slate.py": MODULE, "gradebook.csv": gradebook})
    write(folder / "download.zip", {"slate~ada/work.ipynb": solved()})
    subprocess.run([sys.executable, "-c", COMMANDS], cwd=folder, check=True)
    assert (folder / "marks.csv").read_text() == "Login,Racko lists\nada,20\nbo,\n"
    assert b"20 of 20 points" in files_in((folder / "feedback.zip").read_bytes())["slate~ada/notes.txt"]
