"""How quick Hand-ins is in a real browser, when new and after a year of homework.

uv run python -m benchmarks.hand_ins
"""

import sys
import time
from dataclasses import replace
from random import Random
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from gofish_core import Game
from gofish_core.activities.homework.collection import Collection
from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.library.step_position import StepPosition
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from tests.browser import driving, harness
from tests.homework import doing

from .pages import CLICK_TO_PAINT, report

WEEKS, CLASSES, IN_CLASS = 35, 5, 35
PUPILS, QUESTIONS = 40, 20  # of the paste that is timed
ROUNDS = 5
STORED = "() => Object.entries(localStorage).flat().join('').length"


def lesson(rng: Random, title: str) -> OwnLesson:
    """With another deal for each question."""
    games = (Game.deal(2, rng.randrange(10**6)) for _ in range(QUESTIONS))
    moments = (StepPosition(it, doing.MOMENT.names, len(it.events)) for it in games)
    steps = (replace(doing.QUIZ, id=str(at), source=it) for at, it in enumerate(moments))
    return OwnLesson(title, tuple(steps))


def codes(rng: Random, own: OwnLesson, pupils: int) -> str:
    def code(pupil: int) -> str:
        cells = (Cell(rng.randrange(3), rng.randrange(2)) for _ in range(QUESTIONS))
        return doing.code(f"Pupil name {pupil}", *cells, sitting=rng.randrange(2**16), own=own)

    return "\n> ".join(map(code, range(pupils)))


def add(page: Page, pasted: str) -> float:
    page.locator("[name=codes]").fill(pasted)
    taken: float = page.evaluate(CLICK_TO_PAINT, "[data-key=codes] button")
    return taken


def open_set(page: Page, own: OwnLesson) -> None:
    page.evaluate("(link) => location.hash = `hand-ins=${link}`", own.link())
    page.locator(".gf-set-link", has=page.locator(f'[href$="{own.link()}"]')).wait_for()


def marking(page: Page, rng: Random) -> float:
    """The median time from Add to a painted grid, for a whole class's codes."""
    times, timed = [], lesson(rng, "Timed")
    for _ in range(ROUNDS):
        open_set(page, own := timed.set_for("3B"))
        driving.settled(page)
        times.append(add(page, codes(rng, own, PUPILS)))
        assert page.locator("tbody :is(.gf-right, .gf-wrong)").count() == PUPILS * QUESTIONS
    return median(times)


def a_year(rng: Random) -> dict[str, str]:
    kept, pasted = Collection(), []
    for week in range(WEEKS):
        own = lesson(rng, f"Week {week}")
        for label in range(CLASSES):
            kept = kept.knowing(given := own.set_for(f"Class {label}"))
            pasted.append(codes(rng, given, IN_CLASS))
    kept, _ = kept.adding(codes_in("\n".join(pasted)))
    return {f"gofish work hand-ins {key}": text for key, text in kept.records.items()}


def main() -> int:
    load, rng = psutil.getloadavg()[0], Random(1)
    with sync_playwright() as playwright, harness.serve(harness.NOTEBOOKS) as server:
        browser = harness.launch_browser(playwright)
        page = browser.new_page(viewport=harness.PROJECTOR)
        driving.visit(page, server.voila("hand_ins"))
        new = marking(page, rng)
        page.evaluate("(slots) => void Object.assign(localStorage, slots)", a_year(rng))
        full = marking(page, rng)
        listing = page.evaluate(CLICK_TO_PAINT, ".gf-set-head button")
        began = time.perf_counter()
        page.reload()
        driving.idle(page)
        reloading = time.perf_counter() - began
        counts = page.locator(".gf-sets small").all_inner_texts()
        total = sum(int(it.split()[-1]) for it in counts)
        assert total == WEEKS * CLASSES * IN_CLASS + 2 * ROUNDS * PUPILS
        stored = page.evaluate(STORED)
        browser.close()
    rows = [
        (f"Add to paint, {PUPILS} pupils by {QUESTIONS}, when new, ms", new, 200),
        (f"The same after a year ({total:,} hand-ins), ms", full, 200),
        (f"All homework, {len(counts)} sets, click to paint, ms", listing, 300),
        ("Reloading that list, with a new kernel, s", reloading, 3),
        ("Stored, millions of characters", stored / 10**6, 1.2),
    ]
    return report(rows, load)


if __name__ == "__main__":
    sys.exit(main())
