"""The static site, built for real and served under a sub-path."""

import gzip
import io
import json
import lzma
import re
import shutil
import sys
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from random import Random
from urllib.parse import quote, urlsplit

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from gofish_core import Game, bots
from gofish_core.activities import links
from gofish_core.activities.desk.desk import SET_UP
from gofish_core.hosts.site import pyodide
from gofish_core.hosts.site.addresses import in_edition
from gofish_core.hosts.site.build import build
from gofish_core.locale import languages, speaking
from gofish_core.notebook import play
from tests import notebook_cells
from tests.browser import driving, harness, learner
from tests.browser.static_host import hosting
from tests.browser.test_choosing import teach
from tests.browser.test_languages import second_step
from tests.browser.test_library import PLACE, walk_through
from tests.browser.test_plans import teach_deduction
from tests.locale.test_desk import do, mode
from tests.notebook_cells import PUBLISHED
from tests.sites import files_in, need_npm, write_notebook

pytestmark = pytest.mark.slow  # A site needs Pyodide, which npm installs.

PATH = "our%20school/go-fish/"
KEPT = "works on this device without a network"


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    need_npm()
    site = tmp_path_factory.mktemp("host") / "our school" / "go-fish"
    build(site, harness.NOTEBOOKS)
    return site


@pytest.fixture(scope="module")
def url(built):
    with hosting(built.parents[1]) as root:
        yield root + PATH


def has_python(page):
    page.locator('html[data-python="ready"]').wait_for()
    driving.idle(page)


@contextmanager
def python_held_back(page):
    held = []
    page.context.route("**/assets/gofish-*.xz", lambda route: held.append(route))
    yield
    expect(page.locator("html")).not_to_have_attribute("data-python", "ready")
    while not held:
        page.wait_for_timeout(10)
    for route in held:
        route.continue_()
    page.context.unroute("**/assets/gofish-*.xz")
    has_python(page)


def press(page, action):
    page.evaluate(PRESS, action)


def all_about(page):
    """What the table shows, its address, and what the device has kept."""
    return page.evaluate(ALL_ABOUT)


PRESS = """(action) => [...document.querySelectorAll("button[data-do]")]
  .find((it) => JSON.stringify(JSON.parse(it.dataset.do)) === JSON.stringify(action)).click()"""
ALL_ABOUT = """() => [
  [...document.querySelectorAll(".gf *")].map((it) => [
    it.tagName, [...it.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
  ]),
  document.querySelector(".gf").textContent, location.href, { ...localStorage },
]"""
# Nothing moves on by itself, so that two pages can be compared.
NO_TIMERS = """const wait = setTimeout;
window.setTimeout = (run, delay, given) => (given?.dataset?.after ? 0 : wait(run, delay, given));"""


def test_a_lesson_played_before_python_comes_is_the_one_played_with_it(new_page, url):
    early, usual = (new_page(reduced_motion="reduce") for _ in range(2))
    (lesson,) = notebook_cells.activities("02_asking")
    actions = (action for action, _ in learner.solution(lesson))
    driving.visit(usual, f"{url}02_asking.html")
    has_python(usual)

    def both(action):
        for page in usual, early:
            learner.control_for(page, action).dispatch_event("click")
        driving.idle(usual)

    with python_held_back(early):
        driving.visit(early, f"{url}02_asking.html")
        drawn = 0
        for action in actions:
            assert all_about(early) == all_about(usual)
            both(action)
            if early.locator("[data-waits]").count():
                break
            drawn += 1
        else:  # The whole lesson was drawn.
            for page in usual, early:
                press(page, {"do": "panel", "name": "keys"})
            driving.idle(usual)
        assert drawn >= 8
        # It waits in plain view, for as long as it takes, and more taps count as one.
        expect(early.get_by_text("as soon as the rest of the game is here")).to_be_visible()
        for _ in range(3):
            early.locator("[data-waits]").first.dispatch_event("click")
        early.clock.install()
        early.locator("[data-waits]").first.dispatch_event("click")
        early.clock.fast_forward(30_000)
        expect(driving.notice(early)).to_have_count(0)
    expect(early.locator("body > .progress")).to_be_hidden()
    assert all_about(early) == all_about(usual)
    for action in islice(actions, 6):
        both(action)
        driving.idle(early)
        assert all_about(early) == all_about(usual)


