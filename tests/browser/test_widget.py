"""A table among stock ipywidgets, in JupyterLab and on a served page."""

import nbformat
import pytest
from nbformat.v4 import new_notebook
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.driving import run_all_cells, visit
from tests.browser.sample_notebooks import code

pytestmark = pytest.mark.slow

LINKED = """
from ipywidgets import IntSlider, link
from gofish_core import Game
from gofish_core.notebook import Watch, lesson, show

table = show(lesson("Linked", *(Watch(f"Deal {n}.", Game.deal(2, n)) for n in (1, 2, 3, 4))))
slider = IntSlider(min=table.first_step, max=table.last_step)
link((table, "step"), (slider, "value"))
table.step = 2
display(slider, table, table)
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("linked")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=[code(LINKED)], metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "linked.ipynb")
    with harness.lab(folder) as running:
        yield running


@pytest.mark.parametrize("host", ["lab", "page"])
def test_a_linked_slider_and_two_views_of_a_table_move_together(server, page, host):
    if host == "lab":
        page.goto(server.lab("linked"))
        run_all_cells(page)
    else:
        visit(page, server.voila("linked"))

    def all_show(step):
        expect(page.locator(".gf-progress")).to_have_text([f"Step {step} of 4"] * 2)
        expect(page.locator(".widget-readout")).to_have_text(str(step))

    all_show(2)
    page.locator(".widget-slider").get_by_role("slider").press("ArrowRight")
    all_show(3)
    page.locator(".gf").get_by_role("button", name="Next", exact=True).first.click()
    all_show(4)
