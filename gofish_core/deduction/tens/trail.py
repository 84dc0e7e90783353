"""The plain evidence in make-ten: an ask shows the partner, and cards leave one at a time."""

from ...engine import Rule, View
from ...engine import events as ev
from ..ranks.trail import Sign, Track, Trail, TrailMark
from .ledger import partners


class TensTrail(Trail):
    def __init__(self, view: View) -> None:
        self.partner = partners(view)
        super().__init__(view)

    def _give(self, tracks: dict[str, Track], rank: str, gave: TrailMark) -> None:
        if self.partner[rank] == rank:
            tracks[rank] = Track(gave)
        else:
            tracks[rank] = _one_fewer(tracks[rank])
            tracks[self.partner[rank]] = Track(gave._replace(sign=Sign.GAVE_PARTNER))

    def _book(self, event: ev.Booked) -> None:
        tracks, (low, high) = self.tracks[event.player], (card.rank for card in event.cards)
        booked = TrailMark(Sign.BOOKED, self._move, 2 if low == high else 1)
        for rank in dict.fromkeys((low, high)):
            self.books[rank].append(booked)
            # Nobody holds two 5s, or the number that they ask for.
            if event.rule is Rule.BOOK and rank in (self.partner[rank], self._wanted):
                tracks[rank] = Track(booked)
            else:
                for _ in range(booked.cards):
                    tracks[rank] = _one_fewer(tracks[rank])


def _one_fewer(track: Track) -> Track:
    """More of the rank may be left behind."""
    return Track(asked=track.asked, gains=track.gains[:-1]) if track.gains else Track()
