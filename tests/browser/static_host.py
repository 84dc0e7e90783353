"""A plain file server on loopback, like any that a site may be put on."""

import gzip
import threading
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

from gofish_core.hosts.site import preview

_gzipped = cache(partial(gzip.compress, compresslevel=6))


class _LikePages(SimpleHTTPRequestHandler):
    """As on GitHub Pages: connections stay open, and files are compressed and kept ten minutes."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.send_error(404)
            return
        body = _gzipped(path.read_bytes())
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def hosting(folder, *, compressing=False, asked=None):
    """Gives the folder's address, which ends in a slash. `asked` gathers the files sent for."""
    with preview.file_server(folder, 0) as server:
        if asked is not None:

            class Noting(_LikePages):
                def do_GET(self):
                    asked.add(urlsplit(self.path).path.lstrip("/"))
                    super().do_GET()

            server.RequestHandlerClass = partial(Noting, directory=folder)
        elif compressing:
            server.RequestHandlerClass = partial(_LikePages, directory=folder)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
