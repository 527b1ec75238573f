"""The report's page: a screenful for each chart and each case."""

from autograder.files.pages import PAGES
from autograder.report.survey import FULL, PART, UNMARKED, UNSTARTED, WRONG, Survey

MOST_SLIPS = 6
STYLES = {WRONG: "wrong", PART: "part", FULL: "full", UNSTARTED: "unstarted", UNMARKED: "unmarked"}


def report_page(surveys: list[Survey]) -> str:
    return PAGES.get_template("report/page.html").render(surveys=surveys, most_slips=MOST_SLIPS, styles=STYLES)
