"""Leaving a page loses nothing, and neither does a link or Start again."""

import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from gofish_core.activities import links
from gofish_core.notebook import play
from tests.browser import driving, harness
from tests.browser.driving import button, notice, press, status, table, visit

LAUNCHER = "https://binder.example/v2/gh/some/one/abc"


def under_the_table(page, name):
    return page.locator(".gf-device").get_by_role("button", name=name)


def forget_the_device(page, server, is_sure=True):
    """In another tab, since no activity offers it."""
    expect(page.get_by_role("button", name="Forget this device")).to_have_count(0)
    learn = page.context.new_page()
    learn.goto(server.voila("learn"))
    learn.once("dialog", lambda question: question.accept() if is_sure else question.dismiss())
    learn.get_by_role("button", name="Forget this device").click()
    learn.close()


def way_back(page):
    """The store's button, or the table's own. There is never more than one."""
    return page.get_by_role("button", name="Back to where I was").or_(
        page.locator("[data-way-back]")
    )


def after(moves):
    """Play, at rest after this many moves of one game."""
    page = play([("Ann", "person"), ("Bo", "random")], seed=3, pace="step")
    game = page.line.game
    for _ in range(moves):
        game = game.play(game.legal_asks()[0])
    return replace(page, line=replace(page.line, game=game, shown=len(game.events)))


def showing(page):
    return page.locator(".gf").text_content().split()


def stored(page):
    return page.evaluate("Object.keys(localStorage).filter((it) => it.startsWith('gofish '))")


def test_a_lesson_outlasts_the_top_bar_a_link_and_start_again(page, voila_server):
    address = voila_server.voila("03_fishing")
    visit(page, address)
    first = showing(page)
    expect(under_the_table(page, "Start again")).to_be_hidden()
    press(page, "Step 3")
    third, link = showing(page), page.url
    press(page, "Step 1")
    press(page, "Next")
    mine = showing(page)

    page.get_by_role("banner").get_by_role("link", name="Learn").click()
    page.locator(".path").get_by_role("link", name="Fishing").click()
    driving.idle(page)
    assert showing(page) == mine

    page.goto("about:blank")
    visit(page, link)
    assert showing(page) == third
    driving.click(under_the_table(page, "Start again"))
    assert showing(page) == first
    page.reload()
    driving.idle(page)
    driving.click(way_back(page))
    assert showing(page) == mine

    forget_the_device(page, voila_server, is_sure=False)
    assert showing(page) == mine
    assert stored(page)
    forget_the_device(page, voila_server)
    expect(under_the_table(page, "Start again")).to_be_hidden()
    driving.idle(page)
    assert (showing(page), stored(page)) == (first, [])


def test_start_again_after_a_link_keeps_both_places(page, voila_server):
    visit(page, voila_server.voila("03_fishing"))
    press(page, "Step 2")
    link = page.url
    press(page, "Step 4")
    mine = showing(page)
    page.goto("about:blank")
    visit(page, link)
    press(page, "Step 3")
    theirs = showing(page)

    driving.click(under_the_table(page, "Start again"))
    for place in (theirs, mine, theirs):
        driving.click(way_back(page))
        assert showing(page) == place


def test_a_linked_game_outlasts_start_again_but_no_tab_or_history_outlasts_forgetting(
    page, voila_server
):
    address, start = voila_server.voila("05_play"), after(2)

    def has_the_game(tab):
        driving.idle(tab)
        return driving.moment_in_address(tab, start).line.game.start == start.line.game.start

    visit(page, address, start)
    driving.click(under_the_table(page, "Start again"))
    assert not has_the_game(page)
    driving.click(way_back(page))
    assert has_the_game(page)

    page.get_by_role("banner").get_by_role("link", name="Home").click()
    tabs = [page.context.new_page() for _ in range(2)]
    for tab in tabs:
        visit(tab, address)
        assert has_the_game(tab)
    forget_the_device(page, voila_server)
    for tab in tabs:
        expect(under_the_table(tab, "Start again")).to_be_hidden()
    assert not any(map(has_the_game, tabs))
    assert not stored(page)
    page.go_back()
    assert not has_the_game(page)


def test_the_browsers_back_does_not_rewind_a_game(page, voila_server):
    address = voila_server.voila("05_play")
    visit(page, address, after(2))
    early = page.url
    page.goto("about:blank")
    visit(page, address)
    press(page, "Next")
    latest = page.url
    assert latest != early

    page.go_back()
    page.go_back()
    driving.idle(page)
    assert page.url == latest
    page.reload()
    driving.idle(page)
    assert page.url == latest


