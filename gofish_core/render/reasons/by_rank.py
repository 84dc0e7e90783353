"""Why a player has, can't have or might have a rank, in words."""

from dataclasses import replace

from ...deduction import certainties
from ...deduction.ranks.trail import Sign, TrailMark
from ...deduction.reasons import Kind, Reason, Reasons, reason
from ...deduction.reasons.facts import Facts
from ...engine import View
from ...engine.card_names import number
from ..knowledge import OCEAN
from ..narration import Narrator, listed
from .room import RoomWriter
from .words import Bound, Proof, ProofStep, at_least, at_most, ending, moves_of, proved

MOST_DRAWS_LISTED = 6


def whether(view: View, player: int, rank: str, narrator: Narrator) -> Proof:
    return worded(Reasons(view).whether(player, rank), narrator)


def cell(view: View, place: int, rank: str, narrator: Narrator) -> Proof:
    if place != OCEAN:
        return worded(reason(view, place, rank), narrator)
    certain = certainties(view)
    unseen, copies = certain.unseen(rank), certain.in_ocean(rank)
    writer = _Writer(Reason(Kind.UNCERTAIN, 0, rank, 0, 0), narrator)
    if copies[-1] and copies[0] < view.ocean_size:
        cards = narrator.family.counted(unseen, rank)
        steps = [writer.step("census.hidden", count=unseen, cards=cards)]
        return Proof.of([*steps, writer.step("conclusion.next_might")])
    grounds = writer.step("card_reasons.whole_count" if unseen else "census.none_hidden")
    conclusion = "conclusion.next_must" if copies[-1] else "conclusion.next_cannot"
    return Proof.of([grounds, writer.step(conclusion)])


def given_away(public: View, player: int, narrator: Narrator) -> list[str]:
    certain = certainties(public)
    held = (rank for rank in public.rules.ranks if certain.least(player, rank))
    return [cell(public, player, rank, narrator).text for rank in held]


def worded(why: Reason, narrator: Narrator) -> Proof:
    return Proof.of(_Writer(why, narrator).proof())


def rest_of_hand(view: View, player: int, rank: str, narrator: Narrator) -> Proof | None:
    """What the moves show of a hand's other ranks, which a chance of this one depends on."""
    facts = Facts(view)
    cells = (Reason(Kind.UNCERTAIN, player, it, 0, 0) for it in view.rules.ranks if it != rank)
    nones = (facts.plainly_none(cell) for cell in cells if facts.census(cell.rank)[2])
    held = tuple(holding for holding in facts.hand(player) if holding.rank != rank)
    why = Reason(Kind.UNCERTAIN, player, rank, 0, 0, held, others=tuple(filter(None, nones)))
    if not why.moves:
        return None
    step = ProofStep(_Writer(why, narrator).rest_of_hand(), why.moves)
    return Proof.of([step.settling(*at_least(held), *at_most(why.others))])


