"""Arguments from the room in a hand, in words: one short sentence for each thing to check."""

from collections.abc import Sequence
from dataclasses import replace

from ...deduction.reasons import Kind, Reason
from ...deduction.reasons.room import MOST_RANKS_LISTED
from ...engine.card_names import number
from ...engine.cards import SUITS
from ...locale.direction import joined
from ..narration import alternatives, listed
from .words import LAID_DOWN, Bound, ProofStep, Words, at_least, at_most, ending, moves_of

MOST_SPELT = 6  # a larger hand is counted in digits


class RoomWriter(Words):
    def left_over(self) -> list[ProofStep]:
        size, ceilings = self.why.size, self.why.others
        room = sum(ceiling.most for ceiling in ceilings)
        spelt = {"size": number(size), "room": self._counting("filling.room", room)}
        facts = spelt if size <= MOST_SPELT else {"size": size, "room": room}
        if not room:
            key = "filling.one_card" if size == 1 else "filling.none"
            return [*self._ceilings(ceilings), self.step(key, **facts)]
        named = self.pack.one if room == 1 else self.pack.many
        ranks = {it.rank for each in ceilings if each.most for it in each.others or (each,)}
        others = alternatives([named(rank) for rank in self.narrator.rules.ranks if rank in ranks])
        return [
            *self._ceilings(ceilings),
            self.step("filling.some", count=room, others=others, **facts),
            self.step("filling.rest"),
        ]

    def draw_left(self) -> list[ProofStep]:
        why = self.why
        refused = [other for other in why.others if other.none]
        full = [other for other in why.others if other.kind is Kind.ONE_SHORT]
        return [
            self.step("filling.kept", [why.drawn], move=why.drawn),
            self.step("filling.not_shown", a_fished=self.pack.one(why.fished)),
            *([self._had_none(refused)] if refused else []),
            *map(self._already, full),
            *self._ceilings([other for other in why.others if other not in (*refused, *full)]),
            self.step("filling.drawn_is"),
        ]

    def _already(self, full: Reason) -> ProofStep:
        step = self.step("filling.already", full.moves, cards=self._hand(full.held))
        return step.settling(*at_least(full.held))

    def rest_of_hand(self) -> str:
        held, nones = self.why.held, self.why.others
        if not held:
            return self.say("filling.known_none", nones=self._nor([*map(self._no, nones)]))
        known = [self._hand([holding]) for holding in held]
        known += (self._no(none, "filling.and_no") for none in nones)
        return self.say("filling.known", cards=listed(known))

    def _ceilings(self, ceilings: Sequence[Reason]) -> list[ProofStep]:
        def of(kind: Kind) -> list[Reason]:
            return [ceiling for ceiling in ceilings if ceiling.kind is kind]

        steps = []
        if booked := [self.pack.many(ceiling.rank) for ceiling in of(Kind.BOOKED)]:
            key = "filling.booked" if len(booked) <= MOST_RANKS_LISTED else "filling.rest_booked"
            # Many booked ranks would crowd the others off the grid.
            shown = of(Kind.BOOKED) if len(ceilings) <= MOST_RANKS_LISTED else []
            laid = (Bound(LAID_DOWN, it.rank, len(SUITS)) for it in shown)
            steps.append(self.step(key, booked=self._nor(booked)).settling(*laid, *at_most(shown)))
        counted = Kind.BOOKED, Kind.RANK_ACCOUNTED, Kind.FEW_DRAWS, Kind.ONE_SHORT
        if nones := [ceiling for ceiling in ceilings if ceiling.kind not in counted]:
            steps.append(self._has_none(nones))
        for ceiling in of(Kind.RANK_ACCOUNTED):
            steps += ending(replace(self, why=ceiling)._elsewhere(), *at_most([ceiling]))
        for ceiling in of(Kind.FEW_DRAWS):
            each = (
                Bound(it.player, it.rank, 0, ceiling.most) for it in ceiling.others or [ceiling]
            )
            steps += ending(self._few_draws(ceiling), *each)
        if capped := [self._at_most(ceiling) for ceiling in of(Kind.ONE_SHORT)]:
            book = number(self.narrator.rules.book_size)
            step = self.step("filling.one_short", number=book, cards=listed(capped))
            steps.append(step.settling(*at_most(of(Kind.ONE_SHORT))))
        return steps

    def _has_none(self, nones: Sequence[Reason]) -> ProofStep:
        step = self.step("filling.has", moves_of(nones), nones=self._nor([*map(self._no, nones)]))
        by_move = sorted(nones, key=lambda it: it.moves) if len(nones) > 1 else []
        parts = tuple(self._has_none([it]) for it in by_move)
        return step.settling(*at_most(nones))._replace(parts=parts)

    def _at_most(self, ceiling: Reason) -> str:
        return self.say("filling.at_most", cards=self._several(ceiling.most, ceiling.rank))

    def _no(self, none: Reason, key: str = "filling.no") -> str:
        return self._cited(self.say(key, absent=self.pack.many(none.rank)), none.moves)

    def _nor(self, nones: Sequence[str]) -> str:
        *some, last = nones
        return self.say("filling.nor", some=joined(", ", some), last=last) if some else last

    def _elsewhere(self) -> list[ProofStep]:
        why = self.why
        if not why.held and not why.books:
            return [self.step("filling.all", cards=self._several(why.most, why.rank))]
        key = "filling.leaves" if why.most else "filling.leaves_none"
        return [self._census("census.places"), self.step(key, cards=self._at_most(why))]

    def _few_draws(self, ceiling: Reason) -> list[ProofStep]:
        ranks = ceiling.others or (ceiling,)
        steps = [self._had_none(ranks)]
        if gains := [holding for rank in ranks for holding in rank.held]:
            steps.append(self.step("filling.then_got", moves_of(gains), cards=self._hand(gains)))
        steps += (self._missed(rank) for rank in ranks if rank.missed)
        if not ceiling.draws:
            return [*steps, self.step("filling.no_draws")]
        draws = self.step(
            "filling.draws_more" if gains else "filling.draws",
            ceiling.draws,
            count=len(ceiling.draws),
            number=number(len(ceiling.draws)),
            moves=self._moves(sorted(set(ceiling.draws))),
            either=alternatives([self.pack.one(it.rank) for it in ranks]),
        )
        return [*steps, draws]

    def _missed(self, why: Reason) -> ProofStep:
        moves, a_fished = self._moves(why.missed), self.pack.one(why.rank)
        return self.step("filling.missed", why.missed, moves=moves, a_fished=a_fished)

    def _had_none(self, ceilings: Sequence[Reason]) -> ProofStep:
        nones = sorted((it.none.move, self.pack.many(it.rank)) for it in ceilings if it.none)
        each = [self.say("filling.no_after", absent=absent, move=move) for move, absent in nones]
        step = self.step("filling.had_none", (move for move, _ in nones), nones=self._nor(each))
        then = (Bound(it.player, it.rank, 0, 0, it.none.move) for it in ceilings if it.none)
        return step.settling(*then)
