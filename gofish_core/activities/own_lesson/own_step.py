"""One step of a teacher's lesson, as data."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ...engine import Refusal
from ...locale.direction import authored, verbatim
from ..library.step_position import StepPosition
from ..names import same_name

MAX_NAME = 60  # characters, as are the next three
MAX_WORDS = 300  # also of a hint, and of the reply to a choice
MAX_NOTES = 2000
MAX_LABEL = 40
MAX_CHOICES = 6

# Controls, and the marks that would turn the rest of a page round.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\u200b\u202a-\u202e\u2066-\u2069]"
)


class Kind(StrEnum):
    WATCH = "watch"
    MUST = "must"  # must, can't or maybe
    LIKELY = "likely"
    WHICH_ASK = "which_ask"
    CHOICES = "choices"


class Shipped(NamedTuple):
    """A step, puzzle or desk position of the course."""

    notebook: str
    name: str


class Option(NamedTuple):
    label: str
    right: bool = False
    reply: str = ""


def tidied(text: str, most: int, *, lines: bool = False) -> str:
    """Typed text as it is kept: on one line, unless it may have `lines`."""
    if not isinstance(text, str):
        raise Refusal("Words must be text.")
    plain = unicodedata.normalize("NFC", _UNWANTED.sub("", text))
    tidy = (
        ("\n" if lines else " ")
        .join(" ".join(it.split()) for it in plain.splitlines() if lines or it.strip())
        .strip()
    )
    if len(tidy) > most:
        raise Refusal(
            "“{start}…” has {length:,} characters. The limit is {most:,}.",
            start=tidy[:20],
            length=len(tidy),
            most=most,
        )
    return tidy


@dataclass(frozen=True)
class OwnStep:
    """Making one checks its form. `steps.step_of` says whether the clues settle it."""

    id: str  # lasts through renaming and reordering
    source: StepPosition | Shipped
    kind: Kind = Kind.WATCH  # a shipped step keeps its own
    name: str = ""
    words: str = ""  # before a question of the solver's, and in place of any other step's
    notes: str = ""  # for the teacher alone
    hint: str = ""
    spot: tuple[int, str] | None = None  # the seat and rank that MUST and LIKELY ask about
    choices: tuple[Option, ...] = ()
    start: int | None = None  # the event that WATCH plays from. By default it stands still.
    ours: bool = False  # a plan's, whose name and words follow each reader's language

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9]{1,8}", self.id):
            raise Refusal("A step's id is up to 8 small letters and digits.")
        position = self.source if isinstance(self.source, StepPosition) else None
        kind = Kind(self.kind) if position else Kind.WATCH
        settled: dict[str, object] = {
            "kind": kind,
            "ours": self.ours is True,
            "name": tidied(self.name, MAX_NAME),
            "words": tidied(self.words, MAX_WORDS),
            "notes": tidied(self.notes, MAX_NOTES, lines=True),
            "hint": tidied(self.hint, MAX_WORDS),
            "spot": self._spot(position) if position and kind in (Kind.MUST, Kind.LIKELY) else None,
            "choices": self._choices() if kind is Kind.CHOICES else (),
            "start": self._start(position) if position and kind is Kind.WATCH else None,
        }
        if isinstance(self.source, Shipped):
            settled["source"] = Shipped(*(tidied(it, 200) for it in self.source))
        for name, value in settled.items():
            object.__setattr__(self, name, value)
        if kind is Kind.CHOICES and not self.words:
            raise Refusal("Type the question that these choices answer.")

    def marked(self, text: str) -> str:
        """Its name or its words, for `looked_up`."""
        return authored(text) if self.ours else verbatim(text)

    def _spot(self, position: StepPosition) -> tuple[int, str]:
        seat, rank = self.spot or (None, "")
        game = position.game
        if type(seat) is not int or not 0 <= seat < game.players or rank not in game.rules.ranks:
            raise Refusal("Choose a player and a rank of this position to ask about.")
        return seat, rank

    def _start(self, position: StepPosition) -> int | None:
        start = self.start
        if start is not None and (type(start) is not int or not 0 <= start <= position.shown):
            raise Refusal("A step can't start after it stops.")
        return start

    def _choices(self) -> tuple[Option, ...]:
        options = tuple(
            Option(tidied(label, MAX_LABEL), right is True, tidied(reply, MAX_WORDS))
            for label, right, reply in self.choices
        )
        if not 2 <= len(options) <= MAX_CHOICES:
            raise Refusal("A question has from 2 to {most} choices.", most=MAX_CHOICES)
        for at, option in enumerate(options):
            if not option.label:
                raise Refusal("Choice {number} is empty.", number=at + 1)
            if any(same_name(option.label, it.label) for it in options[:at]):
                raise Refusal("Two choices read “{label}”. Change one of them.", label=option.label)
        if not any(option.right for option in options):
            raise Refusal("Mark at least one choice as right.")
        return options

    def to_data(self) -> dict[str, Any]:
        """Whatever is empty is left out."""
        if isinstance(self.source, Shipped):
            source: dict[str, Any] = {"shipped": list(self.source)}
        else:
            source = {"kind": self.kind.value, "position": self.source.to_data()}
        data = {
            "id": self.id,
            "name": self.name,
            "words": self.words,
            "notes": self.notes,
            "hint": self.hint,
            "spot": self.spot and list(self.spot),
            "choices": [list(option) for option in self.choices],
            "start": self.start,
            "ours": self.ours or None,
        }
        return {key: it for key, it in data.items() if it not in (None, "", [])} | source

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "OwnStep":
        shipped = "shipped" in data
        return cls(
            data["id"],
            Shipped(*data["shipped"]) if shipped else StepPosition.from_data(data["position"]),
            Kind.WATCH if shipped else Kind(data["kind"]),
            **{key: data[key] for key in _OPTIONAL if key in data},
        )


_OPTIONAL = ("name", "words", "notes", "hint", "spot", "choices", "start", "ours")
