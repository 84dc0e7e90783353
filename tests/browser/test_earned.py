"""Stars, the ladder and the pond: what a device keeps, and what the map makes of it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gofish_core.activities.first_game.games import GAMES
from gofish_core.bots.cast import CAST
from gofish_core.engine.cards import RANKS
from gofish_core.hosts.web.script import script
from tests.browser import driving, harness
from tests.browser.learner import control_for, solution
from tests.notebook_cells import COURSE, activities

KEY = "gofish earned 1 "
SAMPLES = sorted((Path(__file__).parents[1] / "released").glob("earned_*.json"))
SIZES = [(360, 640), (390, 720), (1024, 768), (1280, 720)]
EVERY_LESSON = [f"done {Path(it.file).stem}" for it in COURSE.lessons]


def store(page, *items, **storage):
    storage |= {KEY + it: "" for it in items}
    page.evaluate("(all) => Object.assign(localStorage, all)", storage)
    page.reload()


def earn(page, *marks):
    page.evaluate(f"(marks) => {script('table/earned')}.earn(document.body, marks)", list(marks))


def win(page, *games):
    earn(page, *({"earned": "star", "name": "first_game", "id": it.star} for it in games))
    page.reload()


def kept(page):
    return sorted(it for it in page.evaluate("Object.keys(localStorage)") if it.startswith(KEY))


def shown(page):
    return page.evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const count = (it) => Number(it.querySelector("[data-count]").textContent);
        return {
            done: all(".trail > [data-got] > a").map((it) => it.getAttribute("href").split("#")[0]),
            stars: count(all(".helm")[0]) + count(all(".helm")[1]),
            beaten: all(".ladder [data-got] .rung").map((it) => it.textContent),
            pond: Object.fromEntries(all(".pond li[data-got]").map(
                (it) => [it.firstElementChild.getAttribute("aria-label"), count(it)])),
            continues: all(".resume:not([hidden])")[0]?.getAttribute("href") ?? null,
        };
    }""")


NOTHING = {"done": [], "stars": 0, "beaten": [], "pond": {}, "continues": "01_dealing.ipynb"}


@pytest.fixture
def learn(new_page, voila_server):
    page = new_page(reduced_motion="reduce")
    page.goto(voila_server.voila("learn"))
    return page


@pytest.mark.parametrize("file", SAMPLES, ids=lambda it: it.stem)
def test_what_a_release_stored_is_on_the_map(learn, file):
    sample = json.loads(file.read_bytes())
    assert shown(learn) == NOTHING
    store(learn, **sample.pop("storage"))
    assert shown(learn) == sample


def test_an_id_keeps_the_key_that_it_was_released_with(learn):
    earn(learn, {"earned": "star", "name": "Año (3)", "id": "0"})
    assert kept(learn) == [f"{KEY}last", f"{KEY}star A%C3%B1o%20%283%29 50c5d2f"]


@pytest.mark.smoke
def test_a_lesson_earns_once_in_any_tab_until_the_device_is_forgotten(learn, voila_server):
    (lesson,) = activities("02_asking")
    *_, (_, finished) = solution(lesson)
    tab = learn.context.new_page()
    for _ in range(2):
        tab.goto("about:blank")
        driving.visit(tab, voila_server.voila("02_asking"), finished)
        expect(learn.locator(".path > [data-got]")).to_have_count(1)
        expect(learn.locator(".voyage .helm [data-count]")).to_have_text(str(finished.outline.core))
    assert shown(learn)["continues"] == "03_fishing.ipynb"

    learn.once("dialog", lambda question: question.accept())
    learn.get_by_role("button", name="Forget this device").click()
    expect(tab.get_by_role("button", name="Start again")).to_be_hidden()
    assert (shown(learn), kept(tab)) == (NOTHING, [])


def test_a_lesson_with_no_table_is_finished_by_its_next_button(learn, voila_server):
    for name in "10_write_a_bot", "09_strategy":
        learn.goto(voila_server.voila(name))
        with learn.expect_navigation():
            learn.locator(".prose.next a[href$='.ipynb']").click()
    learn.goto(voila_server.voila("learn"))
    assert shown(learn)["done"] == ["10_write_a_bot.ipynb"]


