"""A real JupyterLab, started as `python start.py` starts it, in a real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from classes import LISTS, QUEEN
from courses import copy_course
from jupyterlab_driver import Lab

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The browser tests need Chromium, on PATH or in $CHROMIUM."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with Lab.started(copy_course(tmp_path_factory.mktemp("lab"), ["00-start", LISTS, QUEEN]), browser) as lab:
        yield lab
