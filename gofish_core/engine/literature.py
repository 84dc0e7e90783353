"""What Literature adds to the referee: claims, and a turn that a team has to keep going.

Even seats play odd seats, and `scores` gives each seat its team's total. There are two more moves.
`Claim(book, holders)` names a seat for each card of `rules.pack.groups[book]`. `Pass(target)` hands
on the turn after a claim has emptied your hand. `game.claim(book, holders)` is short for playing a
`Claim`.

Claims and passes add the events `Claimed`, `Settled` and `Passed`. Each move begins with one
`events.Moved`.
"""

from collections import Counter
from collections.abc import Sequence

from . import events as ev
from .moves import Claim, IllegalMove, Move, Pass, allies, successors, targets
from .referee import Referee
from .rule_names import Rule


def overclaimed(claim: Claim, hand_sizes: Sequence[int]) -> int | None:
    """A seat to which the claim gives more cards than it holds, as anyone can see.

    The referee scores that like any wrong claim. A table points out the slip before it is made.
    """
    named = Counter(claim.holders)
    return next((seat for seat, size in enumerate(hand_sizes) if named[seat] > size), None)


class TeamReferee(Referee):
    def play(self, move: Move) -> None:
        seat = self.turn
        if seat is None:
            super().play(move)
        elif isinstance(move, Pass):
            self._pass(seat, move)
        elif self.turn_rule is Rule.CHOOSE_PLAYER:
            raise IllegalMove("You have no cards. Choose who takes the turn.", Rule.CHOOSE_PLAYER)
        elif isinstance(move, Claim):
            self._claim(seat, self._checked(seat, move))
        elif self.turn_rule is Rule.CLAIM_THE_REST:
            raise IllegalMove(
                "The other team has no cards, so asking is over. Claim a set.", Rule.CLAIM_THE_REST
            )
        else:
            super().play(move)

    def _checked(self, seat: int, claim: Claim) -> Claim:
        pack = self.rules.pack
        book = pack.read_book(str(claim.book))
        if not any(pack.group_of[card] == book for hand in self.hands for card in hand):
            raise IllegalMove(
                "The {set} are not in play. Claim another set.",
                Rule.CLAIM,
                set=pack.book_name(book),
            )
        if not isinstance(claim.holders, list | tuple) or len(claim.holders) != pack.book_size:
            raise IllegalMove(
                "Name a player for each of the {count} cards.", Rule.CLAIM, count=pack.book_size
            )
        team = [other for other in range(len(self.hands)) if allies(seat, other)]
        if any(type(holder) is not int or holder not in team for holder in claim.holders):
            raise IllegalMove("Name only yourself and your teammates.", Rule.CLAIM)
        return Claim(book, tuple(claim.holders))

    def _claim(self, seat: int, claim: Claim) -> None:
        self.moves.append(claim)
        self.events.append(self.event(ev.Claimed, seat, claim.book, claim.holders))
        cards = self.rules.pack.groups[claim.book]
        where = {card: holder for holder, hand in enumerate(self.hands) for card in hand}
        holders = tuple(where[card] for card in cards)
        rivals = [holder for holder in holders if not allies(seat, holder)]
        scorer: int | None
        if holders == claim.holders:
            scorer, rule = seat, Rule.RIGHT_CLAIM
        elif rivals:
            scorer, rule = rivals[0], Rule.STOLEN_CLAIM
        else:
            forfeit = self.rules.muddled_claim == "opponents"
            scorer, rule = self._left_of(seat) if forfeit else None, Rule.MUDDLED_CLAIM
        for card in cards:
            self._remove(where[card], (card,))
        if scorer is not None:
            self.books[scorer] += (claim.book,)
        self.events.append(self.event(ev.Settled, seat, claim.book, cards, holders, scorer, rule))
        self._give_turn(seat, Rule.CARRY_ON)

    def _pass(self, seat: int, move: Pass) -> None:
        if self.turn_rule is not Rule.CHOOSE_PLAYER:
            raise IllegalMove("You may pass only when a claim has emptied your hand.", Rule.CHOSEN)
        if type(move.target) is not int or move.target not in successors(seat, self.hands):
            raise IllegalMove(
                "Choose a teammate who has cards or, if none has, an opponent who has.",
                Rule.CHOOSE_PLAYER,
            )
        self.moves.append(move)
        self.events.append(self.event(ev.Passed, seat, move.target))
        self._give_turn(move.target, Rule.CHOSEN)

    def _give_turn(self, seat: int, rule: Rule) -> None:
        if self._is_over():
            self._end()
        elif self.turn_rule is Rule.CLAIM_THE_REST:  # unaided, even with no cards left
            self._take_turn(seat, Rule.CLAIM_THE_REST)
        elif not self.hands[seat]:
            self._take_turn(seat, Rule.CHOOSE_PLAYER)
        elif not targets(seat, self.hands, teams=True):
            self._take_turn(seat, Rule.CLAIM_THE_REST)
        else:
            self._take_turn(seat, rule)
