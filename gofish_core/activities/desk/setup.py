"""The position editor. A click writes into the same fields that can be typed in."""

from dataclasses import dataclass, replace
from typing import Any, Self

from markupsafe import Markup

from ...engine import Refusal, saves
from ...engine.cards import RANKS
from ...engine.following import Said
from ...engine.notation import REST, read_rank, words
from ...engine.rules import MAX_PLAYERS, MIN_PLAYERS
from ...locale import N_, gettext, worded
from ...render.narration import Narrator, phrases, say
from ...render.sight import EVERYTHING, Sight
from ...render.table import table_html
from ...render.templating import render
from ..activity import Activity, one_of
from ..players import Player, spare_names
from ..shelf import MOST, chosen, shelved, sweeps
from ..shorthand import write_ask
from .position import Draft, Position, Reading, read

FORMAT = "gofish-setup"
STARTER = Draft(("Ann", "Bo"), ("A 7 7", "7 Q K"), ranks="A 7 J Q K")
BLANK = N_("An empty table")


def _without_last(field: str, text: str) -> str:
    if field == "moves":
        return text.strip().rpartition("\n")[0].rstrip()
    cards = text.strip().removesuffix(REST).replace(",", " ").split()
    return " ".join(cards[:-1])


@dataclass(frozen=True, kw_only=True, repr=False)
class Setup(Activity):
    ready_made: tuple[Position, ...] = ()
    draft: Draft = STARTER
    aim: str = "hand0"  # the field that a click writes into
    touched: str = ""  # the field last typed in, picked into or aimed at
    replaced: Draft | None = None  # what the last click changed, for undo
    shelf: tuple[Draft, ...] = ()
    finished: str = ""  # "show" or "share", for the desk to act on
    rewrites: int = 0  # how often a click has changed the fields

    def __repr__(self) -> str:
        return "<Position editor>"

    @property
    def key(self) -> str:
        return "setup"

    @worded
    def reading(self) -> Reading:
        return read(self.draft)

    @property
    def last_field(self) -> str:
        """Where "the last" is to be taken back from."""
        if self.touched in self.draft.fields():
            return self.touched
        return "moves" if self.draft.moves.strip() else self.aim

    def on_edit(self, form: dict[str, str]) -> Self:
        """Keep what was typed, then do what the pressed button says, if there was one."""
        # A quick second click still carries the fields as they were before the first.
        stale = "then" in form and form.get("rewrites") not in (None, str(self.rewrites))
        draft = self.draft if stale else self.draft.with_fields(form)
        typed = replace(self, draft=draft, replaced=self.replaced if draft == self.draft else None)
        typed = replace(typed, touched=draft.changed_since(self.draft) or self.touched)
        if sweeps(self.draft.moves, draft.moves):
            typed = replace(typed, shelf=self._shelf_for(draft))
        button, _, value = form.get("then", "").partition(" ")
        match button:
            case "":
                return typed
            case "aim":
                return replace(typed, aim=one_of(value, draft.fields(), "field"), touched=value)
            case "show" | "share":
                return typed if typed.reading.problem else replace(typed, finished=button)
            case "undo":
                return typed._editing(typed.replaced or draft)
            case "card" | "move":
                touched = "moves" if button == "move" else typed.aim
                return replace(typed._writing(typed._clicked(button, value)), touched=touched)
        return typed._editing(typed._clicked(button, value))

    def on_start_from(self, value: str) -> Self:
        drafts = self._starts | {"": self.draft}
        return self.holding(drafts[one_of(value, drafts, "position")])

    def on_bring_back(self, value: str) -> Self:
        return self.holding(chosen(self.shelf, value)) if value else self

    def holding(self, draft: Draft) -> Self:
        """With this in the fields. What was there can be brought back."""
        return replace(self._writing(draft), shelf=self._shelf_for(draft), touched="")

    def _editing(self, draft: Draft) -> Self:
        return replace(self.holding(draft), touched=self.last_field)

    @property
    def _starts(self) -> dict[str, Draft]:
        ready = {position.title: position.retyped for position in self.ready_made}
        return {BLANK: Draft(STARTER.names, ("", "")), **ready}

    def _shelf_for(self, draft: Draft) -> tuple[Draft, ...]:
        written = (position.draft for position in self.ready_made)
        untouched = self.draft in (STARTER, *self._starts.values(), *written)
        return shelved(self.shelf, draft if untouched else self.draft, draft, Draft.holds)

    def _writing(self, draft: Draft) -> Self:
        aim = self.aim if self.aim in draft.fields() else "hand0"
        return replace(self, draft=draft, rewrites=self.rewrites + 1, replaced=self.draft, aim=aim)

    def _clicked(self, button: str, value: str) -> Draft:
        draft = self.draft
        text = draft.fields()[self.aim]
        match button:
            case "card" if self.aim == "ranks":
                chosen = set(self._deck_ranks) ^ {one_of(value, RANKS, "rank")}
                return replace(draft, ranks=" ".join(rank for rank in RANKS if rank in chosen))
            case "card":
                cards = text.strip().removesuffix(REST).strip()
                return draft.with_fields({self.aim: f"{cards} {value}".strip()})
            case "move":
                return draft.with_fields({"moves": f"{draft.moves.rstrip()}\n{value}".lstrip()})
            case "erase":
                field = self.last_field
                return draft.with_fields({field: _without_last(field, draft.fields()[field])})
            case "add" if len(draft.names) < MAX_PLAYERS:
                name = spare_names(map(Player, draft.names), len(draft.names))[0]
                return replace(draft, names=(*draft.names, name), hands=(*draft.hands, ""))
            case "remove" if len(draft.names) > MIN_PLAYERS:
                return replace(draft, names=draft.names[:-1], hands=draft.hands[:-1])
        return draft

    @property
    def _deck_ranks(self) -> list[str]:
        try:
            return [read_rank(word) for word in words(self.draft.ranks)] or list(RANKS)
        except Refusal:
            return list(RANKS)

    def _asks(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """The legal next moves: for each player to ask, each rank and the line that it writes."""
        game, names = self.reading.game, self.reading.names
        if game is None or game.turn is None or self.reading.problem:
            return []
        asks: dict[str, list[tuple[str, str]]] = {}
        for move in game.legal_asks():
            opening = Narrator(game.rules, names).say("desk.asks_for", game.turn, move.target)
            line = write_ask(Said(game.turn, move.target, move.wanted), names)
            asks.setdefault(opening, []).append((move.wanted, line))
        return list(asks.items())

    def _preview(self) -> Markup:
        game = self.reading.game
        if game is None:
            return Markup()
        # The engine would give a card to a player whose hand is yet to be filled in.
        sizes = game.start.hand_sizes
        sight = Sight.at(game, EVERYTHING, len(game.events) if all(sizes) else sum(sizes))
        narrator = Narrator(game.rules, self.reading.names)
        return table_html(sight, narrator)

    def html(self) -> str:
        erase = phrases()["take_back"]
        return render(
            "desk/setup",
            setup=self,
            reading=self.reading,
            title_note=say("follow.title", title=self.reading.title),
            labels=self.draft.labels(),
            erase=erase.get(self.last_field, erase["card"]),
            can_erase=bool(self.draft.fields()[self.last_field].strip()),
            preview=self._preview(),
            asks=self._asks(),
            all_ranks=RANKS,
            deck_ranks=self._deck_ranks,
            starts=[
                (BLANK, gettext(BLANK)),
                *{it.title: it.heading for it in self.ready_made}.items(),
            ],
            example=write_ask(Said(0, 1, "7"), STARTER.names),
            shelf=[draft.summary() for draft in self.shelf],
            can_add=len(self.draft.names) < MAX_PLAYERS,
            can_remove=len(self.draft.names) > MIN_PLAYERS,
        )

    def bookmark(self) -> dict[str, Any]:
        shelf = [draft.to_data() for draft in self.shelf]
        return saves.stamped(FORMAT, draft=self.draft.to_data(), aim=self.aim, shelf=shelf)

    def shared(self) -> dict[str, Any]:
        return replace(self, shelf=()).bookmark()

    def resume(self, data: object) -> Self:
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            shelf = tuple(map(Draft.from_data, saved.get("shelf", ())[:MOST])) or self.shelf
            resumed = replace(self, aim=saved["aim"], shelf=shelf)
            return replace(resumed.holding(Draft.from_data(saved["draft"])), replaced=None)
