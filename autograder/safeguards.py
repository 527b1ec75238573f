"""Keeps stock nbgrader from charging students for a fault in an instructor's check, or from missing a decision."""

from typing import Any

from nbformat import NotebookNode
from traitlets.config import Config

from autograder.course import Course
from autograder.lessons.masters import read_master
from autograder.terminal import warn
from cardtable.lessons.advice import NOT_YOUR_FAULT

Passed = tuple[NotebookNode, dict[str, Any]]


def safeguards(course: Course) -> Config:
    """These are preprocessors, because nbgrader goes on after an error in a hook."""

    def before(notebook: NotebookNode, resources: dict[str, Any]) -> Passed:
        if (lesson := resources["nbgrader"]["assignment"]) in course.lessons() and course.master(lesson).exists():
            read_master(course, lesson)
        return notebook, resources

    def after(notebook: NotebookNode, resources: dict[str, Any]) -> Passed:
        shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
        for text in (each.get("text/plain", "") for each in shown):
            if NOT_YOUR_FAULT in text:
                warn(f"A check of yours went wrong, so {resources['nbgrader']['student']} may lack points.\n{text}")
        return notebook, resources

    config = Config()
    config.Autograde.sanitize_preprocessors.prepend([before])
    config.Autograde.autograde_preprocessors.append(after)
    config.ExportApp.plugin_class = "autograder.export.stock.ExportWithDecisions"
    return config
