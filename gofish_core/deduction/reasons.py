"""Why a cell of the grid reads as it does: a kind of reason, its facts and the moves behind it.

`certainties` decides what is certain. This module looks for the simplest argument that proves it
by itself, and says `WHOLE_COUNT` where it has none.
"""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from ..engine import Refusal, Rule, View
from ..engine import events as ev
from ..engine.cards import SUITS
from .certain import Suspects, certainties, checked_rank, checked_seat, suspects
from .reasons_tens import TensTrail
from .reasons_trail import Clue, Sign, Trail, Unmasking
from .tens import may_lay_a_book, partners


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
    ONE_SHORT = "one_short"  # only as a limit
    ONE_DRAW = "one_draw"  # only as a limit
    WHOLE_COUNT = "whole_count"
    UNCERTAIN = "uncertain"


MOST_RANKS_LISTED = 4  # a longer list is no simpler than the whole count
_GAINS = (ev.Drew, ev.Showed, ev.HandedOver)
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
    gains: tuple[Clue, ...]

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
    books: tuple[Clue, ...] = ()
    none: Clue | None = None  # when the player was last left with none of the rank
    emptied: int = 0  # the move on which the player's last card left
    shown_draws: tuple[int, ...] = ()  # moves since `none` whose draws were no secret
    unmasked: Unmasking | None = None
    missed: tuple[int, ...] = ()  # moves that fished for the rank and showed nothing
    drawn: int = 0  # the move of the only secret draw since `none` that could be the rank
    limit: "Reason | None" = None  # for an exact count, why there are no more
    others: tuple["Reason", ...] = ()  # why each other player, or rank, has none or no more
    size: int = 0  # of the hand that the other ranks can't fill
    unseen: int = 0
    suspects: Suspects | None = None

    @property
    def certain(self) -> bool:
        return self.kind is not Kind.UNCERTAIN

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
            *(self.suspects.drawn if self.suspects else ()),
            *(self.limit.moves if self.limit else ()),
        )


def _in_order(*moves: int) -> tuple[int, ...]:
    return tuple(sorted(set(moves) - {0}))


