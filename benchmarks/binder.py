"""Memory on a copy of Binder's stack, which it installs first. Linux only.

    uv run python -m benchmarks.binder

The crowd is plain requests and sockets, since 30 browsers would need a larger machine.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import websocket
from playwright.sync_api import sync_playwright

from benchmarks.pages import MB, memory, report
from tests.browser import driving, harness
from tests.browser.mybinder import stack
from tests.notebook_cells import activities

PAGES = 24
PUPILS = 30
LATECOMERS = 15


def browse(session: harness.Server) -> list[float]:
    """The server's resident memory after each page."""
    names = [it.stem for it in sorted(harness.NOTEBOOKS.glob("*.ipynb")) if activities(it.stem)]
    sizes = []
    with sync_playwright() as playwright, closing(harness.launch_browser(playwright)) as browser:
        page = browser.new_page()
        for name in islice(cycle(names), PAGES):
            driving.visit(page, session.voila(name))
            sizes.append(session.process.memory_info().rss / MB)
        page.goto("about:blank")
    return sizes


def open_lesson(session: harness.Server, sockets: ExitStack, reloads: int) -> bool:
    """One pupil, who reloads while the page starts. False if it is refused."""
    url = urlsplit(session.voila("02_asking"))
    for tries_left in range(reloads, -1, -1):
        with closing(HTTPConnection(url.netloc)) as connection:
            connection.request("GET", f"{url.path}?{url.query}")
            response = connection.getresponse()
            html = "" if tries_left else response.read().decode()
    if response.status == 503:
        return False
    [kernel] = re.findall(r'"kernelId": "([\w-]+)"', html)
    address = session.address(f"api/kernels/{kernel}/channels").replace("http", "ws", 1)
    sockets.callback(websocket.create_connection(address).close)
    return True


def crowd(session: harness.Server, sockets: ExitStack, size: int, reloads: int) -> list[float]:
    """How many who come together get in, and the most memory in use meanwhile."""
    peak = 0.0
    with ThreadPoolExecutor(size) as threads:
        pupils = [threads.submit(open_lesson, session, sockets, reloads) for _ in range(size)]
        while not all(it.done() for it in pupils):
            time.sleep(1)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(map(memory, [session.process, *session.kernels()])))
    return [sum(it.result() for it in pupils), peak]


def main() -> int:
    load = psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        image = stack.build_image(Path(scratch, "image"))
        session = cleanup.enter_context(stack.running(image, Path(scratch))).launch()
        sizes = browse(session)
        pupils, peak = crowd(session, cleanup, PUPILS, reloads=1)
        time.sleep(30)
        kernels = len(session.kernels())
        late, late_peak = crowd(session, cleanup, LATECOMERS, reloads=0)
    rows = [
        (f"Server after {PAGES} pages, MB", sizes[-1], 300),
        ("Its growth over the last half of them, MB", sizes[-1] - sizes[PAGES // 2 - 1], 10),
        (f"{PUPILS} pupils reload once: refused", PUPILS - pupils, 0),
        ("Their kernels 30 s later", kernels, PUPILS),
        ("The most memory meanwhile, MB", peak, 2000),
        (f"The most as {LATECOMERS} more come ({late:.0f} get in), MB", late_peak, 2000),
    ]
    return report(rows, load)


if __name__ == "__main__":
    sys.exit(main())