class _Writer(RoomWriter):
    def proof(self) -> list[ProofStep]:
        """A "might" proves no bounds: they are the solver's, and no sentence argues them."""
        return ending(self._steps(), proved(self.why)) if self.why.certain else self._steps()

    def _steps(self) -> list[ProofStep]:
        why = self.why
        if why.kind is Kind.OWN_HAND:
            key = "conclusion.own_cards" if why.least else "conclusion.own_none"
            cards = self._several(why.least, why.rank) if why.least else ""
            return [self.step("has.own_hand"), self.step(key, cards=cards)]
        first = replace(self, why=why.step).proof() if why.step else []
        if why.least:
            conclusion = self.step("conclusion.must", cards=self._claimed())
            so_far = [Bound(why.player, why.rank, why.least)] if why.limit else []
            return [*first, *ending(self._has(), *so_far), *self._no_more(), conclusion]
        if why.most:
            opened = [] if why.none else [Bound(why.player, why.rank)]
            might = self.step("conclusion.might").settling(*opened)
            return [*self._unseen(), *self._suspects(), might]
        return [*first, *self._lacks(), self.step("conclusion.cannot")]

    def _claimed(self) -> str:
        why = self.why
        cards = self._several(why.least, why.rank)
        if why.most == why.least:
            return self.say("place.exactly", cards=cards) if why.limit else cards
        return self.say("place.at_least", cards=cards) if why.least > 1 else self.pack.one(why.rank)

    def _has(self) -> list[ProofStep]:
        match self.why.kind:
            case Kind.NOWHERE_ELSE:
                return self._nowhere_else()
            case Kind.ONLY_RANK_LEFT:
                return self._only_rank_left()
            case Kind.LEFT_OVER:
                return self.left_over()
            case Kind.DRAW_LEFT:
                return self.draw_left()
            case Kind.WHOLE_COUNT:
                return self._whole_count()
        return [*self._came_by(), self.step("has.kept")]

    def _came_by(self) -> list[ProofStep]:
        why = self.why
        (holding,) = why.held
        moves = self._moves(holding.moves) if holding.moves else ""
        if why.kind is Kind.SEEN:
            seen = sum(gain.cards for gain in holding.gains if gain.sign is Sign.WAS_SEEN)
            more = [self.step("has.seen_more", holding.moves, moves=moves)] if moves else []
            return [self.step("has.seen", cards=self._cards(seen, why.rank)), *more]
        if why.kind is Kind.ASKED:
            return [self.step("has.asked", holding.moves, moves=moves)]
        gains = [
            self.say(f"has.{gain.sign.value}", number=self._number(gain.cards), move=gain.move)
            for gain in holding.gains
        ]
        return [
            self.step("has.needed"),
            self.step("has.gained", holding.moves, gains=listed(gains)),
        ]

    def _whole_count(self) -> list[ProofStep]:
        held = self.why.held
        known = [self.step("filling.known", moves_of(held), cards=self._hand(held))] if held else []
        every_way = self.step("whole_count.some", cards=self._claimed())
        known = ending(known, *at_least(held))
        return [*known, self.step("whole_count.method"), every_way]

    def _nowhere_else(self) -> list[ProofStep]:
        why = self.why
        holders = [other for other in why.others if other.kind is not Kind.EMPTY_HAND]
        cards = self._several(why.least, why.rank)
        return [
            self.step("census.no_ocean"),
            *([self._census("census.places")] if why.books else []),
            *(
                replace(self, why=other)._holds_exactly().settling(proved(other))
                for other in holders
            ),
            *([self.step("census.no_cards")] if len(holders) < len(why.others) else []),
            self.step("census.nowhere_else", count=why.least, cards=cards),
        ]

    def _holds_exactly(self) -> ProofStep:
        why = self.why
        cards = self._several(why.least, why.rank) if why.least else ""
        if why.kind is Kind.HAND_ACCOUNTED and why.moves:
            key = "census.whole_hand" if why.least else "census.whole_hand_none"
            return self.step(key, why.moves, cards=cards, moves=self._moves(why.moves))
        if not why.least:
            return self._has_none([why])
        key = "census.one_short" if why.kind is Kind.ONE_SHORT else "census.holds"
        return self.step(key, why.moves, cards=self._cited(cards, why.moves))

    def _only_rank_left(self) -> list[ProofStep]:
        why = self.why
        if moves := moves_of(why.held):
            others = self.step("has.all_placed_by", moves, moves=self._moves(moves))
        else:
            others = self.step("has.all_placed" if why.held else "has.all_booked")
        others = others.settling(*at_least(why.held))
        return [others, self.step("has.only_rank_left", count=why.least, number=number(why.least))]

    def _no_more(self) -> list[ProofStep]:
        why = self.why
        if not why.limit:
            return []
        so_far = self.step("limit.so_far", cards=self._several(why.least, why.rank))
        return [so_far, *replace(self, why=why.limit)._limit()]

    def _limit(self) -> list[ProofStep]:
        why = self.why
        key = f"limit.{why.kind.value}"
        if why.kind is Kind.HAND_ACCOUNTED:
            if rest := [holding for holding in why.held if holding.rank != why.rank]:
                return [
                    self.step(key, moves_of(rest), hand=self._hand(rest)).settling(*at_least(rest))
                ]
            return [self.step("limit.whole_hand")]
        if why.kind is Kind.RANK_ACCOUNTED:
            return [self._census(key, but=why.player)]
        if why.kind is Kind.ONE_DRAW:
            missed = [self._missed(why)] if why.missed else []
            one_draw = self.step(key, [why.drawn], drawn=self._when(why.drawn))
            return [self._had_none([why]), *missed, one_draw]
        return [self.step(key)]

    def _lacks(self) -> list[ProofStep]:
        why = self.why
        key = f"lacks.{why.kind.value}"
        if why.kind is Kind.EMPTY_HAND:
            key = key if why.emptied else "lacks.no_cards"
            return [self.step(key, [why.emptied], when=self._when(why.emptied))]
        if why.kind is Kind.BOOKED:
            moments = dict.fromkeys(self._when(book.move) for book in why.books)
            key = key if len(why.books) == 1 else "lacks.booked_twice"
            return [self.step(key, why.moves, when=listed(list(moments)))]
        if why.kind is Kind.RANK_ACCOUNTED:
            return [self._census("census.all_placed")]
        if why.kind is Kind.HAND_ACCOUNTED:
            size = sum(holding.cards for holding in why.held)
            key = {1: "lacks.one_card", 2: "lacks.two_cards"}.get(size, key)
            step = self.step(key, moves_of(why.held), size=size, hand=self._hand(why.held))
            return [step.settling(*at_least(why.held))]
        if why.kind is Kind.HAS_PARTNER:
            asked = self.step(key, why.moves, moves=self._moves(why.moves))
            return [asked, self.step("lacks.would_make_ten")]
        if not why.none:
            return [self.step("whole_count.method"), self.step("whole_count.none")]
        return [self._left(why.none), *self._none_drawn()]

    def _none_drawn(self) -> list[ProofStep]:
        why = self.why
        if draw := why.unmasked:
            other = replace(self, why=replace(why, rank=draw.rank))
            none, some = draw.none.move, draw.some.move
            return [
                self.step("lacks.one_secret", [draw.drawn], drawn=self._when(draw.drawn)),
                other.step(
                    f"lacks.then_{draw.some.sign.value}", (none, some), none=none, move=some
                ),
                other.step("lacks.secret_was"),
            ]
        if shown := why.shown_draws:
            return [self.step("lacks.since_shown", shown, moves=self._moves(shown))]
        return [self.step("lacks.since")]

    def _unseen(self) -> list[ProofStep]:
        why = self.why
        if not why.held and not why.books:
            return [self.step("census.unseen_all")]
        unseen = self.step("census.unseen", count=why.unseen, number=number(why.unseen))
        places = self._census("census.places")  # The two sentences are one clue.
        return [places._replace(settles=()), unseen.settling(*places.settles)]

    def _suspects(self) -> list[ProofStep]:
        why = self.why
        if not why.suspects or not why.suspects.drawn:
            return [self.step("might.dealt")]
        draws = sorted(set(why.suspects.drawn))
        if len(draws) > MOST_DRAWS_LISTED:
            drawn = self.say("place.many_draws", count=len(draws), first=draws[0], last=draws[-1])
        else:
            *earlier, last = draws
            either = "place.on_either" if earlier else "place.on"
            drawn = self.say(either, moves=", ".join(map(str, earlier)), move=last)
        if why.none:
            weakened = self.step("might.weakened", draws, drawn=drawn)
            return [self._left(why.none), weakened.settling(Bound(why.player, why.rank))]
        key = "might.either" if why.suspects.dealt else "might.drawn"
        return [self.step(key, draws, drawn=drawn)]

    def _left(self, none: TrailMark) -> ProofStep:
        step = self.step(f"left.{none.sign.value}", [none.move], move=none.move)
        return step.settling(Bound(self.why.player, self.why.rank, 0, 0, none.move))
