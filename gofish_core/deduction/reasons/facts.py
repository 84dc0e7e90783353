"""What reasons are made of, and the facts that anyone at the table can simply point to."""

from copy import copy
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Self

from ...engine import Rule, View
from ...engine.cards import SUITS
from ..certain import Suspects
from ..families import family
from ..ranks.ledger import may_lay_a_book
from ..ranks.trail import Sign, TrailMark, Unmasking


class Kind(Enum):
    """Roughly from the easiest to the hardest."""

    OWN_HAND = "own_hand"
    SEEN = "seen"
    EMPTY_HAND = "empty_hand"
    BOOKED = "booked"
    ASKED = "asked"
    REFUSED = "refused"
    GAVE_AWAY = "gave_away"
    WAS_GIVEN = "was_given"
    LUCKY_DRAW = "lucky_draw"
    PAIRED = "paired"
    HAS_PARTNER = "has_partner"
    GAVE_PARTNER = "gave_partner"
    RANK_ACCOUNTED = "rank_accounted"
    HAND_ACCOUNTED = "hand_accounted"
    NOWHERE_ELSE = "nowhere_else"
    ONLY_RANK_LEFT = "only_rank_left"
    LEFT_OVER = "left_over"
    DRAW_KNOWN = "draw_known"
    DRAW_LEFT = "draw_left"
    ONE_SHORT = "one_short"  # only as a limit or a ceiling
    ONE_DRAW = "one_draw"  # only as a limit
    FEW_DRAWS = "few_draws"  # only as a ceiling
    WHOLE_COUNT = "whole_count"
    UNCERTAIN = "uncertain"


_LEFT_WITH_NONE = {
    Sign.REFUSED: Kind.REFUSED,
    Sign.GAVE: Kind.GAVE_AWAY,
    Sign.BOOKED: Kind.PAIRED,
    Sign.GAVE_PARTNER: Kind.GAVE_PARTNER,
}


class Holding(NamedTuple):
    """Cards that a player plainly holds: one for the ask, if there is one, and each gain."""

    player: int
    rank: str
    cards: int
    asked: int | None
    gains: tuple[TrailMark, ...]

    @property
    def moves(self) -> tuple[int, ...]:
        shown = (gain.move for gain in self.gains if gain.sign is not Sign.WAS_SEEN)
        return _in_order(self.asked or 0, *shown)


@dataclass(frozen=True)
class Reason:
    """`player` has from `least` to `most` of `rank`. Each kind fills only the facts it needs."""

    kind: Kind
    player: int
    rank: str
    least: int
    most: int
    held: tuple[Holding, ...] = ()
    books: tuple[TrailMark, ...] = ()
    none: TrailMark | None = None  # when the player was last left with none of the rank
    emptied: int = 0  # the move on which the player's last card left
    shown_draws: tuple[int, ...] = ()  # moves since `none` whose draws were no secret
    unmasked: Unmasking | None = None
    missed: tuple[int, ...] = ()  # moves that fished for the rank and showed nothing
    drawn: int = 0  # the move of the only secret draw since `none` that could be the rank
    draws: tuple[int, ...] = ()  # or, for a ceiling, the move of each such draw
    fished: str = ""  # the rank that was asked for before that draw
    step: "Reason | None" = None  # proves one of `held` that nobody saw
    limit: "Reason | None" = None  # for an exact count, why there are no more
    others: tuple["Reason", ...] = ()  # why each other player, or rank, has none or no more
    size: int = 0  # of the hand that the other ranks can't fill
    unseen: int = 0
    suspects: Suspects | None = None

    @property
    def certain(self) -> bool:
        return self.kind is not Kind.UNCERTAIN

    @property
    def plain(self) -> bool:
        """Is all of it argued, with nothing left to the whole count?"""
        return self.kind is not Kind.WHOLE_COUNT and (not self.limit or self.limit.plain)

    @property
    def moves(self) -> tuple[int, ...]:
        """The moves cited, in order and counting from 1. The deal is no move."""
        return _in_order(
            *(move for holding in self.held for move in holding.moves),
            *(clue.move for clue in (*self.books, self.none) if clue),
            *(move for other in self.others for move in other.moves),
            *(self.unmasked.moves if self.unmasked else ()),
            *self.shown_draws,
            self.emptied,
            *self.missed,
            self.drawn,
            *self.draws,
            *(self.step.moves if self.step else ()),
            *(self.suspects.drawn if self.suspects else ()),
            *(self.limit.moves if self.limit else ()),
        )


