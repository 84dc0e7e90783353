"""The desk's Demonstrate mode: its page, its slide and its link.

`Scripted` holds the positions and plays on, `Questioning` asks the class, and `Clicker` steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...engine import Game, saves
from ...locale.direction import authored
from ...locale.notebooks import looked_up
from ...render.sight import SPECTATOR
from ...render.templating import render
from ..board.inspector import Inspector
from ..board.timeline import Timeline, played_from
from ..listening import LATEST, NARROW, empty_grid
from ..questions.words import labelled
from ..shelf import MOST
from ..shorthand import recap
from ..slide import Slide, Source
from .clicker import Clicker
from .hidden import blank_grid, offered_asks
from .position import Draft, Position
from .prediction import Prediction, suggestions
from .revealed import Revealed
from .which_ask import WhichAsk

FORMAT = "gofish-demonstration"


def demonstration(positions: Sequence[Position]) -> "Demonstration":
    line = Timeline.at_end(positions[0].game)
    return Demonstration(ready_made=tuple(positions), line=line, seat=None).on_open("0")


@dataclass(frozen=True, kw_only=True, repr=False)
class Demonstration(Clicker):
    panels: ClassVar[tuple[str, ...]] = (*Clicker.panels, "share")

    @property
    def key(self) -> str:
        return "demonstration"

    def tab_html(self) -> Markup:
        if self.inspector.tab == "Knowledge" and self.veiled:
            prediction = self.asking if isinstance(self.asking, Prediction) else None
            return blank_grid(self.heard, prediction, self.narrator)
        return super().tab_html()

    @property
    def lead(self) -> str:
        if self.which and self.which.was_made:
            return self.which.thought(self.asker, self.narrator)
        unmoved = not self.line.moves_shown and self.line.due is not None
        return (unmoved and looked_up(self.script.text)) or self.narrator.latest(self.sight.events)

    @property
    def _slide_lead(self) -> str:
        if asked := self.question:
            return asked.text
        if self.beat and self.revealed.grid:
            return self.narrator.say("present.hands" if self.all_hands_shown else "present.grid")
        return self.lead

    def slide(self) -> Slide:
        public, which, narrator = self.seen_as(SPECTATOR), self.which, self.narrator
        asked, moves = self.question, recap(self.heard, narrator.names)
        answered = asked if asked and asked.revealed else None
        grid, title = public.still_grid(self.inspector.focus), self.script.heading
        crowded = grid and len(self.line.game.rules.ranks) > NARROW
        compared = which.comparison.html(self.asker, narrator) if which and which.revealed else ""
        usual = Slide(
            title=authored(title),
            key=str(self.index),
            number=self.index + 1,
            total=len(self.positions),
            table=replace(public, seat=self.line.due if which else None).still_table(),
            grid=grid,
            empty_grid="" if which else empty_grid(self.heard, narrator, len(self.line.game.moves)),
            comparison=compared,
            compact=bool(which),
            wall_omits=("grid" if self.revealed.hands else "table") if crowded else "",
            lead=public._slide_lead,
            reply=answered.reason if answered else "",
            facts=[self.deck_note] if self.asking else [],
            moves=moves if self.asking or grid else moves[-LATEST:],
            cited=answered.moves if answered else (),
            question=asked,
            source=Source(
                narrator.say("desk.source", title=title, move=self.line.moves_shown),
                (self.script.title, (self.asker if which else public.thinker).events),
            ),
        )
        return proof.on(usual, narrator) if (proof := self.proof) else usual

    def html(self) -> str:
        line, say, due = self.line, self.narrator.say, self.line.due
        frame = self.frame() | {"earliest": min(line.shown, sum(line.game.start.hand_sizes))}
        if self.which:  # The asks take the inspector's place.
            frame |= {"inspector": Inspector(False), "choices": labelled(self.asker, self.narrator)}
        if proof := self.proof:  # It has its own grid and moves.
            frame |= {"inspector": Inspector(False), "table": proof.html(self.narrator)}
        moves = [] if proof else recap(self.heard, self.narrator.names)
        if not self.asking:
            moves = [] if self.inspector.open else moves[-LATEST:]
        return render(
            "desk/demonstration",
            **frame,
            demo=self,
            lead=self.lead,
            moves=moves,
            second_press=self.asking and self.asking.spot == suggestions(self.heard)[0],
            coming=say(f"desk.next_{self.upcoming}", due),
            titles=list(enumerate(position.heading for position in self.positions)),
            asks=offered_asks(self.sight, due) if due is not None and self.panel == "play" else [],
            shelf=[draft.summary() for draft in self.shelf],
            can_back=bool(line.shown or self.undo_stack or self.asking),
            can_next=self.upcoming != "none",
            urge_next=not self.asking or self.asking.revealed,
        )

    def bookmark(self) -> dict[str, Any]:
        """Revealed hands are left out, so that a link never opens with one showing."""
        return saves.stamped(
            FORMAT,
            own=self.own and self.own.draft.to_data(),
            title=None if self.script is self.own else self.script.title,
            game=None if self.line.game == self.script.game else self.line.game.to_data(),
            shown=self.line.shown,
            reached=self.line.reached,
            grid=self.revealed.grid,
            held=None if self.which else self.asking,
            clue=self.clue,
            which_ask=self.which and self.which.to_data(),
            beat=min(self.beat, self._grid_beat),
            shelf=[draft.to_data() for draft in self.shelf],
        )

    def shared(self) -> dict[str, Any]:
        """Only the position on show, with its answers covered."""
        own = self.own if self.script is self.own else None
        return replace(self.covered(), own=own, shelf=()).bookmark()

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            shelf = tuple(map(Draft.from_data, saved.get("shelf", ())[:MOST])) or self.shelf
            return replace(self, shelf=shelf)._resumed(saved)

    def _resumed(self, saved: dict[str, Any]) -> Self:
        state = self.with_own(Draft.from_data(saved["own"])) if saved["own"] else self
        titles = [position.title for position in self.ready_made]
        if saved["title"] in titles:
            state = state.on_open(str(titles.index(saved["title"])))
        elif saved["title"] is not None or not saved["own"]:
            return state.on_open("0").remarking("desk.gone")
        game = Game.from_data(saved["game"]) if saved["game"] else state.script.game
        if game.rewind(0) != state.script.game.rewind(0):
            return state  # the notebook's position has been edited since
        game = played_from(state.script.game, game)
        state = state.moved_to(Timeline.at(game, saved["shown"], saved["reached"]))
        beat = max(0, min(int(saved["beat"]), state._grid_beat))
        state = replace(state, beat=beat, revealed=Revealed(grid=saved["grid"] is True))
        state = state._on_knowledge_tab() if state.revealed.grid else state
        if saved.get("which_ask") and state.line.due is not None:
            which = WhichAsk.from_data(saved["which_ask"], state.asker)
            return replace(state.on_which_ask(), asking=which)
        if not saved["held"]:
            return state
        (player, rank), guess, revealed = saved["held"]
        if player not in range(game.players) or rank not in game.rules.ranks:
            return state
        state = state._posing(state._spot(player, rank))
        state = state.on_guess(guess) if guess else state
        state = state.on_reveal() if revealed is True else state
        return replace(state, clue=max(0, min(int(saved.get("clue", 0)), len(state.clues) - 1)))
