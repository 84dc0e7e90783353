"""The kit's plans, as the lessons that their Present buttons open."""

from functools import cache

import nbformat

from gofish_core.hosts.web import plans
from tests.notebook_cells import NOTEBOOKS, tags

UNIT = ("plan_deduction", "plan_counting", "plan_choosing")
PLANS = ("plan_young", *UNIT, "plan_bots")


@cache
def lesson_of(plan):
    notebook = nbformat.read(NOTEBOOKS / f"{plan}.ipynb", as_version=4)
    (top,) = (it for it in notebook.cells if "present" in tags(it))
    return plans.lesson_in(notebook, top)
