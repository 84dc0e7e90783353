"""Follow a game played with real cards: a transcript goes in, and who has what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ...engine import View, saves
from ...engine.following import Said
from ...engine.notation import within
from ...render.templating import render
from ..activity import one_of
from ..audience import Audience
from ..board import ready_odds
from ..shelf import MOST
from ..shorthand import write_ask
from . import page
from .audience import listening
from .setup import SeatingForm
from .tapping import Tapping
from .transcribing import MAX_TRANSCRIPT

FORMAT = "gofish-follow"


def follow(transcript: str = "", names: str = SeatingForm().names) -> "Follow":
    """A page that deduces from what is said: `follow("Ann asks Bo for 7s: go fish")`."""
    return Follow(setup=SeatingForm(names), text=within(transcript, MAX_TRANSCRIPT))


@dataclass(frozen=True, kw_only=True, repr=False)
class Follow(Tapping):
    """The page: any move of the record, with what could be deduced after it."""

    panel: str = ""

    def __repr__(self) -> str:
        return f"<Following a real game: {self.setup.names}>"

    @property
    def key(self) -> str:
        return "follow"

    @property
    def trouble(self) -> page.Trouble | None:
        if self.mending[1]:
            return page.asking(self.open_mends.values(), self.transcript)
        missing = page.missing_book(self.mends, self.heard, self.narrator)
        return missing or page.trouble(self.text, self.transcript, self.heard)

    @property
    def reached(self) -> int:
        """The last good move."""
        return max(len(self.heard.ends) - 1, 0)

    @property
    def shown(self) -> int:
        return self.reached if self.at is None else min(self.at, self.reached)

    @cached_property
    def view(self) -> View:
        return self.heard.view.at(self.heard.ends[self.shown] if self.heard.ends else 0)

    @property
    def events_before(self) -> int:
        """How many events came before the move on show."""
        return self.heard.ends[self.shown - 1] if self.shown else 0

    def on_back(self) -> Self:
        return self.on_jump(self.shown - 1)

    def on_next(self) -> Self:
        return self.on_jump(self.shown + 1)

    def on_jump(self, value: int) -> Self:
        return replace(self, at=max(value, 0) if value < self.reached else None, edited=None)

    def on_cell(self, player: int, rank: str) -> Self:
        cell = self._seat(player), self._rank(rank)
        return replace(self, cell=None if cell == self.cell else cell, edited=None)

    def on_panel(self, name: str) -> Self:
        naming = self.naming if self.setup_problem else None
        return replace(self, panel=one_of(name, ("", "setup"), "panel"), naming=naming)

    def chore(self) -> Callable[[], None] | None:
        if self.setup_problem:
            return None
        return ready_odds.for_grid(self.view, self.events_before, self.cell)

    @property
    def example(self) -> str:
        """A first line that these players could say."""
        names, first = (
            (("Ann", "Bo"), 0) if self.setup_problem else (self.seating.names, self.seating.first)
        )
        return write_ask(Said(first, first - 1, "7", 0), names)

    def html(self) -> str:
        shelf = list(map(page.summary, self.shelf))
        if problem := self.setup_problem:
            rows = page.rows(self.text, (), None, (), self.edited)
            return render("follow/page", page=self, shelf=shelf, setup_problem=problem, rows=rows)
        grid = page.grid(self.view, self.events_before, self.cell, self.narrator)
        starts, trouble = self.transcript.lines, self.trouble
        cited = [starts[line.move - 1] for line in grid.why.cited] if grid.why else []
        on_show = None if self.at is None else (1, *starts)[self.shown]
        return render(
            "follow/page",
            page=self,
            setup_problem="",
            grid=grid,
            rows=page.rows(self.text, starts, trouble, cited, self.edited or on_show),
            story=page.story(self.view, self.events_before, self.narrator),
            trouble=trouble,
            counts=page.counts(self.view, self.narrator),
            shelf=shelf,
            doubtful=any(it.move <= self.shown for it in self.mends),
            untold=page.untold(self.view.events, self.seating.known),
        )

    def audience(self) -> Audience:
        if self.setup_problem:
            return Audience()
        seating = self.setup._replace(known="", hand="").seating()
        return listening(seating, self.transcript, self.shown, self.cell)

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(
            FORMAT, setup=self.setup.to_data(), text=self.text, at=self.at, shelf=self.shelf
        )

    def shared(self) -> dict[str, Any]:
        return replace(self, shelf=()).bookmark()

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            setup, text, at = saved["setup"], saved["text"], saved["at"]
            shelf = tuple(saved.get("shelf", ())[:MOST]) or self.shelf
            if not all(type(it) is str for it in (text, *shelf, *setup.values())):
                raise TypeError
            opened = replace(self._set_up(setup), shelf=shelf)._replaced(text)
            opened = replace(opened, past=(), undone=())
            return replace(opened, at=None if at is None else max(int(at), 0))
