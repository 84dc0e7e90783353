"""Arguments from the room in a hand, in words: one short sentence for each thing to check."""

from collections.abc import Sequence
from dataclasses import replace

from ...deduction.reasons import Kind, Reason
from ...deduction.reasons.room import MOST_RANKS_LISTED
from ...engine.card_names import number
from ...locale.direction import joined
from ..narration import alternatives, listed
from .words import Words


class RoomWriter(Words):
    def left_over(self) -> list[str]:
        size, room = self.why.size, sum(ceiling.most for ceiling in self.why.others)
        key = "filling.some" if room else "filling.one_card" if size == 1 else "filling.none"
        spelt = {"size": number(size), "room": self._counting("filling.room", room)}
        facts = spelt if size <= 6 else {"size": size, "room": room}
        return [self.say(key, count=room, **facts), *self._ceilings(self.why.others)]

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
        held, nones = self.why.held, self.why.others
        if not held:
            return self.say("filling.known_none", nones=self._nor([*map(self._no, nones)]))
        known = [self._hand([holding]) for holding in held]
        known += (self._no(none, "filling.and_no") for none in nones)
        return self.say("filling.known", cards=listed(known))

    def _ceilings(self, ceilings: Sequence[Reason]) -> list[str]:
        def of(kind: Kind) -> list[Reason]:
            return [ceiling for ceiling in ceilings if ceiling.kind is kind]

        counted = Kind.BOOKED, Kind.RANK_ACCOUNTED, Kind.FEW_DRAWS, Kind.ONE_SHORT
        nones = [self._no(ceiling) for ceiling in ceilings if ceiling.kind not in counted]
        capped = [self._at_most(ceiling) for ceiling in of(Kind.ONE_SHORT)]
        sentences = [self.say("filling.has", nones=self._nor(nones))] if nones else []
        sentences += map(self._elsewhere, of(Kind.RANK_ACCOUNTED))
        for ceiling in of(Kind.FEW_DRAWS):
            sentences += self._few_draws(ceiling)
        if capped:
            book = self.narrator.rules.book_size
            sentences.append(self._counting("filling.one_short", book, cards=listed(capped)))
        if booked := [self.pack.many(ceiling.rank) for ceiling in of(Kind.BOOKED)]:
            key = "filling.booked" if len(booked) <= MOST_RANKS_LISTED else "filling.rest_booked"
            sentences.append(self.say(key, booked=self._nor(booked)))
        return sentences

    def _at_most(self, ceiling: Reason) -> str:
        return self.say("filling.at_most", cards=self._several(ceiling.most, ceiling.rank))

    def _no(self, none: Reason, key: str = "filling.no") -> str:
        return self._cited(self.say(key, absent=self.pack.many(none.rank)), none.moves)

    def _nor(self, nones: Sequence[str]) -> str:
        *some, last = nones
        return self.say("filling.nor", some=joined(", ", some), last=last) if some else last

    def _elsewhere(self, ceiling: Reason) -> str:
        if not (places := replace(self, why=ceiling)._places(ceiling)):
            return self.say("filling.all", cards=self._several(ceiling.most, ceiling.rank))
        key = "filling.elsewhere" if ceiling.most else "filling.all_elsewhere"
        cards, absent = self._at_most(ceiling), self.pack.many(ceiling.rank)
        return self.say(key, cards=cards, absent=absent, places=listed(places))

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
        draws = self._counting(
            "filling.draws_more" if gains else "filling.draws",
            len(ceiling.draws),
            moves=self._moves(sorted(set(ceiling.draws))),
            either=alternatives([self.pack.one(it.rank) for it in ranks]),
        )
        return [*sentences, draws]

    def _nones(self, ceilings: Sequence[Reason]) -> str:
        nones = sorted((it.none.move, self.pack.many(it.rank)) for it in ceilings if it.none)
        return self._nor([self.say("filling.no_after", absent=it, move=move) for move, it in nones])