def test_a_link_that_replaces_a_game_leaves_one_way_back_in_view(page, voila_server):
    address, mine = voila_server.voila("05_play"), after(2)
    visit(page, address, mine)
    press(page, "Next")
    before = table(page)
    page.goto("about:blank")
    visit(page, address, play([("Mia", "person"), ("Gus", "random")], seed=4, pace="step"))
    expect(way_back(page)).to_be_in_viewport()
    driving.click(way_back(page))
    assert table(page) == before


@pytest.mark.parametrize("host", ["voila", "lab"])
def test_a_game_kept_for_another_table_of_this_notebook_can_be_returned_to(page, lab_server, host):
    old = play([("Mia", "person"), ("Gus", "random")], seed=3, pace="step")
    slot = f"gofish / {old.key} 1234" if host == "lab" else f"gofish place 05_play.ipynb {old.key}"
    kept = {slot: links.pack(old.bookmark())}
    if host == "voila":
        kept[f"{slot} notes"] = json.dumps({"origin": 1234, "played": True, "earlier": []})
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(kept)})")
    page.goto(getattr(lab_server, host)("05_play"))
    if host == "lab":
        driving.run_all_cells(page)
    driving.idle(page)
    expect(page.locator(".gf-table")).to_contain_text("Dizzy clownfish")
    driving.click(way_back(page))
    expect(page.locator(".gf-table")).to_contain_text("Gus")


def test_a_game_is_played_where_storage_is_blocked_and_forms_forget_their_button(
    page, voila_server
):
    page.add_init_script("""
        Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
        window.FormData = class extends FormData { constructor(form) { super(form) } };
    """)
    start = play(seed=3, pace="step")
    visit(page, voila_server.voila("05_play"), start)
    press(page, "New game")
    press(page, "Seats and rules")
    press(page, "New deal")
    assert driving.moment_in_address(page, start).line.game != start.line.game


def test_copy_link_waits_for_the_last_keystroke(new_page, voila_server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, voila_server.voila("11_variants"))
    driving.click(page.get_by_role("button", name="Word decks").first)
    page.get_by_label("one a line").fill("tea\nmilk\nwater")
    expect(page.locator(".gf-maker .gf-word").first).to_contain_text("tea")
    page.get_by_label("one a line").evaluate("""(list) => {
        list.value = "owl\\nfox\\nbat";
        list.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-copy]").click();
    }""")
    expect(button(page, "Copied")).to_be_visible()
    (link,) = parse_qs(urlsplit(page.evaluate("navigator.clipboard.readText()")).fragment).values()
    assert "owl" in str(links.unpack(link[0]))


def test_the_top_bar_waits_for_the_last_keystroke(page, voila_server):
    visit(page, voila_server.voila("classroom"))
    press(page, "Follow a real game")
    transcript = page.get_by_role("textbox", name="What was said")
    home = page.get_by_role("banner").get_by_role("link", name="Home").element_handle()
    transcript.evaluate(
        """(box, home) => {
            box.value = "Ann asks Bo for 7s: go fish";
            box.dispatchEvent(new Event("input", { bubbles: true }));
            home.click();
        }""",
        home,
    )
    expect(page.get_by_role("link", name="Play your first game")).to_be_visible()
    page.get_by_role("banner").get_by_role("link", name="Teach").click()
    page.get_by_role("link", name="The teacher's desk").click()
    expect(transcript).to_have_value("Ann asks Bo for 7s: go fish")


@pytest.fixture(scope="module")
def session(browser):
    host, _, request = LAUNCHER.partition("v2")
    launch = {"BINDER_LAUNCH_HOST": host, "BINDER_PERSISTENT_REQUEST": f"v2{request}"}
    with harness.binder(env=launch) as server:
        yield server


def test_an_ended_session_offers_a_launch_link_to_the_same_moment(page, session):
    page.clock.install()
    visit(page, session.voila("03_fishing"))
    press(page, "Step 4")
    before = table(page), status(page).text_content()
    assert not [slot for slot in stored(page) if "some-one" in slot]

    (kernel,) = session.kernels()
    kernel.kill()
    page.route(f"{session.url}gofish/alive", lambda route: route.fulfill(status=404))
    button(page, "Next").click()
    page.clock.fast_forward(10_000)
    expect(notice(page)).to_contain_text("This Binder session has ended")
    launch = notice(page).get_by_role("link", name="Start a new session").get_attribute("href")
    assert launch.startswith(f"{LAUNCHER}?urlpath=")

    page.evaluate("localStorage.clear()")
    visit(page, session.url + parse_qs(urlsplit(launch).query)["urlpath"][0])
    assert (table(page), status(page).text_content()) == before