def _in_order(*moves: int) -> tuple[int, ...]:
    return tuple(sorted(set(moves) - {0}))


class Facts:
    """What one view shows with no counting."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.trail = family(view.rules).trail(view)
        self._granted: Holding | None = None

    def granting(self, step: Reason) -> Self:
        """The same facts, and a holding that has been proved by counting."""
        facts = copy(self)
        if step.least > self.holding(step.player, step.rank).cards:
            facts._granted = Holding(step.player, step.rank, step.least, None, ())
        return facts

    def plainly_none(self, cell: Reason) -> Reason | None:
        player, track = cell.player, self.trail.tracks[cell.player][cell.rank]
        if not self.view.hand_sizes[player]:
            return replace(cell, kind=Kind.EMPTY_HAND, emptied=self.trail.last_loss[player])
        if self.is_own_hand(player):
            return replace(cell, kind=Kind.OWN_HAND)
        if self.has_partner(cell.rank):
            holding = self.holding(player, self.trail.partner[cell.rank])
            if holding.asked and not may_lay_a_book(self.view, player):
                return replace(cell, kind=Kind.HAS_PARTNER, held=(holding,))
        if track.none and not (track.known or track.missed or self.trail.secret_draws(track)):
            draws = _in_order(*(draw.move for draw in track.draws))
            kind = _LEFT_WITH_NONE[track.none.sign]
            return replace(cell, kind=kind, none=track.none, shown_draws=draws)
        return None

    def one_short(self, player: int, rank: str) -> Reason | None:
        """The most of a rank that a hand can keep without making a book."""
        last, most = self.view.events[-1], self.view.rules.book_size - 1
        if self.has_partner(rank):
            return None
        if last.rule in (Rule.DEAL, Rule.DEALT_BOOK) or may_lay_a_book(self.view, player):
            return None
        return Reason(Kind.ONE_SHORT, player, rank, 0, most)

    def has_partner(self, rank: str) -> bool:
        """Do this rank's books take a card of another rank?"""
        return self.trail.partner.get(rank, rank) != rank

    def census(self, rank: str) -> tuple[tuple[Holding, ...], tuple[TrailMark, ...], int]:
        """Who plainly holds the rank, its books, and how many copies that leaves."""
        everyone = (self.holding(player, rank) for player in range(self.view.players))
        held = tuple(holding for holding in everyone if holding.cards)
        books = tuple(self.trail.books[rank])
        placed = sum(holding.cards for holding in held) + sum(book.cards for book in books)
        return held, books, len(SUITS) - placed

    def hand(self, player: int) -> tuple[Holding, ...]:
        holdings = (self.holding(player, rank) for rank in self.view.rules.ranks)
        return tuple(holding for holding in holdings if holding.cards)

    def holding(self, player: int, rank: str) -> Holding:
        if self._granted and self._granted[:2] == (player, rank):
            return self._granted
        track = self.trail.tracks[player][rank]
        if self.is_own_hand(player):
            gains = (TrailMark(Sign.WAS_SEEN, 0, track.known),)
            return Holding(player, rank, track.known, None, gains)
        return Holding(player, rank, track.known, track.asked, tuple(track.gains))

    def is_own_hand(self, player: int) -> bool:
        """A followed game can have a seat that wasn't told all of its own cards."""
        if player != self.view.seat:
            return False
        known = sum(track.known for track in self.trail.tracks[player].values())
        return known == self.view.hand_sizes[player] == len(self.view.hand)
