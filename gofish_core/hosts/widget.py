"""An activity as one Jupyter widget, for Voila and JupyterLab.

A table's traits can be linked and observed:

- `step`: In a lesson, the step's number on the screen, from 1. In a game, replay or puzzle, how
  many events are shown, as in `game.view(0, at=step)`. Setting it redraws every view of the table;
  a number out of range goes to the nearer end.
- `first_step`, `last_step`: Its range, read-only. A game's ends at the latest event shown so far.
- `view`: The `View` on show, read-only: a spectator's when every hand is face up, and `None` on a
  page with no table. It is never sent to the browser.
"""

import logging
import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any

import anywidget
import traitlets

from ..activities.activity import Activity
from ..activities.audience import Audience, for_the_class
from ..activities.showable import activity_for
from ..engine import View
from ..render.style import stylesheet
from .binder import git_remote, launch_base, launch_link, relaunch_base
from .lab_notice import PAGE_LANGUAGE
from .session import Session
from .web.language import every_script_words
from .web.script import widget_module

log = logging.getLogger(__name__)


class Table(anywidget.AnyWidget):
    """Set, link or observe `step`, and read `view`, as with any other widget.

    A lesson's step is the number on its screen. A game's is how many of its events are shown.
    """

    if PAGE_LANGUAGE in os.environ:
        _esm = widget_module("jupyter/served")
    else:
        _esm, _css = widget_module(), stylesheet()

    # Nothing that the browser could change here is ever read back.
    settings = traitlets.Dict().tag(sync=True)
    _words: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)

    step = traitlets.CInt().tag(sync=True)
    first_step = traitlets.Int(read_only=True)
    last_step = traitlets.Int(read_only=True)
    view = traitlets.Instance(View, allow_none=True, read_only=True)

    def __init__(self, activity: Activity) -> None:
        activity.html()  # A page that can't be drawn should fail in its cell, not in a browser.
        origin = zlib.crc32(activity.origin.encode())
        launchers = {"binder": launch_base(), "relaunch": relaunch_base()}
        super().__init__(settings={"key": activity.key, "origin": origin, **launchers})
        self.session = Session(activity)
        self._turn = Lock()
        self._worker = ThreadPoolExecutor(1)
        self._is_open = self._step_was_set = False
        self._publish()
        self.on_msg(self._receive)

    @traitlets.default("_words")
    def _scripts_words(self) -> list[dict[str, object]]:
        """A page of ours brings its own, so its kernel need not read every catalogue."""
        return [] if PAGE_LANGUAGE in os.environ else every_script_words()

    @traitlets.validate("step")
    def _clamp(self, proposal: Any) -> int:
        progress = self.session.activity.progress()
        return max(progress.first, min(int(proposal.value), progress.last))

    @traitlets.observe("step")
    def _go_to_step(self, _change: object) -> None:
        if self.step == self.session.activity.progress().step:
            return
        with self._turn:
            self.send({**self.session.go_to(self.step), "pushed": True})
        self._step_was_set = True
        self._publish()

    def _publish(self) -> None:
        """Observers hear nothing until every trait is up to date."""
        progress, scene = self.session.activity.progress(), self.session.activity.scene()
        with self.hold_trait_notifications():
            self.set_trait("first_step", progress.first)
            self.set_trait("last_step", progress.last)
            self.set_trait("view", scene.sight.view if scene else None)
            self.step = progress.step

    def _receive(self, _widget: object, message: Any, _buffers: object) -> None:
        match message:
            case {"chore": True}:
                self._worker.submit(self._work)
            case {"audience": True}:
                self._worker.submit(self._tell_the_class)
            case {"fork": True}:
                self._worker.submit(self._name_the_fork)
            case {"open": _} if self._step_was_set and not (self._is_open or _is_served()):
                # What a cell has just set comes before the place that the browser remembers.
                self._answer({**message, "open": "", "replaces": None})
            case _:
                self._answer(message)

    def _answer(self, message: object) -> None:
        self._is_open = True
        with self._turn:
            self.send(self.session.receive(message))
        self._publish()

    def _work(self) -> None:
        redraw = self.session.work()
        with self._turn:
            self.send(redraw())

    def _name_the_fork(self) -> None:
        with suppress(ValueError):  # There is no remote that Binder could open.
            fork = launch_link(git_remote())
            with self._turn:
                self.send({"fork": fork})

    def _tell_the_class(self) -> None:
        try:
            action = for_the_class(self.session.activity.audience)
        except Exception:
            log.exception("The class's screen could not be drawn")
            action = Audience().action()
        with self._turn:
            self.send({"audience": action})

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """With the settings at hand, a served page need not fetch the script and styles above."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        scene = None if _is_served() else self.session.activity.scene()
        if scene and not scene.by_chance:
            data = {**data, "image/svg+xml": scene.svg()}  # for readers with no kernel
        return data, {**metadata, "gofish": self.settings}

    def __repr__(self) -> str:
        return repr(self.session.activity)


def _is_served() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def show(*shown: object) -> Table:
    """Put a page, a game, steps or puzzles on the screen. Make this the last line of a cell."""
    return Table(activity_for(*shown))
