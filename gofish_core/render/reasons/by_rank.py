"""Why a player has, can't have or might have a rank, in words."""

from dataclasses import replace

from ...deduction import certainties
from ...deduction.ranks.trail import Clue, Sign
from ...deduction.reasons import Kind, Reason, Reasons, reason
from ...deduction.reasons.facts import Facts
from ...engine import View
from ...engine.cards import SUITS
from ...locale.direction import joined
from ..knowledge import OCEAN
from ..narration import Narrator, listed
from .room import RoomWriter
from .words import Explanation

MOST_DRAWS_LISTED = 6


def whether(view: View, player: int, rank: str, narrator: Narrator) -> Explanation:
    return worded(Reasons(view).whether(player, rank), narrator)


def cell(view: View, place: int, rank: str, narrator: Narrator) -> Explanation:
    if place != OCEAN:
        return worded(reason(view, place, rank), narrator)
    certain = certainties(view)
    unseen, copies = certain.unseen(rank), certain.in_ocean(rank)
    is_open = copies[-1] and copies[0] < view.ocean_size
    key = "next_maybe" if is_open else "next_whole_count" if unseen else "next_none"
    wanted = view.rules.pack.many(rank)
    return Explanation(narrator.say(f"knowledge.{key}", wanted=wanted, count=unseen), ())


def given_away(public: View, player: int, narrator: Narrator) -> list[str]:
    certain = certainties(public)
    held = (rank for rank in public.rules.ranks if certain.least(player, rank))
    return [cell(public, player, rank, narrator).text for rank in held]


def worded(why: Reason, narrator: Narrator) -> Explanation:
    writer = _Writer(why, narrator)
    sentences = writer.has() if why.least else writer.might() if why.most else [writer.lacks()]
    if why.step:
        sentences += _Writer(why.step, narrator).as_a_step()
    return Explanation(joined(" ", sentences), why.moves)


def rest_of_hand(view: View, player: int, rank: str, narrator: Narrator) -> Explanation | None:
    """What the moves show of a hand's other ranks, which a chance of this one depends on."""
    facts = Facts(view)
    cells = (Reason(Kind.UNCERTAIN, player, it, 0, 0) for it in view.rules.ranks if it != rank)
    nones = (facts.plainly_none(cell) for cell in cells if facts.census(cell.rank)[2])
    held = tuple(holding for holding in facts.hand(player) if holding.rank != rank)
    why = Reason(Kind.UNCERTAIN, player, rank, 0, 0, held, others=tuple(filter(None, nones)))
    return Explanation(_Writer(why, narrator).rest_of_hand(), why.moves) if why.moves else None


