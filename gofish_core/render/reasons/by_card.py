"""Why a player has, can't have or might have one exact card, in words."""

from collections.abc import Iterable

from ...deduction.cards import OCEAN, Clue, whereabouts
from ...deduction.cards.inferences import Because, Inference, infer
from ...engine import Card, View
from ...engine import events as ev
from ...locale.direction import joined
from ..narration import Narrator, alternatives, listed
from .words import Bound, Proof, ProofStep, in_order

MOST_LISTED = 6


def explain_card(view: View, place: int, wanted: str, narrator: Narrator) -> Proof:
    """`place` is a seat or `OCEAN`, and `wanted` a card as an ask names it."""
    (card,) = view.rules.asking.given(view.rules.deck, view.rules.asking.read(wanted))
    return Proof.of(_Writer(view, narrator).about(place, card))


def given_away(public: View, player: int, narrator: Narrator) -> list[str]:
    writer, chances = _Writer(public, narrator), whereabouts(public).chances
    held = [card for card, places in chances.items() if {*places} == {player}]
    lacked = [
        card
        for card, places in chances.items()
        if len(places) > 1 and player not in places and (player, card) in writer.ledger.lacked
    ]
    return [
        *([writer.say("given_held", player, cards=writer.cards(held))] if held else []),
        *(
            Proof.of(writer.clue(clue)).text
            for clue in writer.inferences.clues()
            if clue.player == player
        ),
        *([writer.say("given_lacked", player, cards=writer.cards(lacked))] if lacked else []),
    ]