@pytest.mark.parametrize("code", languages())
def test_the_whole_first_game_needs_no_python_and_nothing_moves_when_it_comes(new_page, url, code):
    page = new_page(reduced_motion="reduce", locale=code)
    (game,) = notebook_cells.activities("first_game")
    page.add_init_script(NO_TIMERS)

    def step(game):
        guided = page.locator("button.gf-guided")
        action = json.loads(guided.get_attribute("data-do")) if guided.count() else {"do": "next"}
        press(page, action)
        driving.idle(page)
        game = game.act(action)
        assert driving.moment_in_address(page, game).bookmark() == game.bookmark()
        return game

    page.context.route("**/assets/gofish-*.xz", lambda route: None)
    driving.visit(page, f"{url}first_game.html")
    for _ in range(5):
        game = step(game)
    before = all_about(page)
    page.goto("about:blank")
    page.context.unroute("**/assets/gofish-*.xz")
    with python_held_back(page):
        driving.visit(page, f"{url}first_game.html")  # with the place that the device has kept
        assert all_about(page)[1:3] == before[1:3]
        while not game.line.public.over:
            game = step(game)
        before = all_about(page)
    assert all_about(page) == before
    press(page, {"do": "back"})
    driving.idle(page)
    assert driving.moment_in_address(page, game).bookmark() == game.on_back().bookmark()


@pytest.mark.parametrize("by_the_map", [False, True])
def test_a_childs_second_game_needs_no_python_either(new_page, url, by_the_map):
    page = new_page(reduced_motion="reduce", service_workers="block")  # One would fetch Python.
    (game,) = notebook_cells.activities("first_game")
    page.add_init_script(NO_TIMERS)

    def step(game):
        """The last card, where there is a choice, and not the one that the hand points at."""
        action = {"do": "next"}
        if game.may_ask:
            action = {"do": "ask_for", "wanted": game.sight.view.legal_asks()[-1].wanted}
        press(page, action)
        driving.idle(page)
        game = game.act(action)
        assert driving.moment_in_address(page, game).bookmark() == game.bookmark()
        return game

    def first(game):
        driving.visit(page, f"{url}first_game.html")
        while not game.line.public.over:
            game = step(game)
        return game

    if by_the_map:
        page.context.route("**/assets/gofish-*.xz", lambda route: None)
        game = first(game)
        page.goto(f"{url}learn.html")
        page.context.unroute("**/assets/gofish-*.xz")
    with python_held_back(page):
        if by_the_map:
            page.locator(f'a[href$="{game.entrances()[0]}"]').first.click()
            page.locator("button.gf-guided").wait_for()
        else:
            game = first(game)
            press(page, {"do": "next_game"})
        driving.idle(page)
        game = game.on_next_game()
        for _ in range(15):
            game = step(game)
    for _ in range(8):
        game = step(game)


def test_a_link_beyond_the_opening_shows_no_other_step_while_it_waits(new_page, url):
    page, (lesson,) = new_page(), notebook_cells.activities("02_asking")
    later = replace(
        lesson.on_step(len(lesson.steps) - 1), solved=frozenset({len(lesson.steps) - 2})
    )
    address = f"{url}02_asking.html#{lesson.key}={links.pack(later.bookmark())}"
    with python_held_back(page):
        page.goto(address)
        expect(page.locator("html")).to_have_attribute("data-python", "awaited")
        expect(page.locator(".gf > *")).to_have_count(0)
        assert page.url == address
    expect(page.locator(".gf")).to_contain_text(later.step.text)


def test_the_files_hold_licences_and_no_path_of_this_machine(built):
    files = files_in(built)
    files |= {name: gzip.decompress(files[name]) for name in files if name.endswith(".bin")}
    for name in [name for name in files if name.endswith((".zip", ".xz"))]:
        unpack = lzma.decompress if name.endswith(".xz") else bytes
        with zipfile.ZipFile(io.BytesIO(unpack(files.pop(name)))) as packed:
            files.update({inner: packed.read(inner) for inner in packed.namelist()})
    for place in harness.REPOSITORY, f"{sys.prefix}/lib", built, pyodide.cache():
        assert not [name for name, data in files.items() if str(place).encode() in data]
    assert b"Mozilla Public License" in files["licences.txt"]
    assert files["licences.txt"].count(b"Redistribution and use") == 2


