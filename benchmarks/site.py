"""How quick and how light the static site is, in a real browser.

    uv run python -m benchmarks.site

Every load is a first visit, in a new browser profile, from a file server on this computer.
The school link carries 1.6 Mbit/s with 300 ms round trips, from a host that compresses
and from one that doesn't.
"""

import gzip
import json
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.pages import GAME, report, whole_game
from gofish_core.activities.first_game.first_game import first_game
from gofish_core.hosts.site import pyodide
from gofish_core.hosts.site.addresses import in_edition
from gofish_core.hosts.site.build import SERVICE_WORKER, build
from gofish_core.locale import ENGLISH, languages
from tests.browser import driving, harness
from tests.browser.slow_link import Link
from tests.browser.static_host import hosting

LOADS = 3
MB = 1_000_000
GZIP, PLAIN = "gzip", "plain"
NEXT_GAME = "button[data-do*=next_game]"
PAGES = ["01_dealing", "05_play", "06_deduction", "11_variants"]

# Pyodide as npm has it, in a worker, up to its first line of Python.
BARE = {
    "worker.mjs": b"""import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));""",
    "index.html": b"""<!DOCTYPE html><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () =>
  (document.body.innerHTML =
    "<div data-python=ready><p class=gf aria-busy=false><b>Ready</b></p></div>");
</script><body>""",
}
NOTE_READY = """window.ready = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector('[data-python="ready"] .gf[aria-busy="false"] > *')) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  watcher.observe(document, { childList: true, subtree: true, attributes: true });
})"""
# Taps what the page points at, or Next, as soon as it can, and waits for the table to change.
FIRST_TAP = """window.tapped = new Promise(async (resolve) => {
  const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  while (!document.querySelector('.gf[aria-busy="false"] > *')) await frame();
  const table = document.querySelector(".gf"), before = table.textContent;
  (table.querySelector("button.gf-guided") ?? table.querySelector("button[data-home]")).click();
  while (table.textContent === before) await frame();
  await frame();
  resolve(performance.now());
})"""
# When the page was asked for. Going on to the reader's edition starts the browser's clock again.
SET_OUT = "sessionStorage.setOut"
NOTE_SET_OUT = f'if (!location.search.includes("language=")) {SET_OUT} = performance.timeOrigin'
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? 0"


def first_visit(browser: Browser, address: str) -> tuple[float, float]:
    """The times to the first paint, and to a table that Python answers."""
    with browser.new_context(viewport=harness.PROJECTOR) as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        page.goto(address)
        ready = page.evaluate("ready")
        return page.evaluate(FIRST_PAINT), ready


def at_school(browser: Browser, root: str, host_is: str) -> list[tuple[str, float, float]]:
    """Seconds to the answer to a first tap, with nothing cached, and to Python."""
    rows = []
    host = harness.Server(root, psutil.Process(), Path())
    for code, name in product(languages(), ["first_game", "01_dealing", "index"]):
        link = Link(bits_per_second=1_600_000, round_trip=0.3)
        with (
            link.to(host) as far,
            browser.new_context(viewport=harness.PROJECTOR, locale=code) as context,
        ):
            page = context.new_page()
            page.add_init_script(f"{NOTE_SET_OUT};\n{FIRST_TAP};\n{NOTE_READY}")
            page.goto(f"{far.url}{name}.html", wait_until="commit")
            if name == "index":
                # By now the front page is fetching the whole site, to keep it.
                page.wait_for_timeout(4000)
                page.locator("a.front").click()
                page.wait_for_url("**/first_game*", wait_until="commit")
            page.wait_for_selector(f"html[lang={code}] main", state="attached")
            what = "first game from the front page" if name == "index" else name
            rows.append(
                (
                    f"School link, {host_is}, {code}, first tap, {what}, s",
                    page.evaluate(f"tapped.then((at) => at + performance.timeOrigin - {SET_OUT})")
                    / 1000,
                    3.0,
                )
            )
            if name == "first_game" and host_is == GZIP and code == ENGLISH:
                rows.append(("School link, Python, s", page.evaluate("ready") / 1000, 45))
    return rows


