"""A book that nobody entered shows up as an impossible move, often much later. Which was it?"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...engine import events as ev
from ...engine.following import Drawn, Followed, Laid, Said, Seating, follow_record
from .conflicts import Opening, check, checked, fits


class Forgotten(NamedTuple):
    book: Laid
    move: int  # the first that could have completed it; 0 is the deal


@lru_cache(maxsize=8)
def forgotten(seating: Seating, opening: Opening, moves: tuple[Said, ...]) -> list[Forgotten]:
    """The books that let the record go furthest past its impossible move, the likeliest first."""
    heard = checked(seating, opening, moves)
    bad = len(heard.ends)
    if not heard.conflict or not bad:
        return []
    best: dict[Laid, tuple[int, int]] = {}  # how far the record then goes, and from which move
    for book, move in _candidates(heard, moves[:bad]):
        if book in best and best[book][0] > len(moves):
            continue
        dealt, told = opening, moves
        if move:
            told = (*moves[: move - 1], moves[move - 1].and_then(book), *moves[move:])
        else:
            dealt = (*opening, book)
        if fits(follow_record(seating, dealt, told[:bad])):
            reach = len(check(seating, dealt, told).ends)
            if reach > best.get(book, (bad,))[0]:
                best[book] = reach, move
    furthest = max((reach for reach, _ in best.values()), default=0)
    found = [Forgotten(book, move) for book, (reach, move) in best.items() if reach == furthest]
    return sorted(found, key=lambda it: -_cards_seen(it.book, moves[:bad]))


def _candidates(heard: Followed, moves: tuple[Said, ...]) -> Iterator[Forgotten]:
    view = heard.view
    ranks = view.rules.ranks
    # A book of four is all of its rank, so nobody speaks of that rank afterwards.
    last_heard = dict.fromkeys(ranks, 0)
    if view.rules.book_size == len(view.rules.deck) // len(ranks):
        for number, said in enumerate(moves, 1):
            told = (it.rank if isinstance(it, Drawn) else it.book for it in said.then)
            last_heard |= dict.fromkeys((said.wanted, *told), number)
    for rank in ranks:
        if not last_heard[rank]:
            yield from (Forgotten(Laid(seat, rank), 0) for seat in range(view.players))
    for number, said in enumerate(moves, 1):
        for rank in _completable(said, number, heard):
            if last_heard[rank] <= number:
                yield Forgotten(Laid(said.asker, rank), number)


def _completable(said: Said, number: int, heard: Followed) -> list[str]:
    """The ranks that the asker may have gained a card of on this move."""
    view = heard.view
    events = view.events[heard.ends[number - 1] : (*heard.ends, len(view.events))[number]]
    if any(isinstance(event, ev.Booked | ev.FoundOceanEmpty) for event in events):
        return []
    if said.given:
        return [said.wanted]
    drawn = [it.rank for it in said.then if isinstance(it, Drawn) and it.player == said.asker]
    return drawn[:1] or [rank for rank in view.rules.ranks if rank != said.wanted]


def _cards_seen(book: Laid, moves: tuple[Said, ...]) -> int:
    """Roughly how many of its cards the room heard go to that player."""
    asks = [said for said in moves if (said.asker, said.wanted) == (book.player, book.book)]
    return bool(asks) + sum(
        said.given or Drawn(said.asker, said.wanted) in said.then for said in asks
    )
