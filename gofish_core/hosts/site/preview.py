"""`gofish preview`: a built site, served to this computer as a web host would serve it."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..server import windows
from ..server.network import LOOPBACK, open_in_browser
from .folder import NOT_FOUND


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, NOT_FOUND)
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text("utf-8", "replace").replace("%", "%%")
        super().send_error(code, message, explain)

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page has moved on.
            super().handle()


def file_server(folder: Path, port: int) -> ThreadingHTTPServer:
    windows.correct_file_types()
    return ThreadingHTTPServer((LOOPBACK, port), partial(_Files, directory=folder))


def run(folder: Path, port: int, *, open_browser: bool) -> None:
    """Serve until interrupted."""
    if not (folder / "index.html").is_file():
        raise ValueError(f"There is no site in {folder}. Build one with `gofish site`.")
    with file_server(folder, port) as server, suppress(KeyboardInterrupt):
        print(f"The site is at http://{LOOPBACK}:{port}/\nPress Ctrl+C to stop.", flush=True)
        if open_browser:
            open_in_browser(port)
        server.serve_forever()