def second_game(browser: Browser, root: str, host_is: str) -> list[tuple[str, float, float]]:
    """Seconds from asking for a child's second game to the answer to its first tap.

    The child has nothing cached, and hurries through the first game, well ahead of Python.
    """
    rows, host = [], harness.Server(root, psutil.Process(), Path())
    for way in "Next game", "the map":
        with (
            Link(bits_per_second=1_600_000, round_trip=0.3).to(host) as far,
            browser.new_context(viewport=harness.PROJECTOR) as context,
        ):
            page = context.new_page()
            driving.visit(page, f"{far.url}first_game.html")
            while not page.locator(NEXT_GAME).count():
                guided = page.locator("button.gf-guided")
                tap = guided if guided.count() else page.locator("button[data-home]")
                tap.evaluate_all("([it]) => it?.click()")
                driving.idle(page)
            onward = page.locator(NEXT_GAME)
            if way == "the map":
                page.goto(f"{far.url}learn.html")
                onward = page.locator(f'a[href$="{first_game().entrances()[0]}"]').first
            began = time.monotonic()
            onward.dispatch_event("click")
            page.locator('.gf[aria-busy="false"] .gf-choosing').wait_for()
            page.evaluate(FIRST_TAP)
            took = time.monotonic() - began
            rows.append((f"School link, {host_is}, second game by {way}, s", took, 3.0))
    return rows


def site_game(page: Page, address: str, *, with_odds: bool) -> list[float]:
    """The time from click to paint for every click of one game."""
    driving.visit(page, address, GAME)
    page.get_by_text("without a network").wait_for()
    if with_odds:
        driving.click(page.get_by_role("tab", name="Knowledge"))
    return whole_game(page)


def kept_offline(files: dict[str, bytes], code: str) -> float:
    """The gzipped megabytes that a device fetches in one language."""
    worker = in_edition(SERVICE_WORKER, code)
    listed, _ = json.JSONDecoder().raw_decode(files[worker].decode().removeprefix("const SITE = "))
    names = {worker, *listed["pages"], *listed["lasting"], *listed["others"]}
    return sum(len(gzip.compress(files[it])) for it in names) / MB


def main() -> int:
    load = psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        files = build(Path(scratch, "site"), harness.NOTEBOOKS)
        Path(scratch, "bare").mkdir()
        for name, data in (pyodide.fetch() | BARE).items():
            Path(scratch, "bare", name).write_bytes(data)
        browser = harness.launch_browser(playwright)
        with hosting(scratch) as root:
            addresses = [f"{root}bare/", *(f"{root}site/{name}.html" for name in PAGES)]
            rounds = [[first_visit(browser, it) for it in addresses] for _ in range(LOADS)]
            games = {}
            for name, with_odds in ("", False), (" with odds", True):
                with browser.new_context(viewport=harness.PROJECTOR) as context:
                    address = f"{root}site/05_play.html"
                    games[name] = site_game(context.new_page(), address, with_odds=with_odds)
        school = []
        for host_is in GZIP, PLAIN:
            with hosting(Path(scratch, "site"), compressing=host_is == GZIP) as root:
                school += at_school(browser, root, host_is) + second_game(browser, root, host_is)
        browser.close()

    bare, *ready = (median(at for _, at in visits) for visits in zip(*rounds, strict=True))
    rows = [
        *school,
        ("The lesson's text, ms", median(visits[1][0] for visits in rounds), 500),
        *(
            (f"First card, {name} / bare ({took:.0f} / {bare:.0f} ms)", took / bare, 1.3)
            for name, took in zip(PAGES, ready, strict=True)
        ),
        *((f"The whole site gzipped, {it}, MB", kept_offline(files, it), 8) for it in languages()),
        *(
            (f"Click to paint{name}, p95 of {len(clicks)}, ms", quantiles(clicks, n=20)[-1], 100)
            for name, clicks in games.items()
        ),
    ]
    return report(rows, load)


if __name__ == "__main__":
    sys.exit(main())
