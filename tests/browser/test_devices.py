"""A school's devices, imitated in Chromium: their voices, their sleep and their dark mode."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from gofish_core.engine import Rules
from gofish_core.hosts.web.script import script
from gofish_core.render.style import stylesheet
from tests.browser import driving
from tests.browser.driving import press
from tests.browser.test_imposed import at_a_table
from tests.browser.test_plans import open_notes
from tests.render.test_direction import midgame

# WebKit's rule: speak() does nothing until it has once been called while a press is handled.
IPAD = """
  window.said = [];
  let isUnlocked = false;
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = (line) => {
    isUnlocked ||= window.event?.type === "click" && window.event.isTrusted;
    if (!isUnlocked || !line.text) return;
    said.push(line.text.trim());
    line.dispatchEvent(new Event("start"));
  };
"""
NEVER_ENDS = """
  window.said = [];
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = ({ text }) => text && said.push(text.trim());
  Object.defineProperty(speechSynthesis, "speaking", { value: true });
"""
CHOOSE = """(voices) => {
  let chosen = null;
  window.SpeechSynthesisUtterance = function () {};
  speechSynthesis.getVoices = () =>
    voices.map(([name, lang]) => ({ name, lang, localService: true, default: true }));
  speechSynthesis.speak = ({ voice }) => (chosen = voice.name);
  %s.speak("Go fish!");
  return chosen;
}"""
# As the standard has it: a hidden tab loses its lock, and is refused a new one.
WAKE_LOCK = """
  const locks = [];
  let hidden = false;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  navigator.wakeLock.request = async () => {
    if (hidden) throw new DOMException("", "NotAllowedError");
    locks.push({ released: false, async release() { this.released = true; } });
    return locks.at(-1);
  };
  window.held = () => locks.filter((it) => !it.released).length;
  window.setHidden = (value) => {
    hidden = value;
    if (hidden) for (const lock of locks) lock.release();
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""
# Of the commonest colour, which is the fill, with the one that stands out most from it.
CONTRAST = """async (png) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height), counts = new Map();
  const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [...data.slice(at, at + 3)].map((it) => linear(it / 255));
    const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    counts.set(light, (counts.get(light) ?? 0) + 1);
  }
  const [[fill]] = [...counts].sort((a, b) => b[1] - a[1]);
  return Math.max(...[...counts.keys()].map((it) => Math.max(it / fill, fill / it)));
}"""
TEXT_BOX = """(element) => {
  const range = new Range();
  range.selectNodeContents(element);
  const { x, y, width, height } = range.getBoundingClientRect();
  return { x, y: y + height / 4, width, height: height / 2 };
}"""


def test_an_ipad_reads_aloud_by_default_and_by_a_remembered_switch(page, voila_server):
    page.add_init_script(IPAD)
    driving.visit(page, voila_server.voila("first_game"))
    driving.click(page.locator("button:has(> .gf-pointer)"))
    assert page.evaluate("said[0]") == "Any turtles?"

    driving.visit(page, voila_server.voila("08_puzzles"))
    press(page, "Read aloud")
    page.reload()
    driving.idle(page)
    assert page.evaluate("said") == []
    press(page, "Cy for 7s")
    assert page.evaluate("said.length") > 0


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        ("Albert:en-US, Bad News:en-US, Daniel:en-GB, Eddy:en-US, Samantha:en-US", "Samantha"),
        ("Eddy (English (United States)):en-US, Zarvox:en-US, Serena:en-GB", "Serena"),
        ("Buenas noticias:en-US, Burbujas:en-US, Samantha:en-US", "Samantha"),
        ("German:deu-DE-f000, British:eng-GB-f000, American:eng-US-f000", "American"),
        ("Nameless:, Odd:x-1, British:en_GB_#Latn", "British"),
        ("Fred:en-US, Paulina:es-MX", "Fred"),
    ],
)
def test_the_plainest_voice_of_the_language_reads(new_page, names, chosen):
    voices = [it.split(":") for it in names.split(", ")]
    assert new_page(locale="en-US").evaluate(CHOOSE % script("table/speech"), voices) == chosen


def test_a_voice_that_never_ends_holds_the_game_up_only_for_a_while(page, voila_server):
    page.add_init_script(NEVER_ENDS)
    driving.visit(page, voila_server.voila("first_game"))
    driving.click(page.locator("button:has(> .gf-pointer)"))
    page.wait_for_function("said.slice(0, -1).includes('Any turtles?')")


def test_the_screen_stays_awake_while_a_slide_is_up(page, voila_server):
    page.add_init_script(WAKE_LOCK)
    driving.visit(page, voila_server.voila("08_puzzles"))
    assert page.evaluate("held()") == 0
    press(page, "Present")
    driving.key(page, "PageDown")
    page.wait_for_function("held() === 1")
    page.evaluate("setHidden(true)")
    page.evaluate("setHidden(false)")
    page.wait_for_function("held() === 1")
    page.keyboard.press("Escape")
    page.wait_for_function("held() === 0")


def darken(page):
    page.emulate_media(color_scheme="dark")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})


def contrast(target):
    png = target.page.screenshot(clip=target.evaluate(TEXT_BOX))
    return target.page.evaluate(CONTRAST, b64encode(png).decode())


@pytest.mark.parametrize("theme", ["true", "false"])
def test_ask_is_readable_under_automatic_dark_mode_in_a_page_that_is_not_ours(new_page, theme):
    page, game = new_page(reduced_motion="reduce"), at_a_table(midgame(3, Rules(), 0))
    darken(page)
    html = game.on_pick(game.thinker.hand[0].rank).html()
    page.set_content(
        f"<!doctype html><style>{stylesheet()}</style>"
        f'<body data-jp-theme-light="{theme}"><div class="gf">{html}</div>'
    )
    assert contrast(page.locator(".gf-tap").first) > 7


def test_automatic_dark_mode_changes_no_pixel_of_our_pages(new_page, voila_server):
    def is_left_alone(page):
        """The first paints of a page can differ by themselves, so it gets a few tries."""
        switch = page.context.new_cdp_session(page)

        def picture(scheme):
            page.emulate_media(color_scheme=scheme)
            switch.send("Emulation.setAutoDarkModeOverride", {"enabled": scheme == "dark"})
            return page.screenshot(animations="disabled")

        return any(picture("light") == picture("dark") for _ in range(4))

    for name in "index", "08_puzzles", "plan_young":
        page = new_page(reduced_motion="reduce")
        page.goto(voila_server.voila(name))
        if name == "08_puzzles":
            driving.settled(page)
        assert is_left_alone(page), name
    notes = open_notes(page)
    expect(notes.locator("[data-note]").first).to_be_visible()
    assert is_left_alone(notes)
