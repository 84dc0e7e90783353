"""Events, rules and refusals as sentences, all from the tables in phrases/."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from ..engine import Ask, Cards, IllegalMove, Rule, Rules
from ..engine import events as ev
from ..engine.cards import plural, rank_name

PHRASES: dict[str, Any] = {
    section: phrases
    for file in (files(__package__) / "phrases").iterdir()
    for section, phrases in tomllib.loads(file.read_text("utf-8")).items()
}
WORDINGS = tuple(PHRASES["wording"])
YOU = "You"
NAMES = (YOU, "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_NUMBERS = ("no", "one", "two", "three", "four")


def one(rank: str) -> str:
    """'a 7' or 'an Ace'."""
    return f"{'an' if rank in ('A', '8') else 'a'} {rank_name(rank)}"


def several(count: int, rank: str) -> str:
    """'one 7' or 'two Kings'."""
    return f"{_NUMBERS[count]} {rank_name(rank) if count == 1 else plural(rank)}"


def listed(items: Sequence[str]) -> str:
    """'Bo, Cy and Di'."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def last_ask(events: Sequence[ev.Event], index: int) -> ev.Asked | None:
    """The ask that the event at `index` belongs to."""
    earlier = (events[at] for at in range(index, -1, -1))
    return next((event for event in earlier if isinstance(event, ev.Asked)), None)


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    names: tuple[str, ...]
    wording: str = "ocean"

    @property
    def words(self) -> dict[str, str]:
        return dict(PHRASES["wording"][self.wording])

    def say(
        self, key: str, player: int | None = None, other: int | None = None, **facts: object
    ) -> str:
        """The sentence at `key`, such as "event.ask", in the grammar that suits the names."""
        section, name = key.split(".")
        table = PHRASES[section]
        template: str = table[name]
        for role, seat, suffix in (("other", other, "_to_you"), ("player", player, "_you")):
            if seat is not None:
                facts[role] = self.names[seat]
                if self.names[seat] == YOU:
                    template = table.get(name + suffix, template)
        return template.format(**self.words, **facts)

    def score(self, books: int) -> str:
        return f"{books} {self.words['book' if books == 1 else 'books']}"

    def rule(self, rule: Rule) -> tuple[str, str]:
        """A rule's title, and the rule in a sentence."""
        size = _NUMBERS[self.rules.book_size].capitalize()
        title, text = (line.format(**self.words, size=size) for line in PHRASES["rule"][rule.value])
        return title, text

    def latest(self, events: Sequence[ev.Event]) -> str:
        if not events:
            return self.say("event.deck", count=len(self.rules.deck))
        return self.event(events, len(events) - 1)

    def event(self, events: Sequence[ev.Event], index: int) -> str:
        event = events[index]
        key = f"event.{event.rule.value}"
        match event:
            case ev.Dealt(player, card):
                return self.say("event.dealt_seen" if card else "event.dealt", player, card=card)
            case ev.Drew(player, card, Rule.EMPTY_HAND):
                return self.say(f"{key}_seen" if card else key, player, card=card)
            case ev.Drew(player, card):
                if not card or not (ask := last_ask(events, index)):
                    return self.say("event.drew_seen" if card else "event.drew", player, card=card)
                key = "event.drew_lucky" if card.rank == ask.wanted else "event.drew_miss"
                return self.say(key, player, card=card, a_wanted=one(ask.wanted))
            case ev.Asked(player, other, wanted) | ev.ToldToFish(player, other, wanted):
                return self.say(key, player, other, wanted=plural(wanted))
            case ev.HandedOver(player, asker, cards):
                return self.say(key, player, asker, cards=self._count(cards))
            case ev.Showed(player, card):
                return self.say(key, player, card=card)
            case ev.Booked(player, book):
                return self.say(key, player, wanted=plural(book))
            case ev.Ended(winners):
                books = sum(isinstance(e, ev.Booked) and e.player == winners[0] for e in events)
                return self.result(key, winners, books) if books else self.winners(winners)
            case ev.TookTurn(player) | ev.SatOut(player) | ev.FoundOceanEmpty(player):
                return self.say(key, player)
        raise NotImplementedError(event)

    def result(self, key: str, winners: Sequence[int], books: int) -> str:
        players = listed([self.names[seat] for seat in winners])
        return self.say(key, winners[0], players=players, score=self.score(books))

    def winners(self, winners: Sequence[int]) -> str:
        return self.say("event.winners", players=listed([self.names[seat] for seat in winners]))

    def bubbles(self, events: Sequence[ev.Event]) -> dict[int, str]:
        """Who is saying what. A question stays up while it is answered."""
        match events[-1] if events else None:
            case ev.Asked(player, target, wanted):
                return {player: self.say("bubble.ask", player, target, wanted=plural(wanted))}
            case ev.HandedOver(player, _, cards):
                answer = self.say("bubble.hand_over", cards=self._count(cards))
                return {**self.bubbles(events[:-1]), player: answer}
            case ev.ToldToFish(player):
                return {**self.bubbles(events[:-1]), player: self.say("bubble.go_fish")}
            case ev.Showed(player, _, rule) | ev.SatOut(player, rule):
                return {player: self.say(f"bubble.{rule.value}")}
        return {}

    def why_illegal(self, error: IllegalMove, move: Ask) -> str:
        if error.rule.value not in PHRASES["illegal"]:
            return str(error)
        return self.say(
            f"illegal.{error.rule.value}", None, move.target, wanted=plural(move.wanted)
        )

    def _count(self, cards: Cards) -> str:
        return several(len(cards), cards[0].rank)
