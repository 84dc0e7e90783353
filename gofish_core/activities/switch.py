"""Several activities in one widget, shown one at a time, each keeping its place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..engine import saves
from .activity import Activity, Child


@dataclass(frozen=True, kw_only=True, repr=False)
class Switch(Activity):
    """Actions that the switch has no handler for go to the current mode."""

    format: ClassVar[str]  # of its bookmarks

    modes: Mapping[str, Activity]  # the first is where a link to an unknown mode lands
    mode: str

    @property
    def current(self) -> Activity:
        return self.modes[self.mode]

    @property
    def moves(self) -> frozenset[str]:  # type: ignore[override]
        return self.current.moves

    @property
    def origin(self) -> str:
        return repr([activity.origin for activity in self.modes.values()])

    @property
    def position(self) -> object:
        return self.mode, self.current.position

    @property
    def inner(self) -> Activity:
        return self.current

    def at_step(self, step: int) -> Self:
        return self.showing(self.current.at_step(step))

    def children(self) -> Iterator[Child]:
        yield Child(self.current, self.showing)

    def showing(self, state: Activity) -> Self:
        """With the current mode at a new state."""
        return replace(self, modes={**self.modes, self.mode: state})

    def bookmark(self) -> dict[str, Any]:
        modes = {name: activity.bookmark() for name, activity in self.modes.items()}
        return saves.stamped(self.format, mode=self.mode, modes=modes)

    def shared(self) -> dict[str, Any]:
        """Only the mode on show: the others may hold a word list, or pupils' names."""
        return {**self.bookmark(), "modes": {self.mode: self.current.shared()}}

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, self.format)
            kept = saved["modes"].keys()
            modes = {
                name: activity.resume(saved["modes"][name]) if name in kept else activity
                for name, activity in self.modes.items()
            }
            mode = saved["mode"] if saved["mode"] in modes else next(iter(modes))
            return replace(self, modes=modes, mode=mode)
