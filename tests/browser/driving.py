"""Use a table as a person would, and check what any page must satisfy."""

import json
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from gofish_core.activities import links

TABLET = {"width": 768, "height": 1024}
SMALLEST_TARGET = 44

_IDLE = """() => new Promise((resolve, reject) => {
  const giveUp = performance.now() + 45000;
  const look = () => {
    const resting = document.querySelector('.gf[aria-busy="false"] > *');
    if (resting && !document.querySelector('.gf[aria-busy="true"]')) resolve();
    else if (performance.now() > giveUp) reject(new Error("No table came to rest."));
    else setTimeout(look, 4);
  };
  look();
})"""
_KERNEL_AT_REST = """() => {
  const busy = !document.getElementById("jp-main-statusbar").textContent.includes("| Idle");
  if (busy || !window.restingSince) window.restingSince = performance.now();
  return performance.now() - restingSince > 500 && delete window.restingSince;
}"""
_OVERFLOW = """() => {
  const page = document.documentElement;
  const bottom = document.querySelector(".gf").getBoundingClientRect().bottom + scrollY;
  return [page.scrollWidth - page.clientWidth, bottom - innerHeight];
}"""
_SMALL_TARGETS = """(least) => [...document.querySelectorAll(".gf :is(button, a, select, input)")]
  .filter((it) => it.offsetParent && it.type !== "file")
  .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < least)
  .map((it) => `${it.offsetWidth}x${it.offsetHeight} ${it.outerHTML.slice(0, 120)}`)"""


def idle(page):
    """Wait until there is a table, and it has painted the reply to all that it sent."""
    page.evaluate(_IDLE)


def settled(page):
    """Wait until the slow work, such as the odds, has been drawn too."""
    idle(page)
    page.locator('.gf[data-working="false"]').first.wait_for()


def visit(page, address, activity=None):
    """Open a page; given an activity, open it at that activity's moment."""
    page.goto(address + (f"#{activity.key}={links.pack(activity.bookmark())}" if activity else ""))
    idle(page)


def run_all_cells(page):
    """Run the notebook that is open in JupyterLab, and wait for its new table."""
    page.get_by_text(re.compile(r"\| Idle$")).wait_for()
    page.evaluate("document.querySelector('.gf')?.replaceChildren()")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    idle(page)
    page.wait_for_function(_KERNEL_AT_REST)
    # JupyterLab then scrolls to the last cell and takes the focus there, which can take seconds.
    with suppress(PlaywrightTimeout):  # It doesn't always.
        page.wait_for_function("document.activeElement.matches('.jp-Cell')", timeout=15_000)


def moment_in_address(page, activity):
    """The activity at the moment that the page's address holds."""
    return activity.resume(links.unpack(dict(parse_qsl(urlsplit(page.url).fragment))[activity.key]))


def button(page, name):
    return page.locator(".gf").get_by_role("button", name=name, exact=True)


def click(target):
    target.click()
    idle(target.page)


def unfold(page, role, name):
    """Open the toolbar's fold, if this control is in it."""
    control = page.get_by_role(role, name=name, exact=role == "button", include_hidden=True)
    folded = page.locator(".gf-more:not([open])").filter(has=control)
    if folded.count():
        folded.locator("summary").click()


def press(page, name):
    unfold(page, "button", name)
    click(button(page, name))


def key(page, name):
    page.keyboard.press(name)
    idle(page)


def choose(page, label, option):
    unfold(page, "combobox", label)
    page.locator(".gf").get_by_role("combobox", name=label).select_option(label=option)
    idle(page)


def choose_language(page, name):
    """From the top bar. The page loads again, in that language."""
    page.locator(".languages summary").click()
    choice = page.locator(".languages").get_by_role("button", name=name)
    code = choice.get_attribute("lang")
    choice.click()
    page.locator(f"html[lang={code}] main").wait_for()


def card(page, rank):
    return page.locator(f'.gf button[data-rank="{rank}"]')


def player(page, seat):
    return page.locator(f'.gf button[data-seat="{seat}"]')


def ask(page, move):
    if card(page, move.wanted).get_attribute("aria-pressed") != "true":  # A tap would put it down.
        click(card(page, move.wanted))
    if player(page, move.target).count():  # With one opponent, the card was the ask.
        click(player(page, move.target))


def status(page):
    return page.locator(".gf").get_by_role("status")


def notice(page):
    return page.locator(".gf").get_by_role("alert")


def table(page):
    """The words and cards on the table, to compare two moments by."""
    return page.locator(".gf-board .gf-table").text_content().split()


class Frames:
    """What crosses a page's WebSockets. Make it before the page loads."""

    def __init__(self, page):
        self.sent, self.received = [], []
        page.on("websocket", self._listen)

    def _listen(self, socket):
        def text(frame):
            return frame if isinstance(frame, str) else frame.decode(errors="replace")

        socket.on("framesent", lambda frame: self.sent.append(text(frame)))
        socket.on("framereceived", lambda frame: self.received.append(text(frame)))

    def paintings(self):
        """Each reply that held HTML."""
        starts = (re.search(r'\{"html":.*', frame, re.DOTALL) for frame in self.received)
        return [json.JSONDecoder().raw_decode(start[0])[0] for start in starts if start]


def assert_accessible(page, within=None):
    found = Axe().run(page, within).response["violations"]
    serious = [it for it in found if it["impact"] in {"serious", "critical"}]
    assert not serious, [
        (it["id"], node["html"], node["failureSummary"]) for it in serious for node in it["nodes"]
    ]


def assert_fits(page):
    """The table, narration and buttons all show without scrolling."""
    across, down = page.evaluate(_OVERFLOW)
    assert max(across, down) <= 0, f"{across} px too wide, {down} px too tall: {page.url}"


def assert_suits_fingers(page):
    assert page.evaluate(_OVERFLOW)[0] <= 0, f"The page scrolls sideways: {page.url}"
    small = page.evaluate(_SMALL_TARGETS, SMALLEST_TARGET)
    assert not small, small
