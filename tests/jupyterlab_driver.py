"""Drives JupyterLab for the browser tests."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


class Lab:
    def __init__(self, course, url, token, page):
        self.course, self.url, self.token, self.page = course, url, token, page

    @classmethod
    @contextmanager
    def started(cls, course, browser):
        home = course.root.parent
        folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        command = [sys.executable, "-m", "autograder.workspace", "--no-browser", "--ip=127.0.0.1", "--port=0"]
        with open(home / "server.log", "w") as log:
            server = subprocess.Popen(
                [*command, "--LabApp.expose_app_in_browser=True"],
                cwd=course.root,
                env=os.environ | {name: str(home / name) for name in folders},
                stdout=log,
                stderr=log,
            )
        try:
            while "is running at" not in (said := (home / "server.log").read_text()):
                assert server.poll() is None, said
                time.sleep(0.2)
            info = json.loads(next(home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")).read_text())
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            page.set_default_timeout(60_000)
            yield cls(course, info["url"], info["token"], page)
            page.close()
        finally:
            server.terminate()
            server.wait()

    def visit(self, path=""):
        self.page.goto(f"{self.url}{path}{'&' if '?' in path else '?'}token={self.token}")

    def open(self, name, notebook=None):
        """Open a notebook of the workspace, alone, and wait for its kernel."""
        if notebook:
            nbformat.write(notebook, self.course.root / "course" / "workspace" / f"{name}.ipynb")
        self.visit(f"lab/tree/course/workspace/{name}.ipynb?reset")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, args]
        )

    def cell(self, cell_id):
        """Scroll to a cell, since JupyterLab only draws those in view."""
        self.page.evaluate(
            """async id => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id);
                await notebook.scrollToItem(notebook.activeCellIndex, 'center');
            }""",
            cell_id,
        )
        return self.page.locator(".jp-Cell.jp-mod-active")
