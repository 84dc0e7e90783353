"""Why a player has, can't have or might have one exact card, in words."""

from collections.abc import Iterable

from ...deduction.cards import OCEAN, Clue, whereabouts
from ...deduction.cards.inferences import Because, Inference, infer
from ...engine import Card, View
from ...engine import events as ev
from ...locale.direction import capitalised, joined
from ..narration import Narrator, alternatives, listed
from .words import Explanation

MOST_LISTED = 6


def explain_card(view: View, place: int, wanted: str, narrator: Narrator) -> Explanation:
    """`place` is a seat or `OCEAN`, and `wanted` a card as an ask names it."""
    (card,) = view.rules.asking.given(view.rules.deck, view.rules.asking.read(wanted))
    writer = _Writer(view, narrator)
    text = joined(" ", map(capitalised, writer.about(place, card)))
    return Explanation(text, tuple(sorted(writer.cited - {0})))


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
        *(writer.clue(clue) for clue in writer.steps.clues() if clue.player == player),
        *([writer.say("given_lacked", player, cards=writer.cards(lacked))] if lacked else []),
    ]


class _Writer:
    def __init__(self, view: View, narrator: Narrator) -> None:
        self.view, self.narrator, self.pack = view, narrator, view.rules.pack
        self.steps = infer(view)
        self.ledger = self.steps.ledger
        self.cited: set[int] = set()

    def say(self, key: str, player: int | None = None, **facts: object) -> str:
        return self.narrator.say(f"card_reasons.{key}", player, None, **facts)

    def cards(self, cards: Iterable[Card]) -> str:
        return listed([self.pack.the(card) for card in self.view.rules.sort(cards)])

    def moves(self, *moves: int) -> str:
        self.cited.update(moves)
        numbers = [str(move) for move in sorted(set(moves))]
        return self.say("moves", count=len(numbers), moves=listed(numbers))

    def about(self, place: int, card: Card) -> list[str]:
        name = self.pack.the(card)
        if card in self.ledger.gone:
            move = self.ledger.seen[card].move
            return [
                self.say("gone", card=name, when=self.moves(move) if move else self.say("deal"))
            ]
        places = whereabouts(self.view).chances[card]
        if place in places and len(places) > 1:
            return self._might(place, card, list(places))
        own_reason = self.steps.ruled_out.get((place, card))
        if own_reason and place != OCEAN and place not in places:
            return self._lacks(card, own_reason)
        if len(places) > 1:
            return [self._lacking(place, card), self.say("whole_count")]
        (holder,) = places
        elsewhere = [self._lacking(place, card)] if place != holder else []
        return elsewhere + self._has(holder, card)

    def _lacking(self, place: int, card: Card) -> str:
        name = self.pack.the(card)
        if place == OCEAN:
            return self.say("not_in_ocean", card=name)
        return self.say("lacks", place, card=name)

    def _has(self, place: int, card: Card) -> list[str]:
        name, step = self.pack.the(card), self.steps.placed.get(card)
        if step and step.because is Because.SEEN:
            event, move = self.ledger.seen[card]
            if not isinstance(event, ev.HandedOver | ev.Showed):
                return [self.say("own_card", place, card=name)]
            key = "handed" if isinstance(event, ev.HandedOver) else "showed"
            return [self.say(key, place, card=name, when=self.moves(move))]
        has = (
            self.say("in_ocean", card=name) if place == OCEAN else self.say("has", place, card=name)
        )
        if step is None:
            return [has, self.say("whole_count")]
        if step.because is Because.NOWHERE_ELSE:
            return [has, self.say("nowhere_else"), *self._others(card, place)]
        if step.because is Because.LAST_OF_CLUE:
            (clue,) = step.clues
            return [has, self._asked_with(clue), self.say("last_of_clue")]
        return [has, self.say("fills_ocean" if place == OCEAN else "fills_hand")]

    def _lacks(self, card: Card, step: Inference) -> list[str]:
        player, lacks = step.place, self._lacking(step.place, card)
        if step.because is Because.OWN_HAND:
            return [lacks, self.say("own_hand", player)]
        if step.because is Because.LACKED:
            since = "none_since" if self.view.rules.deal == "all" else "no_draw_since"
            return [lacks, self._lacked(player, card), self.say(since)]
        if step.because is Because.NO_BOOK:
            return [lacks, self.say("no_book", player, cards=self.cards(step.cards))]
        if not self.view.hand_sizes[player]:
            return [self.say("no_cards", player)]
        held = [self.cards(step.cards)] if step.cards else []
        if len(step.cards) > MOST_LISTED:
            held = [self.say("many_known", count=len(step.cards))]
        held += [
            self.say("one_of", group=self._book(clue), when=self.moves(clue.move))
            for clue in step.clues
        ]
        return [
            lacks,
            self.say("hand_full", cards=joined("; ", held)) if held else self.say("all_seen"),
        ]

    def _lacked(self, player: int, card: Card) -> str:
        event, move = self.ledger.lacked[player, card]
        key = "asked_for_it" if isinstance(event, ev.Asked) else "said_no"
        return self.say(key, player, when=self.moves(move))

    def _others(self, card: Card, holder: int) -> list[str]:
        """One short sentence for each place that the card can't be."""
        sentences = []
        for place in (*range(self.view.players), OCEAN):
            step = self.steps.ruled_out.get((place, card))
            if step is None or place == holder:
                continue
            if place == OCEAN:
                sentences.append(self.say("ocean_full"))
            elif step.because is Because.LACKED:
                sentences.append(self._lacked(place, card))
            elif not self.view.hand_sizes[place]:
                sentences.append(self.say("no_cards", place))
            else:
                sentences.append(self.say(f"short_{step.because.name.lower()}", place))
        return sentences

    def _might(self, place: int, card: Card, places: list[int]) -> list[str]:
        names = [self.say("name", seat) for seat in sorted(places) if seat != OCEAN]
        key = "might_or_ocean" if OCEAN in places else "might"
        sentences = [self.say(key, card=self.pack.the(card), hands=alternatives(names))]
        if place == OCEAN:
            return sentences
        if (place, card) in self.ledger.lacked:
            window, slots = self.ledger.window(card, place), self.ledger.slots[place]
            draws = {move for slot, move in enumerate(slots) if window >> slot & 1}
            when = self.moves(*draws) if len(draws) <= MOST_LISTED else self.say("many_moves")
            sentences += [self._lacked(place, card), self.say("drew_since", place, when=when)]
        clues = [it for it in self.steps.clues() if it.player == place and card in it.cards]
        if clues:
            sentences.append(self.clue(min(clues, key=lambda clue: len(clue.cards))))
        return sentences

    def clue(self, clue: Clue) -> str:
        one_of = self.say("at_least_one", clue.player, cards=self.cards(clue.cards))
        return joined(" ", (self._asked_with(clue), one_of))

    def _book(self, clue: Clue) -> str:
        return self.pack.book_name(self.pack.group_of[min(clue.cards)])

    def _asked_with(self, clue: Clue) -> str:
        return self.say(
            "asked_with", clue.player, group=self._book(clue), when=self.moves(clue.move)
        )
