"""What a question refers to, and the button that answers it, are in view on every screen."""

import pytest
from playwright.sync_api import expect

from gofish_core.hosts.web.script import script
from gofish_core.locale import languages, per_language, speaking
from tests.browser import games, screens
from tests.notebook_cells import lessons

PAGES = sorted({"first_game", *lessons(), "08_puzzles"})
LONG_PAGES = ["whole_game", "11_variants"]
SMALLEST = [screens.SIZES[0], screens.SIDEWAYS[0]]
ZOOMED_TO_400 = 320, 180
drawings = per_language()(screens.drawings)


@pytest.fixture
def shell(new_page):
    def opened(name, size):
        page = new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        screens.open_shell(page, name)
        return page

    return opened


@pytest.mark.parametrize("name", [*PAGES, *LONG_PAGES])
@pytest.mark.parametrize("language", languages())
def test_every_moment_fits_every_screen(shell, language, name):
    with speaking(language):
        page = shell(name, screens.SIZES[0])
        expect(page.locator("html")).to_have_attribute("lang", language)
        drawn = drawings(name)
    # Each moment costs a layout, so some of the roomier screens get every third.
    in_full = SMALLEST if name in LONG_PAGES else [*screens.SIZES, screens.SIDEWAYS[0]]
    roomier = [it for it in (*screens.SIZES, *screens.SIDEWAYS) if it not in in_full]
    assert screens.faults_at_each_size(page, drawn, in_full) == {}
    assert screens.faults_at_each_size(page, dict(list(drawn.items())[::3]), roomier) == {}


@pytest.mark.parametrize("game", games.MOMENTS)
@pytest.mark.parametrize("language", languages())
def test_a_game_fits_a_phone_either_way_up(shell, language, game):
    with speaking(language):
        page = shell("05_play", screens.SIZES[0])
        drawn = screens.drawn(games.MOMENTS[game]())
    assert screens.faults_at_each_size(page, drawn, [screens.SIZES[0], *screens.SIDEWAYS]) == {}


@pytest.mark.parametrize("name", PAGES)
def test_zoomed_in_with_longer_words_the_page_flows_and_nothing_is_covered(shell, name):
    some = dict(list(drawings(name).items())[::3])
    assert screens.faults(shell(name, ZOOMED_TO_400), some, may_scroll=True, longer=True) == {}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".gf-bar { position: fixed; inset: 50% 0 0 }", "is under"),
        (".gf-table { min-height: 100vh }", "off the screen"),
        (".gf-strip { display: none !important }", "li.gf-log is"),
        (".gf-strip { max-height: 8px; overflow: auto }", "is cut"),
        (".gf-toolbar { order: 1 }", "reached after it"),
        (".gf-choice { min-height: 30px !important }", "is a target of"),
    ],
)
def test_a_spoilt_layout_is_noticed(shell, style, fault):
    page = shell("08_puzzles", screens.SIZES[0])
    page.add_style_tag(content=style)
    found = screens.faults(page, {"first": drawings("08_puzzles")["puzzle 1"]})
    assert fault in " ".join(found["first"])


def test_folded_controls_close_once_used_or_left(shell):
    page = shell("02_asking", screens.SIZES[0])
    screens.faults(page, {"first": drawings("02_asking")["step 1"]})
    page.evaluate(f"""() => {script("table/fold")}.listenToFolds(
        document.querySelector(".gf"), (target, ...how) => target.addEventListener(...how))""")
    more, keys = page.locator(".gf-more > summary"), page.get_by_role("button", name="Keys")
    for leave in (page.get_by_role("status").click, lambda: keys.press("Escape"), keys.click):
        more.click()
        expect(keys).to_be_visible()
        leave()
        expect(keys).to_be_hidden()
    expect(more).to_be_focused()
