"""What an activity supplies in order to be presented with a clicker."""

from typing import Self

from .activity import Activity
from .audience import Audience
from .slide import Slide


class Presentable(Activity):
    """A beat is the state after one press of the clicker. At either end, a press returns `self`."""

    def slide(self) -> Slide:
        """Called inside `stills()`. It must be quick, so slow work belongs in `chore`."""
        raise NotImplementedError

    def form(self) -> str:
        """What the teacher may type into above the slide. Pupils and paper never get it."""
        return ""

    def next_beat(self) -> Self:
        raise NotImplementedError

    def previous_beat(self) -> Self:
        raise NotImplementedError

    def audience(self) -> Audience:
        """Pupils get no redraw when a chore ends, so their slide waits for all of them.

        An open question waits only for a grid. Its other chores just prepare the answer.
        """
        slide = self.slide()
        is_open = slide.question and not slide.question.revealed
        if not self.chore() or (is_open and not slide.grid):
            return Audience.of(slide)
        while work := self.chore():
            work()
        return Audience.of(self.slide())
