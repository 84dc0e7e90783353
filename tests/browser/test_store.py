"""A teacher's work outlasts full storage, a new release, a new browser and a new session."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness, storing
from tests.browser.driving import visit
from tests.browser.storing import RELEASED, hand_in, open_hand_ins, pupils, restore, stored

WORK = "gofish work "
RESTORED = "The backup is restored. Nothing here was replaced."


def places(page):
    return list(stored(page, "gofish place "))


def bar(page, name):
    return page.locator(f".gf-bars [data-bar={name}]")


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_work_that_is_not_kept_is_said_so_and_its_backup_restores(new_page, voila_server, trouble):
    page = new_page()
    if trouble == "blocked":
        page.add_init_script(storing.BLOCK)
    open_hand_ins(page, voila_server)
    hand_in(page, "Ana")
    if trouble == "full":
        expect(page.locator("[data-if-kept]")).to_be_visible()
        page.evaluate("(all) => all.forEach((it) => delete localStorage[it])", places(page))
        storing.fill_storage(page)
    hand_in(page, "Bertha")
    expect(bar(page, "unkept")).to_be_in_viewport()
    expect(page.locator("[data-if-kept]")).to_be_hidden()
    driving.assert_accessible(page)
    backup = storing.saved_backup(bar(page, "unkept"))
    expect(bar(page, "unkept")).to_have_count(0)

    other = new_page()
    open_hand_ins(other, voila_server)
    hand_in(other, "Cy")
    expect(other.locator(".gf-backup")).to_contain_text("Not in a backup yet: hand-ins.")
    assert "not a Go Fish backup" in restore(other, b"Name,Score")
    assert restore(other, json.dumps(backup, indent=1).encode("utf-16")) == RESTORED
    expect(pupils(other)).to_have_count(3)
    storing.saved_backup(other.locator(".gf-backup"))
    expect(other.locator(".gf-backup")).to_contain_text("are in a backup")


def test_unread_work_is_left_alone_and_the_page_says_so(page, voila_server):
    newer = json.dumps({"format": "gofish-hand-ins", "version": 99})
    unread = {"gofish place hand_ins.ipynb hand-ins private": newer, f"{WORK}hand-ins set 1": "{"}
    page.goto(voila_server.voila("learn"))
    storing.store(page, unread)
    open_hand_ins(page, voila_server)
    expect(bar(page, "unread")).to_be_visible()
    hand_in(page, "Ana")
    expect(pupils(page)).to_have_count(1)
    assert unread.items() <= stored(page).items()


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_all_that_a_release_stored_opens_whole(page, voila_server, source):
    sample = json.loads((RELEASED / "browser_storage_1.json").read_bytes())
    if source == "storage":
        page.goto(voila_server.voila("learn"))
        storing.store(page, sample["storage"])
    else:
        visit(page, voila_server.voila("05_play"))
        assert restore(page, (RELEASED / "backup_1.json").read_bytes()) == RESTORED
        page.goto("about:blank")

    visit(page, voila_server.voila("05_play"))
    assert driving.table(page) == sample["table"]
    expect(page.get_by_role("button", name="Back to where I was")).to_be_visible()
    visit(page, voila_server.voila("classroom"))
    expect(page.locator(".gf-desk-switch")).to_contain_text("My lesson (1)")
    visit(page, voila_server.voila("hand_ins"))
    expect(pupils(page)).to_contain_text(["Ana", "Ben"])
    visit(page, f"{voila_server.voila('own_lesson')}#lesson={sample['lesson']}")
    for name in "Ana", "Zoë 李":
        expect(page.get_by_role("button", name=f"Carry on as {name}")).to_be_visible()

    stars = {it for it in sample["storage"] if it.startswith("gofish earned")}
    assert stars <= stored(page).keys()
    assert not [it for it in stored(page) if it.endswith(" private")]
    assert len(stored(page, "gofish place own_lesson")) == 2
    expect(page.locator(".gf-bars [data-bar=unread]")).to_have_count(0)


def test_a_new_binder_session_on_another_host_gets_the_work(page):
    launcher = f"http://127.0.0.1:{harness.free_port()}/"
    launch = {
        "BINDER_LAUNCH_HOST": launcher,
        "BINDER_REQUEST": "v2/gh/some/one/HEAD",
        "BINDER_PERSISTENT_REQUEST": "v2/gh/some/one/abc",
    }
    page.clock.install()
    with harness.binder(env=launch) as old:
        open_hand_ins(page, old)
        hand_in(page, "Ana")
        page.route(f"{old.url}gofish/alive", lambda route: route.fulfill(status=404))
    page.clock.fast_forward(61_000)
    page.clock.fast_forward(10_000)
    link = page.get_by_role("link", name="Start a new session")
    address = link.get_attribute("href")
    assert address.startswith(f"{launcher}v2/gh/some/one/HEAD?urlpath=")

    page.context.route(f"{launcher}**", lambda it: it.fulfill(content_type="text/html", body="<p>"))
    with page.expect_popup() as opening:
        link.click()
    tab = opening.value
    expect(bar(page, "backup")).to_contain_text("Keep this tab open")
    # Any other page that the tab comes to has no ticket, and is given nothing.
    tab.wait_for_url(f"{launcher}**")
    tab.evaluate("""() => {
      addEventListener("message", ({ data }) => (sessionStorage.heard = JSON.stringify(data)));
      for (const ticket of [undefined, "", "work"]) opener.postMessage({ ticket }, "*");
    }""")

    with harness.binder(env=launch) as new:
        assert tab.evaluate("sessionStorage.heard") is None
        (path,) = parse_qs(urlsplit(address).query)["urlpath"]
        tab.evaluate("(it) => location.assign(it)", f"{new.url}{path}&token={new.token}")
        expect(pupils(tab)).to_contain_text(["Ana"], timeout=90_000)
        expect(bar(page, "backup")).to_contain_text("Your work is now in the new session")
        assert stored(tab, WORK) == stored(page, WORK)
        assert "carry" not in tab.url

        # With no old tab to ask, the page says how to bring the work by hand.
        tab.close()
        alone = page.context.new_page()
        visit(alone, f"{new.url}{path}&token={new.token}")
        expect(bar(alone, "restore")).to_contain_text("has not arrived")
        alone.goto("about:blank")
