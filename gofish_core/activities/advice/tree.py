"""A tree diagram whose unfinished branches open, each as the root of the next diagram."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from ...engine import View
from ...render.narration import Narrator
from ...render.tree import Diagram, Limb, grown, root_of


def opened(root: Limb, path: Sequence[int]) -> list[Limb]:
    """The root of each diagram on the way, as far as the path names openings."""
    roots = [root]
    for index in path:
        openings = roots[-1].openings()
        if not 0 <= index < len(openings):
            break
        roots.append(grown(replace(roots[-1].at(openings[index]), limbs=())))
    return roots


def nodes_along(view: View, path: Sequence[int]) -> list[Limb]:
    """From the choice of asks."""
    from ...analysis import tree

    return opened(grown(root_of(tree(view))), path)


def tree_html(view: View, path: Sequence[int], narrator: Narrator) -> Markup:
    *trail, root = nodes_along(view, path)
    return Diagram(view, narrator, root).html(depth=len(trail))
