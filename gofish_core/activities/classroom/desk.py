"""The teacher's desk: several activities behind one switch, each keeping its place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import ImpossibleGame, saves
from ...render.templating import render
from ..activity import Activity, Download, one_of
from ..question import Question
from .demonstration import Demonstration, demonstration
from .follow import follow
from .position import Position
from .setup import Setup

FORMAT = "gofish-desk"
DEMONSTRATE, SET_UP, FOLLOW = "Demonstrate", "Set up", "Follow a real game"


def desk(*positions: Position, more: Mapping[str, Activity] | None = None) -> "Desk":
    """A desk that opens on the first position. `more` adds modes, by their labels."""
    if not positions:
        raise ImpossibleGame("A desk needs at least one position.")
    modes = {
        DEMONSTRATE: demonstration(positions),
        SET_UP: Setup(ready_made=positions),
        FOLLOW: follow(),
    }
    return Desk(modes={**modes, **(more or {})})


@dataclass(frozen=True, kw_only=True, repr=False)
class Desk(Activity):
    modes: Mapping[str, Activity]
    mode: str = DEMONSTRATE
    projector: bool = False

    def __repr__(self) -> str:
        return f"<Teacher's desk: {', '.join(self.modes)}>"

    @property
    def current(self) -> Activity:
        return self.modes[self.mode]

    @property
    def moves(self) -> frozenset[str]:  # type: ignore[override]
        return self.current.moves

    @property
    def key(self) -> str:
        return "desk"

    @property
    def origin(self) -> str:
        return repr([activity.origin for activity in self.modes.values()])

    @property
    def position(self) -> object:
        return self.mode, self.current.position

    @property
    def question(self) -> Question | None:
        """What the class is being asked, if the current mode asks questions."""
        return getattr(self.current, "question", None)

    def chore(self) -> Callable[[], None] | None:
        return self.current.chore()

    def act(self, action: Mapping[str, object]) -> Self | Download:
        if hasattr(self, f"on_{action.get('do')}"):
            return super().act(action)
        result = self.current.act(action)
        if isinstance(result, Download):
            return result
        if isinstance(result, Setup) and result.finished:
            return self._demonstrating(result)
        return replace(self, modes={**self.modes, self.mode: result})

    def _demonstrating(self, setup: Setup) -> Self:
        shown = self.modes[DEMONSTRATE]
        assert isinstance(shown, Demonstration)
        shown = shown.with_own(setup.draft).on_panel("share" if setup.finished == "share" else "")
        modes = {**self.modes, DEMONSTRATE: shown, SET_UP: replace(setup, finished="")}
        return replace(self, modes=modes, mode=DEMONSTRATE)

    def on_desk_mode(self, name: str) -> Self:
        return replace(self, mode=one_of(name, self.modes, "part of the desk"))

    def on_projector(self) -> Self:
        return replace(self, projector=not self.projector)

    def html(self) -> str:
        return render("desk", desk=self, inside=self.current.html())

    def bookmark(self) -> dict[str, Any]:
        modes = {name: activity.bookmark() for name, activity in self.modes.items()}
        return saves.stamped(FORMAT, mode=self.mode, projector=self.projector, modes=modes)

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            kept = saved["modes"].keys()
            modes = {
                name: activity.resume(saved["modes"][name]) if name in kept else activity
                for name, activity in self.modes.items()
            }
            mode = saved["mode"] if saved["mode"] in modes else DEMONSTRATE
            return replace(self, modes=modes, mode=mode, projector=saved["projector"] is True)