class _Writer:
    def __init__(self, view: View, narrator: Narrator) -> None:
        self.view, self.narrator, self.pack = view, narrator, view.rules.pack
        self.inferences = infer(view)
        self.ledger = self.inferences.ledger

    def say(self, key: str, player: int | None = None, **facts: object) -> str:
        return self.narrator.say(f"card_reasons.{key}", player, None, **facts)

    def cards(self, cards: Iterable[Card]) -> str:
        return listed([self.pack.the(card) for card in self.view.rules.sort(cards)])

    def step(
        self, key: str, player: int | None = None, cites: Iterable[int] = (), **facts: object
    ) -> ProofStep:
        """A sentence whose {when}, unless it is given, names the moves that it cites."""
        moves = in_order(cites)
        facts.setdefault("when", self.moves(*moves) if moves else self.say("deal"))
        return ProofStep(self.say(key, player, **facts), moves)

    def moves(self, *moves: int) -> str:
        return self.say("moves", count=len(moves), moves=listed([*map(str, moves)]))

    def about(self, place: int, card: Card) -> list[ProofStep]:
        if card in self.ledger.gone:
            move = self.ledger.seen[card].move
            gone = self.step("gone", cites=[move], card=self.pack.the(card))
            return [gone, self._lacking(place, card)]
        places = whereabouts(self.view).chances[card]
        if place in places and len(places) > 1:
            return self._might(place, card, list(places))
        own_reason = self.inferences.ruled_out.get((place, card))
        if own_reason and place != OCEAN and place not in places:
            return [*self._lacks(card, own_reason), self._lacking(place, card)]
        if len(places) > 1:
            return [self.step("whole_count"), self._lacking(place, card)]
        (holder,) = places
        elsewhere = [self._lacking(place, card)] if place != holder else []
        return self._has(holder, card) + elsewhere

    def _lacking(self, place: int, card: Card) -> ProofStep:
        if place == OCEAN:
            return self.step("not_in_ocean", card=self.pack.the(card))
        return self.step("lacks", place, card=self.pack.the(card)).settling(
            self._is(place, card, 0)
        )

    def _is(self, seat: int, card: Card, count: int) -> Bound:
        return Bound(seat, self.view.rules.asking.called(card), count, count)

    def _has(self, place: int, card: Card) -> list[ProofStep]:
        name, inference = self.pack.the(card), self.inferences.placed.get(card)
        seat = None if place == OCEAN else place
        has = self.step("in_ocean" if seat is None else "has", seat, card=name)
        has = has if seat is None else has.settling(self._is(seat, card, 1))
        if inference is None:
            return [self.step("whole_count"), has]
        if inference.because is Because.SEEN:
            event, move = self.ledger.seen[card]
            if not isinstance(event, ev.HandedOver | ev.Showed):
                return [self.step("own_hand", place), self.step("own_card", place, card=name)]
            key = "handed" if isinstance(event, ev.HandedOver) else "showed"
            return [self.step(key, place, [move], card=name), has]
        if inference.because is Because.NOWHERE_ELSE:
            return [*self._others(card, place), self.step("nowhere_else", card=name), has]
        if inference.because is Because.LAST_OF_CLUE:
            (clue,) = inference.clues
            return [self._asked_with(clue), self.step("last_of_clue", card=name), has]
        return [self.step("fills_ocean" if seat is None else "fills_hand", seat, card=name), has]

    def _lacks(self, card: Card, inference: Inference) -> list[ProofStep]:
        player, name = inference.place, self.pack.the(card)
        if inference.because is Because.OWN_HAND:
            return [self.step("short_own_hand", player, card=name)]
        if inference.because is Because.LACKED:
            since = "none_since" if self.view.rules.deal == "all" else "no_draw_since"
            return [self._lacked(player, card), self.step(since, card=name)]
        if inference.because is Because.NO_BOOK:
            return [self.step("no_book", player, card=name, cards=self.cards(inference.cards))]
        if not self.view.hand_sizes[player]:
            return [self.step("no_cards", player)]
        held = [self.cards(inference.cards)] if inference.cards else []
        if len(inference.cards) > MOST_LISTED:
            held = [self.say("many_known", count=len(inference.cards))]
        held += [
            self.say("one_of", group=self._book(clue), when=self.moves(clue.move))
            for clue in inference.clues
        ]
        cites = [clue.move for clue in inference.clues]
        key = "hand_full" if held else "all_seen"
        return [self.step(key, player, cites, cards=joined("; ", held))]

    def _lacked(self, player: int, card: Card) -> ProofStep:
        event, move = self.ledger.lacked[player, card]
        key = "asked_for_it" if isinstance(event, ev.Asked) else "said_no"
        return self.step(key, player, [move], card=self.pack.the(card))

    def _others(self, card: Card, holder: int) -> list[ProofStep]:
        """One short sentence for each place that the card can't be."""
        steps = []
        for place in (*range(self.view.players), OCEAN):
            inference = self.inferences.ruled_out.get((place, card))
            if inference is None or place == holder:
                continue
            if place == OCEAN:
                steps.append(self.step("ocean_full"))
                continue
            if inference.because is Because.LACKED:
                steps.append(self._lacked(place, card))
            elif not self.view.hand_sizes[place]:
                steps.append(self.step("no_cards", place))
            else:
                key = f"short_{inference.because.name.lower()}"
                steps.append(self.step(key, place, card=self.pack.the(card)))
            steps[-1] = steps[-1].settling(self._is(place, card, 0))
        return steps

    def _might(self, place: int, card: Card, places: list[int]) -> list[ProofStep]:
        steps = [self.step("unseen", card=self.pack.the(card))]
        if place != OCEAN and (place, card) in self.ledger.lacked:
            window, slots = self.ledger.window(card, place), self.ledger.slots[place]
            draws = {move for slot, move in enumerate(slots) if window >> slot & 1}
            steps.append(self._lacked(place, card))
            if len(draws) <= MOST_LISTED:
                steps.append(self.step("drew_since", place, draws))
            else:
                steps.append(self.step("drew_since", place, when=self.say("many_moves")))
        clues = [it for it in self.inferences.clues() if it.player == place and card in it.cards]
        if clues:
            steps += self.clue(min(clues, key=lambda clue: len(clue.cards)))
        names = [self.say("name", seat) for seat in sorted(places) if seat != OCEAN]
        key = "might_or_ocean" if OCEAN in places else "might"
        return [*steps, self.step(key, card=self.pack.the(card), hands=alternatives(names))]

    def clue(self, clue: Clue) -> list[ProofStep]:
        one_of = self.step("at_least_one", clue.player, cards=self.cards(clue.cards))
        return [self._asked_with(clue), one_of]

    def _book(self, clue: Clue) -> str:
        return self.pack.book_name(self.pack.group_of[min(clue.cards)])

    def _asked_with(self, clue: Clue) -> ProofStep:
        return self.step("asked_with", clue.player, [clue.move], group=self._book(clue))
