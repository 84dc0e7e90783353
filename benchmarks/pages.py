"""How quick and how light the pages are, in a real browser against `gofish serve`.

    uv run python -m benchmarks.pages

The school link carries 1.6 Mbit/s with 300 ms round trips, the WebSocket included.
Memory is PSS on Linux, which counts shared libraries once over all processes, and RSS elsewhere.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

import nbformat
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from gofish_core import bots
from gofish_core.activities.play.play import play
from tests.browser import driving, harness
from tests.browser.slow_link import Link

LOADS = 3
VISITORS = 30
MB = 1_000_000
GAME = play(seed=3, pace="step")

# The least that takes a table's path: a kernel, a widget, our cached script and one reply. It
# imports nothing of ours, and its metadata keeps Voila's scripts away as a table's does.
BARE_PAGE = """
import anywidget

class Bare(anywidget.AnyWidget):
    _esm = "export default {}"

    def _repr_mimebundle_(self, **kwargs):
        data, _ = super()._repr_mimebundle_(**kwargs)
        return data, {"gofish": {"key": "bare", "origin": 0}}

bare = Bare()
bare.on_msg(lambda *_: bare.send({"html": "<p class=gf-card>A</p>"}))
bare
"""
NOTE_FIRST_CARD = """window.firstCard = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(".gf-card")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  watcher.observe(document, { childList: true, subtree: true });
})"""
# A timer that is set in an animation frame runs once that frame has been painted.
CLICK_TO_PAINT = """(selector) => new Promise((resolve) => {
  const root = document.querySelector(".gf[aria-busy]"), began = performance.now();
  document.querySelector(selector).click();
  const watcher = new MutationObserver(() => {
    if (root.ariaBusy === "true") return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  });
  watcher.observe(root, { attributeFilter: ["aria-busy"] });
})"""


def memory(process: psutil.Process) -> float:
    used = process.memory_full_info()
    return float(getattr(used, "pss", used.rss)) / MB


def first_cards(page: Page, server: harness.Server, names: list[str]) -> list[float]:
    """The median time to a card on each page. The pages take turns, after one round to warm up."""
    rounds = []
    for _ in range(LOADS + 1):
        times = []
        for name in names:
            page.goto(server.voila(name))
            times.append(page.evaluate("firstCard"))
            assert not page.locator("script[src*='voila.js']").count(), f"{name} loads Voila"
            page.goto("about:blank")
            harness.wait_until(lambda: not server.kernels(), "the kernel to end")
        rounds.append(times)
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def at_school(browser: Browser, server: harness.Server) -> list[tuple[float, ...]]:
    """Seconds to a card, KB and requests: for a lesson with nothing cached, and for the next."""
    rounds = []
    with (link := Link(bits_per_second=1_600_000, round_trip=0.3)).to(server) as distant:
        for _ in range(LOADS):
            page = browser.new_page(viewport=harness.PROJECTOR)
            page.add_init_script(NOTE_FIRST_CARD)
            costs = []
            for name in "01_dealing", "02_asking":
                link.received = link.requests = 0
                page.goto(distant.voila(name))
                seconds = page.evaluate("firstCard") / 1000
                driving.settled(page)
                costs.append((seconds, link.received / 1000, link.requests))
            rounds.append(costs)
            page.goto("about:blank")
            harness.wait_until(lambda: not server.kernels(), "the kernel to end")
            page.close()
    return [tuple(map(median, zip(*lesson, strict=True))) for lesson in zip(*rounds, strict=True)]


def whole_game(page: Page) -> list[float]:
    """The time from click to paint for every click of one game, on a page opened at GAME."""
    rng, times = Random(1), []
    while not (line := driving.moment_in_address(page, GAME).line).public.over:
        clicks = ["[data-home]"]
        if line.due == 0:
            move = bots.memory(line.game.view(0), rng)
            clicks = [f'button[data-rank="{move.wanted}"]', f'button[data-seat="{move.target}"]']
        times += [page.evaluate(CLICK_TO_PAINT, selector) for selector in clicks]
    return times


def classroom(browser: Browser, server: harness.Server) -> float:
    """The memory of the server and its kernels once every visitor has taken a step."""
    context = browser.new_context(reduced_motion="reduce")
    pages = [context.new_page() for _ in range(VISITORS)]
    for page in pages:
        driving.visit(page, server.voila("02_asking"))
        driving.key(page, "ArrowRight")
    kernels = server.kernels()
    assert len(kernels) == VISITORS
    return sum(map(memory, [psutil.Process(server.process.pid), *kernels]))


def main() -> int:
    load = psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        notebooks = shutil.copytree(harness.NOTEBOOKS, Path(scratch, "notebooks"))
        bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE_PAGE)])
        nbformat.write(bare, notebooks / "bare.ipynb")
        browser = harness.launch_browser(playwright)
        with harness.serve(notebooks, env={"PYTHONDONTWRITEBYTECODE": ""}) as server:
            page = browser.new_page(viewport=harness.PROJECTOR)
            page.add_init_script(NOTE_FIRST_CARD)
            baseline, lesson, game = first_cards(page, server, ["bare", "01_dealing", "05_play"])
            first, second = at_school(browser, server)
            driving.visit(page, server.voila("05_play"), GAME)
            clicks = whole_game(page)
            (kernel,) = map(memory, server.kernels())
            page.goto("about:blank")
            everyone = classroom(browser, server)
            browser.close()

    quarter = len(clicks) // 4
    early, late = mean(clicks[:quarter]), mean(clicks[-quarter:])
    rows = [
        (f"Click to paint, p95 of {len(clicks)}, ms", quantiles(clicks, n=20)[-1], 50),
        # A tenth is allowed for noise.
        (f"Last quarter / first ({late:.1f} / {early:.1f} ms)", late / early, 1.1),
        (f"First card, lesson / bare ({lesson:.0f} / {baseline:.0f} ms)", lesson / baseline, 1.3),
        (f"First card, game / bare ({game:.0f} / {baseline:.0f} ms)", game / baseline, 1.3),
        (f"School link, first lesson ({first[1]:.0f} KB, {first[2]} requests), s", first[0], 9),
        (f"School link, next lesson ({second[2]} requests), s", second[0], 3.5),
        ("School link, next lesson, KB", second[1], 60),
        ("A kernel after a whole game, MB", kernel, 60),
        (f"Server and {VISITORS} visitors' kernels, MB", everyone, 2000),
    ]
    return report(rows, load)


def report(rows: list[tuple[str, float, float]], load: float) -> int:
    """Print each figure beside the most that it may be, and give the exit status."""
    print(f"{psutil.cpu_count()} CPUs, load {load:.1f} at the start")
    for what, value, most in rows:
        print(f"{what:52} {value:8.2f}  at most {most:<5} {'ok' if value <= most else 'MISSED'}")
    return 0 if all(value <= most for _, value, most in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
