"""Nothing in a tree diagram is cut off or lies on anything else, whatever its size."""

import pytest

from gofish_core import analysis
from gofish_core.activities.advice.tree import tree_html
from gofish_core.locale import speaking
from gofish_core.render.narration import Narrator
from gofish_core.render.tree import Diagram, grown, root_of
from tests.browser import driving, screens
from tests.trees import long_fractions_view, solved_view, wander

pytestmark = pytest.mark.slow

FAULTS = """(drawings) => drawings.flatMap((html, at) => {
  painter.paint(document.querySelector(".gf"), html);
  const frame = document.querySelector(".gf-tree").getBoundingClientRect();
  const parts = [...document.querySelectorAll(".gf-branch-chance, .gf-limb, .gf-path-end > *")];
  const boxes = parts.map((it) => it.getBoundingClientRect());
  const shared = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return parts.flatMap((part, index) => {
    const box = boxes[index];
    const isOut = box.left < frame.left - 1 || box.right > frame.right + 1;
    const isOver = boxes.slice(0, index).some((other) => shared(box, other) > 2);
    return isOut || isOver ? [`${at}: ${part.className} is ${isOut ? "out" : "over"}`] : [];
  });
})"""


def drawings():
    for seed, view in enumerate([long_fractions_view(), *map(solved_view, range(12))]):
        narrator = Narrator(view.rules, ("Ann", "Mohammed")[:: 1 if seed % 2 else -1])
        yield from (tree_html(view, path, narrator) for path in wander(view, seed))
        root = grown(root_of(analysis.tree(view, view.legal_asks()[0])), 6, 3)
        yield Diagram(view, narrator, root).html(depth=0)


@pytest.mark.parametrize("language", ["en", "es"])
def test_seeded_trees_fit_every_width(new_page, language):
    page = new_page(reduced_motion="reduce")
    screens.open_shell(page, "choosing")
    with speaking(language):
        drawn = list(map(str, drawings()))
    for width in 360, 480, 640, 844, 1024, 1280:
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate(FAULTS, drawn) == [], width
    driving.assert_accessible(page, ".gf")
