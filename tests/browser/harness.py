"""Real servers and a real browser, for the browser tests and the benchmarks."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Error as PlaywrightError

REPOSITORY = Path(__file__).resolve().parents[2]
NOTEBOOKS = REPOSITORY / "notebooks"
GOFISH = [sys.executable, "-m", "gofish_core.cli"]
BINDER_SESSION = Path(__file__).with_name("mybinder") / "session.py"
PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}


class NoBrowser(RuntimeError):
    """There is no Chrome or Chromium here, and none could be installed."""


@dataclass(frozen=True)
class Server:
    url: str  # ends in a slash
    process: subprocess.Popen | psutil.Process
    log: Path
    token: str = ""
    folder: str = ""  # where the notebooks are, below the server's root

    def address(self, path):
        return f"{self.url}{path}?token={self.token}" if self.token else self.url + path

    def voila(self, notebook):
        """The address of a notebook's page, such as `server.voila("01_dealing")`."""
        return self.address(f"voila/render/{self.folder}{notebook}.ipynb")

    def lab(self, notebook):
        """The address of a notebook in JupyterLab, in a workspace of its own."""
        workspace = secrets.token_hex(4)
        return self.address(f"lab/workspaces/{workspace}/tree/{self.folder}{notebook}.ipynb")

    def kernels(self):
        """The kernels that are running now, as psutil processes."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def appended_settings(self):
        """On Binder: the length of the list that its system settings append to."""

        def reports():
            return re.findall(r"^Appended: (\d+)\n", self.log.read_text(), re.MULTILINE)

        before = len(reports())
        self.process.send_signal(signal.SIGUSR2)
        wait_until(lambda: len(reports()) > before, "the server's report")
        return int(reports()[-1])


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder, *what):
    """Make an environment with these packages, and give the folder of its commands."""
    run("uv", "venv", "--python", sys.executable, folder)
    run("uv", "pip", "install", "--python", folder, *what)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def copy_of_project(folder):
    """What it takes to install the project as it is now, committed or not."""
    for name in "gofish_core", "notebooks", "binder":
        shutil.copytree(REPOSITORY / name, folder / name)
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(REPOSITORY / name, folder)
    return folder


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)


def free_port():
    """A port below those that the system hands out, so that no kernel takes it meanwhile."""
    while True:
        port = 20_000 + secrets.randbelow(10_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@contextmanager
def started(command, log, cwd, environment):
    """Run a process until the block ends."""
    with log.open("w") as output:
        process = subprocess.Popen(
            [*map(str, command)],
            cwd=cwd,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def wait_for_start(process, log, is_ready):
    def has_started():
        if process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{log.read_text()}")
        return is_ready()

    wait_until(has_started, "the server to listen")


@contextmanager
def running(command, *, prefix="/", token="", folder="", cwd=None, env=None, port=None):
    """Run a server on a free loopback port, apart from the user's own Jupyter settings."""
    port = port or free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        log = home / "server.log"
        environment = {
            **os.environ,
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "GOFISH_DATA_DIR": str(home / "rooms"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_TOKEN": token,
            **(env or {}),
        }

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        command = [*command, "--no-browser", f"--port={port}"]
        with started(command, log, cwd or home, environment) as process:
            wait_for_start(process, log, listening)
            yield Server(f"http://127.0.0.1:{port}{prefix}", process, log, token, folder)


def serve(notebooks=NOTEBOOKS, **options):
    """`gofish serve`."""
    return running([*GOFISH, "serve", "--notebooks", notebooks], **options)


@contextmanager
def _checkout_with(notebooks):
    """A scratch folder with a copy of the notebooks, since JupyterLab saves what it opens."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(notebooks, Path(scratch, "notebooks"))
        yield Path(scratch)


@contextmanager
def lab(notebooks=NOTEBOOKS, **options):
    """`gofish lab`, on a copy of the notebooks."""
    with _checkout_with(notebooks) as root:
        command = [*GOFISH, "lab", "--notebooks", root / "notebooks"]
        with running(command, token=secrets.token_hex(16), **options) as server:
            yield server


@contextmanager
def binder(notebooks=NOTEBOOKS, env=None):
    """Jupyter as Binder starts it: under a prefix, with a token and binder/'s settings.

    For Binder's packages and hub too, see mybinder/stack.py.
    """
    prefix = "/user/some-one/"
    with _checkout_with(notebooks) as root:
        settings = root / ".jupyter"
        settings.mkdir()
        shutil.copy(REPOSITORY / "binder" / "jupyter_server_config.py", settings)
        # Only `notebook`, which is not installed here, would read them under their own name.
        system = BINDER_SESSION.with_name("system") / "jupyter_notebook_config.py"
        (settings / "jupyter_config.py").write_text(
            f"load_subconfig({system.name!r}, {str(system.parent)!r})"
        )
        command = [sys.executable, BINDER_SESSION, "--allow-root", "--ip=127.0.0.1"]
        with running(
            [*command, f"--ServerApp.base_url={prefix}"],
            prefix=prefix,
            token=secrets.token_hex(16),
            folder="notebooks/",
            cwd=root,
            env={"JUPYTER_CONFIG_DIR": str(settings), **(env or {})},
        ) as server:
            yield server


def launch_browser(playwright, prefer=(), **options):
    """Start a Chromium or Chrome that is here already, else install Playwright's."""
    chromium = playwright.chromium
    names = [*prefer, "chromium", "chromium-browser", "google-chrome"]
    on_path = filter(None, map(shutil.which, names))
    for choice in [*({"executable_path": path} for path in on_path), {"channel": "chrome"}, {}]:
        with suppress(PlaywrightError):
            return chromium.launch(**choice, **options)
    install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(install, check=True, capture_output=True, timeout=300)
        return chromium.launch(**options)
    except (subprocess.SubprocessError, PlaywrightError) as error:
        raise NoBrowser(
            f"No Chrome or Chromium would start, and neither would Playwright's own: {error}"
        ) from error