def test_a_lesson_from_its_first_words_to_the_next_page(new_page, url):
    page, (lesson,) = new_page(reduced_motion="reduce"), notebook_cells.activities("02_asking")
    driving.visit(page, f"{url}02_asking.html")
    expect(page.locator("body > .progress")).to_be_hidden()
    driving.assert_fits(page)
    for action, after in learner.solution(lesson):
        learner.control_for(page, action).dispatch_event("click")
        driving.idle(page)
        assert driving.moment_in_address(page, lesson).bookmark() == after.bookmark()
    page.locator(".gf").get_by_role("link", name="Next: Fishing").click()
    page.wait_for_url(f"{url}03_fishing.html*")


def test_choosing_is_analysed_in_the_browser(new_page, url):
    page = new_page(reduced_motion="reduce")
    driving.visit(page, f"{url}choosing.html")
    teach(page, driving.assert_fits)


def test_a_whole_game_from_a_link_of_voilas_and_back_out(new_page, url):
    page, start, rng = new_page(reduced_motion="reduce"), play(seed=3, pace="step"), Random(1)
    driving.visit(page, f"{url}05_play.html", start)
    assert driving.moment_in_address(page, start).line.game == start.line.game
    driving.press(page, "Play with friends")
    expect(driving.notice(page)).to_contain_text(re.compile("need a server.*run.py --share"))
    driving.click(page.get_by_role("tab", name="Knowledge"))
    driving.settled(page)
    expect(page.get_by_role("tabpanel")).to_contain_text("%")
    driving.click(page.get_by_role("tab", name="State"))

    while not (now := driving.moment_in_address(page, start)).line.public.over:
        controls = [page.locator("[data-home]")]
        if now.line.due == 0:
            move = bots.memory(now.line.game.view(0), rng)
            controls = [driving.card(page, move.wanted), driving.player(page, move.target)]
        for control in controls:
            control.dispatch_event("click")
            driving.idle(page)
    game = now.line.game
    scores = page.get_by_role("list", name="Result").locator("b")
    expect(scores).to_have_text([str(len(books)) for books in game.books])

    driving.press(page, "Save or share")
    shared = page.locator("[data-link]").input_value()
    assert shared.startswith(f"{url}05_play.html#game=")
    assert start.resume(links.unpack(shared.partition("#game=")[2])).line.game == game
    with page.expect_download() as saving:
        driving.press(page, "Save to a file")
    assert Game.from_json(saving.value.path().read_text("utf-8")) == game
    saved = start.act({"do": "save"})
    upload = {"name": saved.filename, "mimeType": "text/plain", "buffer": saved.text.encode()}
    page.locator("[type=file]").set_input_files(upload)
    expect(scores).to_have_count(0)
    assert driving.moment_in_address(page, start).line.game == start.line.game


def test_after_one_visit_every_page_works_with_no_network(new_page, built):
    page = new_page(reduced_motion="reduce")
    with hosting(built.parents[1]) as root:
        page.goto(root + PATH)
        expect(page.get_by_text(KEPT)).to_be_visible()
    page.context.set_offline(True)
    names = [f"{name}.html" for name in PUBLISHED]
    for name in names:
        page.goto(root + PATH + name)
        expect(page.locator(".masthead")).to_be_visible()
        if page.locator("[data-table]").count():
            has_python(page)
            driving.settled(page)
        expect(page.get_by_role("alert")).to_have_count(0)
        for link in page.evaluate("[...document.links].map((it) => it.getAttribute('href'))"):
            assert urlsplit(link).scheme or urlsplit(link).path in {*names, "", "licences.txt"}
        if name == "09_strategy.html":
            # This plays a tournament, where there are no signals, threads or processes.
            driving.click(page.locator(".gf-choice").first)
            expect(page.locator(".gf-tens b").first).to_have_text(re.compile(r"\d"))
            expect(page.locator(".gf-standings-fault")).to_have_count(0)
        if name == "10_write_a_bot.html":
            expect(page.get_by_role("main")).to_contain_text("uv run gofish lab")
    assert {"own_lesson.html", "hand_ins.html"} <= {*names}
    page.goto(f"{root}{PATH}own_lesson.html{PLACE}")
    walk_through(page)


def test_a_cache_that_another_app_emptied_gets_no_tick_until_it_is_full_again(new_page, built):
    page = new_page()
    empty = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
    with hosting(built.parents[1]) as root:
        page.goto(root + PATH)
        expect(page.get_by_text(KEPT)).to_be_visible()
        page.evaluate(empty)
        page.reload()
        expect(page.get_by_text(KEPT)).to_be_visible()
    page.goto(f"{root}{PATH}own_lesson.html{PLACE.replace('#', '%23')}")  # The host has gone.
    has_python(page)
    expect(page.get_by_role("heading", name="Borrowed")).to_be_visible()
    assert urlsplit(page.url).fragment.startswith("lesson=")
    expect(page.get_by_text(KEPT)).to_be_visible()
    page.evaluate(empty)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text(KEPT)).to_have_count(0)


