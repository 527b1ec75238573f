"""Serves a site on this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from autograder.course import CourseError
from autograder.handout.site.publish import is_a_site


class Quiet(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        """Windows may have the wrong idea of these, and a browser would refuse them."""
        known = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}
        return known.get(Path(str(path)).suffix) or super().guess_type(str(path))

    def log_message(self, format: str, *args: object) -> None:
        pass


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    if not is_a_site(folder):
        raise CourseError(f"There is no site in {folder}. Make one with `autograder site {folder}`.")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Quiet, directory=str(folder)))
    except OSError as error:
        raise CourseError(f"Port {port} cannot be used: {error.strerror}. Give another with --port.") from None
