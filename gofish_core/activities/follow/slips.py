"""The slips that a record may hold: a book that nobody entered, or a miscounted hand-over."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...engine import events as ev
from ...engine.following import Drawn, Followed, Laid, Said

Opening = tuple[Drawn | Laid, ...]
Moves = tuple[Said, ...]


class Mend(NamedTuple):
    move: int  # 0 is the deal
    truth: Laid | int  # the book that went down on it, or how many cards it handed over

    def applied(self, opening: Opening, moves: Moves) -> tuple[Opening, Moves]:
        move, truth = self
        if isinstance(truth, int):
            said = moves[move - 1]._replace(given=truth)
        elif move:
            said = moves[move - 1].and_then(truth)
        else:
            return (*opening, truth), moves
        return opening, (*moves[: move - 1], said, *moves[move:])


def recounts(heard: Followed, moves: Moves) -> Iterator[Mend]:
    for number, said in enumerate(moves, 1):
        if said.given:
            counts = range(1, heard.view.rules.book_size)
            yield from (Mend(number, count) for count in counts if count != said.given)


def forgotten_books(heard: Followed, moves: Moves) -> Iterator[Mend]:
    """`heard` reaches the last of these moves, but need not include it."""
    view = heard.view
    ranks = view.rules.ranks
    # A book of four is all of its rank, so nobody speaks of that rank afterwards.
    last_heard = dict.fromkeys(ranks, 0)
    if view.rules.book_size == len(view.rules.deck) // len(ranks):
        for number, said in enumerate(moves, 1):
            told = (it.rank if isinstance(it, Drawn) else it.book for it in said.then)
            last_heard |= dict.fromkeys((said.wanted, *told), number)
    places: list[tuple[int, int, Sequence[str]]] = [
        (0, seat, ranks) for seat in range(view.players)
    ]
    places += [
        (number, said.asker, _completable(said, number, heard))
        for number, said in enumerate(moves, 1)
    ]
    for seat, rank in product(range(view.players), ranks):
        for number, player, completable in places:
            if player == seat and rank in completable and last_heard[rank] <= number:
                yield Mend(number, Laid(seat, rank))


def _completable(said: Said, number: int, heard: Followed) -> Sequence[str]:
    """The ranks that the asker may have gained a card of on this move."""
    view = heard.view
    events = view.events[heard.ends[number - 1] : (*heard.ends, len(view.events))[number]]
    if any(isinstance(event, ev.Booked | ev.FoundOceanEmpty) for event in events):
        return []
    if said.given:
        return [said.wanted]
    drawn = [it.rank for it in said.then if isinstance(it, Drawn) and it.player == said.asker]
    return drawn[:1] or [rank for rank in view.rules.ranks if rank != said.wanted]
