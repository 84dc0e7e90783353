"""Arguments from the room in a hand, in words: one short sentence for each thing to check."""

from collections.abc import Sequence

from ...deduction.reasons import Kind, Reason
from ...deduction.reasons.room import MOST_RANKS_LISTED
from ...engine.card_names import number
from ...locale.direction import joined
from ..narration import listed
from .words import Words


class RoomWriter(Words):
    def left_over(self) -> list[str]:
        size, room = self.why.size, sum(ceiling.most for ceiling in self.why.others)
        key = "filling.some" if room else "filling.one_card" if size == 1 else "filling.none"
        size_said, room_said = (number(n) if size <= 6 else n for n in (size, room))
        return [self.say(key, size=size_said, room=room_said), *self._ceilings(self.why.others)]

    def draw_left(self) -> list[str]:
        why = self.why
        refused = [other for other in why.others if other.none]
        full = [other for other in why.others if other.kind is Kind.ONE_SHORT]
        return [
            self.say("filling.kept", move=why.drawn, a_fished=self.pack.one(why.fished)),
            *([self.say("filling.had_none", nones=self._nones(refused))] if refused else []),
            *(self.say("filling.already", cards=self._hand(other.held)) for other in full),
            *self._ceilings([other for other in why.others if other not in (*refused, *full)]),
        ]

    def rest_of_hand(self) -> str:
        known = [self._hand([holding]) for holding in self.why.held]
        known += (self._cited(self._at_most(none), none.moves) for none in self.why.others)
        return self.say("filling.known", cards=listed(known))

    def _ceilings(self, ceilings: Sequence[Reason]) -> list[str]:
        def of(kind: Kind) -> list[Reason]:
            return [ceiling for ceiling in ceilings if ceiling.kind is kind]

        counted = Kind.BOOKED, Kind.RANK_ACCOUNTED, Kind.FEW_DRAWS, Kind.ONE_SHORT
        nones = [
            self._cited(self._at_most(it), it.moves) for it in ceilings if it.kind not in counted
        ]
        capped = [self._at_most(ceiling) for ceiling in of(Kind.ONE_SHORT)]
        book = number(self.narrator.rules.book_size)
        sentences = [self.say("filling.has", cards=listed(nones))] if nones else []
        sentences += map(self._elsewhere, of(Kind.RANK_ACCOUNTED))
        for ceiling in of(Kind.FEW_DRAWS):
            sentences += self._few_draws(ceiling)
        if capped:
            sentences.append(self.say("filling.one_short", cards=listed(capped), count=book))
        if booked := [self.pack.many(ceiling.rank) for ceiling in of(Kind.BOOKED)]:
            key = "filling.booked" if len(booked) <= MOST_RANKS_LISTED else "filling.rest_booked"
            sentences.append(self.say(key, booked=listed(booked)))
        return sentences

    def _at_most(self, ceiling: Reason) -> str:
        if ceiling.most:
            return self.say("place.at_most", cards=self._several(ceiling.most, ceiling.rank))
        return self.say("place.no", cards=self.pack.many(ceiling.rank))

    def _elsewhere(self, ceiling: Reason) -> str:
        if places := self._places(ceiling):
            return self.say(
                "filling.elsewhere", cards=self._at_most(ceiling), places=listed(places)
            )
        return self.say("filling.all", cards=self._several(ceiling.most, ceiling.rank))

    def _few_draws(self, ceiling: Reason) -> list[str]:
        ranks = ceiling.others or (ceiling,)
        sentences = [self.say("filling.had_none", nones=self._nones(ranks))]
        if gains := [holding for rank in ranks for holding in rank.held]:
            sentences.append(self.say("filling.then_got", cards=self._hand(gains)))
        sentences += (
            self.say(
                "filling.missed", moves=self._moves(it.missed), a_fished=self.pack.one(it.rank)
            )
            for it in ranks
            if it.missed
        )
        if not ceiling.draws:
            return [*sentences, self.say("filling.no_draws")]
        *some, last = (self.pack.one(rank.rank) for rank in ranks)
        either = self.say("place.either", some=joined(", ", some), last=last) if some else last
        key = "filling.one_draw" if len(ceiling.draws) == 1 else "filling.draws"
        draws = self.say(
            f"{key}_more" if gains else key,
            count=number(len(ceiling.draws)),
            moves=self._moves(sorted(set(ceiling.draws))),
            either=either,
        )
        return [*sentences, draws]

    def _nones(self, ceilings: Sequence[Reason]) -> str:
        nones = sorted((it.none.move, self.pack.many(it.rank)) for it in ceilings if it.none)
        return listed([self.say("place.no_after", cards=cards, move=move) for move, cards in nones])
