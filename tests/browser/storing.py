"""Look at a browser's storage, fill it, and use the backup's controls."""

import json
from pathlib import Path

from tests.browser.driving import idle, press, visit
from tests.homework.doing import LESSON, code

RELEASED = Path(__file__).parents[1] / "released"
BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked'); } })"
_FILL = """(slot) => {
  let text = "";
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try {
      localStorage.setItem(slot, text + "x".repeat(size));
      text += "x".repeat(size);
    } catch {}
  }
}"""


def stored(page, prefix="gofish "):
    every = page.evaluate("({ ...localStorage })")
    return {slot: text for slot, text in every.items() if slot.startswith(prefix)}


def store(page, slots):
    page.evaluate("(slots) => void Object.assign(localStorage, slots)", slots)


def fill_storage(page, slot="another app"):
    page.evaluate(_FILL, slot)


def open_hand_ins(page, server):
    visit(page, f"{server.voila('hand_ins')}#hand-ins={LESSON.link()}")


def hand_in(page, name):
    page.get_by_label("Paste hand-in codes").fill(code(name, sitting=len(name)))
    press(page, "Add")


def pupils(page):
    return page.locator("tbody th")


def saved_backup(within):
    with within.page.expect_download() as saving:
        within.get_by_role("button", name="Save a backup").click()
    return json.loads(saving.value.path().read_bytes())


def restore(page, content):
    """Choose a file with these bytes, or this JSON, and give what the page then says."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    if not page.locator(".gf-backup").count():
        page.get_by_role("button", name="Backup", exact=True).click()
    with page.expect_file_chooser() as choosing:
        page.locator(".gf-backup").get_by_role("button", name="Restore a backup").click()
    choosing.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": data})
    said = page.locator(".gf-outcome:not(:empty)").text_content()
    idle(page)
    return said
