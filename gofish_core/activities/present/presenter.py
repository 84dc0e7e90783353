"""Any activity that is or holds a `Presentable`, while it is being presented."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ...render.narration import phrases
from ...render.templating import render, stills
from ..activity import Activity, Child, Part
from ..presentable import Presentable
from ..slide import Slide
from .link import presenting


class Subject(NamedTuple):
    state: Presentable
    back: Callable[[Any], Any]  # the whole activity, from the subject's next state


def subject_of(part: Part, back: Callable[[Any], Any] = lambda state: state) -> Subject | None:
    """The part itself, or else the first of its descendants that can be presented."""
    if isinstance(part, Presentable):
        return Subject(part, back)
    found = (subject_of(child.state, _through(child, back)) for child in part.children())
    return next(filter(None, found), None)


def _through(child: Child, back: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda state: back(child.back(state))


def presented(activity: Activity) -> Activity:
    """The same activity if it has nothing to present, or is being presented already."""
    return Presenter(activity) if subject_of(activity) else activity


@dataclass(frozen=True, repr=False)
class Presenter(Activity):
    activity: Activity

    def __repr__(self) -> str:
        return repr(self.activity)

    @property
    def subject(self) -> Subject:
        found = subject_of(self.activity)
        assert found
        return found

    @property
    def key(self) -> str:
        return self.activity.key

    @property
    def origin(self) -> str:
        return self.activity.origin

    @property
    def position(self) -> object:
        return self.activity.position

    def on_advance(self) -> Self:
        state, back = self.subject
        return replace(self, activity=back(state.next_beat()))

    def on_retreat(self) -> Self:
        state, back = self.subject
        return replace(self, activity=back(state.previous_beat()))

    def on_run_on(self) -> Self:
        return self.on_advance() if self.slide().running else self

    def on_show_answer(self) -> Self:
        """The class room's Reveal is a press of the clicker."""
        asked = self.slide().question
        return self.on_advance() if asked and not asked.revealed else self

    def on_hide_answer(self) -> Self:
        return replace(self, activity=self.activity.on_hide_answer())

    def on_trials(self, form: dict[str, str]) -> Self:
        typed = self.activity.act({"do": "trials", "form": form})
        assert isinstance(typed, Activity)
        return replace(self, activity=typed)

    def on_stop_presenting(self) -> Activity:
        return self.activity.after_presenting()

    def slide(self) -> Slide:
        with stills():
            return self.subject.state.slide()

    def html(self) -> str:
        form = self.subject.state.form()
        return render("present/slide", slide=self.slide(), form=form, words=phrases()["present"])

    @property
    def inner(self) -> Activity:
        return self.activity

    def at_step(self, step: int) -> Self:
        return replace(self, activity=self.activity.at_step(step))

    def bookmark(self) -> dict[str, Any]:
        return presenting(self.activity.bookmark())

    def private(self) -> Mapping[str, str]:
        return self.activity.private()

    def recall(self, records: Mapping[str, str]) -> Self:
        return replace(self, activity=self.activity.recall(records))

    def shared(self) -> dict[str, Any]:
        return self.activity.shared()
