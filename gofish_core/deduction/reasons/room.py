"""Arguments from the room in a hand: what the other ranks can't fill must be this one.

A *ceiling* is a `Reason` whose `most` bounds a player's cards of one rank, or of a few together.
Every choice of ceilings is tried, and the one that cites least wins, so nothing is to spare.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import TypeVar

from ...engine.cards import SUITS
from ..ranks.trail import Draw, Sign
from .facts import Facts, Kind, Reason

MOST_RANKS_LISTED = 4  # a longer list is no simpler than the whole count
MOST_DRAWS_LISTED = 4

_T = TypeVar("_T")


def size_of(*reasons: Reason) -> tuple[int, int]:
    """How many moves a reader must look up, and then how many facts there are to check."""
    return len({move for why in reasons for move in why.moves}), sum(map(_facts_in, reasons))


def _facts_in(why: Reason) -> int:
    parts = (*why.others, *filter(None, (why.step, why.limit)))
    facts = (*why.held, *why.books, *why.missed, *why.draws, *filter(None, (why.none, why.drawn)))
    return 1 + len(facts) + sum(map(_facts_in, parts))


def left_over(facts: Facts, cell: Reason) -> Reason | None:
    """The other ranks can't fill the hand, so `cell.least` cards are left for this one."""
    size = facts.view.hand_sizes[cell.player]
    booked, in_play = _other_ranks(facts, cell)
    if len(in_play) > MOST_RANKS_LISTED:
        return None
    choices = product(*(_ceilings(facts, cell.player, rank) for rank in in_play))
    enough = (
        ceilings
        for ceilings in map(_draws_shared, choices)
        if sum(ceiling.most for ceiling in ceilings) <= size - cell.least
    )
    fewest = min(enough, key=lambda ceilings: size_of(*ceilings), default=None)
    if fewest is None:
        return None
    others = (*booked, *sorted(fewest, key=lambda ceiling: ceiling.most))
    return replace(cell, kind=Kind.LEFT_OVER, others=others, size=size)


def draw_left(facts: Facts, cell: Reason) -> Reason | None:
    """A card that is still in the hand wasn't the rank fished for, and can be nothing else."""
    booked, in_play = _other_ranks(facts, cell)
    if cell.least != 1 or len(in_play) > MOST_RANKS_LISTED:
        return None
    found = []
    for fished in in_play:
        for draw in facts.trail.tracks[cell.player][fished].missed:
            rest = [_not_drawn(facts, cell.player, it, draw) for it in in_play if it != fished]
            if draw.move > facts.trail.last_loss[cell.player] and all(rest):
                why = replace(cell, kind=Kind.DRAW_LEFT, drawn=draw.move, fished=fished)
                found.append(replace(why, others=(*booked, *filter(None, rest))))
    return min(found, key=size_of, default=None)


def _other_ranks(facts: Facts, cell: Reason) -> tuple[list[Reason], list[str]]:
    """Those that are all in books, and the rest."""
    booked, in_play = [], []
    for rank in facts.view.rules.ranks:
        if rank == cell.rank:
            continue
        if sum(book.cards for book in facts.trail.books[rank]) == len(SUITS):
            booked.append(Reason(Kind.BOOKED, cell.player, rank, 0, 0))
        else:
            in_play.append(rank)
    return booked, in_play


def _not_drawn(facts: Facts, player: int, rank: str, draw: Draw) -> Reason | None:
    """Why a card that the player drew, and has kept, isn't of this rank."""
    track, holding = facts.trail.tracks[player][rank], facts.holding(player, rank)
    if track.none and track.none.move > draw.move:
        return Reason(Kind.REFUSED, player, rank, 0, 0, none=track.none)
    full = facts.one_short(player, rank)
    if full and full.most == holding.cards and holding.asked and holding.moves[-1] < draw.move:
        return replace(full, least=full.most, held=(holding,))
    nones = (ceiling for ceiling in _ceilings(facts, player, rank) if not ceiling.most)
    return min(nones, key=size_of, default=None)


def _ceilings(facts: Facts, player: int, rank: str) -> list[Reason]:
    ceilings = [
        facts.plainly_none(Reason(Kind.WHOLE_COUNT, player, rank, 0, 0)),
        facts.one_short(player, rank),
        *_copies_elsewhere(facts, player, rank),
        *_few_draws(facts, player, rank),
    ]
    return list(filter(None, ceilings))


def _copies_elsewhere(facts: Facts, player: int, rank: str) -> Iterator[Reason]:
    everywhere, books, _ = facts.census(rank)
    for held in _subsets([holding for holding in everywhere if holding.player != player]):
        for laid in _subsets(books):
            most = len(SUITS) - sum(it.cards for it in held) - sum(it.cards for it in laid)
            yield Reason(Kind.RANK_ACCOUNTED, player, rank, 0, most, held=held, books=laid)


def _few_draws(facts: Facts, player: int, rank: str) -> Iterator[Reason]:
    """Since they had none, each one must have come in plain sight or in a secret draw."""
    track = facts.trail.tracks[player][rank]
    secret = [draw for draw in track.draws if draw in facts.trail.secret]
    if not track.none or len(secret) > MOST_DRAWS_LISTED:
        return
    if any(gain.sign is Sign.WAS_SEEN for gain in track.gains):
        return
    gained = sum(gain.cards for gain in track.gains)
    gains = facts.holding(player, rank)._replace(cards=gained, asked=None, gains=tuple(track.gains))
    for missed in _subsets(track.missed):
        draws = tuple(draw.move for draw in secret if draw not in missed)
        if draws or gained or missed:
            why = Reason(Kind.FEW_DRAWS, player, rank, 0, gained + len(draws), none=track.none)
            moves = tuple(draw.move for draw in missed)
            yield replace(why, held=(gains,) if gained else (), draws=draws, missed=moves)


def _draws_shared(ceilings: Sequence[Reason]) -> Sequence[Reason]:
    """One drawn card can't be two ranks, so ceilings that count the same draws become one."""
    sharing = [ceiling for ceiling in ceilings if ceiling.draws]
    moves = {move for ceiling in sharing for move in ceiling.draws}
    draws = [m for m in sorted(moves) for _ in range(max(it.draws.count(m) for it in sharing))]
    twice = sum(len(ceiling.draws) for ceiling in sharing) - len(draws)
    if not twice:
        return ceilings
    together = Reason(
        Kind.FEW_DRAWS,
        sharing[0].player,
        sharing[0].rank,
        0,
        sum(ceiling.most for ceiling in sharing) - twice,
        others=tuple(replace(ceiling, draws=()) for ceiling in sharing),
        draws=tuple(draws),
    )
    return [*(ceiling for ceiling in ceilings if not ceiling.draws), together]


def _subsets(items: Sequence[_T]) -> Iterator[tuple[_T, ...]]:
    for count in range(len(items) + 1):
        yield from combinations(items, count)
