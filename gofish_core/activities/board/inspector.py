"""The panel beside the table: whether it is open, its tab, and what is chosen in the grid."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...engine import View
from ...locale import pgettext
from ..activity import Part, one_of
from .knowledge import Focus


def tab_name(tab: str) -> str:
    """Actions and links name a tab in English."""
    return {
        "State": pgettext("tab", "State"),
        "Knowledge": pgettext("tab", "Knowledge"),
        "Log": pgettext("tab", "Log"),
        "Raw": pgettext("tab", "Raw"),
        "Review": pgettext("tab", "Review"),
        "Asks": pgettext("tab", "Asks"),
    }[tab]


class Scope(NamedTuple):
    """What a page lets its inspector show."""

    tabs: tuple[str, ...]
    topics: tuple[str, ...]
    view: View


@dataclass(frozen=True)
class Inspector(Part):
    open: bool = True
    tab: str = "State"
    focus: Focus = field(default_factory=Focus)
    if_room: bool = False  # nobody has asked for it, so a narrow screen leaves it out

    def on_tab(self, scope: Scope, /, name: str) -> "Inspector":
        return Inspector(True, one_of(name, scope.tabs, "tab"), self.focus)

    def on_topic(self, scope: Scope, /, name: str) -> "Inspector":
        return Inspector(True, "Knowledge", Focus(one_of(name, scope.topics, "topic")))

    def on_cell(self, scope: Scope, /, player: int, rank: str) -> "Inspector":
        return replace(self, focus=self.focus.choosing(scope.view, player, rank))

    def on_inspector(self, _: Scope, /) -> "Inspector":
        return replace(self, open=not self.open, if_room=False)


IF_ROOM = Inspector(if_room=True)
