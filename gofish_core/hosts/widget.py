"""An activity as one Jupyter widget, for Voila and JupyterLab."""

import logging
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import anywidget
import traitlets

from ..activities.activity import Activity
from ..activities.audience import Audience
from ..render.style import stylesheet
from ..render.templating import stills
from .binder import launch_base
from .session import Session
from .web.script import widget_module

log = logging.getLogger(__name__)


class Table(anywidget.AnyWidget):
    _esm = widget_module()
    _css = stylesheet()

    # Nothing that the browser could change here is ever read back.
    settings = traitlets.Dict().tag(sync=True)

    def __init__(self, activity: Activity) -> None:
        origin = zlib.crc32(activity.origin.encode())
        super().__init__(settings={"key": activity.key, "origin": origin, "binder": launch_base()})
        self.session = Session(activity)
        self._turn = Lock()
        self._worker = ThreadPoolExecutor(1)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: Any, _buffers: object) -> None:
        if message == {"chore": True}:
            self._worker.submit(self._work)
            return
        if message == {"audience": True}:
            self._worker.submit(self._tell_the_class)
            return
        with self._turn:
            self.send(self.session.receive(message))

    def _work(self) -> None:
        redraw = self.session.work()
        with self._turn:
            self.send(redraw())

    def _tell_the_class(self) -> None:
        try:
            with stills():
                audience = self.session.activity.audience()
        except Exception:
            log.exception("The class's screen could not be drawn")
            audience = Audience()
        with self._turn:
            self.send({"audience": audience.action()})

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """With the settings at hand, a served page need not fetch the script and styles above."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data, {**metadata, "gofish": self.settings}

    def __repr__(self) -> str:
        return repr(self.session.activity)


def show(activity: Activity) -> Table:
    """Put an activity on the page. Make this the last line of a cell."""
    return Table(activity)
