"""`gofish serve --share`, all on loopback: other addresses there stand in for a network."""

import json
import re
import select
import shutil
import socket
import socketserver
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import websocket
from playwright.sync_api import expect

from gofish_core.engine import saves
from tests.browser import driving, harness
from tests.browser.test_lessons import click_through
from tests.hosts.test_sharing import frame

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address"),
]

SHARED, TABLET, PHONE, LATECOMER = (f"127.0.0.{n}" for n in (9, 2, 3, 4))
GOFISH_ON_A_NETWORK = [
    sys.executable,
    "-c",
    "from gofish_core import cli; from gofish_core.hosts.server import network;"
    f"network.interfaces = lambda: [network.Interface('wlan0', '{SHARED}')]; cli.main()",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    notebooks = shutil.copytree(harness.NOTEBOOKS, tmp_path_factory.mktemp("share") / "notebooks")
    shutil.copy(notebooks / "index.ipynb", notebooks / "marks.ipynb")
    options = ["--share", "--max-pages=2", "--notebooks", notebooks]
    with harness.running([*GOFISH_ON_A_NETWORK, *options]) as server:
        harness.wait_until(lambda: f"http://{SHARED}:" in server.log.read_text(), "the address")
        yield server


def connect(server, device):
    return socket.create_connection((SHARED, urlsplit(server.url).port), 30, (device, 0))


def fetch(server, device, path, method="GET", body=None, **headers):
    with closing(HTTPConnection(SHARED, urlsplit(server.url).port)) as connection:
        connection.sock = connect(server, device)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@contextmanager
def browsing_from(server, device):
    """An address for the browser, whose connections then reach the server from that device."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), connect(server, device) as onward:
                other = {self.request: onward, onward: self.request}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}/"
        finally:
            relay.shutdown()


def kernel_socket(server, kernel, origin=None):
    address = f"{SHARED}:{urlsplit(server.url).port}"
    return websocket.create_connection(
        f"ws://{address}/api/kernels/{kernel}/channels",
        socket=connect(server, TABLET),
        origin=origin or f"http://{address}",
        subprotocols=["v1.kernel.websocket.jupyter.org"],
    )


def test_a_lesson_works_on_another_device_within_the_limits(server, new_page):
    page, failed = new_page(reduced_motion="reduce"), []
    page.on("response", lambda it: it.status >= 400 and failed.append(it.url))
    with browsing_from(server, TABLET) as tablet, browsing_from(server, LATECOMER) as latecomer:
        driving.visit(page, f"{tablet}voila/render/02_asking.ipynb?from=pupil")
        expect(click_through(page, "02_asking")).to_be_visible()
        assert not failed
        [process] = server.kernels()
        assert not [value for value in process.environ().values() if "from=pupil" in value]

        kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            kernel_socket(server, kernel, "http://example.invalid")
        with closing(kernel_socket(server, kernel)) as wire:
            # A kernel answers in order, so the reply to the last shows what became of the others.
            wire.send_binary(frame("execute_request", {"code": "1", "silent": False}))
            wire.send_binary(frame("comm_open", {"target_name": "jupyter.widget", "comm_id": "x"}))
            biggest_save = "x" * (saves.MAX_BYTES * 4 // 3)
            wire.send_binary(frame("comm_info_request", {"target_name": biggest_save}))
            heard = b""
            while b"comm_info_reply" not in heard:
                heard += wire.recv()
            assert b"execute_re" not in heard
            assert b"comm_open" not in heard
            # Only the frame's head, which gives its length: the server must not wait for the rest.
            wire.sock.sendall(websocket.ABNF.create_frame(b"x" * 2_000_001, 2).format()[:14])
            while (answer := wire.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
                pass
            assert b"too big" in answer.data

        lesson = "voila/render/01_dealing.ipynb"
        assert fetch(server, TABLET, f"/{lesson}")[0] == 429
        status, html = fetch(server, PHONE, f"/{lesson}")
        assert status == 200
        # A page that has connected keeps its place.
        kernel_socket(server, re.search(r'"kernelId": "([\w-]+)"', html)[1]).close()
        full = new_page()
        assert full.goto(latecomer).status == 200
        assert full.goto(latecomer + lesson).status == 503
        full.get_by_role("link", name="Join a room").click()
        expect(full.get_by_role("textbox")).to_be_visible()
        assert fetch(server, SHARED, "/voila/render/marks.ipynb")[0] == 200

        page.goto("about:blank")
        harness.wait_until(lambda: process not in server.kernels(), "the page's kernel to end")


@pytest.mark.parametrize(
    "path",
    [
        "/api/kernels",
        "/api/kernels/0-0-0-0-0",
        "/api/contents",
        "/login",
        "/voila/api/contents",
        "/voila/execute",
        "/voila/files/index.ipynb",
        "/voila/render/marks.ipynb",
        "/voila/tree/",
        "/voila/templates/gofish/static/../conf.json",
        "/voila/static/../conf.json",
        "/voila/labextensions/../../../pyvenv.cfg",
        "/voila/api/themes/../../../../pyvenv.cfg",
    ],
)
def test_another_device_gets_nothing_else(server, path):
    assert fetch(server, TABLET, path)[0] in {403, 404}


@pytest.mark.parametrize("path", ["/", "/gofish/join", "/voila/render/index.ipynb"])
def test_a_strange_name_is_refused(server, path):
    assert fetch(server, TABLET, path, Host="example.invalid")[0] == 403


def test_only_this_computer_opens_a_room(server):
    def opens(device, **headers):
        headers |= {"Content-Type": "application/json", "Cookie": "_xsrf=00", "X-XSRFToken": "00"}
        wish = json.dumps({"kind": "class", "wishes": {}})
        return "secret" in fetch(server, device, "/gofish/rooms", "POST", wish, **headers)[1]

    assert opens("127.0.0.1")
    assert opens(SHARED)
    assert not opens(TABLET)
    assert not opens(TABLET, **{"X-Forwarded-For": "127.0.0.1", "X-Real-Ip": "127.0.0.1"})
