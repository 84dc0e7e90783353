"""The play page, in Voila."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from gofish_core import Game, Rules, bots
from gofish_core.activities import links
from gofish_core.engine.events import Dealt, Drew
from gofish_core.notebook import play
from tests.activities.test_ladder import WIN
from tests.activities.test_play import states
from tests.browser import driving
from tests.browser.driving import ask, button, choose, key, notice, press, status, table, visit

CARD = re.compile("(?:10|[2-9AJQK])[♠♥♦♣]")


def cards_seen(game, seat, shown):
    """Worked out from the whole game, so that a fault in views can't hide itself."""
    seen = set()
    for event in game.events[:shown]:
        if not isinstance(event, Dealt | Drew) or event.player == seat:
            seen.update(map(str, [*getattr(event, "cards", ()), getattr(event, "card", "")]))
    return seen


def assert_no_hidden_card_was_sent(frames, start):
    paintings = frames.paintings()
    assert any(CARD.search(painting["html"]) for painting in paintings)
    for painting in paintings:
        if "link" in painting:  # Odds are painted later, on the same moment.
            state = start.resume(links.unpack(painting["link"]))
        sent = set(CARD.findall(re.sub("</?[bi]>", "", painting["html"])))
        assert sent <= cards_seen(state.line.game, 0, state.line.reached)


def test_a_whole_game_to_its_end_shows_no_hidden_card(new_page, voila_server):
    page, start, rng = new_page(reduced_motion="reduce"), play(seed=3, pace="step"), Random(1)
    frames = driving.Frames(page)
    visit(page, voila_server.voila("05_play"), start)
    while not (now := driving.moment_in_address(page, start)).line.public.over:
        driving.assert_fits(page)
        if now.line.due == 0:
            if len(now.line.game.moves) % 3 == 0:
                tab = rng.choice(now.tabs)
                driving.click(page.get_by_role("tab", name=tab))
            ask(page, bots.memory(now.line.game.view(0), rng))
        else:
            key(page, "ArrowRight")
    driving.assert_fits(page)
    game = now.line.game
    scores = page.get_by_role("list", name="Result").locator("b")
    expect(scores).to_have_text([str(len(books)) for books in game.books])
    expect(page.get_by_role("img", name="Winner")).to_have_count(len(game.winners))
    assert sum(map(len, game.books)) == 13
    assert_no_hidden_card_was_sent(frames, start)

    press(page, "Same deal again")
    assert driving.moment_in_address(page, start).line.game == start.line.game


def test_a_win_crowns_its_rung_and_a_slip_on_a_face_is_taken_back(new_page, voila_server):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    start = play([("You", "person"), ("Bo", "forgetful")], game=WIN, pace="step", inspector=False)
    *_, nearly, end = states(start)

    def ladder():
        press(page, "New game")
        rungs = page.locator(".gf-ladder li")
        marks = ".gf-beaten:visible", ".gf-up-next:visible"
        return [rungs.filter(has=page.locator(it)).locator("b").all_inner_texts() for it in marks]

    visit(page, voila_server.voila("05_play"), end)
    assert ladder() == [[], ["Dizzy clownfish"]]
    # On another device, since this one has now seen how the deal ends.
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    visit(page, voila_server.voila("05_play"), nearly)
    press(page, "Next")
    assert ladder() == [["Sleepy seal"], ["Counting penguin"]]
    driving.assert_accessible(page, "dialog")
    press(page, "Close")
    press(page, "Now play Counting penguin")
    assert driving.moment_in_address(page, start).players[1].kind == "likeliest"

    page.goto("about:blank")
    visit(page, voila_server.voila("05_play"), nearly)
    press(page, "New game")
    driving.click(page.get_by_role("button", name="Wise walrus"))
    press(page, "Back to my last game")
    assert driving.moment_in_address(page, start).line == nearly.line
    assert page.locator(".gf-toolbar").bounding_box()["height"] == driving.SMALLEST_TARGET


