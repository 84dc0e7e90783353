"""A position shown to a class. Hands and answers stay off the page until they are revealed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from markupsafe import Markup

from ...engine import Game, saves
from ...engine.moves import targets
from ...render.knowledge import Cell, grid_html
from ...render.reasons import explain_whether
from ...render.sight import SPECTATOR
from ...render.templating import render
from ..audience import Audience, screen
from ..board.timeline import Timeline
from ..shelf import MOST
from ..shorthand import recap
from .position import Draft, Position
from .prediction import CANT, MAYBE, MUST, answers
from .presenting import Presenting

FORMAT = "gofish-demonstration"
RECAP = 8  # moves listed under the hidden grid
_MARKS = {MUST: ("has", "✓"), CANT: ("lacks", "✗"), MAYBE: ("maybe", "?")}


def demonstration(positions: Sequence[Position]) -> "Demonstration":
    line = Timeline.at_end(positions[0].game)
    return Demonstration(ready_made=tuple(positions), line=line, seat=None).on_open("0")


@dataclass(frozen=True, kw_only=True, repr=False)
class Demonstration(Presenting):
    def __repr__(self) -> str:
        return f"<Demonstration “{self.script.title}”>"

    def _offered_asks(self) -> list[tuple[int, list[str]]]:
        """For a hidden hand, every rank that the viewer can't rule out."""
        due, view = self.line.due, self.thinker
        if due is None or self.panel != "play":
            return []
        hand, known = self.sight.hands[due], answers(view)
        ranks = [
            rank
            for rank in view.rules.ranks
            if (known[due, rank] != CANT if hand is None else any(c.rank == rank for c in hand))
        ]
        return [(target, ranks) for target in targets(due, view.hand_sizes)]

    def tab_html(self) -> Markup:
        if self.inspector.tab == "Knowledge" and self.veiled:
            return self._hidden_grid()
        return super().tab_html()

    def _hidden_grid(self) -> Markup:
        view, held, question = self.heard, self.held, self.question
        mark, cited = ("blank", ""), tuple[int, ...]()
        if held and question and question.revealed:
            mark, cited = (
                _MARKS[min(question.right)],
                explain_whether(view, *held.spot, self.narrator).moves,
            )
        cells = [
            Cell(player, rank, *mark, chosen=True)
            if held and held.spot == (player, rank)
            else Cell(player, rank, "blank")
            for player in range(view.players)
            for rank in view.rules.ranks
        ]
        made = recap(view, self.narrator.names)
        return render(
            "desk/hidden",
            narrator=self.narrator,
            grid=grid_html(cells, self.narrator),
            lines=[made[move - 1] for move in cited if move] or made[-RECAP:],
            cited=cited,
        )

    @property
    def _lead(self) -> str:
        unmoved = not self.line.moves_shown and self.line.due is not None
        return (unmoved and self.script.text) or self.narrator.latest(self.sight.events)

    def audience(self) -> Audience:
        public = self.seen_as(SPECTATOR)
        return screen(
            title=self.script.title,
            source=self.narrator.say(
                "desk.source", title=self.script.title, move=self.line.moves_shown
            ),
            lead="" if self.held else public._lead,
            words=[self.deck_note] if self.held else [],
            table=public.still_table(),
            grid=public.still_grid(self.inspector.focus),
            moves=recap(public.thinker, self.narrator.names),
            question=public.question,
            about=(self.script.title, public.thinker.events),
        )

    def html(self) -> str:
        line, say = self.line, self.narrator.say
        return render(
            "desk/demonstration",
            **self.frame() | {"earliest": min(line.shown, sum(line.game.start.hand_sizes))},
            demo=self,
            lead=self._lead,
            coming=say(f"desk.next_{self.upcoming}", line.due),
            titles=list(enumerate(position.title for position in self.positions)),
            asks=self._offered_asks(),
            shelf=[draft.summary() for draft in self.shelf],
            can_back=bool(line.shown or self.reveals or self.held),
            can_next=self.upcoming != "none",
            urge_next=not self.held or self.held.revealed,
        )

    def bookmark(self) -> dict[str, Any]:
        """Revealed hands are left out, so that a link never opens with one showing."""
        return saves.stamped(
            FORMAT,
            own=self.own and asdict(self.own.draft),
            title=None if self.script is self.own else self.script.title,
            game=None if self.line.game == self.script.game else self.line.game.to_data(),
            shown=self.line.shown,
            reached=self.line.reached,
            grid=self.open_grid,
            held=self.held,
            beat=min(self.beat, len(self._planned) + 1),
            shelf=[asdict(draft) for draft in self.shelf],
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
        state = state.moved_to(Timeline.at(game, saved["shown"], saved["reached"]))
        beat = max(0, min(int(saved["beat"]), len(state._planned) + 1))
        state = replace(state, beat=beat, open_grid=saved["grid"] is True)
        if not saved["held"]:
            return state
        (player, rank), guess, revealed = saved["held"]
        if player not in range(game.players) or rank not in game.rules.ranks:
            return state
        state = state._holding(state._spot(player, rank))
        state = state.on_guess(guess) if guess else state
        return state.on_reveal() if revealed is True else state