def test_what_is_stored_is_not_trusted_and_is_bounded(learn):
    odd = [
        "star",
        "star x",
        "done ",
        "beat memory 1",
        "book 7 <b>",
        "done first_game\n",
        "__proto__",
    ]
    store(learn, *odd, **{"gofish earned 2 beat memory": "", f"{KEY}last": '"><img>'})
    assert shown(learn) == NOTHING
    before = len(kept(learn))
    earn(learn, *({"earned": "book", "name": "7", "id": f"game {it}"} for it in range(550)))
    assert len(kept(learn)) == before + 500
    store(learn, *(f"book 7 {it:x}" for it in range(500)))
    assert shown(learn)["pond"] == {"Jellyfish": 500}


def test_with_storage_blocked_the_map_says_so_and_a_game_is_played(page, voila_server):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('Blocked'); } })"
    )
    page.goto(voila_server.voila("learn"))
    expect(page.get_by_text("stars can’t be saved")).to_be_visible()
    assert shown(page) == NOTHING
    (lesson,) = activities("02_asking")
    *_, (_, finished) = solution(lesson)
    driving.visit(page, voila_server.voila("02_asking"), finished)
    expect(page.locator(".gf [data-earned=done]")).to_be_attached()


def test_every_lesson_opens_the_chest_and_everything_wins_the_crown(learn):
    title = learn.locator("#certificate").get_by_role("heading")
    store(learn, *EVERY_LESSON[:-1])
    expect(title).to_be_hidden()
    store(learn, *EVERY_LESSON, *(f"beat {it}" for it in CAST))
    expect(title).to_have_accessible_name("Captain of Go Fish")
    store(learn, *(f"book {it} 1" for it in RANKS))
    expect(title).to_have_accessible_name("Champion of the whole sea")
    driving.assert_accessible(learn)
    assert learn.evaluate("document.getAnimations().length") == 0


def test_the_front_page_continues_once_the_first_game_is_won(learn, voila_server):
    learn.goto(voila_server.voila("index"))
    for earned, label, address in [
        (["star 01_dealing 1"], "Play your first game", "first_game.ipynb"),
        (["done first_game"], "Continue", GAMES[1].link),
        (EVERY_LESSON, "Continue", GAMES[1].link),
    ]:
        store(learn, *earned)
        expect(learn.locator(".front .go")).to_have_text(label)
        expect(learn.locator(".front")).to_have_attribute("href", address)
    win(learn, GAMES[2])
    expect(learn.locator(".front")).to_have_attribute("href", GAMES[3].link)
    win(learn, *GAMES)
    expect(learn.locator(".front")).to_have_attribute("href", "learn.ipynb")


def test_each_path_has_its_own_stars_and_its_own_way_on(learn):
    earn(learn, {"earned": "star", "name": "07_odds", "id": "bet"})
    store(learn, "done first_game")
    win(learn, *GAMES[:2])
    expect(learn.locator(".helm [data-count]")).to_have_text(["2", "1"])
    expect(learn.locator(".play")).to_have_attribute("href", GAMES[2].link)
    expect(learn.locator(".games li a").nth(1)).to_have_attribute("href", GAMES[1].replay_link)
    assert shown(learn)["continues"] == "07_odds.ipynb"


def books(count, ranks=RANKS):
    return [f"book {ranks[it % len(ranks)]} {it:x}" for it in range(count)]


def test_a_present_waits_until_it_is_unwrapped_and_then_stays(learn):
    parcel = learn.get_by_role("button", name="Open your present")
    store(learn, *books(1))
    expect(parcel).to_be_hidden()
    store(learn, *books(6))
    expect(learn.locator(".pearls .won")).to_have_count(1)
    expect(learn.locator(".glimpse use")).to_have_attribute("href", "#frog")
    for present in "A duck", "A pearl":
        expect(learn.locator(".to-pond")).to_have_attribute("data-news", "gift")
        parcel.dblclick()
        expect(learn.get_by_role("button", name=present)).to_be_focused()
        learn.keyboard.press("Enter")
        learn.reload()
    expect(learn.locator(".parcel:visible, [data-news]")).to_have_count(0)
    expect(learn.locator(".thing:visible")).to_have_count(2)
    driving.assert_accessible(learn)