def test_a_changed_link_opens_by_way_of_the_404_page(new_page, built):
    with hosting(built) as root:
        page = new_page(locale="es", service_workers="block")
        page.goto(f"{root}own_lesson.html{quote(PLACE)}).", wait_until="commit")
        has_python(page)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert links.unpack(page.url.partition("#lesson=")[2])["steps"]
        assert page.goto(f"{root}no/such/page.html").status == 404
        expect(page.get_by_role("heading")).to_have_text(re.compile("página"))
        expect(page.get_by_role("link")).to_have_attribute("href", root)


def listed_by(worker):
    """The files that an edition's service worker keeps."""
    site, _ = json.JSONDecoder().raw_decode(worker.read_text("utf-8").removeprefix("const SITE = "))
    return {worker.name, *site["pages"], *site["lasting"], *site["others"]}


@pytest.mark.parametrize("code", languages())
def test_only_the_language_in_use_is_fetched(new_page, built, code):
    page, asked = new_page(locale=code), set()
    with hosting(built, asked=asked) as root:
        page.goto(f"{root}02_asking.html")
        expect(page.locator("#offline")).to_contain_text("✓")
    own = listed_by(built / in_edition("offline.js", code))
    assert asked == own | {"02_asking.html"}
    others = {it.name for it in built.glob("*.html")} - own - {"404.html"}
    assert len(others) == len(PUBLISHED) * (len(languages()) - 1)


def test_a_link_opens_in_its_openers_language_and_a_choice_is_kept(new_page, url):
    spanish, english = new_page(locale="es-MX"), new_page()
    lesson, later, words = second_step()
    driving.visit(spanish, f"{url}02_asking.html", later)
    expect(spanish.locator("html[lang=es] .gf")).to_contain_text(words)
    assert spanish.url.startswith(f"{url}02_asking.html#")
    # From the address bar, and from a link on the page.
    door = spanish.get_by_role("link", name="Aprender").evaluate("(it) => it.href")
    for address, title in (door, "Learn"), (spanish.url, "Asking"):
        english.goto(address)
        expect(english).to_have_title(title)
    expect(english.locator("html[lang=en] .gf")).to_contain_text(later.step.text)

    expect(english.get_by_text(KEPT)).to_be_visible()
    driving.choose_language(english, "Español")
    has_python(english)
    expect(english.locator(".gf")).to_contain_text(words)
    assert driving.moment_in_address(english, lesson).bookmark() == later.bookmark()
    driving.visit(english, f"{url}02_asking.html")  # The device's place is that of any language.
    expect(english.locator(".gf")).to_contain_text(words)


def test_cards_typed_in_spanish_open_in_the_english_edition(page, url):
    with speaking("es"):
        typed = do(mode(SET_UP), "edit", form={"hand0": "7", "hand1": "rey, reina de corazones"})
        assert not typed.current.reading.problem
    driving.visit(page, f"{url}classroom.html", typed)
    has_python(page)
    expect(page.locator('html[lang=en] [name="hand1"]')).to_have_value("rey, reina de corazones")
    expect(page.locator(".gf")).not_to_contain_text("is not one card")


def test_with_no_network_a_device_has_the_language_that_it_kept(new_page, built):
    page = new_page(locale="es-MX")
    with hosting(built) as root:
        page.goto(root)
        expect(page.get_by_text("funciona sin conexión")).to_be_visible()
    _, later, words = second_step()
    driving.visit(page, f"{root}02_asking.html", later)
    has_python(page)
    expect(page.locator(".gf")).to_contain_text(words)
    page.locator(".languages summary").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_text("aún no está en este dispositivo")).to_be_visible()
    expect(page.locator(".gf")).to_contain_text(words)


def test_a_click_goes_ahead_of_a_waiting_chore(page, url):
    page.goto(f"{url}licences.txt")
    assert page.evaluate(CHORE_THEN_CLICK) == ["click", "chore"]


def test_a_table_is_never_shown_without_its_styles(new_page, url):
    page = new_page()
    page.context.route("**/assets/style-*.bin", lambda route: route.fulfill(status=404))
    page.goto(f"{url}02_asking.html")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator(".gf")).to_be_hidden()


