"""Links that are clicked after mail or chat has changed them, and those too long to hand out."""

from random import Random
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gofish_core.activities import links
from gofish_core.hosts.web.script import script
from gofish_core.notebook import play
from tests.activities.test_links import bookmarks, released
from tests.browser import driving

CHANGES = [
    lambda place: f"%23{place}",
    lambda place: quote(f"#{place}"),
    lambda place: quote(quote(f"#{place}")),
    lambda place: quote(f"?{place}"),
    lambda place: f"#{quote(place)}",
    lambda place: f"*{place}",
]


def test_an_address_is_mended_and_a_sound_one_is_left_alone(page):
    random, changed, meant = Random(1), [], []
    for data in bookmarks(300):
        name = random.choice(["own_lesson.html", "05_play.ipynb", "05_play", "C%23.ipynb"])
        start = f"https://school.example/our%20site/{name}"
        key = random.choice(["lesson", "hand-ins", quote("¿quién-pide")])
        place = f"{key}={random.choice([links.pack, released])(data)}"
        changed.append(start + random.choice(CHANGES)(place))
        meant.append(f"{start}#{place}")
    for end in ".", ").", "%29", "%E2%80%9D", "_":
        changed.append(f"https://school.example/01_dealing.html{end}")
        meant.append("https://school.example/01_dealing.html")
    mend = f"(addresses) => addresses.map({script('links/mend')}.mended)"
    assert page.evaluate(mend, changed) == meant
    sound = [*meant, "https://a.example/1*2=2.ipynb?token=a%3D", "https://a.example/x.html#Why%3F"]
    assert page.evaluate(mend, sound) == [None] * len(sound)


@pytest.mark.parametrize("host", ["voila_server", "binder_server"])
def test_a_changed_link_opens_its_game(request, page, host):
    server, start = request.getfixturevalue(host), play(seed=5)
    place, path = f"game={released(start.bookmark())}", f"voila/render/{server.folder}05_play.ipynb"
    for changed in (
        f"{path}%23{place[:-1]}",
        f"{path}{quote(f'#{place}')}).",
        quote(f"{path}?{place}", safe=""),
    ):
        page.goto(server.address(changed), wait_until="commit")
        page.wait_for_url("**/05_play.ipynb#game=2*")
        assert driving.moment_in_address(page, start).line.game == start.line.game
        page.evaluate("localStorage.clear()")
    assert page.goto(server.address(f"{path}x")).status in {403, 404}


def test_a_place_that_was_kept_in_plain_base_64_is_not_set_aside_for_itself(page, voila_server):
    lesson = voila_server.voila("02_asking")
    driving.visit(page, lesson)
    driving.press(page, "Next")
    link = page.url.partition("=")[2]
    page.goto(voila_server.voila("learn"))
    respell = """([link, plain]) => {
      const slot = Object.keys(localStorage).find((it) => localStorage[it] === link);
      localStorage[slot] = plain;
    }"""
    page.evaluate(respell, [link, released(links.unpack(link))])
    driving.visit(page, lesson)
    assert page.url.endswith(link)
    expect(page.get_by_role("button", name="Back to where I was")).to_have_count(0)


def test_a_link_too_long_for_google_classroom_is_offered_as_a_file(page, voila_server, tmp_path):
    driving.visit(page, voila_server.voila("05_play"), play(seed=5))
    driving.press(page, "Save or share")
    field = page.locator("[data-link]")
    driving.press(page, "Copy link")
    expect(driving.button(page, "Copy link")).to_have_count(0)
    expect(driving.notice(page)).to_have_count(0)
    link = field.input_value()
    field.evaluate("(it) => (it.value += 'A'.repeat(2024))")
    field.press("ControlOrMeta+c")
    expect(driving.notice(page)).to_contain_text("too long to attach in Google Classroom")
    with page.expect_download() as download:
        driving.button(page, "Download the link").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.goto(file.as_uri(), wait_until="commit")
    page.wait_for_url(link)
    expect(driving.player(page, 1)).to_be_visible()
