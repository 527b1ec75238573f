"""Pyodide as npm has it, a web host on this computer, and a student at a site."""

import os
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
        self.profile, self.asked_for = browser.new_context(viewport={"width": 1366, "height": 657}), []
        self.profile.set_default_timeout(180_000)
        self.profile.on("request", lambda request: self.asked_for.append(request.url))
        super().__init__(None, url, "", self.profile.new_page())

    def front(self):
        self.page.goto(self.url)

    def lesson(self, name):
        """As a student gets there."""
        self.front()
        self.page.locator(f'[data-path="{name}.ipynb"] a').click()
        expect(self.page.locator("#curtain")).to_contain_text("Loading your lesson")
        self.loaded()

    def loaded(self):
        self.page.locator("#python", has_text="Python is ready").wait_for()
        self.page.locator("#curtain").wait_for(state="hidden")

    def reloads_after(self, action):
        with self.page.expect_navigation():
            action()
        self.loaded()

    def restart(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")

    def type_in(self, cell_id, text):
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def saved(self):
        self.page.locator("#saved", has_text="Saved").wait_for()

    def source(self, cell_id):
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
                    await request.done;
                    shown.push(pieces.join(""));
                }}
                return shown;
            }}""",
            list(cells),
        )
