"""Drives JupyterLab for the browser tests."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

from courses import stop
from sampling import some

expect.set_options(timeout=60_000)

THEMES = ["JupyterLab Dark", *some(["JupyterLab Light"], 0)]  # the other tests all use the light one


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
            saved = ""
            while not saved.endswith("}"):  # it says that it is running before it has written this
                assert server.poll() is None, (home / "server.log").read_text()
                time.sleep(0.2)
                saved = "".join(path.read_text() for path in home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json"))
            info = json.loads(saved)
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            page.set_default_timeout(60_000)
            yield cls(course, info["url"], info["token"], page)
            page.close()
        finally:
            stop(server)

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

    def open_cells(self, name, **sources):
        """Open a new notebook of these code cells, by id, and run them all."""
        cells = [nbformat.v4.new_code_cell(source, id=cell_id) for cell_id, source in sources.items()]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        self.open(name, nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
        self.command("notebook:run-all-cells")

    def theme(self, name):
        self.command("apputils:change-theme", theme=name)
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def table(self, cell_id):
        self.cell(cell_id)
        return Table(self.page.wait_for_selector(".jp-Cell.jp-mod-active .ct-table"), self.page)


class Table:
    """A card table in the page. Each move waits until the table has answered it and come to rest."""

    def __init__(self, element, page):
        name = element.evaluate("table => table.dataset.test ??= String(Math.random())")
        self.page, self.root = page, page.locator(f'[data-test="{name}"]')

    def __call__(self, selector):
        return self.root.locator(selector)

    def spot(self, key):
        return self(f'[data-spot="{key}"]')

    def tool(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def faces(self, selector):
        return self(f"{selector} .ct-face").all_text_contents()

    @property
    def stamp(self):
        return int(self.root.get_attribute("data-stamp"))

    @contextmanager
    def answering(self):
        stamp = self.stamp
        yield
        self.root.and_(self.page.locator(f'[data-busy="false"]:not([data-stamp="{stamp}"])')).wait_for()

    def click(self, target):
        with self.answering():
            (self.spot(target) if isinstance(target, str) else target).click()

    def press(self, key):
        with self.answering():
            self.page.keyboard.press(key)
