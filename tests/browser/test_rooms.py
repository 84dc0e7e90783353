"""Rooms in real browsers, each person in a context of their own."""

import json
import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from gofish_core import Game, Rules
from gofish_core.activities import links
from gofish_core.notebook import play
from tests.browser import driving, harness
from tests.browser.driving import button
from tests.browser.test_class_room import class_at_a_question

PLAYERS = [("You", "person"), ("", "memory"), ("", "memory")]
SHORT_GAME = play(PLAYERS, rules=Rules(ranks="A K Q", hand_size=3))
CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
HOST, GUEST = 0, 1
WITHOUT_PAUSES = """
from gofish_core.rooms import shared_game
shared_game.BEAT = 0.05
from gofish_core.cli import main
main()
"""
SERVE = [sys.executable, "-c", WITHOUT_PAUSES, "serve", "--notebooks", harness.NOTEBOOKS]


def open_from_the_play_page(page, server):
    """The invite link of a new room."""
    driving.visit(page, server.voila("05_play"), SHORT_GAME)
    driving.unfold(page, "button", "Play with friends")
    button(page, "Play with friends").click()
    return page.get_by_label("Invite link").input_value()


def join(page, name):
    page.get_by_label("Your name", exact=True).fill(name)
    button(page, "Join").click()


def stored_game(folder):
    with closing(sqlite3.connect(folder / "rooms.sqlite3")) as database:
        [(data,)] = database.execute("SELECT data FROM rooms")
    return Game.from_data(json.loads(data)["sitting"]["game"])


def catch_up(page, game):
    def step():
        driving.key(page, "ArrowRight")
        return page.locator(f'[data-moment="{len(game.events)}"]').count()

    harness.wait_until(step, "the last event", 20)


def advance(pages, folder):
    """Make the next move if it is a person's, or else wait for the bot's."""
    game = stored_game(folder)
    if game.over:
        return
    if game.turn < len(pages):
        page = pages[game.turn]
        catch_up(page, game)
        hits = (ask for ask in game.legal_asks() if ask.wanted in str(game.hands[ask.target]))
        driving.ask(page, next(hits, game.legal_asks()[0]))
    harness.wait_until(lambda: stored_game(folder) != game, "a move", 30)


def cards_hidden_from(seat, game, frames):
    """Any card in a frame that the seat had not seen by the event which that frame shows."""
    hidden = set()
    for frame in map(json.loads, frames):
        assert links.unpack(frame.pop("link", links.pack({}))) == {}
        text = json.dumps(frame, ensure_ascii=False)
        shown = re.search(r'data-moment="(\d+)"', frame.get("html", ""))
        seen = repr(game.view(seat, at=int(shown[1])).events) if shown else ""
        hidden |= set(CARD.findall(re.sub(r"</b><i>", "", text))) - set(CARD.findall(seen))
    return hidden


def test_two_people_and_a_bot_play_a_whole_game_through_a_crash(new_page, tmp_path):
    options = {"env": {"GOFISH_DATA_DIR": str(tmp_path)}, "port": harness.free_port()}
    pages = host, guest = new_page(), new_page(viewport=harness.PHONE)
    frames = [driving.Frames(page) for page in pages]
    with harness.running(SERVE, **options) as server:
        link = open_from_the_play_page(host, server)
        expect(host.get_by_text("works on this computer only")).to_be_visible()
        guest.goto(f"{server.url}gofish/join")
        guest.get_by_label("Room code").fill(f"{link[-6:-3]} {link[-3:]}".lower())
        button(guest, "Find the room").click()
        join(guest, "host")
        expect(driving.notice(guest)).to_contain_text("Someone here is called")
        expect(guest.get_by_label("Your name", exact=True)).to_have_value("host")
        driving.assert_suits_fingers(guest)
        driving.assert_accessible(guest)
        join(guest, "<i>Ada</i>")
        expect(host.get_by_text("<i>Ada</i>")).to_be_visible()
        frames[HOST].received.clear()  # They came from the notebook's kernel.
        driving.press(host, "Start")
        advance(pages, tmp_path)
        acknowledged = stored_game(tmp_path).moves
        server.process.kill()
        expect(driving.notice(guest)).to_contain_text("The connection is lost")

    with harness.running(SERVE, **options):
        expect(driving.notice(guest)).to_have_count(0)
        host.reload()
        driving.idle(host)
        assert stored_game(tmp_path).moves[: len(acknowledged)] == acknowledged
        while not stored_game(tmp_path).over:
            advance(pages, tmp_path)
        game = stored_game(tmp_path)
        for page in pages:
            catch_up(page, game)
            expect(button(page, "Review")).to_be_visible()
        assert not cards_hidden_from(GUEST, game, frames[GUEST].received)
        assert cards_hidden_from(GUEST, game, frames[HOST].received), "The check sees no cards."


@contextmanager
def a_hub_on(port, answer):
    """What is left at a server's address: it gives every request `answer["status"]`."""

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            answer["probes"] += self.path.endswith("/alive")
            self.send_response(answer["status"])
            self.send_header("Location", "/hub/login")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", port), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            hub.shutdown()


