"""The plain evidence in a view: who has shown which rank, and on which move.

Moves count from 1, as in the log. Move 0 is the deal, and a draw to an empty hand belongs to the
move before it.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from ...engine import Card, Rule, View
from ...engine import events as ev


class Sign(Enum):
    """What a player did that tells the table about one rank."""

    ASKED = "asked"
    WAS_GIVEN = "was_given"
    FISHED = "fished"
    WAS_SEEN = "was_seen"
    REFUSED = "refused"
    GAVE = "gave"
    GAVE_PARTNER = "gave_partner"  # in make-ten
    BOOKED = "booked"


class TrailMark(NamedTuple):
    sign: Sign
    move: int
    cards: int = 0


class Draw(NamedTuple):
    move: int
    event: int  # its place in the view, since one move can hold two draws


class Unmasking(NamedTuple):
    """A secret draw is known to be `rank`: it is all that came between none and some."""

    rank: str
    none: TrailMark
    drawn: int
    some: TrailMark

    @property
    def moves(self) -> tuple[int, ...]:
        return self.none.move, self.drawn, self.some.move


@dataclass
class Track:
    """One player and one rank, since the last time that they were left with none of it."""

    none: TrailMark | None = None
    asked: int | None = None  # the latest ask before any gain, which proves one card more
    gains: list[TrailMark] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    missed: list[Draw] = field(default_factory=list)  # fished for this rank, and not shown

    @property
    def known(self) -> int:
        return (self.asked is not None) + sum(gain.cards for gain in self.gains)


class Trail:
    """Every track in a view, with the books and with what is known of each draw."""

    partner: Mapping[str, str] = {}  # where a book is two ranks, the other one

    def __init__(self, view: View) -> None:
        self.tracks = [{rank: Track() for rank in view.rules.ranks} for _ in range(view.players)]
        self.books: dict[str, list[TrailMark]] = defaultdict(list)
        self.secret: set[Draw] = set()
        self.unmasked: dict[Draw, Unmasking] = {}
        self.last_loss = [0] * view.players
        self._move, self._asker, self._wanted = 0, 0, ""
        self._asking = view.rules.asking
        self._lucky_is_shown = view.rules.lucky_draw == "shown"
        self._fresh: Draw | None = None  # a secret draw that the very next event may show
        for place, event in enumerate(view.events):
            self._watch(place, event)

    def _watch(self, place: int, event: ev.Event) -> None:
        fresh, self._fresh = self._fresh, None
        match event:
            case ev.Dealt(player, Card(rank)):
                self.tracks[player][rank].gains.append(TrailMark(Sign.WAS_SEEN, 0, 1))
            case ev.Drew():
                self._draw(event, Draw(self._move, place))
            case ev.Asked(player, _, wanted):
                self._move, self._wanted, self._asker = self._move + 1, wanted, player
                if len(shown := self._asking.shown_by(wanted)) == 1:
                    self._asked_with(self.tracks[player][shown[0]], shown[0])
            case ev.ToldToFish(player, _, rank):
                self.tracks[player][rank] = Track(TrailMark(Sign.REFUSED, self._move))
            case ev.HandedOver(player, asker, cards):
                rank, gave = cards[0].rank, TrailMark(Sign.GAVE, self._move, len(cards))
                if not self.tracks[player][rank].known:
                    self._unmask(self.tracks[player][rank], rank, gave)
                self._give(self.tracks[player], rank, gave)
                self.tracks[asker][rank].gains.append(gave._replace(sign=Sign.WAS_GIVEN))
                self.last_loss[player] = self._move
            case ev.Showed(player, card) if fresh:
                self.secret.remove(fresh)
                self.tracks[player][card.rank].gains.append(TrailMark(Sign.FISHED, self._move, 1))
            case ev.Booked():
                if fresh:
                    self.secret.remove(fresh)
                self._book(event)
                self.last_loss[event.player] = self._move
            case _ if fresh and self._lucky_is_shown:
                self.tracks[self._asker][self._wanted].missed.append(fresh)

    def _asked_with(self, track: Track, rank: str) -> None:
        if not track.known:
            self._unmask(track, rank, TrailMark(Sign.ASKED, self._move))
        if not track.gains:
            track.asked = self._move

    def _give(self, tracks: dict[str, Track], rank: str, gave: TrailMark) -> None:
        tracks[rank] = Track(gave)

    def _draw(self, event: ev.Drew, draw: Draw) -> None:
        tracks = self.tracks[event.player]
        for track in tracks.values():
            track.draws.append(draw)
        if event.card:
            tracks[event.card.rank].gains.append(TrailMark(Sign.WAS_SEEN, draw.move, 1))
        else:
            self.secret.add(draw)
            self._fresh = draw if event.rule is Rule.GO_FISH else None

    def _book(self, event: ev.Booked) -> None:
        booked = TrailMark(Sign.BOOKED, self._move, len(event.cards))
        tracks = self.tracks[event.player]
        self.books[event.book].append(booked)
        if event.rule is Rule.DEALT_BOOK:
            # A dealt pair can leave a third card behind.
            del tracks[event.book].gains[: booked.cards]
        else:
            tracks[event.book] = Track(booked)

    def _unmask(self, track: Track, rank: str, some: TrailMark) -> None:
        draws = self.secret_draws(track)
        if track.none and len(draws) == 1:
            self.unmasked[draws[0]] = Unmasking(rank, track.none, draws[0].move, some)

    def secret_draws(self, track: Track) -> list[Draw]:
        """The draws that may have added to a track without anyone seeing."""
        return [draw for draw in track.draws if draw in self.secret and draw not in track.missed]
