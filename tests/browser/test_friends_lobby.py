"""The friends' lobby in real browsers."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button
from tests.browser.test_rooms import join, open_from_the_play_page


@pytest.mark.smoke
def test_a_locked_lobby_a_last_moment_name_and_the_way_home(new_page, voila_server):
    host, guest, late = new_page(), new_page(), new_page()
    invite = open_from_the_play_page(host, voila_server)
    guest.goto(invite)
    join(guest, "Mia")
    expect(host.get_by_text("Mia")).to_be_visible()
    driving.press(host, "Lock the room")
    late.goto(invite)
    join(late, "Zed")
    expect(late.get_by_text("This room is locked")).to_be_visible()
    driving.assert_accessible(host)

    host.get_by_label("Name at the table").fill("Grandpa")
    button(host, "Start").click()
    expect(guest.locator(".gf-board .gf-table")).to_contain_text("Grandpa")

    guest.get_by_role("link", name="Leave").click()
    guest.wait_for_url("**/index.ipynb")
    assert urlsplit(guest.url).netloc == urlsplit(invite).netloc
