"""Throw-away Python environments that know nothing of the checkout, and a JupyterLab in one of them."""

import json
import os
import shutil
import subprocess
import sys
import time
import uuid
import venv
from contextlib import closing, contextmanager, suppress
from importlib.metadata import distribution
from pathlib import Path

import requests
import websocket
from packaging.requirements import Requirement

from courses import stop

JUPYTER_FOLDERS = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")


def needed_by(name, extras=()):
    for each in map(Requirement, distribution(name).requires or ()):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield str(each).partition(";")[0]


def environment(folder, packages):
    """A venv with these packages and what they need, lent by this one, which is far quicker than installing."""
    venv.create(folder, symlinks=True)
    waiting, seen = list(packages), set()
    while waiting:
        wanted = Requirement(waiting.pop())
        if (key := (distribution(wanted.name).name, *wanted.extras)) not in seen:
            seen.add(key)
            waiting += needed_by(wanted.name, wanted.extras)
    for name in {key[0] for key in seen}:
        for file in distribution(name).files:
            if file.parts[0] != "rfc3987_syntax":  # which jsonschema can do without, and takes 2 s to import
                _lend(os.path.normpath(file.locate()), folder)
    return folder / "bin"


def _lend(source, folder):
    target = str(folder) + source.removeprefix(sys.prefix)
    if not source.startswith(sys.prefix) or not os.path.exists(source) or os.path.exists(target):
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if os.path.dirname(target) == str(folder / "bin"):
        Path(target).write_bytes(Path(source).read_bytes().replace(os.fsencode(sys.prefix), bytes(folder)))
        os.chmod(target, 0o755)
        return
    try:
        os.link(source, target)
    except OSError:  # another disk
        shutil.copy2(source, target)


def outside(**variables):
    """The environment variables of somebody who has never seen the checkout."""
    path = os.pathsep.join(each for each in os.get_exec_path() if not each.startswith(sys.prefix))
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("CARDTABLE", "PYTHON"))}
    return kept | {"PATH": path} | variables


def say(*command, cwd, succeeds=True, typed="", **variables):
    """Run a command, and return all that it printed."""
    done = subprocess.run(
        [*map(str, command)],
        cwd=cwd,
        env=outside(**variables),
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


class Server:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def ask(self, path, body=None, method=None):
        method = method or ("POST" if body else "GET")
        reply = requests.request(method, self.url + path, json=body, params={"token": self.token}, timeout=120)
        reply.raise_for_status()
        return reply

    def run(self, notebook, cells):
        """What each cell shows, as text, in the kernel that JupyterLab starts for a notebook."""
        session = self.ask("api/sessions", {"path": notebook, "type": "notebook", "kernel": {"name": "python3"}})
        address = f"ws{self.url[4:]}api/kernels/{session.json()['kernel']['id']}/channels?token={self.token}"
        with closing(websocket.create_connection(address, timeout=120)) as socket:
            return ["\n".join(_outputs(socket, cell)) for cell in cells]


def _outputs(socket, code):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    content = {"code": code, "silent": False, "stop_on_error": False, "allow_stdin": False}
    socket.send(
        json.dumps({"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": "shell"})
    )
    while True:
        message = json.loads(socket.recv())
        if message["channel"] == "iopub" and message["parent_header"].get("msg_id") == header["msg_id"]:
            content = message["content"]
            if content.get("execution_state") == "idle":
                return
            if message["msg_type"] == "error":
                yield f"Raised {content['ename']}: {content['evalue']}"
            elif text := content.get("text") or content.get("data", {}).get("text/plain"):
                yield text


@contextmanager
def serving(*command, cwd, home, **variables):
    """The JupyterLab that a command starts."""
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*map(str, command), "--no-browser", "--ip=127.0.0.1", "--port=0"],
            cwd=cwd,
            env=outside(**{name: str(home / name) for name in JUPYTER_FOLDERS}, **variables),
            stdout=output,
            stderr=output,
        )
    try:
        while not (answering := _answering(home)):
            assert server.poll() is None, log.read_text()
            time.sleep(0.2)
        yield answering
    finally:
        stop(server)


def _answering(home):
    """JupyterLab gives its address a moment before it listens there."""
    with suppress(StopIteration, ValueError, requests.ConnectionError):
        info = json.loads(next(home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")).read_text())
        (server := Server(info["url"], info["token"])).ask("api")
        return server