def test_new_books_are_marked_until_the_pond_has_been_seen(learn):
    store(learn, "book 7 1", "book 7 2")
    expect(learn.locator(".new .more")).to_have_text(["+2"])
    learn.wait_for_function("localStorage['gofish pond']?.includes('\"7\":2')")
    store(learn, "book K 1")
    expect(learn.locator(".new")).to_have_attribute("data-rank", "K")


def test_three_creatures_are_enough_for_every_present_within_the_limits(learn):
    store(learn, *books(508, RANKS[:3]), **{"gofish pond": '{"opened": 999, "seen": 7}'})
    expect(learn.locator(".thing:not(.golden)")).to_have_count(1)
    expect(learn.locator(".pearls i:not(.won)")).to_have_count(1)
    store(learn, *books(509, RANKS[:3]))
    expect(learn.locator(".thing.golden:visible")).to_have_count(20)
    expect(learn.locator(".next-present")).to_be_hidden()


@pytest.mark.parametrize(("name", "way_in"), [("index", ".front"), ("learn", ".games .trail")])
def test_the_bar_is_one_row_and_the_way_in_is_in_view(learn, voila_server, name, way_in):
    store(learn, "done first_game", "star 01_dealing 1", "beat random", "book 7 1")
    learn.goto(voila_server.voila(name))
    driving.assert_accessible(learn)
    for width, height in SIZES:
        learn.set_viewport_size({"width": width, "height": height})
        assert learn.get_by_role("banner").bounding_box()["height"] == 44
        assert learn.evaluate("document.documentElement.scrollWidth") == width
        expect(learn.locator(way_in)).to_be_in_viewport(ratio=1)
        for link in learn.get_by_role("link").all():
            assert min(link.bounding_box()[it] for it in ("width", "height")) >= 44


@pytest.mark.parametrize("language", ["en", "es"])
def test_all_three_ways_in_are_on_the_first_screen(new_page, voila_server, language):
    page = new_page(locale=language, reduced_motion="reduce")
    page.goto(voila_server.voila("index"))
    ways = page.locator(".ways-in a").all()
    pages = [it.get_attribute("href").partition("#")[0] for it in ways]
    assert pages == ["first_game.ipynb", "whole_game.ipynb", "own_lesson.ipynb"]
    for width, height in [*SIZES, (640, 360), (844, 390), (768, 1024)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        for way in ways:
            expect(way).to_be_in_viewport(ratio=0.999)


def test_what_is_earned_in_jupyterlab_goes_to_its_notebook(page):
    (lesson,) = activities("starter")
    with harness.binder() as session:
        page.goto(session.lab("starter"))
        driving.run_all_cells(page)
        for action, _ in solution(lesson):
            driving.click(control_for(page, action))
        assert f"{KEY}done starter" in kept(page)


def test_a_child_goes_from_the_map_to_a_win_to_a_present_and_on(learn):
    learn.set_viewport_size({"width": 360, "height": 640})
    learn.locator(".play").click()
    pointed_at = learn.locator(".gf-first-play button:has(> .gf-pointer)")
    pond = learn.locator(".gf [data-pond]")
    for _ in range(60):
        pointed_at.or_(pond).wait_for()
        if pond.count():
            break
        driving.click(pointed_at)
    expect(pond.locator(".gf-art-parcel")).to_be_visible()
    pond.click()
    expect(learn.locator(".parcel")).to_be_in_viewport(ratio=1)
    expect(learn.locator(".games [data-count]")).to_have_text("1")
    learn.locator(".parcel").click()
    learn.get_by_role("button", name="A duck").click()
    learn.get_by_role("link", name="Play the next game").click()
    expect(learn.locator(f".gf-round .{GAMES[1].picture}")).to_be_visible()