def test_guests_are_told_when_the_session_has_ended_and_return_if_it_does(new_page, tmp_path):
    options = {"env": {"GOFISH_DATA_DIR": str(tmp_path)}, "port": harness.free_port()}
    guest, late = new_page(viewport=harness.PHONE), new_page()
    guest.clock.install()
    with harness.running(SERVE, **options) as server:
        opened = guest.request.post(f"{server.url}gofish/rooms", data={"kind": "class"}).json()
        for page in (guest, late):
            page.goto(f"{server.url}gofish/join/{opened['code']}")
        join(guest, "Ada")
        expect(driving.status(guest)).to_contain_text("You're in")

    def after_probes(count):
        wanted = answer["probes"] + count
        harness.wait_until(lambda: guest.clock.run_for(1000) or answer["probes"] >= wanted, "tries")

    answer = {"status": 503, "probes": 0}
    with a_hub_on(options["port"], answer):
        after_probes(8)
        expect(driving.notice(guest)).to_contain_text("Your place is safe")
        answer["status"] = 404
        after_probes(8)
        expect(driving.notice(guest)).to_contain_text("This room has gone")
        expect(guest.get_by_role("link")).to_have_count(0)
        answer["status"] = 302
        join(late, "Bo")
        expect(driving.notice(late)).to_contain_text("This room has gone")

    with harness.running(SERVE, **options):
        guest.clock.run_for(15_000)
        expect(driving.status(guest)).to_contain_text("You're in")
        expect(driving.notice(guest)).to_have_count(0)


def test_the_host_finds_the_way_back_and_seats_a_friend_in_a_new_browser(new_page, voila_server):
    host, old, new = new_page(), new_page(), new_page(viewport=harness.PHONE)
    link = open_from_the_play_page(host, voila_server)
    old.goto(link)
    join(old, "Mia")
    expect(host.get_by_text("Mia")).to_be_visible()
    driving.press(host, "Start")
    host.get_by_role("link", name="Leave").click()
    expect(button(old, "Host is away: give the seat to a bot")).to_be_visible()
    host.get_by_role("link", name="Back to your room").click()
    old.goto("about:blank")
    new.goto(link)
    join(new, "Mia 2")
    expect(new.get_by_text("You are watching")).to_be_visible()
    host.get_by_role("button", name=re.compile("^Room ")).click()
    driving.press(host, "Mia 2 is Mia: hand over the seat")
    expect(new.locator(".gf-hand [data-card]").first).to_be_visible()
    old.goto(link)
    expect(driving.notice(old)).to_contain_text("moved your seat")


def test_under_a_prefix_a_guest_can_play_and_nothing_else(new_page, binder_server):
    server, host, guest = binder_server, new_page(), new_page()
    link = open_from_the_play_page(host, server)
    assert re.fullmatch(rf"{re.escape(server.url)}gofish/join/\w+", link)
    frames = driving.Frames(guest)
    guest.goto(link)
    join(guest, "Ada")
    expect(host.get_by_text("Ada")).to_be_visible()
    driving.press(host, "Start")
    expect(guest.locator(".gf-hand [data-card]").first).to_be_visible()
    assert server.token not in guest.content() + "".join(frames.received)

    for path in ("api/kernels", "api/contents", "api/terminals"):
        assert guest.request.get(server.url + path).status == 403
    lesson = guest.request.get(f"{server.url}voila/render/notebooks/05_play.ipynb")
    assert urlsplit(lesson.url).path.endswith("/login")
    # The login page has given the guest an XSRF cookie; the host has a login but sends no header.
    [xsrf] = (it["value"] for it in guest.context.cookies() if it["name"] == "_xsrf")
    for page, headers in ((guest, {"X-XSRFToken": xsrf}), (host, {})):
        url = f"{server.url}gofish/rooms"
        assert page.request.post(url, data={"kind": "class"}, headers=headers).status == 403

    host.get_by_role("button", name=re.compile("^Room ")).click()
    driving.press(host, "Remove")
    expect(driving.notice(guest)).to_contain_text("has removed you")


def test_with_the_host_gone_the_players_seat_a_friend_in_a_new_browser(new_page, voila_server):
    host, old, new, zed = new_page(), new_page(), new_page(), new_page(viewport=harness.PHONE)
    link = open_from_the_play_page(host, voila_server)
    for page, name in ((old, "Mia"), (zed, "Zed")):
        page.goto(link)
        join(page, name)
        expect(host.get_by_text(name)).to_be_visible()
    driving.press(host, "Start")
    for page in (host, old):
        page.goto("about:blank")
    new.goto(link)
    join(new, "Mia 2")
    expect(new.get_by_text("You are watching")).to_be_visible()
    zed.get_by_role("button", name=re.compile("^Room ")).click()
    expect(button(zed, "Mia 2 is Mia: hand over the seat")).to_be_visible()
    driving.press(zed, "Mia 2 is Mia: hand over the seat")
    expect(new.locator(".gf-hand [data-card]").first).to_be_visible()


def test_a_vote_waits_for_a_stopped_server_and_any_other_press_is_owned_up_to(new_page, tmp_path):
    options = {"env": {"GOFISH_DATA_DIR": str(tmp_path)}, "port": harness.free_port()}
    with harness.running(SERVE, **options) as server:
        teacher, ada, _ = class_at_a_question(new_page, server)
        server.process.kill()
        expect(driving.notice(ada)).to_contain_text("The connection is lost")
        first, second, *_ = ada.locator(".gf-choice").all()
        first.click()
        second.click()
        expect(driving.notice(ada)).to_contain_text("Your answer is waiting to be sent")
        panel = teacher.locator(".gf-teaching")
        panel.locator("button[data-do*=panel]").first.click()
        expect(panel.get_by_role("alert")).to_contain_text("That press wasn't sent")

    with harness.running(SERVE, **options):
        expect(first).to_have_attribute("aria-pressed", "true")
        expect(driving.notice(ada)).to_have_count(0)
        expect(panel).to_contain_text("1 answered")
        expect(panel.get_by_role("alert")).to_contain_text("wasn't sent, so press it again")
