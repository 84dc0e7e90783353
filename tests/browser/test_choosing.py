"""The Choosing lesson, taught from its first step to its last."""

import pytest
from playwright.sync_api import expect

from gofish_core.notebook import Choose, GrowTree
from tests.browser import driving
from tests.browser.learner import control_for, solution
from tests.notebook_cells import activities


def teach(page, check):
    """From the lesson's open page. `check` looks at the page after every press."""
    (lesson,) = activities("choosing")
    check(page)
    for action, after in solution(lesson):
        driving.click(control_for(page, action))
        driving.settled(page)
        said = " ".join(driving.status(page).text_content().split())
        assert after.cue().text in said
        assert after.cue().reply in said
        if isinstance(after.step, Choose) and after.choice and not after.finished:
            expect(page.locator(".gf-advice .gf-gauge").first).to_be_visible()
        check(page)
    solved = page.locator(".gf").get_by_role("button", name="solved", include_hidden=True)
    expect(solved).to_have_count(sum(type(step) is not GrowTree for step in lesson.steps))
    expect(page.locator(".gf").get_by_role("link", name="Next: Puzzles")).to_be_visible()


@pytest.mark.parametrize(
    ("size", "check"),
    [((1280, 720), driving.assert_fits), ((360, 640), driving.assert_suits_fingers)],
    ids=["projector", "phone"],
)
def test_the_lesson_is_taught_through(new_page, voila_server, size, check):
    page = new_page(reduced_motion="reduce", viewport={"width": size[0], "height": size[1]})
    driving.visit(page, voila_server.voila("choosing"))
    teach(page, check)

    driving.press(page, "Step 7, solved")
    driving.press(page, "Queens")
    driving.settled(page)
    driving.assert_accessible(page, ".gf")
    driving.press(page, "Tree")
    check(page)
    driving.click(page.get_by_role("button", name="You ask for Kings."))
    expect(page.locator(".gf-total")).to_contain_text("75%")
    check(page)
    driving.press(page, "Back")
    expect(page.locator(".gf-advice")).to_have_count(0)
