"""Debian's Firefox ESR and WebKitGTK, which Playwright can't drive, each by its own protocol."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count

import psutil
import pytest
import websocket

from tests.browser import harness

_SECONDS = 90


@contextmanager
def _listening(port, *command):
    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = psutil.Popen(command, cwd=home, env={**os.environ, "HOME": home}, **quiet)
        try:
            harness.wait_until(answers, f"{command[0]} to listen")
            yield
        finally:
            family = [*process.children(recursive=True), process]
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.terminate()
            psutil.wait_procs(family, timeout=5)


def _need(*programs):
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")


class _Firefox:
    """WebDriver BiDi."""

    def __init__(self, connection):
        self._connection, self._ids = connection, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self._tab, viewport=harness.PROJECTOR)

    def _ask(self, method, **params):
        self._connection.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        reply = json.loads(self._connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        tab = {"context": self._tab}
        outcome = self._ask("script.evaluate", expression=call, target=tab, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])


class _WebKit:
    """Classic WebDriver."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        wishes = {"alwaysMatch": {"timeouts": {"script": 1000 * _SECONDS}}}
        self._session += "/" + self._ask("", capabilities=wishes)["sessionId"]
        self._ask("/window/rect", **harness.PROJECTOR)

    def _ask(self, path, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=_SECONDS)
        connection.request("POST", self._session + path, json.dumps(body).encode())
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, function, argument=None):
        return self._ask(
            "/execute/sync", script=f"return ({function})(arguments[0])", args=[argument]
        )


@contextmanager
def firefox():
    _need("firefox-esr")
    port = harness.free_port()
    command = ["firefox-esr", "--headless", "--profile", ".", f"--remote-debugging-port={port}"]
    with _listening(port, *command):
        address = f"ws://127.0.0.1:{port}/session"
        connection = websocket.create_connection(address, _SECONDS, suppress_origin=True)
        try:
            yield _Firefox(connection)
        finally:
            connection.close()


@contextmanager
def webkit():
    _need("xvfb-run", "WebKitWebDriver")
    port = harness.free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"]
    with _listening(port, *screen, "WebKitWebDriver", f"--port={port}"):
        yield _WebKit(port)
