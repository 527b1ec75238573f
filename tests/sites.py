"""Pyodide as npm has it, a web host on this computer, and a student at a site."""

import os
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from playwright.sync_api import expect

from autograder.handout.site.preview import Quiet
from environments import say
from jupyterlab_driver import Lab

NOTEBOOK = "jupyterapp.shell.currentWidget"


def pyodide_from_npm(folder):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The tests of a site need npm, to fetch Pyodide.")
    say("npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}", cwd=folder)
    shutil.unpack_archive(next(folder.glob("*.tgz")), folder)
    return folder


@contextmanager
def hosting(folder, handler=Quiet):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Visitor(Lab):
    """A browser profile of its own, at a Chromebook's size."""

    def __init__(self, browser, url):
        self.profile = browser.new_context(viewport={"width": 1366, "height": 657}, reduced_motion="reduce")
        self.asked_for = []
        self.profile.set_default_timeout(600_000)
        self.profile.on("request", lambda request: self.asked_for.append(request.url))
        super().__init__(None, url, "", self.profile.new_page())

    def front(self):
        self.page.goto(self.url)

    def lesson(self, name, with_python=True):
        """As a student gets there."""
        self.front()
        self.page.locator(f'[data-path="{name}.ipynb"] a').click()
        expect(self.page.locator("#curtain")).to_contain_text(re.compile("Loading your lesson|Starting Python"))
        if with_python:
            self.loaded()

    def loaded(self):
        self.wait_until("document.querySelector('#curtain').hidden")
        self.wait_until("document.querySelector('#python').textContent === 'Python is ready'")

    def wait_until(self, condition):
        """A locator would search the whole page at every frame, which costs as much as starting Python."""
        self.page.wait_for_function(condition, polling=250)

    def reloads_after(self, action):
        with self.page.expect_navigation():
            action()
        self.loaded()

    def new_cell(self, source):
        """Run it, below the active one."""
        self.command("notebook:insert-cell-below")
        self.page.evaluate(f"source => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(source)", source)
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
        return self.page.locator(".jp-Cell.jp-mod-active")

    def upload(self, file):
        self.page.locator("#chooser").set_input_files(file)

    def type_in(self, cell_id, text):
        self.cell(cell_id).locator(".cm-content").focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def saved(self):
        self.page.locator("#saved", has_text="Saved").wait_for()

    def source(self, cell_id):
        self.wait_until("document.querySelector('#saved').textContent")
        cells = self.page.evaluate(f"{NOTEBOOK}.context.model.toJSON().cells")
        return "".join(next(cell["source"] for cell in cells if cell["id"] == cell_id))

    def download(self, button, folder):
        with self.page.expect_download() as downloading:
            button.click()
        downloading.value.save_as(folder / downloading.value.suggested_filename)
        return folder / downloading.value.suggested_filename

    def run(self, *cells):
        """What each of these shows, as text, in the page's kernel."""
        return self.page.evaluate(
            f"""async cells => {{
                const shown = [];
                for (const code of cells) {{
                    const request = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }});
                    const pieces = [];
                    request.onIOPub = ({{ content }}) => pieces.push(
                        content.traceback ? `Raised ${{content.ename}}: ${{content.traceback.join("\\n")}}\\n`
                        : content.data?.["text/plain"] ? content.data["text/plain"] + "\\n" : content.text ?? "");
                    await Promise.race([request.done, new Promise((_, fail) => setTimeout(fail, 300_000, code))]);
                    shown.push(pieces.join(""));
                }}
                return shown;
            }}""",
            list(cells),
        )