class _Writer(RoomWriter):
    def has(self) -> list[str]:
        why, cards = self.why, self._claimed()
        counted = self._counted()
        limit = [self._limit(why.limit)] if why.limit else []
        if not counted:
            return [self._seen(cards), *limit]
        turn = [self.say("has.why_no_more")] if limit else []
        return [self.say("has.cards", cards=cards), *counted, *turn, *limit]

    def as_a_step(self) -> list[str]:
        return [self.say("has.step", cards=self._claimed()), *self._counted()]

    def _claimed(self) -> str:
        why = self.why
        cards = self._several(why.least, why.rank)
        if why.most == why.least:
            return cards
        return self.say("place.at_least", cards=cards) if why.least > 1 else self.pack.one(why.rank)

    def _counted(self) -> list[str]:
        """The argument for cards that nobody saw, or nothing if the reason is of another kind."""
        why = self.why
        if why.kind is Kind.NOWHERE_ELSE:
            holders = [other for other in why.others if other.kind is not Kind.EMPTY_HAND]
            places = [self.say("place.no_ocean"), *self._books(why), *map(self._other, holders)]
            if len(holders) < len(why.others):
                places.append(self.say("place.no_cards"))
            return [self.say("has.nowhere_else", count=why.least, places=listed(places))]
        if why.kind is Kind.ONLY_RANK_LEFT:
            return [self._only_rank_left()]
        if why.kind is Kind.LEFT_OVER:
            return self.left_over()
        return self.draw_left() if why.kind is Kind.DRAW_LEFT else []

    def _seen(self, cards: str) -> str:
        why = self.why
        if why.kind is Kind.OWN_HAND:
            return self.say("has.own_hand", cards=cards)
        if why.kind is Kind.WHOLE_COUNT:
            return self._whole_count(cards)
        (holding,) = why.held
        moves = self._moves(holding.moves) if holding.moves else ""
        if why.kind is Kind.SEEN:
            seen = sum(gain.cards for gain in holding.gains if gain.sign is Sign.WAS_SEEN)
            key = "has.seen_and_more" if moves else "has.seen"
            return self.say(key, cards=cards, number=self._number(seen), moves=moves)
        if why.kind is Kind.ASKED:
            return self.say("has.asked", cards=cards, moves=moves)
        gains = (
            self.say(f"has.{gain.sign.value}", number=self._number(gain.cards), move=gain.move)
            for gain in holding.gains
        )
        return self.say("has.gained", cards=cards, gains=listed(list(gains)))

    def _whole_count(self, cards: str) -> str:
        why = self.why
        short = "place.with_none" if why.least == 1 else "place.with_fewer"
        otherwise = self.say("place.with_another_number" if why.least == why.most else short)
        if not why.held:
            return self.say("has.whole_count", cards=cards, otherwise=otherwise)
        known = self._cited(self._number(why.held[0].cards), why.moves)
        return self.say("has.whole_count_rest", cards=cards, number=known, otherwise=otherwise)

    def _only_rank_left(self) -> str:
        why = self.why
        where = self._cited(self.say("has.all_placed" if why.held else "has.all_booked"), why.moves)
        return self._counting("has.only_rank_left", why.least, where=where)

    def _limit(self, limit: Reason) -> str:
        key = f"limit.{limit.kind.value}"
        if limit.kind is Kind.HAND_ACCOUNTED:
            rest = [holding for holding in limit.held if holding.rank != limit.rank]
            return self.say(key, hand=self._hand(rest)) if rest else self.say("limit.whole_hand")
        if limit.kind is Kind.RANK_ACCOUNTED:
            places = self._places(limit, but=limit.player)
            return self.say(key, places=listed(places))
        if limit.kind is Kind.ONE_DRAW and limit.none:
            return self.say(
                f"{key}_missed" if limit.missed else key,
                move=limit.none.move,
                drawn=self._when(limit.drawn),
                missed=self._moves(limit.missed) if limit.missed else "",
            )
        return self.say(key)

    def lacks(self) -> str:
        why = self.why
        key = f"lacks.{why.kind.value}"
        if why.kind is Kind.EMPTY_HAND:
            if not why.emptied:
                return self.say("lacks.no_cards")
            return self.say(key, when=self._when(why.emptied))
        if why.kind is Kind.BOOKED:
            moments = dict.fromkeys(self._when(book.move) for book in why.books)
            key = key if len(why.books) == 1 else "lacks.booked_twice"
            return self.say(key, when=listed(list(moments)))
        if why.kind is Kind.RANK_ACCOUNTED:
            return self.say(key, places=listed(self._places(why)))
        if why.kind is Kind.HAND_ACCOUNTED:
            size = sum(holding.cards for holding in why.held)
            key = {1: "lacks.one_card", 2: "lacks.two_cards"}.get(size, key)
            return self.say(key, size=size, hand=self._hand(why.held))
        if why.kind is Kind.HAS_PARTNER:
            return self.say(key, moves=self._moves(why.moves))
        if not why.none:
            return self.say(key)
        left = self._left(why.none)
        if draw := why.unmasked:
            some = f"lacks.then_{draw.some.sign.value}"
            about_it = _Writer(replace(why, rank=draw.rank), self.narrator)
            return self.say(
                key,
                left=left,
                drawn=self._when(draw.drawn),
                a_known=self.pack.one(draw.rank),
                known=self.pack.many(draw.rank),
                none=draw.none.move,
                some=about_it.say(some, move=draw.some.move),
            )
        if why.shown_draws:
            return self.say("lacks.since_shown", left=left, moves=self._moves(why.shown_draws))
        return self.say("lacks.since", left=left)

    def might(self) -> list[str]:
        why = self.why
        if places := self._places(why):
            cards = self._several(why.unseen, why.rank)
            unseen = self.say("might.unseen", count=why.unseen, cards=cards, places=listed(places))
        else:
            unseen = self.say("might.unseen_all", cards=self._several(len(SUITS), why.rank))
        return [unseen, self._suspects()]

    def _suspects(self) -> str:
        why = self.why
        if not why.suspects or not why.suspects.drawn:
            return self.say("might.dealt", count=why.unseen)
        draws = sorted(set(why.suspects.drawn))
        key = "weakened" if why.none else "either" if why.suspects.dealt else "drawn"
        if key != "either" and len(why.suspects.drawn) > 1:
            key += "_several"
        if len(draws) > MOST_DRAWS_LISTED:
            drawn = self.say("place.many_draws", count=len(draws), first=draws[0], last=draws[-1])
        else:
            *earlier, last = draws
            either = "place.on_either" if earlier else "place.on"
            drawn = self.say(either, moves=", ".join(map(str, earlier)), move=last)
        left = self._left(why.none) if why.none else ""
        return self.say(f"might.{key}", left=left, drawn=drawn, count=why.unseen)

    def _left(self, none: Clue) -> str:
        return self.say(f"left.{none.sign.value}", move=none.move)

    def _other(self, other: Reason) -> str:
        holds = self._holds(other.player, other.least)
        if other.kind is Kind.HAND_ACCOUNTED and other.moves:
            return self.say("place.whole_hand", text=holds, moves=self._moves(other.moves))
        if other.kind is Kind.ONE_SHORT and other.moves:
            return self.say("place.one_short", text=holds, moves=self._moves(other.moves))
        return self._cited(holds, other.moves)