@pytest.mark.smoke
def test_two_people_set_a_table_and_pass_the_device(page, voila_server):
    game = Game.arrange(
        hands=["AS 2S", "KS 3S"],
        ocean="KH AH AD AC 2H 2D 2C KD KC 3H 3D 3C",
        rules=Rules(ranks="A 2 3 K"),
    )
    start = play([("You", "person"), ("Bo", "random")], game=game, pace="step")
    visit(page, voila_server.voila("05_play"), start)
    press(page, "New game")
    press(page, "Seats and rules")
    page.get_by_label("Name in seat 1").fill("<b>Ann</b>")
    page.get_by_label("Name in seat 2").fill("Zoë")
    page.get_by_label("Who plays seat 2").select_option("person")
    page.get_by_label("Who plays seat 3").select_option("memory")
    press(page, "Carry on playing")
    expect(notice(page)).to_contain_text("dealt to 2 players")
    expect(page.get_by_label("Name in seat 1")).to_have_value("<b>Ann</b>")
    expect(page.get_by_label("Who plays seat 2")).to_have_value("person")

    page.get_by_label("Who plays seat 3").select_option("")
    press(page, "Carry on playing")
    expect(page.get_by_text("Pass the device to <b>Ann</b>.", exact=True)).to_be_visible()
    assert not CARD.findall(page.locator(".gf").inner_html())
    press(page, "I'm <b>Ann</b>: show my cards")
    assert set(CARD.findall(page.locator(".gf").inner_html())) == {"A♠", "2♠"}

    ask(page, game.legal_asks()[0])
    while button(page, "Next").is_enabled():
        key(page, "Space")
    assert not CARD.findall(page.locator(".gf").inner_html())
    driving.assert_fits(page)
    press(page, "I'm Zoë: show my cards")
    assert set(CARD.findall(page.locator(".gf").inner_html())) == {"K♠", "3♠"}


def test_a_stray_key_shows_no_hand_and_a_dropped_game_comes_back(page, voila_server):
    game = Game.arrange(["7 K", "2 3"], ocean="AH ...")
    start = play([("Ann", "person"), ("Bo", "person")], game=game, pace="quick")
    visit(page, voila_server.voila("05_play"), start)
    press(page, "I'm Ann: show my cards")
    ask(page, game.legal_asks()[0])
    driving.card(page, "K").focus()
    expect(page.locator(".gf-cover")).to_be_visible()
    assert page.locator("[data-speak]").inner_text() == "It's Bo's turn. Pass the device to Bo."
    key(page, "Space")
    page.get_by_role("tab", name="Raw").focus()
    key(page, "Tab")  # Otherwise the arrows are a clicker's.
    expect(page.get_by_label("Seen by")).to_be_focused()
    key(page, "ArrowUp")
    expect(page.get_by_role("dialog", name="Show Bo's cards?")).to_be_visible()
    key(page, "Space")
    expect(page.get_by_label("Seen by")).to_have_value("spectator")
    assert not CARD.findall(page.locator(".gf").inner_html())

    press(page, "Undo")
    page.reload()
    driving.idle(page)
    press(page, "Bring back")
    driving.assert_accessible(page, ".gf-dialog")
    driving.click(page.get_by_role("button", name="Ann and Bo · 1 move"))
    expect(page.locator(".gf-cover")).to_contain_text("Pass the device to Bo.")


def test_a_game_goes_on_by_itself_and_survives_a_file_and_a_reload(page, voila_server, tmp_path):
    start = play(seed=3, pace="step")
    visit(page, voila_server.voila("05_play"), start)
    opening = table(page)
    ask(page, start.line.game.legal_asks()[0])
    choose(page, "Pace", "Quick")
    expect(page.get_by_role("slider")).to_have_value(str(start.line.shown + 3))
    choose(page, "Pace", "Step by step")
    saved = table(page)

    press(page, "Save or share")
    with page.expect_download() as download:
        press(page, "Save to a file")
    file = tmp_path / download.value.suggested_filename
    # As Notepad would save it.
    file.write_text(download.value.path().read_text(), "utf-8-sig", newline="\r\n")
    press(page, "Close")
    press(page, "Undo")
    assert table(page) == opening != saved

    press(page, "Save or share")
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert table(page) == saved
    words = status(page).inner_text()
    page.reload()
    driving.idle(page)
    assert (table(page), status(page).inner_text()) == (saved, words)


@pytest.mark.parametrize(("host", "opened_in"), [("binder_server", "voila"), ("lab_server", "lab")])
def test_a_link_reopens_the_moment_and_holds_no_token(host, opened_in, request, new_page):
    server = request.getfixturevalue(host)
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    if opened_in == "lab":
        page.goto(server.lab("05_play"))
        driving.run_all_cells(page)
    else:
        visit(page, server.voila("05_play"))
    choose(page, "Pace", "Step by step")
    press(page, "Back")
    press(page, "Save or share")
    press(page, "Copy link")
    expect(button(page, "Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{server.url}voila/render/{server.folder}05_play.ipynb#")
    assert server.token not in link

    friend = new_page()
    friend.request.get(server.address("lab"))  # The friend signs in with a token of their own.
    visit(friend, link)
    assert table(friend) == table(page)
