"""Why a cell of the grid reads as it does: a kind of reason, its facts and the moves behind it.

`certainties` decides what is certain. This module looks for the simplest argument that proves it
by itself, and says `WHOLE_COUNT` where it has none.

`Reasons(view).of(player, rank)` is quicker for many cells of one view. `.whether(player, rank)` and
`explain_whether` prove only that the rank is held or isn't, with nothing on how many. `cases_html`
draws a player's `cases`.

A reason's `kind` is one of these. Each is listed with what it shows, and its argument.

- `OWN_HAND` (either): The seat sees its own cards.
- `SEEN` (has): The card was seen going into a partly known hand.
- `ASKED` (has): They asked for the rank (in make-ten, its partner) and have given none away.
- `WAS_GIVEN`, `LUCKY_DRAW` (has): One to ask with, and those handed over or drawn in the open.
- `NOWHERE_ELSE` (has): The ocean is empty, and no other hand can hold more.
- `ONLY_RANK_LEFT` (has): Every unseen card is of this rank.
- `LEFT_OVER` (has): The other ranks can't fill the hand. At most four are listed, besides those in
  books.
- `DRAW_LEFT` (has): A drawn card is still in the hand, wasn't the rank fished for, and can be no
  other.
- `EMPTY_HAND`, `HAND_ACCOUNTED` (has none): The hand is empty, or all known.
- `BOOKED`, `RANK_ACCOUNTED` (has none): All four are in books, or known to be elsewhere.
- `REFUSED`, `GAVE_AWAY`, `PAIRED`, `GAVE_PARTNER` (has none): They said "Go fish", handed the rank
  over, laid its pair or (in make-ten) handed over its partner, and have made no secret draw since.
- `HAS_PARTNER` (has none): In make-ten: they still hold the card that they asked with, and the two
  would have made ten.
- `DRAW_KNOWN` (has none): Their one secret draw since they had none turned out to be another rank.
- `WHOLE_COUNT` (either): None of the above proves it, but nothing else fits every move.
- `UNCERTAIN` (might have): How many are unseen, and which dealt or drawn cards could be one.

A `Reason` also has these members.

- `limit`: Why an exact count is no more: `ONE_SHORT` (one more would have made a book), `ONE_DRAW`
  (only one secret draw could be the rank), `RANK_ACCOUNTED`, `HAND_ACCOUNTED` or `WHOLE_COUNT`
- `others`: In `LEFT_OVER`, each other rank's ceiling: none, the rest elsewhere, `ONE_SHORT`, or
  `FEW_DRAWS` since having none (a draw counts once for all ranks). The sufficient choice that cites
  fewest moves is given.
- `step`: The one other counted cell that an argument may rest on
- `plain`: False for a longer chain, which is `WHOLE_COUNT`. That is rare (see
  benchmarks/README.md).
"""

from collections.abc import Iterator
from dataclasses import replace

from ...engine import View
from ...engine.cards import SUITS
from .. import certainties, suspects
from ..certain import checked_seat
from ..ranks.trail import Sign
from .facts import Facts, Holding, Kind, Reason
from .room import draw_left, left_over, size_of

__all__ = ["Holding", "Kind", "Reason", "Reasons", "reason"]


