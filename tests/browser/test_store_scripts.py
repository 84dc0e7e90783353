"""The store's scripts on real storage, with no server: room, merging, and bad backups."""

import json
import random

import pytest

from gofish_core.hosts.web.script import script
from tests.browser.storing import fill_storage, store, stored

WORK = "gofish work "
EMPTY = {
    "format": "gofish-backup",
    "version": 1,
    "work": [],
    "earned": [],
    "last": "",
    "places": [],
}
PLACE = {"name": "place 05_play.ipynb game", "key": "game", "origin": 7}


@pytest.fixture
def blank(new_page):
    def opened():
        page = new_page()
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body="<p>"))
        page.goto("http://127.0.0.1:20000/")
        for name in "work", "places", "backup":
            page.evaluate(f"void (window.{name} = {script(f'store/{name}')})")
        return page

    return opened


def write(page, changes):
    """As a reply of Python's would. True if all is kept."""
    page.evaluate("(it) => work.workOf('desk').write({ private: it })", changes)
    return page.evaluate("work.isKept()")


def restored(page, backup):
    """The message, if it was refused."""
    text = backup if isinstance(backup, str) else json.dumps(backup)
    attempt = "(it) => { try { backup.restore(it) } catch (error) { return error.message } }"
    return page.evaluate(attempt, text)


def test_the_oldest_places_make_room_and_work_never_does(blank):
    page = blank()
    write(page, {"lesson 1": "a" * 3000})
    for name, day in ("new", 9), ("old", 1):
        slot = f"gofish place {name}.ipynb game"
        store(page, {slot: "p" * 2000, f"{slot} notes": json.dumps({"day": day})})
    store(page, {"gofish place a.ipynb lesson private": "r" * 3000})
    fill_storage(page)
    assert write(page, {"lesson 2": "b" * 1500})
    assert {it.split()[2] for it in stored(page, "gofish place")} == {"new.ipynb", "a.ipynb"}

    before = stored(page)
    assert not write(page, {"lesson 2": None, "lesson 3": "c" * 6000})
    assert stored(page) == before
    assert "c" * 6000 in page.evaluate("backup.backupText()")
    assert write(page, {"lesson 1": None, "open": "3"})
    assert stored(page, WORK) == {f"{WORK}desk lesson 3": "c" * 6000, f"{WORK}desk open": "3"}


def test_a_released_slot_stays_until_its_successors_are_kept(blank):
    page, slot = blank(), "gofish /user/a/ desk 123 private"
    store(page, {slot: "old"})
    fill_storage(page)
    migrate = """() => {
      const desk = work.workOf("desk");
      const text = desk.read()[""];
      desk.write({ private: { "": null, a: text.repeat(99) } });
    }"""
    page.evaluate(migrate)
    assert stored(page) == {slot: "old"}
    page.evaluate("localStorage.removeItem('another app')")
    assert write(page, {"b": "new"})
    assert stored(page) == {f"{WORK}desk a": "old" * 99, f"{WORK}desk b": "new"}


@pytest.mark.smoke
def test_restoring_loses_nothing_on_either_side_and_twice_is_once(blank):
    rng, pages = random.Random(5), [blank(), blank()]
    for turn in range(12):
        source, target = rng.sample(pages, 2)
        write(source, {rng.choice(["a", "b", "__proto__"]): f"text {turn}"})
        here, there = stored(target, WORK), stored(source, WORK)
        backup = source.evaluate("backup.backupText()")
        assert restored(target, backup) is None
        merged = stored(target, WORK)
        assert here.items() <= merged.items()
        assert sorted(merged.values()) == sorted({*here.values(), *there.values()})
        restored(target, backup)
        assert stored(target, WORK) == merged


def test_a_bad_backup_is_named_and_changes_nothing(blank):
    page = blank()
    write(page, {"a": "mine"})
    before, good = stored(page), {**EMPTY, "work": [["desk", "b", "theirs"]]}
    for words, backups in {
        "not a Go Fish backup": ["", "null", "PK\3\4", {"format": "gofish-game"}, "[" * 100_000],
        "newer": [{**good, "version": 2}],
        "damaged": [
            json.dumps(good)[:-9],
            {**good, "version": "one"},
            {**good, "earned": [7]},
            {**good, "places": None},
            {**good, "work": [*good["work"], ["a b", "c", "d"]]},
            {**good, "work": [["desk", "c", {}]]},
        ],
        "too large": [
            {**good, "work": [["desk", "c", "x" * 8_000_001]]},
            {**good, "places": [{}] * 501},
        ],
    }.items():
        for backup in backups:
            assert words in restored(page, backup)
    assert stored(page) == before


def test_a_backup_writes_only_work_stars_and_places(blank):
    page = blank()
    odd = [None, 3, {"key": "game"}, {"key": "game", "link": "L", "earlier": 4, "subjects": [1]}]
    assert restored(page, {**EMPTY, "earned": ["beat memory", "../room"], "places": odd}) is None
    assert set(stored(page, "")) == {"gofish earned 1 beat memory", "gofish restored game"}


def test_a_restored_place_opens_on_any_host_unless_a_game_is_in_progress(blank):
    def play(page, table, link):
        writing = "([table, link]) => places.placeInBrowser(table).write(link, { played: true })"
        page.evaluate(writing, [table, link])

    def places_of(page, table):
        reading = """(table) => {
          const place = places.placeInBrowser(table);
          place.adoptRestored();
          return [place.read(), place.earlier() ?? null];
        }"""
        return page.evaluate(reading, table)

    source = blank()
    play(source, PLACE, "theirs")
    backup = source.evaluate("backup.backupText()")
    site = {**PLACE, "name": "place /fish/05_play game"}
    lab = {**PLACE, "name": "/ game 7", "stem": "/ game "}
    page = blank()
    play(page, lab, "mine")
    for table, expected in (site, ["theirs", None]), (lab, ["mine", "theirs"]):
        restored(page, backup)
        assert places_of(page, table) == expected
    assert not stored(page, "gofish restored")


def test_a_page_with_many_subjects_keeps_a_bounded_number_of_places(blank):
    page = blank()
    page.evaluate(
        """(table) => {
          for (let at = 0; at < 300; at++) {
            const subject = { subject: `s${at}`, link: `link${at}` };
            places.placeInBrowser(table).write(subject.link, { played: true, subject });
          }
        }""",
        PLACE,
    )
    link, notes = (stored(page)[f"gofish {PLACE['name']}{it}"] for it in ("", " notes"))
    assert (len(stored(page)), link) == (2, "link299")
    assert [len(json.loads(notes)[it]) for it in ("subjects", "earlier")] == [20, 10]
