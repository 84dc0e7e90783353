"""A teacher's lesson made of the course's own steps, on each server. test_site.py has the site."""

import shutil

from playwright.sync_api import expect

from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from tests.browser import driving, harness

# The first step of each notebook, and one that has gone.
ITEMS = {group.notebook: group.items[0] for group in shipped().groups}.values()
SOURCES = [Shipped("02_asking", "gone"), *(Shipped(it.notebook, it.name) for it in ITEMS)]
BORROWED = OwnLesson("Borrowed", tuple(OwnStep(f"s{at}", it) for at, it in enumerate(SOURCES)))
PLACE = BORROWED.address().partition(".ipynb")[2]


def walk_through(page):
    driving.press(page, "Just look, with nothing to hand in")
    expect(page.locator(".gf")).to_contain_text("has no step “gone”")
    for index, item in enumerate(ITEMS, 1):
        page.locator(f'.gf-dot[data-key="{index}"]').dispatch_event("click")
        expect(page.locator(".gf-lead")).to_contain_text(item.text)
        driving.idle(page)


def test_it_opens_under_voila(page, voila_server):
    page.goto(voila_server.voila("own_lesson") + PLACE)
    walk_through(page)


def test_it_opens_on_binder_where_the_place_comes_in_the_query(page, binder_server):
    page.goto(binder_server.voila("own_lesson") + PLACE.replace("#", "&"))
    walk_through(page)


def test_it_opens_from_a_teachers_folder_that_lacks_those_notebooks(page, tmp_path):
    for name in "index.ipynb", "own_lesson.ipynb":
        shutil.copy(harness.NOTEBOOKS / name, tmp_path)
    with harness.serve(tmp_path) as server:
        page.goto(server.voila("own_lesson") + PLACE)
        walk_through(page)
