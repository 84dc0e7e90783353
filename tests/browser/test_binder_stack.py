"""From the launch link to the end of the session, on a copy of Binder's stack."""

import sys
from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core import Rules, bots
from gofish_core.notebook import play
from tests.browser import driving, harness
from tests.browser.mybinder import stack
from tests.browser.test_lessons import LESSONS, click_through
from tests.browser.test_rooms import join, open_from_the_play_page
from tests.notebook_cells import PUBLISHED, activities

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Binder is Linux"),
]
GAME = play(seed=3, pace="step", rules=Rules(ranks="A K Q J 10", hand_size=3))


@pytest.fixture(scope="module")
def binder(browser, tmp_path_factory):
    image = stack.build_image(tmp_path_factory.mktemp("image"))
    with stack.running(image, tmp_path_factory.mktemp("hub")) as running:
        yield running


def launch(page, binder):
    page.goto(binder.link, timeout=120_000)
    return binder.sessions[-1]


def test_the_launch_link_leads_to_every_page(binder, new_page):
    page, failed = new_page(reduced_motion="reduce"), []
    page.on("response", lambda it: it.status >= 400 and failed.append(it.url))
    session = launch(page, binder)
    assert page.url == f"{session.url}voila/render/notebooks/index.ipynb"
    assert not session.kernels()
    appended = session.appended_settings()
    assert appended, "Binder's own settings were not read."

    # Only by links that the pages offer, and with no token.
    folder = page.url.removesuffix("index.ipynb")
    seen, found = set(), {"index"}
    while found - seen:
        name = min(found - seen)
        seen.add(name)
        page.goto(f"{folder}{name}.ipynb")
        expect(page.get_by_role("banner")).to_be_visible()
        if activities(name):
            driving.idle(page)
        if name in LESSONS:
            expect(click_through(page, name)).to_be_visible()
        expect(page.get_by_role("alert").filter(visible=True)).to_have_count(0)
        links = page.evaluate("[...document.links].map((it) => it.origin + it.pathname)")
        found |= {it[len(folder) : -len(".ipynb")] for it in links if it.startswith(folder)}
        assert session.appended_settings() == appended, name
    assert seen == set(PUBLISHED)
    assert not failed
    page.goto("about:blank")
    harness.wait_until(lambda: not session.kernels(), "every kernel to end", 30)

    stranger = new_page()
    stranger.goto(f"{folder}index.ipynb")
    expect(stranger.get_by_role("link", name="Launch another")).to_have_attribute(
        "href", binder.link.partition("?")[0]
    )
    binder.end(session)


def move_on(page, rng):
    """Make one move of GAME or show one event. False once it is over."""
    line = driving.moment_in_address(page, GAME).line
    if line.due == 0:
        driving.ask(page, bots.memory(line.game.view(0), rng))
    elif not line.public.over:
        driving.key(page, "ArrowRight")
    return not line.public.over


def test_a_game_outlives_its_session_and_guests_hear_that_their_room_has_gone(binder, new_page):
    page, rng = new_page(reduced_motion="reduce"), Random(1)
    session = launch(page, binder)
    host, guest = page.context.new_page(), new_page(viewport=harness.PHONE)
    guest.goto(open_from_the_play_page(host, session))
    join(guest, "Ada")
    expect(host.get_by_text("Ada")).to_be_visible()
    driving.press(host, "Start")
    expect(guest.locator(".gf-hand [data-card]").first).to_be_visible()

    driving.visit(page, session.voila("05_play"), GAME)
    for _ in range(6):
        assert move_on(page, rng)
    table, game = driving.table(page), driving.moment_in_address(page, GAME).line.game

    binder.end(session)
    assert page.request.get(session.voila("05_play")).status == 404
    page.keyboard.press("ArrowLeft")
    expect(driving.notice(page)).to_contain_text("This Binder session has ended")
    expect(driving.notice(guest)).to_contain_text("This room has gone")

    # Elsewhere, so that the link and not this browser's memory has to bring the game.
    link = page.get_by_role("link", name="Start a new session").get_attribute("href")
    assert session.token not in link
    page = new_page(reduced_motion="reduce")
    page.goto(link, timeout=120_000)
    driving.idle(page)
    assert page.url.startswith(binder.sessions[-1].url)
    assert binder.sessions[-1] != session
    assert driving.table(page) == table
    assert driving.moment_in_address(page, GAME).line.game == game
    while move_on(page, rng):
        pass
    expect(page.get_by_role("list", name="Result")).to_be_visible()
