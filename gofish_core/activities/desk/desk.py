"""The teacher's desk: several activities behind one switch, each keeping its place."""

from dataclasses import dataclass, replace
from typing import Self

from ...engine import ImpossibleGame, saves
from ...locale import N_, gettext
from ..activity import Activity, one_of
from ..follow.follow import follow
from ..questions.question import Question
from ..switch import Switch
from .demonstration import Demonstration, demonstration
from .position import Position
from .setup import STARTER, Setup

FORMAT = "gofish-desk"
DEMONSTRATE, SET_UP, FOLLOW = N_("Demonstrate"), N_("Set up"), N_("Follow a real game")


def modes_for(positions: tuple[Position, ...]) -> dict[str, Activity]:
    if not positions:
        raise ImpossibleGame.as_is("A desk needs at least one position.")
    return {
        DEMONSTRATE: demonstration(positions),
        SET_UP: Setup(ready_made=positions),
        FOLLOW: follow(),
    }


@dataclass(frozen=True, kw_only=True, repr=False)
class Desk(Switch):
    format = FORMAT

    mode: str = DEMONSTRATE

    def __repr__(self) -> str:
        return f"<Teacher's desk: {', '.join(map(self.called, self.modes))}>"

    def called(self, mode: str) -> str:
        """Links hold a mode's key, which is the same in every language."""
        return gettext(mode) if mode in (DEMONSTRATE, SET_UP, FOLLOW) else mode

    @property
    def key(self) -> str:
        return "desk"

    @property
    def question(self) -> Question | None:
        """What the class is being asked, if the current mode asks questions."""
        return getattr(self.current, "question", None)

    def showing(self, state: Activity) -> Self:
        if isinstance(state, Setup) and state.finished:
            return self._demonstrating(state)
        return super().showing(state)

    def _demonstrating(self, setup: Setup) -> Self:
        shown = self.modes[DEMONSTRATE]
        assert isinstance(shown, Demonstration)
        shown = shown.with_own(setup.draft).on_panel("share" if setup.finished == "share" else "")
        modes = {**self.modes, DEMONSTRATE: shown, SET_UP: replace(setup, finished="")}
        return replace(self, modes=modes, mode=DEMONSTRATE)

    def on_desk_mode(self, name: str) -> Self:
        return replace(self, mode=one_of(name, self.modes, "part of the desk"))

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            state = super().resume(data)
            shown, setup = state.modes[DEMONSTRATE], state.modes[SET_UP]
            assert isinstance(shown, Demonstration)
            assert isinstance(setup, Setup)
            if saved["modes"].keys() == {DEMONSTRATE}:  # a link from Share
                shown, setup = shown.covered(), setup.holding(shown.draft)
            elif shown.own and setup.draft == STARTER:
                setup = setup.holding(shown.own.draft)
            return replace(state, modes={**state.modes, DEMONSTRATE: shown, SET_UP: setup})
