"""Our servers under Windows' limits, which are imitated here."""

import selectors
import signal
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from gofish_core.hosts.server import windows
from tests.browser import harness

AS_ON_WINDOWS = """
import mimetypes, select, selectors, signal

def limited(readers, writers, others, timeout, select=select.select):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select(readers, writers, others, timeout)

select.select, selectors.SelectSelector._select = limited, staticmethod(limited)
selectors.DefaultSelector = selectors.SelectSelector
signal.signal(signal.SIGINT, signal.default_int_handler)
for extension in ".js", ".mjs", ".css":
    mimetypes.add_type("text/plain", extension)

from gofish_core import cli
from gofish_core.hosts.server import windows
windows.HAS_ONLY_SELECT = True
cli.main()
"""
GOFISH = [sys.executable, "-c", AS_ON_WINDOWS]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It imitates Windows on Linux.")


def get(server, path):
    with closing(HTTPConnection(urlsplit(server.url).netloc)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200
        return response.headers.get_content_type(), response.read().decode()


@pytest.mark.slow
def test_serve_takes_more_sockets_than_select_does_and_stops_on_ctrl_c():
    with harness.running([*GOFISH, "serve"]) as server, ExitStack() as crowd:
        assert get(server, "/voila/static/voila.js")[0] == "text/javascript"
        for _ in range(600):
            crowd.enter_context(socket.create_connection(("127.0.0.1", urlsplit(server.url).port)))
        assert "data-widget" in get(server, "/voila/render/01_dealing.ipynb")[1]
        (kernel,) = server.kernels()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert not kernel.is_running()


def test_an_idle_loop_wakes_by_itself(monkeypatch):
    waits = []
    monkeypatch.setattr(selectors.SelectSelector, "select", lambda _, wait: waits.append(wait))
    for wanted in None, 600, 0.1:
        windows.BatchedSelector().select(wanted)
    assert waits == [0.5, 0.5, 0.1]


def test_a_preview_gives_scripts_their_type(tmp_path):
    kinds = {"a.js": "text/javascript", "a.mjs": "text/javascript", "a.css": "text/css"}
    for name in "index.html", *kinds:
        (tmp_path / name).write_text(name)
    with harness.running([*GOFISH, "preview", tmp_path]) as server:
        assert get(server, "/") == ("text/html", "index.html")
        for name, kind in kinds.items():
            assert get(server, f"/{name}") == (kind, name)