def test_without_python_a_page_shows_its_words_and_says_what_is_wrong(new_page, url, built):
    page, (lesson,) = new_page(), notebook_cells.activities("02_asking")
    page.context.route("**/assets/gofish-*.xz", lambda route: route.fulfill(status=404))
    page.goto(f"{url}02_asking.html")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("could not be loaded.*404", re.S))
    expect(page.locator(".gf")).to_contain_text(lesson.step.text)

    page.goto((built / "02_asking.html").as_uri() + f"#{lesson.key}=a-later-step")
    expect(page.get_by_role("alert")).to_contain_text("opened as a file")
    expect(page.locator(".gf > *")).to_have_count(0)
    page.goto((built / "05_play.html").as_uri())
    expect(page.locator(".gf")).to_have_count(1)
    expect(page.locator(".gf-card")).to_have_count(0)


def test_a_new_build_is_picked_up_whole_and_leaves_a_neighbour_alone(new_page, built, tmp_path):
    page, host, books = new_page(), tmp_path / "host", tmp_path / "books"
    for name in "fish", "fish2":
        shutil.copytree(built, host / name)
    write_notebook(
        books / "index.ipynb",
        new_markdown_cell("Welcome, class 4"),
        new_code_cell("print('<b>', 6 * 7)"),
        new_code_cell("print('For coders')", metadata={"tags": ["coders"]}),
        new_code_cell("from gofish_core.notebook import play, show\nshow(play())"),
    )
    lesson = new_markdown_cell("# Mine", metadata={"tags": ["lesson"]})
    write_notebook(books / "mine.ipynb", lesson)
    write_notebook(books / "marks.ipynb", new_markdown_cell("# Marks"))
    with hosting(host) as root:
        for name in "fish2", "fish":
            page.goto(f"{root}{name}/")
            expect(page.get_by_text(KEPT)).to_be_visible()
        build(host / "fish", books)
        wanted = {in_edition(f"{it}.html", to) for it in ("index", "mine") for to in languages()}
        assert {it.name for it in (host / "fish").glob("*.html")} == wanted | {"404.html"}

        # While the upload is half done, the old build stays.
        (late := host / "fish" / "index.html").rename(tmp_path / "late.html")
        shutil.copy(built / "index.html", late)
        assert page.evaluate(UPDATE) == "redundant"
        (tmp_path / "late.html").replace(late)

        page.reload()
        expect(page.get_by_text("There is a newer version")).to_be_visible()
        expect(page.get_by_role("main")).to_contain_text("Got any 7s?")
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("main")).to_contain_text(re.compile("Welcome, class 4.*<b> 42", re.S))
    driving.idle(page)
    assert "For coders" not in page.content()
    expect(page.get_by_role("main").get_by_role("link", name="Mine", exact=True)).to_have_attribute(
        "href", "mine.html"
    )
    page.goto(f"{root}fish2/")
    expect(page.get_by_role("main")).to_contain_text("Got any 7s?")


UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => (installing.onstatechange = resolve));
  return installing.state;
}"""
CHORE_THEN_CLICK = """async () => {
  const html = await (await fetch("05_play.html")).text();
  const site = JSON.parse(new DOMParser().parseFromString(html, "text/html").all.site.text);
  const worker = new Worker(site.worker, { type: "module" });
  const next = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  worker.postMessage({ ...site, base: location.href });
  while ((await next()).progress);
  // The first message keeps the worker busy while the other two arrive.
  const click = { action: { do: "inspector" }, moment: 0 };
  for (const message of [{ open: "" }, { chore: true }, click]) {
    worker.postMessage({ table: 0, message });
  }
  const replies = [await next(), await next(), await next()].slice(1);
  return replies.map(({ reply }) => (JSON.parse(reply).worked ? "chore" : "click"));
}"""


def test_a_safari_too_old_for_pyodide_is_told_so(page, url):
    page.add_init_script("""window.RegExp = new Proxy(RegExp, { apply(real, _, [pattern, flags]) {
      if (String(pattern).includes("(?<=")) throw new SyntaxError("invalid group specifier name");
      return real(pattern, flags);
    } })""")
    page.goto(f"{url}01_dealing.html")
    expect(page.get_by_role("alert")).to_contain_text("Safari 16.4")
    expect(page.get_by_text("Getting the game ready")).to_be_hidden()


def test_a_plan_is_taught_by_clicker_with_its_notes(new_page, url):
    page = new_page(reduced_motion="reduce")
    page.goto(url + "kit.html")
    teach_deduction(page)
