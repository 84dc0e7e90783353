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

    def next_beat(self) -> Self:
        raise NotImplementedError

    def previous_beat(self) -> Self:
        raise NotImplementedError

    def audience(self) -> Audience:
        """Pupils get no redraw when a chore ends, so their slide waits for all of them.

        An open question doesn't wait, since its chores only prepare the answer.
        """
        slide = self.slide()
        if not self.chore() or (slide.question and not slide.question.revealed):
            return Audience.of(slide)
        while work := self.chore():
            work()
        return Audience.of(self.slide())
