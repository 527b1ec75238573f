"""The report's page: a screenful for each chart and each case."""

from autograder.files.pages import PAGES
from autograder.report.survey import FULL, PART, UNMARKED, UNSTARTED, WRONG, Survey

MOST_SLIPS = 6
MENU_ROOM = 60  # characters
STYLES = {WRONG: "wrong", PART: "part", FULL: "full", UNSTARTED: "unstarted", UNMARKED: "unmarked"}


def report_page(surveys: list[Survey], section: str = "") -> str:
    menu = _menu([each.lesson for each in surveys])
    return PAGES.get_template("report/page.html").render(
        surveys=surveys, section=section, menu=menu, most_slips=MOST_SLIPS, styles=STYLES
    )


def _menu(lessons: list[str]) -> dict[str, str]:
    """Each lesson's label: its name, or if there is no room for those, its number."""
    is_crowded = len("".join(lessons)) > MENU_ROOM
    numbers = [lesson.partition("-")[0] for lesson in lessons]
    return {
        lesson: number if is_crowded and number.isdigit() and numbers.count(number) == 1 else lesson
        for lesson, number in zip(lessons, numbers, strict=True)
    }