class Reasons:
    """The reasons of one view. Asking it about many cells repeats no work."""

    def __init__(self, view: View) -> None:
        self._view = view
        if view.rules.exact:
            raise Refusal("In this game an ask names a card, so there are no reasons by rank.")
        self._certain = certainties(view)
        self._partner = partners(view)
        self._trail = TensTrail(view) if self._partner else Trail(view)

    def of(self, player: int, rank: str) -> Reason:
        view = self._view
        cell = self._cell(checked_seat(player, view.players), checked_rank(rank, view.rules))
        if cell.least:
            return self._has(cell)
        return self._uncertain(cell) if cell.most else self._has_none(cell)

    def _cell(self, player: int, rank: str) -> Reason:
        least, most = self._certain.least(player, rank), self._certain.most(player, rank)
        return Reason(Kind.WHOLE_COUNT, player, rank, least, most)

    def _has(self, cell: Reason) -> Reason:
        if self._is_own_hand(cell.player):
            return replace(cell, kind=Kind.OWN_HAND)
        holding = self._holding(cell.player, cell.rank)
        plain = replace(cell, held=(holding,) if holding.cards else ())
        if holding.cards < cell.least:
            counted = self._nowhere_else(cell) or self._only_rank_left(cell)
            return counted or self._left_over(cell) or plain
        plain = replace(plain, limit=self._limit(cell) if cell.least == cell.most else None)
        signs = {gain.sign for gain in holding.gains}
        if Sign.WAS_SEEN in signs:
            return replace(plain, kind=Kind.SEEN)
        if signs:
            return replace(plain, kind=Kind.LUCKY_DRAW if Sign.FISHED in signs else Kind.WAS_GIVEN)
        misses = () if plain.limit else self._trail.tracks[cell.player][cell.rank].missed
        missed = tuple(draw.move for draw in misses if draw.move == holding.asked)
        return replace(plain, kind=Kind.ASKED, missed=missed)

    def _limit(self, cell: Reason) -> Reason | None:
        """Why a player has no more of the rank than they plainly hold."""
        track = self._trail.tracks[cell.player][cell.rank]
        if cell.least >= self._full(cell.rank):
            return None
        if one_short := self._one_short(cell):
            return one_short
        if accounted := self._hand_accounted(cell):
            return accounted
        held, books, unseen = self._census(cell.rank)
        if not unseen:
            return replace(cell, kind=Kind.RANK_ACCOUNTED, held=held, books=books)
        draws = self._trail.secret_draws(track)
        if track.none and track.asked and len(draws) == 1:
            missed, drawn = tuple(draw.move for draw in track.missed), draws[0].move
            return replace(cell, kind=Kind.ONE_DRAW, none=track.none, drawn=drawn, missed=missed)
        return cell

    def _has_none(self, cell: Reason) -> Reason:
        held, books, unseen = self._census(cell.rank)
        if not unseen and not held:
            return replace(cell, kind=Kind.BOOKED, books=books)
        if plain := self._plainly_none(cell):
            return plain
        if not unseen:
            return replace(cell, kind=Kind.RANK_ACCOUNTED, held=held, books=books)
        return self._hand_accounted(cell) or self._draw_known(cell) or cell

    def _plainly_none(self, cell: Reason) -> Reason | None:
        player, track = cell.player, self._trail.tracks[cell.player][cell.rank]
        if not self._view.hand_sizes[player]:
            return replace(cell, kind=Kind.EMPTY_HAND, emptied=self._trail.last_loss[player])
        if self._is_own_hand(player):
            return replace(cell, kind=Kind.OWN_HAND)
        if self._has_partner(cell.rank):
            holding = self._holding(player, self._partner[cell.rank])
            if holding.asked and not may_lay_a_book(self._view, player):
                return replace(cell, kind=Kind.HAS_PARTNER, held=(holding,))
        if track.none and not (track.known or track.missed or self._trail.secret_draws(track)):
            draws = _in_order(*(draw.move for draw in track.draws))
            kind = _LEFT_WITH_NONE[track.none.sign]
            return replace(cell, kind=kind, none=track.none, shown_draws=draws)
        return None

    def _hand_accounted(self, cell: Reason) -> Reason | None:
        held = self._hand(cell.player)
        if sum(holding.cards for holding in held) < self._view.hand_sizes[cell.player]:
            return None
        return replace(cell, kind=Kind.HAND_ACCOUNTED, held=held)

    def _draw_known(self, cell: Reason) -> Reason | None:
        track = self._trail.tracks[cell.player][cell.rank]
        draws = [*self._trail.secret_draws(track), *track.missed]
        if track.none and len(draws) == 1 and (unmasked := self._trail.unmasked.get(draws[0])):
            return replace(cell, kind=Kind.DRAW_KNOWN, none=track.none, unmasked=unmasked)
        return None

    def _nowhere_else(self, cell: Reason) -> Reason | None:
        if self._view.ocean_size:
            return None
        others = []
        for player in range(self._view.players):
            if player != cell.player:
                if not (other := self._no_more(self._cell(player, cell.rank))):
                    return None
                others.append(other)
        books = tuple(self._trail.books[cell.rank])
        return replace(cell, kind=Kind.NOWHERE_ELSE, books=books, others=tuple(others))

    def _no_more(self, cell: Reason) -> Reason | None:
        """A plain proof that a player holds exactly `cell.least` of the rank."""
        if not self._view.hand_sizes[cell.player]:
            return replace(cell, kind=Kind.EMPTY_HAND)
        if self._is_own_hand(cell.player):
            return replace(cell, kind=Kind.OWN_HAND)
        plain = None if cell.most else self._plainly_none(cell)
        return plain or self._one_short(cell) or self._hand_accounted(cell)

    def _one_short(self, cell: Reason) -> Reason | None:
        view, holding = self._view, self._holding(cell.player, cell.rank)
        if self._has_partner(cell.rank) or holding.cards != view.rules.book_size - 1:
            return None
        if type(view.events[-1]) in _GAINS or view.events[-1].rule in (Rule.DEAL, Rule.DEALT_BOOK):
            return None  # a book may follow
        return replace(cell, kind=Kind.ONE_SHORT, held=(holding,))

    def _has_partner(self, rank: str) -> bool:
        """Do this rank's books take a card of another rank?"""
        return self._partner.get(rank, rank) != rank

    def _full(self, rank: str) -> int:
        """So many of the rank that nobody would ask why there are no more."""
        return len(SUITS) if self._has_partner(rank) else self._view.rules.book_size

    def _only_rank_left(self, cell: Reason) -> Reason | None:
        others = [self._census(rank) for rank in self._view.rules.ranks if rank != cell.rank]
        if any(unseen for _, _, unseen in others):
            return None
        own = [holding for holding in self._hand(cell.player) if holding.rank == cell.rank]
        placed = [holding for held, _, _ in others for holding in held]
        return replace(cell, kind=Kind.ONLY_RANK_LEFT, held=(*own, *placed))

    def _left_over(self, cell: Reason) -> Reason | None:
        """The other ranks can't fill the hand, so what is left over is this one."""
        rules, size = self._view.rules, self._view.hand_sizes[cell.player]
        others = [self._at_most(cell.player, rank) for rank in rules.ranks if rank != cell.rank]
        in_play = sum(other.kind is not Kind.BOOKED for other in others)
        if in_play > MOST_RANKS_LISTED or size - sum(other.most for other in others) < cell.least:
            return None
        limit = cell if cell.least == cell.most < min(size, self._full(cell.rank)) else None
        others.sort(key=lambda other: other.most)
        return replace(cell, kind=Kind.LEFT_OVER, others=tuple(others), limit=limit, size=size)

    def _at_most(self, player: int, rank: str) -> Reason:
        """A plain ceiling, in `most`, on a player's cards of the rank."""
        held, books, unseen = self._census(rank)
        if not unseen and not held:
            return Reason(Kind.BOOKED, player, rank, 0, 0)
        if none := self._plainly_none(Reason(Kind.WHOLE_COUNT, player, rank, 0, 0)):
            return none
        elsewhere = tuple(holding for holding in held if holding.player != player)
        most = unseen + self._holding(player, rank).cards
        return Reason(Kind.RANK_ACCOUNTED, player, rank, 0, most, held=elsewhere, books=books)

    def _uncertain(self, cell: Reason) -> Reason:
        held, books, unseen = self._census(cell.rank)
        none = self._trail.tracks[cell.player][cell.rank].none
        cell = replace(cell, kind=Kind.UNCERTAIN, held=held, books=books, unseen=unseen, none=none)
        return replace(cell, suspects=suspects(self._view, cell.player, cell.rank))

    def _census(self, rank: str) -> tuple[tuple[Holding, ...], tuple[Clue, ...], int]:
        """Who plainly holds the rank, its books, and how many copies that leaves."""
        everyone = (self._holding(player, rank) for player in range(self._view.players))
        held = tuple(holding for holding in everyone if holding.cards)
        books = tuple(self._trail.books[rank])
        placed = sum(holding.cards for holding in held) + sum(book.cards for book in books)
        return held, books, len(SUITS) - placed

    def _hand(self, player: int) -> tuple[Holding, ...]:
        holdings = (self._holding(player, rank) for rank in self._view.rules.ranks)
        return tuple(holding for holding in holdings if holding.cards)

    def _holding(self, player: int, rank: str) -> Holding:
        track = self._trail.tracks[player][rank]
        if self._is_own_hand(player):
            gains = (Clue(Sign.WAS_SEEN, 0, track.known),)
            return Holding(player, rank, track.known, None, gains)
        return Holding(player, rank, track.known, track.asked, tuple(track.gains))

    def _is_own_hand(self, player: int) -> bool:
        """A followed game can have a seat that wasn't told all of its own cards."""
        if player != self._view.seat:
            return False
        known = sum(track.known for track in self._trail.tracks[player].values())
        return known == self._view.hand_sizes[player] == len(self._view.hand)


def reason(view: View, player: int, rank: str) -> Reason:
    """Why `player` has, can't have or might have `rank`, as far as `view` can tell."""
    return Reasons(view).of(player, rank)
