"""A plain file server on loopback, like any that a site may be put on."""

import threading
from contextlib import contextmanager

from gofish_core.hosts.site import preview


@contextmanager
def hosting(folder):
    """Gives the folder's address, which ends in a slash."""
    with preview.file_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
