"""What a browser, a system or a language imposes: colours, keys, type size and users' words."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core import bots
from gofish_core.activities.sheets.sheet import Sheet
from gofish_core.engine import Game, Rules
from gofish_core.notebook import Watch, lesson, play, sheets
from gofish_core.render.narration import NAMES
from gofish_core.render.style import stylesheet
from gofish_core.render.templating import ENVIRONMENT
from gofish_core.rooms.classroom.polls import Poll
from tests.browser import driving
from tests.render.test_direction import ASKING, midgame, table

PHONE = {"width": 360, "height": 640}
LONG = Rules(
    ["die Schildkröte", "das Meerschweinchen", "Schmetterlinge", "la ballena", "Mammut", "el pez"],
    cards="words",
)
LONGEST = [
    start + last
    for start in ("Donaudampfschifffahrtskapitän", "la mariposa monarca del norte")
    for last in "abcdefghij"
]
# For each drawn text that holds one of the words, what cuts it off, if anything.
_CLIPPED = """(words) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) {
    const text = walker.currentNode, range = new Range();
    range.selectNodeContents(text);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    if (!width || !words.some((it) => text.data.includes(it))) continue;
    let cutBy = left < -1 || right > innerWidth + 1 ? `screen: ${text.data}` : "";
    for (let box = text.parentElement; box; box = box.parentElement) {
      const edge = box.getBoundingClientRect();
      const overs = [edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom];
      const clips = /hidden|clip/.test(getComputedStyle(box).overflow);
      if ((clips || box.matches(".gf-card, .gf-book")) && Math.max(...overs) > 2)
        cutBy = box.className;
    }
    found.push(cutBy);
  }
  return found;
}"""
_WORDS = """(selector) => [...document.querySelectorAll(selector)]
.filter((it) => it.offsetWidth).flatMap((it) => {
  const text = it.firstChild, box = (it.closest(".gf-card") ?? it).getBoundingClientRect();
  return [...text.data.matchAll(/\\S+/g)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [line, ...more] = range.getClientRects();
    const whole = !more.length && line.left >= box.left && line.right <= box.right;
    return { word, whole, size: parseFloat(getComputedStyle(it).fontSize) };
  });
})"""
_LEFT_OF = """(element, parts) => parts.map((part) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(part));
  const at = walker.currentNode.data.indexOf(part);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + part.length);
  return range.getBoundingClientRect().left;
})"""
_TAKES = """(press) => {
  const event = new KeyboardEvent("keydown", { ...press, bubbles: true, cancelable: true });
  let pressed = null;
  const note = (click) => {
    pressed = click.target.dataset.keys;
    click.stopPropagation();
  };
  document.addEventListener("click", note, true);
  document.body.dispatchEvent(event);
  document.removeEventListener("click", note, true);
  return event.defaultPrevented ? pressed : null;
}"""


def show(page, html, root=""):
    page.set_content(
        f'<!doctype html><style>{root}{stylesheet()}</style><div class="gf">{html}</div>'
    )


def counted(activity):
    while chore := activity.chore():
        chore()
    return activity.html()


def at_a_table(game):
    return play([("You", "person"), ("Bo", "memory"), ("Cy", "memory")], game=game, pace="step")


def left_to_right(target, *parts):
    places = target.evaluate(_LEFT_OF, list(parts))
    return places == sorted(places)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_hide_nothing_that_a_fill_or_a_shadow_said(new_page, scheme):
    page = new_page(forced_colors="active", color_scheme=scheme, reduced_motion="reduce")
    game = at_a_table(midgame(3, Rules(), 8)).forward("tab", "Knowledge").forward("cell", 1, "K")
    poll = Poll("Who?", ("Bo", "Cy"), ballots=((1, 0), (2, 0), (3, 1)))
    votes = ENVIRONMENT.get_template("classroom/parts.html").module.chart(poll)
    show(page, counted(game.on_pick(game.thinker.hand[0].rank)) + votes)
    # Each of these changes must be seen.
    for selector, change in {
        '[role=tab][aria-selected="true"]': "it.ariaSelected = false",
        '.gf-topics [aria-pressed="true"]': "it.ariaPressed = false",
        '.gf-cell[aria-pressed="true"]': "it.ariaPressed = false",
        '.gf-group[aria-pressed="true"]': "it.style.translate = '0 -14px'; it.ariaPressed = false",
        ".gf-on-turn": "it.classList.remove('gf-on-turn')",
        ".gf-inviting": "it.classList.remove('gf-inviting')",
        ".gf-votes i": "it.style.setProperty('--share', '10%')",
        ".gf-chart polyline": "it.remove()",
        ".gf-mine .gf-card": "it.style.backgroundImage = 'none'",
        ".gf-mine .gf-group:last-child .gf-card": "it.style.cssText = 'box-shadow:none!important'",
        ".gf-steps button": "it.focus({ focusVisible: true, preventScroll: true })",
    }.items():
        target = page.locator(selector).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        near = {
            "x": box["x"] - 8,
            "y": box["y"] - 8,
            "width": box["width"] + 16,
            "height": box["height"] + 16,
        }
        before = page.screenshot(clip=near)
        target.evaluate(f"(it) => {{ {change} }}")
        assert page.screenshot(clip=near) != before, selector


def test_word_cards_are_whole_and_readable_on_a_phone_and_on_paper(new_page):
    page, game = new_page(viewport=PHONE, reduced_motion="reduce"), at_a_table(midgame(3, LONG, 3))
    asked = game.made(game.line.game.legal_asks()[0])
    for shown in game.forward("tab", "Knowledge"), game.on_see("everything"), asked:
        show(page, counted(shown))
        words = page.evaluate(_WORDS, ".gf-word span, .gf-tag")
        assert len(words) > 4
        assert [it for it in words if it["size"] < 12 or not it["whole"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})
    for kind in "cards", "grid", "rules":
        show(page, replace(sheets(), sheet=Sheet(kind, LONG), own=LONG).html())
        words = page.evaluate(_WORDS, ".gf-word span, th[dir]")
        assert words
        assert [it for it in words if not it["whole"]] == []


@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_part_of_the_longest_word_is_clipped(new_page, players):
    rules, rng = Rules(LONGEST, cards="words"), Random(1)
    game = Game.deal(players, 1, rules)
    while sum(map(len, game.books)) < 9 or game.turn != 0:
        game = game.play(bots.memory(game.view(game.turn), rng))
    seats = [("You", "person"), *((name, "memory") for name in NAMES[1:players])]
    start = play(seats, game=game, pace="step")
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    asked = start.made(game.legal_asks()[0])
    for shown in start, start.forward("tab", "Knowledge"), start.on_see("everything"), asked:
        show(page, counted(shown))
        clipped = page.evaluate(_CLIPPED, LONGEST)
        assert len(clipped) > 9
        assert set(clipped) == {""}
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})
    for kind in "cards", "grid", "rules":
        show(page, replace(sheets(), sheet=Sheet(kind, rules), own=rules).html())
        clipped = page.evaluate(_CLIPPED, LONGEST)
        assert set(clipped) == {""}


def test_users_text_is_laid_out_in_its_own_direction(new_page):
    page, game = new_page(reduced_motion="reduce"), table(midgame(3, ASKING, 4))
    show(page, game.made(game.line.game.legal_asks()[0]).html())
    assert left_to_right(page.locator(".gf-bubble > [dir]"), "?", "صديقي", "هل")
    assert left_to_right(page.locator(".gf-lead"), "سارة", "asks", "for")

    show(page, lesson("A", Watch("Bo يسأل أولا, ثم Cy يجيب.", Game.deal(3, 1))).html())
    assert left_to_right(page.locator(".gf-lead"), ".", "يجيب", "Cy", "يسأل", "Bo")


def test_text_follows_the_browsers_font_size(new_page):
    page, sizes = new_page(viewport=PHONE), []
    html = counted(at_a_table(midgame(3, LONG, 3)).forward("tab", "Knowledge"))
    measure = "(it) => parseFloat(getComputedStyle(it).fontSize)"
    for root in 16, 24:
        show(page, html, f"html {{ font-size: {root}px }}")
        texts = ".gf-lead", ".gf-steps [data-home]", ".gf-cell", "[role=tab]", ".gf-name b"
        sizes.append([page.locator(it).first.evaluate(measure) for it in texts])
    assert all(large >= usual * 1.1 for usual, large in zip(*sizes, strict=True)), sizes
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_keys_on_any_layout_and_in_the_grid(new_page, voila_server):
    page, game = new_page(reduced_motion="reduce"), at_a_table(midgame(3, Rules(), 8))
    assert {"A", "2"} <= {card.rank for card in game.thinker.hand}
    driving.visit(page, voila_server.voila("05_play"), game)
    alt_graph = {"ctrlKey": True, "altKey": True, "modifierAltGraph": True}
    for layout, key, code, more, pressed in [
        ("Caps Lock", "I", "KeyI", {}, "i"),
        ("AZERTY", "a", "KeyQ", {}, "a 1"),
        ("AZERTY", "q", "KeyA", {}, None),
        ("AZERTY", "é", "Digit2", {}, "2"),
        ("AZERTY", "2", "Digit2", {"shiftKey": True}, "2"),
        ("Russian", "ш", "KeyI", {}, "i"),
        ("Greek, Caps Lock", "Ι", "KeyI", {}, "i"),  # noqa: RUF001
        ("Arabic", "؟", "Slash", {"shiftKey": True}, "?"),
        ("Brazilian", "?", "KeyW", alt_graph, "?"),
        ("Polish", "ą", "KeyA", alt_graph, None),
        ("US", "@", "Digit2", {"shiftKey": True}, None),
        ("Russian select all", "ф", "KeyA", {"ctrlKey": True}, None),
        ("second tab", "2", "Digit2", {"metaKey": True}, None),
        ("history", "ArrowLeft", "ArrowLeft", {"altKey": True}, None),
        ("scroll up", " ", "Space", {"shiftKey": True}, None),
    ]:
        assert page.evaluate(_TAKES, {"key": key, "code": code, **more}) == pressed, (layout, key)

    if not page.get_by_role("tab", name="Knowledge").is_visible():
        driving.key(page, "i")
    driving.click(page.get_by_role("tab", name="Knowledge"))
    driving.settled(page)
    grid, moment = (
        page.get_by_role("grid"),
        page.locator("[data-moment]").get_attribute("data-moment"),
    )
    focused = grid.locator("button:focus")
    expect(grid.locator('[tabindex="0"]')).to_have_count(1)
    driving.assert_accessible(page, ".gf-grid")
    grid.locator('[tabindex="0"]').focus()
    for key, cell in [
        ("ArrowLeft", "You, Aces"),
        ("ArrowRight", "You, 2s"),
        ("ArrowDown", "Bo, 2s"),
        ("End", "Bo, Kings"),
        ("Space", "Bo, Kings"),
        ("Home", "Bo, Aces"),
    ]:
        driving.key(page, key)
        assert focused.get_attribute("aria-label").startswith(cell)
    expect(grid.locator('[aria-pressed="true"]')).to_have_count(1)
    page.set_viewport_size(PHONE)  # The ranks now run down the page.
    driving.key(page, "ArrowDown")
    assert focused.get_attribute("aria-label").startswith("Bo, 2s")
    driving.key(page, "Tab")
    expect(focused).to_have_count(0)
    expect(page.locator("[data-moment]")).to_have_attribute("data-moment", moment)
