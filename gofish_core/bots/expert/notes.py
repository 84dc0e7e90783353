"""The expert's notes on every hand, taken from what the whole table has seen.

Ranks are numbers here. The fitting script compiles these same functions with numba, so apart
from `take_notes` they keep to loops and arithmetic.
"""

from itertools import zip_longest
from typing import NamedTuple

from ...engine import Rule, View
from ...engine import events as ev

SLIM = 0.02  # an estimate never falls below this: zero is kept for what is certain


class Notes(NamedTuple):
    """The first three are indexed by seat, then rank."""

    known: list[list[float]]  # cards that the seat provably holds
    room: list[list[float]]  # about how many of its hidden cards could be of the rank
    hunch: list[list[float]]  # the same, supposing that it never passes over a sure catch
    careless: list[float]  # 1 once a seat has been seen to pass one over


def note_hidden_card(notes: Notes, seat: int, unless: int) -> None:
    """The seat took a card that could be of any rank but one (-1: any at all)."""
    room, hunch = notes.room[seat], notes.hunch[seat]
    for rank in range(len(room)):
        if rank != unless:
            room[rank] += 1
            hunch[rank] += 1


def note_open_cards(notes: Notes, seat: int, rank: int, count: int) -> None:
    """The seat took cards that everyone saw."""
    notes.known[seat][rank] += count


def use_up(room: list[float], rank: int) -> None:
    """A hidden card turned out to be of this rank, which leaves less room for the others."""
    among = max(room[rank], 1.0)
    for other in range(len(room)):
        had = room[other]
        if had > 0:
            left = had - 1 if had > among else had - had / among
            room[other] = left if left > SLIM else SLIM


def note_holding(notes: Notes, seat: int, rank: int, count: int) -> None:
    """The seat holds at least this many."""
    while notes.known[seat][rank] < count:
        if notes.hunch[seat][rank] == 0:
            notes.careless[seat] = 1.0
        use_up(notes.room[seat], rank)
        use_up(notes.hunch[seat], rank)
        notes.known[seat][rank] += 1


def note_parting(notes: Notes, seat: int, rank: int, count: int) -> None:
    """The seat held exactly this many, and now has none."""
    note_holding(notes, seat, rank, count)
    notes.known[seat][rank] = notes.room[seat][rank] = notes.hunch[seat][rank] = 0.0


def note_ask(notes: Notes, seat: int, target: int, rank: int) -> None:
    note_holding(notes, seat, rank, 1)
    if notes.known[target][rank]:
        return
    # A guess suggests that the asker has no rank which someone else is known to hold.
    for other in range(len(notes.known)):
        if other != seat:
            theirs = notes.known[other]
            for passed in range(len(theirs)):
                if theirs[passed]:
                    if notes.known[seat][passed]:
                        notes.careless[seat] = 1.0
                    else:
                        notes.hunch[seat][passed] = 0.0


def take_notes(view: View) -> Notes:
    number = {rank: at for at, rank in enumerate(view.rules.ranks)}
    first_hands = [0.0] * view.players
    dealt = 0
    for event in view.events:
        if type(event) is ev.Dealt:
            first_hands[event.player] += 1
        elif type(event) is ev.Booked:
            first_hands[event.player] -= len(event.cards)
        else:
            break
        dealt += 1
    notes = Notes(
        [[0.0] * len(number) for _ in first_hands],
        [[size] * len(number) for size in first_hands],
        [[size] * len(number) for size in first_hands],
        [0.0] * view.players,
    )
    wanted = -1
    for event, following in zip_longest(view.events[dealt:], view.events[dealt + 1 :]):
        if type(event) is ev.Asked:
            wanted = number[event.wanted]
            note_ask(notes, event.player, event.target, wanted)
        elif type(event) is ev.ToldToFish:
            note_parting(notes, event.player, wanted, 0)
        elif type(event) is ev.HandedOver:
            note_parting(notes, event.player, wanted, len(event.cards))
            note_open_cards(notes, event.asker, wanted, len(event.cards))
        elif type(event) is ev.Drew:
            if type(following) is ev.Showed:
                note_open_cards(notes, event.player, wanted, 1)
            elif type(following) is ev.Booked:
                note_open_cards(notes, event.player, number[following.book], 1)
            else:
                note_hidden_card(notes, event.player, wanted if event.rule is Rule.GO_FISH else -1)
        elif type(event) is ev.Booked:
            note_parting(notes, event.player, number[event.book], len(event.cards))
    return notes
