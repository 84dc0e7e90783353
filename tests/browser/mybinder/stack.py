"""Binder on loopback: its image's packages, JupyterHub and its proxy, and a small launcher.

It needs the package index and npm. What it leaves out: the container, and Binder's nginx.
"""

import json
import os
import secrets
import shutil
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from gofish_core.hosts import binder
from tests.browser import harness

# What repo2docker installs before it looks at a repository.
BASE_IMAGE = [
    "ipywidgets==8.*",
    "jupyter-offlinenotebook==0.3.*",
    "jupyter-resource-usage==1.*",
    "jupyter-server==2.*",
    "jupyterhub==5.*",
    "jupyterlab==4.*",
    "notebook==7.*",
]
PROXY = "configurable-http-proxy@5"
LAUNCH_LINK = binder.launch_link("owner/go-fish")


def build_image(folder):
    """Leaves the packages in `env`, and the user's home, which is the repository, in `home`."""
    home = harness.copy_of_project(folder / "home")
    harness.install(folder / "env", *BASE_IMAGE)
    requirements = ["--compile-bytecode", "-r", "binder/requirements.txt"]
    harness.run("uv", "pip", "install", "--python", folder / "env", *requirements, cwd=home)
    user = {"HOME": str(home), "PATH": f"{folder / 'env' / 'bin'}:{os.environ['PATH']}"}
    harness.run(home / "binder" / "postBuild", cwd=home, env={**os.environ, **user})
    assert any((folder / "env").glob("lib/*/site-packages/gofish_core/render/*/template-*.cache"))
    harness.run("npm", "install", "--no-audit", "--no-fund", "--prefix", folder, PROXY)
    return folder


class Binder:
    def __init__(self, image, scratch, launcher):
        self.image, self.scratch, self.launcher = image, scratch, launcher
        self.url, self.token = f"http://127.0.0.1:{harness.free_port()}/", secrets.token_hex(16)
        self.log = scratch / "hub.log"
        self.link = LAUNCH_LINK.replace(f"{binder.BINDER}/", launcher)
        self.sessions = []

    def ask_hub(self, method, path, body=None):
        headers = {"Authorization": f"token {self.token}"}
        data = body and json.dumps(body).encode()
        request = Request(f"{self.url}hub/api/{path}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.loads(answer.read() or "null")

    def launch(self):
        name, token = f"owner-go-fish-{secrets.token_hex(4)}", secrets.token_hex(16)
        shutil.copytree(self.image / "home", self.scratch / name)
        self.ask_hub("POST", f"users/{name}")
        self.ask_hub("POST", f"users/{name}/server", {"token": token})
        process = psutil.Process(
            self.ask_hub("GET", f"users/{name}")["servers"][""]["state"]["pid"]
        )
        url = f"{self.url}user/{name}/"
        self.sessions.append(harness.Server(url, process, self.log, token, "notebooks/"))
        return self.sessions[-1]

    def end(self, session):
        self.ask_hub("DELETE", f"users/{session.url.split('/')[-2]}")

    def settings(self):
        request = urlsplit(self.link).path.lstrip("/")
        return {
            "url": self.url,
            "hub": f"http://127.0.0.1:{harness.free_port()}",
            "proxy_api": f"http://127.0.0.1:{harness.free_port()}",
            "proxy": str(self.image / "node_modules" / ".bin" / "configurable-http-proxy"),
            "token": self.token,
            "launcher": self.launcher,
            "homes": str(self.scratch),
            "environment": {
                "BINDER_LAUNCH_HOST": self.launcher,
                "BINDER_REQUEST": request,
                "BINDER_PERSISTENT_REQUEST": request,
            },
        }


class _Launcher(BaseHTTPRequestHandler):
    """A launch link leads to its `urlpath` in a new session. Any other address is not found."""

    def do_GET(self):
        address = urlsplit(self.path)
        if address.path != urlsplit(LAUNCH_LINK).path:
            self.send_error(404, "Binder not found")
            return
        session = self.server.binder.launch()
        [urlpath] = parse_qs(address.query).get("urlpath", [""])
        page = urlsplit(session.url + urlpath)
        query = "&".join(filter(None, [page.query, f"token={session.token}"]))
        self.send_response(302)
        self.send_header("Location", page._replace(query=query).geturl())
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running(image, scratch):
    assert sys.platform == "linux", "Only there is the session's memory capped."
    with ThreadingHTTPServer(("127.0.0.1", 0), _Launcher) as launcher:
        Thread(target=launcher.serve_forever, args=[0.05], daemon=True).start()
        stack = Binder(image, scratch, f"http://127.0.0.1:{launcher.server_port}/")
        launcher.binder = stack
        settings = Path(__file__).with_name("jupyterhub_config.py")
        command = [image / "env" / "bin" / "jupyterhub", f"--config={settings}"]
        environment = {**os.environ, "GOFISH_TEST_HUB": json.dumps(stack.settings())}
        environment.pop("PYTHONPATH", None)  # The session must use what was installed.
        try:
            with harness.started(command, stack.log, scratch, environment) as hub:
                ready = "JupyterHub is now running"
                harness.wait_for_start(hub, stack.log, lambda: ready in stack.log.read_text())
                yield stack
        finally:
            launcher.shutdown()
