"""A followed game's players and transcript: what they tell, and how they are edited."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ...engine import Refusal
from ...engine.following import Followed, Seating
from ...engine.notation import within
from ...locale import worded
from ...render.narration import Narrator
from ..activity import Activity, one_of
from ..shelf import chosen, shelved, sweeps
from . import page
from .conflicts import checked
from .mending import mends
from .renaming import renamed
from .setup import SeatingForm
from .slips import Mend
from .transcript import Transcript, read_transcript

MAX_TRANSCRIPT = 25_000
UNDO_STEPS = 100


class _Naming(NamedTuple):
    """The record before the names were edited. Each keystroke renames from here."""

    seating: Seating
    text: str
    shelf: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Transcribing(Activity):
    """The text is the only record."""

    setup: SeatingForm
    text: str
    past: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    shelf: tuple[str, ...] = ()
    at: int | None = None  # the move on show; None keeps up with the latest
    cell: tuple[int, str] | None = None
    naming: _Naming | None = None
    edited: int | None = None  # the line being typed in, which stays in sight

    @property
    def position(self) -> object:
        return self.setup, self.text

    @worded
    def seating(self) -> Seating:
        return self.setup.seating()

    @worded
    def narrator(self) -> Narrator:
        return Narrator(self.seating.rules, self.seating.names)

    @worded
    def transcript(self) -> Transcript:
        return read_transcript(self.text, self.seating.names, self.seating.rules)

    @worded
    def heard(self) -> Followed:
        return checked(self.seating, self.transcript.opening, self.transcript.moves)

    @property
    def mends(self) -> list[Mend]:
        return mends(self.seating, self.transcript.opening, self.transcript.moves)

    @property
    def setup_problem(self) -> str:
        try:
            _ = self.seating
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _fresh(self) -> Self:
        return replace(self, at=None, edited=None)

    def _written(self, text: str) -> Self:
        text, past = within(text, MAX_TRANSCRIPT), (*self.past, self.text)[-UNDO_STEPS:]
        return replace(self._fresh(), text=text, past=past, undone=(), naming=None)

    def _shelf_for(self, text: str) -> tuple[str, ...]:
        return shelved(self.shelf, self.text, text, lambda a, b: a.startswith(b.rstrip()))

    def _replaced(self, text: str) -> Self:
        return replace(self._written(text), shelf=self._shelf_for(text))

    def on_type(self, form: dict[str, str]) -> Self:
        text = form.get("text", self.text).replace("\r\n", "\n")
        if text == self.text:
            return self
        written = self._replaced(text) if sweeps(self.text, text) else self._written(text)
        written = replace(written, edited=page.edited_line(self.text, text))
        # Undo goes back a line at a time, not a letter at a time.
        typing_on = text.startswith(self.text) and self.text[-1:] not in ("", "\n")
        return replace(written, past=self.past) if typing_on else written

    def on_setup(self, form: dict[str, str]) -> Self:
        was = None if self.setup_problem else _Naming(self.seating, self.text, self.shelf)
        naming = self.naming or was
        now = replace(self._set_up(form), naming=naming)
        if not naming or now.setup_problem:
            return now
        text, *shelf = (
            renamed(it, naming.seating.names, now.seating.names, naming.seating.rules)
            for it in (naming.text, *naming.shelf)
        )
        if (text, *shelf) == (self.text, *self.shelf):
            return now
        text = within(text, MAX_TRANSCRIPT)
        # The steps of Undo hold the old names.
        return replace(now, text=text, shelf=tuple(shelf), past=(), undone=())

    def _set_up(self, form: dict[str, str]) -> Self:
        fields = {name: within(form[name]) for name in SeatingForm._fields if name in form}
        return replace(self._fresh(), setup=self.setup._replace(**fields), cell=None)

    def on_undo(self) -> Self:
        if not self.past and not self.text:
            return self
        # A reload forgets the steps, and then Undo takes off the last line.
        shorter = "".join(self.text.rstrip().splitlines(keepends=True)[:-1])
        text = self.past[-1] if self.past else shorter
        return replace(self._replaced(text), past=self.past[:-1], undone=(*self.undone, self.text))

    def on_redo(self) -> Self:
        if not self.undone:
            return self
        return replace(self._replaced(self.undone[-1]), undone=self.undone[:-1])

    def on_clear(self) -> Self:
        return self._replaced("") if self.text else self

    def on_bring_back(self, value: str) -> Self:
        return self._replaced(chosen(self.shelf, value)) if value else self

    def _seat(self, player: int | None) -> int:
        return int(one_of(player, range(len(self.seating.names)), "player"))

    def _rank(self, rank: str) -> str:
        return str(one_of(rank, self.seating.rules.ranks, "rank"))
