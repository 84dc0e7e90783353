"""Homework that is set on the teacher's computer, for wherever pupils open Go Fish."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from gofish_core.activities.homework.addresses import setting_link
from gofish_core.hosts.binder import launch_link
from gofish_core.hosts.site.build import build
from gofish_core.hosts.web.script import script
from tests.browser import driving, harness
from tests.browser.driving import press, visit
from tests.browser.static_host import hosting
from tests.browser.test_homework import LESSON
from tests.sites import need_npm

QUESTION = "Where do your pupils open Go Fish?"
SITE = "https://ann.github.io/go-fish/"
LAUNCH = "https://mybinder.org/v2/gh/Ann/go-fish/HEAD"
SERVER = "http://10.0.0.5:8866/voila/render/index.ipynb"
BADGE = "https://mybinder.org/badge_logo.svg"
PASTES = {
    SITE: [
        "ann.github.io/go-fish",
        " \u200b<HTTPS://Ann.GitHub.io/go-fish/>\u00a0",
        f"It is at {SITE}.",
        f"“{SITE}index.html”",
        f"{SITE}02_asking--es.html#Asking=2abc",
        f"{SITE}plan_deduction",
        f"{SITE}classroom#desk=2abc",
        "https://ann:secret@ann.github.io/go-fish/?utm_source=mail",
        "https://x.safelinks.example/?url=https%3A%2F%2Fann.github.io%2Fgo-fish%2F&data=1",
    ],
    LAUNCH: [
        "Ann/go-fish",
        "github.com/Ann/go-fish",
        "git@github.com:Ann/go-fish.git",
        "https://secret@www.github.com/Ann/go-fish/settings/pages",
        "mybinder.org/v2/gh/Ann/go-fish/",
        launch_link("Ann/go-fish"),
        f"[![Launch on Binder]({BADGE})]({launch_link('Ann/go-fish')})",
        f'<a href="{LAUNCH}"><img src="{BADGE}"></a>',
    ],
    "https://mybinder.org/v2/gh/Ann/go-fish/autumn": ["github.com/Ann/go-fish/tree/autumn/docs"],
    "https://mybinder.org/v2/gl/a%2Fb%2Fc/HEAD": ["https://gitlab.com/a/b/c.git"],
    SERVER: ["10.0.0.5:8866/voila/render/05_play.ipynb#game=2abc"],
    "http://10.0.0.5:8866/": ["10.0.0.5:8866"],
    "http://maths.local/fish/": ["maths.local/fish"],
}
REFUSED = {
    "not a web address": ["", "school", "our school site", "ann@school.example", "http://"],
    "starts with https": ["javascript:alert(1)", "file:///C:/site/index.html", "ftp://a.example"],
    "your own session": [
        "https://hub.2i2c.mybinder.org/user/ann-go-fish-x1y2z3/lab?token=secret",
        "https://binder.example/jupyter/user/ann-x1/voila/render/notebooks/index.ipynb",
        "http://10.0.0.5:8888/voila/render/index.ipynb?token=secret",
    ],
    "names no repository": [BADGE, "github.com/Ann", "mybinder.org"],
    "one page of a site, or its folder": ["school.example/learn"],
}


@pytest.fixture
def where(page):
    """Calls a function of the script, and gives what it returns or the message that it throws."""
    page.evaluate(f"void (window.where = {script('links/where')})")
    call = (
        "([name, given]) => { try { return where[name](...given) } catch (e) { return e.message } }"
    )
    return lambda name, *given: page.evaluate(call, [name, given])


@pytest.mark.smoke
def test_an_address_is_read_as_people_paste_it(where):
    for place, pastes in PASTES.items():
        for pasted in [place, *pastes]:
            assert where("placeIn", pasted) == place, pasted
    for cause, pastes in REFUSED.items():
        for pasted in pastes:
            assert cause in where("placeIn", pasted), pasted


def test_each_kind_of_place_gets_its_own_form_of_link(where):
    assert where("linkAt", SITE, "a", "b=c") == f"{SITE}a.html#b=c"
    assert where("linkAt", SERVER, "a", "b=c") == SERVER.replace("index", "a") + "#b=c"
    assert where("linkAt", LAUNCH, "index") == launch_link("Ann/go-fish")
    assert where("linkAt", LAUNCH, "a", "b=" + "c" * 6000) == ""
    assert where("siteOf", LAUNCH) == SITE
    assert where("siteOf", launch_link("Ann/Ann.github.io")) == "https://ann.github.io/"


def set_homework(page, address, label="3B"):
    page.goto("about:blank")
    visit(page, f"{address}#{setting_link(LESSON).partition('#')[2]}")
    page.locator("input[name=label]").fill(label)
    press(page, "Get the link")


def pupils_link(page):
    return page.get_by_role("textbox", name="Pupils' link")


def answer(page, address):
    page.get_by_label("Your site, Binder link or school server").fill(address)
    press(page, "Use this address")


def test_homework_is_set_here_done_on_a_site_and_marked_here(new_page, voila_server, tmp_path):
    need_npm()
    build(tmp_path / "go-fish", harness.NOTEBOOKS)
    teacher, pupil = new_page(), new_page(viewport=harness.PHONE)
    with hosting(tmp_path) as root:
        set_homework(teacher, voila_server.voila("hand_ins"))
        answer(teacher, f"{root.removeprefix('http://')}go-fish/learn.html")
        expect(pupils_link(teacher)).to_have_value(re.compile(f"^{root}go-fish/own_lesson.html#"))
        pupil.goto(pupils_link(teacher).input_value())
        pupil.locator('html[data-python="ready"]').wait_for()
        pupil.get_by_label("Your name").fill("Quimby")
        for name in "Start", "Next", "Draw", "Hand in":
            press(pupil, name)
        code = pupil.get_by_label("Your hand-in code").input_value()
    teacher.get_by_label("Paste hand-in codes or links").fill(code)
    press(teacher, "Add")
    expect(teacher.locator("tbody th")).to_have_text(["Quimby"])
    expect(teacher.locator("tbody")).to_contain_text(re.compile("[✓✗]"))


def test_it_is_asked_once_kept_in_the_backup_and_can_be_changed(new_page, voila_server, tmp_path):
    page, address = new_page(), voila_server.voila("hand_ins")
    set_homework(page, address)
    expect(pupils_link(page)).to_be_hidden()
    driving.assert_accessible(page, ".gf")
    answer(page, "https://hub.mybinder.org/user/ann-x1/lab?token=secret")
    expect(page.get_by_role("alert")).to_contain_text("your own session")
    answer(page, "github.com/Ann/go-fish")
    assert "secret" not in page.evaluate("JSON.stringify(localStorage)")

    set_homework(page, address, "4C")
    launched = parse_qs(urlsplit(pupils_link(page).input_value()).query)["urlpath"][0]
    assert launched.startswith("voila/render/notebooks/own_lesson.ipynb?lesson=2")
    press(page, "Change the address")
    answer(page, SITE)
    link = pupils_link(page).input_value()
    assert link.startswith(f"{SITE}own_lesson.html#lesson=2")
    expect(page.get_by_role("link", name="Pupils' link")).to_have_attribute("href", link)

    with page.expect_download() as download:
        press(page, "Save a backup")
    download.value.save_as(backup := tmp_path / "backup.json")
    assert ["pupils", "address", SITE] in json.loads(backup.read_text())["work"]
    other = new_page()
    set_homework(other, address)
    other.locator(".gf-backup input").set_input_files(backup)
    expect(pupils_link(other)).to_have_value(re.compile(f"^{SITE}own_lesson.html#"))

    visit(page, voila_server.voila("classroom"))
    press(page, "Share")
    shared = page.get_by_label("Link to this position")
    expect(shared).to_have_value(re.compile(f"^{SITE}classroom.html#desk=2"))


def test_a_server_given_by_its_bare_address_opens_the_homework(new_page, voila_server):
    page, pupil = new_page(), new_page(extra_http_headers={"X-Forwarded-For": "10.0.0.7"})
    set_homework(page, voila_server.voila("hand_ins"))
    answer(page, voila_server.url)
    visit(pupil, pupils_link(page).input_value())
    expect(pupil.get_by_label("Your name")).to_be_visible()


def test_the_fork_is_suggested_and_paper_is_offered(page, tmp_path):
    notebooks = harness.copy_of_project(tmp_path) / "notebooks"
    harness.run("git", "init", "-q", tmp_path)
    remote = "https://ann:secret@github.com/Ann/go-fish.git"
    harness.run("git", "-C", tmp_path, "remote", "add", "origin", remote)
    with harness.serve(notebooks) as server:
        set_homework(page, server.voila("hand_ins"))
        expect(page.locator(".gf-offers bdi")).to_have_text([SITE, LAUNCH])
        page.get_by_role("link", name="Print this homework").click()
        expect(page.locator(".gf-printed-step")).to_have_count(len(LESSON.steps))
        page.go_back()
        driving.button(page, "Use this site").click()
        expect(pupils_link(page)).to_have_value(re.compile(f"^{SITE}own_lesson.html#"))


def test_binder_is_not_asked_since_its_launch_link_works_for_pupils(page):
    launch = {
        "BINDER_LAUNCH_HOST": "https://mybinder.org/",
        "BINDER_PERSISTENT_REQUEST": "v2/gh/Ann/go-fish/HEAD",
    }
    with harness.binder(env=launch) as server:
        set_homework(page, server.voila("hand_ins"))
        expect(pupils_link(page)).to_have_value(re.compile(f"^{LAUNCH}"))
        expect(page.get_by_text(QUESTION)).to_have_count(0)
        assert server.token not in page.locator(".gf-set-link").inner_html()
        press(page, "Change the address")
        press(page, "Use this site")
        expect(pupils_link(page)).to_have_value(re.compile(f"^{SITE}own_lesson.html#"))
