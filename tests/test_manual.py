"""The Markdown's links lead somewhere, and the manual names every command and option."""

import re

import pytest
from typer.main import get_command

import cardtable
from autograder.cli import app as autograder
from cardtable.cli import app as students_command
from students import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", *MANUAL, *sorted(ROOT.glob("course/guides/*.md"))]
# `init` writes this one at the top of a course, which is laid out like the checkout.
COURSE_README = ROOT / "autograder" / "handout" / "templates" / "course-README.md.jinja"
WHOLE = "\n".join(page.read_text(encoding="utf-8") for page in MANUAL)


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_and_anchor_resolves():
    broken = []
    for page in [*PAGES, COURSE_README]:
        folder = ROOT if page == COURSE_README else page.parent
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = folder / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


@pytest.mark.parametrize(("program", "app"), [("autograder", autograder), ("cardtable", students_command)])
def test_the_manual_names_every_command_and_option(program, app):
    commands = get_command(app).commands
    assert set(re.findall(rf"(?m)(?:^|`){program} ([a-z-]+)", WHOLE)) == set(commands)
    options = [option for command in commands.values() for option in command.params if option.opts[0][0] == "-"]
    named = set(re.findall(r"--[a-z-]+", WHOLE))
    assert [option.opts for option in options if named.isdisjoint(option.opts + option.secondary_opts)] == []


def test_the_library_reference_names_every_call():
    assert set(re.findall(r"`(\w+)\(", prose_of(ROOT / "docs" / "library.md"))) - {"input"} == set(
        cardtable.__all__
    )