class Reasons:
    """The reasons of one view. Asking it about many cells repeats no work."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._facts = Facts(view)
        self._certain = certainties(view)
        self._trail = self._facts.trail

    def of(self, player: int, rank: str) -> Reason:
        view = self._view
        cell = self._cell(checked_seat(player, view.players), view.rules.asking.read_in_deck(rank))
        if cell.least:
            return self._has(cell)
        return self._uncertain(cell) if cell.most else self._has_none(cell)

    def whether(self, player: int, rank: str) -> Reason:
        """Like `of`, for a question that is only whether the rank is held, and not how many."""
        why = self.of(player, rank)
        if not why.least or why.kind is Kind.OWN_HAND:
            return why
        some = Reason(Kind.WHOLE_COUNT, why.player, why.rank, 1, len(SUITS))
        holding = self._facts.holding(why.player, why.rank)
        if holding.asked:
            return replace(some, kind=Kind.ASKED, held=(holding._replace(cards=1, gains=()),))
        if holding.cards:
            return replace(some, kind=why.kind, held=why.held) if why.least == 1 else why
        return self._counted(some) or self._after_a_step(some) or some

    def _cell(self, player: int, rank: str) -> Reason:
        least, most = self._certain.least(player, rank), self._certain.most(player, rank)
        return Reason(Kind.WHOLE_COUNT, player, rank, least, most)

    def _has(self, cell: Reason) -> Reason:
        if self._facts.is_own_hand(cell.player):
            return replace(cell, kind=Kind.OWN_HAND)
        holding = self._facts.holding(cell.player, cell.rank)
        plain = replace(cell, held=(holding,) if holding.cards else ())
        if holding.cards < cell.least:
            counted = self._counted(cell) or self._after_a_step(cell) or plain
            if counted.kind in (Kind.LEFT_OVER, Kind.DRAW_LEFT) and cell.least == cell.most:
                whole_hand = cell.least == self._view.hand_sizes[cell.player]
                return replace(counted, limit=None if whole_hand else self._limit(cell))
            return counted
        plain = replace(plain, limit=self._limit(cell) if cell.least == cell.most else None)
        signs = {gain.sign for gain in holding.gains}
        if Sign.WAS_SEEN in signs:
            return replace(plain, kind=Kind.SEEN)
        if signs:
            return replace(plain, kind=Kind.LUCKY_DRAW if Sign.FISHED in signs else Kind.WAS_GIVEN)
        return replace(plain, kind=Kind.ASKED)

    def _counted(self, cell: Reason) -> Reason | None:
        """The shortest count that shows cards which nobody saw or heard of."""
        exact = self._cell(cell.player, cell.rank)
        whole = self._nowhere_else(exact) or self._only_rank_left(exact)
        if whole and cell == exact:
            return whole
        counts = whole, left_over(self._facts, cell), draw_left(self._facts, cell)
        return min(filter(None, counts), key=size_of, default=None)

    def _after_a_step(self, cell: Reason) -> Reason | None:
        """An argument that first needs one count of some other cell."""
        found = []
        for step in self._steps(cell):
            facts = self._facts.granting(step)
            if cell.least:
                why = left_over(facts, cell) or draw_left(facts, cell)
            else:
                why = _accounted(facts, cell)
            if why:
                found.append(replace(why, step=step))
        return min(found, key=size_of, default=None)

    def _steps(self, cell: Reason) -> Iterator[Reason]:
        for player in range(self._view.players):
            for rank in self._view.rules.ranks:
                if (player, rank) != (cell.player, cell.rank):
                    known, it = self._facts.holding(player, rank).cards, self._cell(player, rank)
                    for cards in range(known + 1, it.least + 1):
                        if step := self._counted(replace(it, least=cards, most=len(SUITS))):
                            yield step

    def _limit(self, cell: Reason) -> Reason | None:
        """Why a player has no more of the rank than they are known to hold."""
        track = self._trail.tracks[cell.player][cell.rank]
        if cell.least >= self._full(cell.rank):
            return None
        facts = self._facts.granting(cell)
        if one_short := _one_short(facts, cell):
            return one_short
        if accounted := _hand_accounted(facts, cell):
            return accounted
        held, books, unseen = facts.census(cell.rank)
        if not unseen:
            return replace(cell, kind=Kind.RANK_ACCOUNTED, held=held, books=books)
        draws = self._trail.secret_draws(track)
        gained = sum(gain.cards for gain in track.gains)
        if track.none and len(draws) == 1 and gained + 1 == cell.least:
            missed, drawn = tuple(draw.move for draw in track.missed), draws[0].move
            return replace(cell, kind=Kind.ONE_DRAW, none=track.none, drawn=drawn, missed=missed)
        return cell

    def _has_none(self, cell: Reason) -> Reason:
        held, books, unseen = self._facts.census(cell.rank)
        if not unseen and not held:
            return replace(cell, kind=Kind.BOOKED, books=books)
        if plain := self._facts.plainly_none(cell):
            return plain
        why = _accounted(self._facts, cell) or self._draw_known(cell) or self._after_a_step(cell)
        return why or cell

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
        if self._facts.is_own_hand(cell.player):
            return replace(cell, kind=Kind.OWN_HAND)
        plain = None if cell.most else self._facts.plainly_none(cell)
        proofs = plain, _one_short(self._facts, cell), _hand_accounted(self._facts, cell)
        return min(filter(None, proofs), key=size_of, default=None)

    def _full(self, rank: str) -> int:
        """So many of the rank that nobody would ask why there are no more."""
        return len(SUITS) if self._facts.has_partner(rank) else self._view.rules.book_size

    def _only_rank_left(self, cell: Reason) -> Reason | None:
        others = [self._facts.census(rank) for rank in self._view.rules.ranks if rank != cell.rank]
        if any(unseen for _, _, unseen in others):
            return None
        placed = [holding for held, _, _ in others for holding in held]
        return replace(cell, kind=Kind.ONLY_RANK_LEFT, held=tuple(placed))

    def _uncertain(self, cell: Reason) -> Reason:
        held, books, unseen = self._facts.census(cell.rank)
        none = self._trail.tracks[cell.player][cell.rank].none
        cell = replace(cell, kind=Kind.UNCERTAIN, held=held, books=books, unseen=unseen, none=none)
        return replace(cell, suspects=suspects(self._view, cell.player, cell.rank))


def _accounted(facts: Facts, cell: Reason) -> Reason | None:
    """None, because the whole rank or the whole hand is known."""
    held, books, unseen = facts.census(cell.rank)
    if unseen:
        return _hand_accounted(facts, cell)
    return replace(cell, kind=Kind.RANK_ACCOUNTED, held=held, books=books)


def _one_short(facts: Facts, cell: Reason) -> Reason | None:
    holding = facts.holding(cell.player, cell.rank)
    ceiling = facts.one_short(cell.player, cell.rank)
    if not ceiling or ceiling.most != holding.cards:
        return None
    return replace(cell, kind=Kind.ONE_SHORT, held=(holding,))


def _hand_accounted(facts: Facts, cell: Reason) -> Reason | None:
    held = facts.hand(cell.player)
    if sum(holding.cards for holding in held) < facts.view.hand_sizes[cell.player]:
        return None
    return replace(cell, kind=Kind.HAND_ACCOUNTED, held=held)


def reason(view: View, player: int, rank: str) -> Reason:
    """Why `player` has, can't have or might have `rank`, as far as `view` can tell."""
    return Reasons(view).of(player, rank)
