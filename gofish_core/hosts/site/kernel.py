"""What stands in for a Jupyter kernel inside Pyodide: it runs cells, and answers their tables."""

import ast
import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from jinja2 import ModuleLoader

from ...activities.activity import Activity
from ...activities.showable import activity_for
from ...engine.typed_words import ABSENT_LANGUAGES
from ...render.templating import ENVIRONMENT
from ..session import Session
from .addresses import link_to_page

ARCHIVE = "/gofish.zip"
TEMPLATES = "compiled_templates"
SPELLINGS = "other_spellings.json"


def show(*shown: object) -> Session:
    """Put a page, a game, steps or puzzles on the screen. Make this the last line of a cell."""
    return Session(activity_for(*shown))


class Kernel:
    def __init__(self, on_display: Callable[[object], None] = lambda value: None) -> None:
        if not isinstance(ENVIRONMENT.loader, ModuleLoader):
            ENVIRONMENT.loader = ModuleLoader(f"{ARCHIVE}/{TEMPLATES}")
        ENVIRONMENT.globals["link_to"] = link_to_page
        ABSENT_LANGUAGES[:] = json.loads((files(__package__) / SPELLINGS).read_bytes())
        self.tables: list[Session] = []
        self._on_display = on_display
        self._names: dict[str, Any] = {"__name__": "__main__", "display": self._display}

    def _display(self, *values: object) -> None:
        for value in (show(it) if isinstance(it, Activity) else it for it in values):
            if isinstance(value, Session):
                self.tables.append(value)
            self._on_display(value)

    def run(self, source: str) -> None:
        """Run a cell and, as Jupyter does, show the value of its last line."""
        code = ast.parse(source, "<cell>")
        last = code.body[-1] if code.body else None
        if isinstance(last, ast.Expr):
            code.body.pop()
        exec(compile(code, "<cell>", "exec"), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._names)
            if value is not None and not source.rstrip().endswith(";"):
                self._display(value)

    def answer(self, table: int, message: str) -> str:
        """A table's reply to a message from the page. Both are JSON."""
        session, data = self.tables[table], json.loads(message)
        reply = session.work()() if data == {"chore": True} else session.receive(data)
        return json.dumps(reply)

    def catch_up(self, table: int, played: str) -> None:
        """Make the presses that the page has answered from its opening, and end at its link."""
        session, data = self.tables[table], json.loads(played)
        reply = {}
        for message in data["messages"]:
            reply = session.receive({**message, "moment": session.moment})
        if reply.get("link") != data["link"]:  # Chance had a hand that the build didn't see.
            session.receive({"open": data["link"]})
        session.moment = 0  # as in every reply of an opening
