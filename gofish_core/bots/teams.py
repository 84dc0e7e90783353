"""Literature: when to ask, when to claim, and whom to pass to. Each move comes with its reason.

`memory` works out who may hold each card, and makes the first of these moves that it can:

1. With no cards, pass to the teammate who has most or, if none has any, the opponent who has
   fewest.
2. Claim a set in which it has placed every card with its team.
3. Ask for a card that it has placed with an opponent.
4. Make the most promising ask that might work.
5. If its team holds every card that it may ask for, ask for one anyway, which tells its teammates
   that it lacks that card. It tells each card once.
6. Claim its best guess. This is also how it plays out the forced ending.

`likeliest` uses the odds at step 4, and `expert` plays as `memory`. `forgetful` goes only by the
last 12 asks. `random` claims a set that it holds whole, when it must, and on 3% of its other moves.
After 30 misses in a row, or 120 asks with no claim, those two guess a claim, so their games end
too. No bot gives a player more cards than they hold: if its team has too few for a set, it goes on
asking.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cache
from math import prod
from random import Random

from ..deduction import cards, deduce
from ..engine import Ask, Card, Claim, Pass, View
from ..engine import events as ev
from ..engine.moves import allies
from .recall import collecting, recall, recent
from .thought import Thought

Owners = Mapping[Card, Collection[int]]  # for each card in play, the seats that may hold it

WHIM = 0.03  # how often the random bot claims for no reason
PATIENCE = 30  # misses in a row, after which a bot that keeps no count guesses a claim
LONG_WAIT = 120  # and likewise asks with no claim, since cards can go to and fro for ever
COLLECTOR = 3  # how much likelier a card is thought to be with someone who asked in its set


def random(view: View, rng: Random) -> Thought:
    if passes := view.legal_passes():
        return Thought(rng.choice(passes), "thought.whim")
    owners, asks = _heard(view, view.at(0)), view.legal_asks()
    hand = Counter(view.rules.pack.group_of[card] for card in view.hand)
    if whole := [book for book, held in hand.items() if held == view.rules.book_size]:
        return _sure_claim(view, owners, whole[0])
    if not asks or rng.random() < WHIM or _out_of_patience(view):
        book = rng.choice(list(hand) or view.claimable())
        if claim := Hunch(view, owners, [set()] * view.players).claim(book, rng):
            return Thought(claim, "thought.claim_whim")
    return Thought(rng.choice(asks), "thought.whim")


def forgetful(view: View, rng: Random) -> Thought:
    lately = recent(view)
    hunch = Hunch(view, _heard(view, lately), collecting(lately))
    if view.claimable() and _out_of_patience(view) and not hunch.sure_books():
        # With too few cards for a claim, trying every hunch alike gets it out of its rut.
        return hunch.guess(rng, "thought.claim_tired") or _play(hunch, lambda *_: 1.0, rng)
    return _play(hunch, hunch.chance, rng)


def memory(view: View, rng: Random) -> Thought:
    hunch = Hunch(view, cards.owners(view), collecting(view))
    return _play(hunch, hunch.chance, rng)


def likeliest(view: View, rng: Random) -> Thought:
    hunch = Hunch(view, cards.owners(view), collecting(view))
    odds = cache(lambda: deduce(view))  # counted only if there is a guess to make
    thought = _play(hunch, lambda seat, card: float(odds().holds(seat, repr(card))), rng)
    if thought.reason != "thought.hunch" or not isinstance(thought.move, Ask):
        return thought
    facts = {"share": odds().holds(*thought.move), "exact": odds().exact}
    return Thought(thought.move, "thought.likeliest", facts)


class Hunch:
    """Where each card may be, and a quick guess at where it is."""

    def __init__(self, view: View, owners: Owners, collectors: list[set[str]]) -> None:
        self.view, self.owners, self.collectors = view, owners, collectors
        self.pack = view.rules.pack
        placed = Counter(seat for seats in owners.values() if len(seats) == 1 for seat in seats)
        self.room = [size - placed[seat] for seat, size in enumerate(view.hand_sizes)]

    def chance(self, seat: int, card: Card) -> float:
        seats = self.owners[card]
        if seat not in seats:
            return 0.0
        return self._weight(seat, card) / sum(self._weight(it, card) for it in sorted(seats))

    def _weight(self, seat: int, card: Card) -> int:
        keen = self.pack.group_of[card] in self.collectors[seat]
        return max(self.room[seat], 1) * (COLLECTOR if keen else 1)

    def sure_books(self) -> list[str]:
        """The sets in which every card has been placed, and with this team."""
        ours = [{seat} for seat in self.view.team]
        return [
            book
            for book in self.view.claimable()
            if all(set(self.owners[card]) in ours for card in self.pack.groups[book])
        ]

    def guess(self, rng: Random, reason: str) -> Thought | None:
        """The claim that seems likeliest to be right, if the team has cards enough for one."""
        claims = [it for book in self.view.claimable() if (it := self.claim(book, rng))]

        def promise(claim: Claim) -> float:
            return prod(map(self.chance, claim.holders, self.pack.groups[claim.book]))

        return Thought(max(claims, key=promise), reason) if claims else None

    def claim(self, book: str, rng: Random) -> Claim | None:
        """A guess at this set that gives nobody more cards than they hold, if there is one."""
        view, group = self.view, self.pack.groups[book]
        room, holders = self.room.copy(), {}
        spare = {seat: view.hand_sizes[seat] for seat in view.team}
        for card in sorted(group, key=lambda card: self._ours(card) or len(group)):
            mine = card in view.hand
            fit = {
                seat: (seat in self.owners[card], room[seat] > 0, self.chance(seat, card))
                for seat in view.team
                if spare[seat] and (seat == view.seat) == mine
            }
            if not fit:
                return None
            holders[card] = seat = max(fit, key=lambda seat: (fit[seat], rng.random()))
            spare[seat] -= 1
            room[seat] -= len(self.owners[card]) > 1
        return Claim(book, tuple(holders[card] for card in group))

    def _ours(self, card: Card) -> int:
        """How many of the team may hold a card. Those with least choice are placed first."""
        return sum(seat in self.owners[card] for seat in self.view.team)


def _play(hunch: Hunch, chance: Callable[[int, Card], float], rng: Random) -> Thought:
    view, owners = hunch.view, hunch.owners
    if view.legal_passes():
        return hand_on(view, rng.choice(_best_passes(view)))
    if sure := hunch.sure_books():
        return _sure_claim(view, owners, sure[0])
    if not (asks := view.legal_asks()):
        return _must_guess(hunch, rng, "thought.claim_forced")
    card_of = {repr(card): card for card in owners}
    if sure_asks := [ask for ask in asks if set(owners[card_of[ask.wanted]]) == {ask.target}]:
        return Thought(rng.choice(sure_asks), "thought.worked_out")
    if possible := [ask for ask in asks if ask.target in owners[card_of[ask.wanted]]]:
        chances = {ask: chance(ask.target, card_of[ask.wanted]) for ask in possible}
        highest = max(chances.values())
        move = rng.choice([ask for ask in possible if chances[ask] == highest])
        return Thought(move, "thought.hunch")
    # Our team has every card that this seat may ask for. An ask can still tell teammates what it
    # lacks, and since each card is worth telling only once, this can't go on for ever.
    holds, lacks = recall(view)
    assert view.seat is not None
    told = lacks[view.seat].union(*holds)
    if telling := [ask for ask in asks if ask.wanted not in told]:
        return Thought(rng.choice(telling), "thought.telling")
    return _must_guess(hunch, rng, "thought.claim_guess")


def _must_guess(hunch: Hunch, rng: Random, reason: str) -> Thought:
    thought = hunch.guess(rng, reason)
    assert thought, "the team is known to hold a whole set"
    return thought


def hand_on(view: View, move: Pass) -> Thought:
    """A pass is chosen by the sizes of the hands, which anyone can see."""
    assert view.turn is not None
    ours = allies(view.turn, move.target)
    return Thought(move, "thought.pass_most" if ours else "thought.pass_fewest")


def _best_passes(view: View) -> list[Pass]:
    """To the teammate who has most to ask with, or else the opponent who has seen least."""
    passes, sizes = view.legal_passes(), view.hand_sizes
    pick = max if passes[0].target in view.team else min
    size = pick(sizes[move.target] for move in passes)
    return [move for move in passes if sizes[move.target] == size]


def _sure_claim(view: View, owners: Owners, book: str) -> Thought:
    holders = tuple(min(owners[card]) for card in view.rules.pack.groups[book])
    alone = set(holders) == {view.seat}
    return Thought(Claim(book, holders), "thought.claim_held" if alone else "thought.claim_sure")


def _heard(view: View, remembered: View) -> Owners:
    """Where cards may be, going only by this hand and by the asks that are remembered."""
    holds, lacks = recall(remembered)
    others = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]

    def seats(card: Card) -> list[int]:
        if view.seat is not None and card in view.hand:
            return [view.seat]
        name = repr(card)
        known = [seat for seat in others if name in holds[seat]]
        return known or [seat for seat in others if name not in lacks[seat]]

    return {card: seats(card) for book in view.claimable() for card in view.rules.pack.groups[book]}


def _out_of_patience(view: View) -> bool:
    answers = []  # since the last claim, newest first: was it a miss?
    for event in reversed(view.events):
        if type(event) is ev.Settled:
            break
        if type(event) is ev.HandedOver or type(event) is ev.ToldToFish:
            answers.append(type(event) is ev.ToldToFish)
    return len(answers) >= LONG_WAIT or answers[:PATIENCE] == [True] * PATIENCE
