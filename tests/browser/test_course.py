"""A teacher adds a lesson by saving one notebook."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driving, harness
from tests.browser.learner import solution
from tests.notebook_cells import activities

pytestmark = pytest.mark.slow


def test_a_copy_of_the_starter_joins_the_course_while_the_server_runs(page, tmp_path):
    folder = shutil.copytree(harness.NOTEBOOKS, tmp_path / "notebooks")
    with harness.serve(folder) as server:
        page.goto(server.voila("learn"))
        expect(page.get_by_role("link", name="My lesson")).to_have_count(0)
        mine = nbformat.read(folder / "starter.ipynb", as_version=4)
        mine.cells[0].source = mine.cells[0].source.replace("My lesson", "Listening")
        mine.cells[0].metadata.tags.append("lesson-1.5")
        nbformat.write(mine, folder / "for class 3b.ipynb")

        page.reload()
        bar = page.get_by_role("banner")
        expect(bar.get_by_role("link").last).to_be_in_viewport(ratio=1)
        lesson = page.locator(".path [data-name='01_dealing'] + li").get_by_role("link")
        expect(lesson).to_have_accessible_name("Listening")
        lesson.click()
        driving.idle(page)
        expect(page).to_have_title("Listening")
        expect(page.get_by_role("heading", level=1)).to_have_text("Listening")
        expect(bar.locator("[aria-current]")).to_have_text("Learn")
        assert bar.bounding_box()["height"] <= 48
        expect(page.get_by_role("main").locator(".output")).to_have_count(1)
        driving.press(page, "Step 2")
        driving.press(page, "Kings")
        expect(driving.button(page, "Step 2, solved")).to_be_visible()
        expect(page.get_by_role("link", name="Next: Asking")).to_be_visible()

        (dealing,) = activities("01_dealing")
        *_, (_, finished) = solution(dealing)
        driving.visit(page, server.voila("01_dealing"), finished)
        page.locator(".gf").get_by_role("link", name="Next: Listening").click()
        expect(page).to_have_title("Listening")
