"""A solved position as a tree diagram: one drawing for the screen, the wall and paper.

`root_of` starts a tree, `grown` gives it as many limbs as fit, and a `Diagram` draws it.
"""

from .diagram import Diagram
from .limbs import Limb, grown, root_of

__all__ = ["Diagram", "Limb", "grown", "root_of"]
