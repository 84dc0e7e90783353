"""Events, rules and refusals as sentences, all from the tables of phrases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine import Ask, Card, Cards, IllegalMove, Move, Rule, Rules
from ..engine import events as ev
from ..engine.card_names import number
from ..engine.notation import NAMES as NAMES
from ..engine.rules import BLANK, STANDARD
from ..locale import gettext, npgettext, per_language, pgettext, worded
from ..locale.direction import authored, capitalised, joined
from ..locale.reader import YOU as YOU
from ..locale.reader import shown as shown
from .faces import faces_of
from .families import Family, family_of
from .looks import Look, look_of
from .phrase_files import phrases as phrases

WORDINGS = tuple(phrases()["wording"])

# For pages that only ever use ordinary playing cards.
one, several = STANDARD.pack.one, STANDARD.pack.several


def say(key: str, /, **facts: object) -> str:
    """A phrase that is about no game in particular, such as "homework.start"."""
    section, name = key.split(".")
    template: str = phrases()[section][name]
    return template.format_map(facts)


def saying(section: str) -> Callable[..., str]:
    """`say`, for a page whose phrases are all in one section."""
    return lambda name, /, **facts: say(f"{section}.{name}", **facts)


def listed(items: Sequence[str]) -> str:
    """'Bo, Cy and Di'."""
    if some := joined(", ", items[:-1]):
        return pgettext("a list", "{some} and {last}", some=some, last=items[-1])
    return items[-1]


def alternatives(items: Sequence[str]) -> str:
    """'Bo, Cy or Di'."""
    if some := joined(", ", items[:-1]):
        return gettext("{one} or {other}", one=some, other=items[-1])
    return items[-1]


def last_ask(events: Sequence[ev.Event], index: int) -> ev.Asked | None:
    """The ask that the event at `index` belongs to."""
    earlier = (events[at] for at in range(index, -1, -1))
    return next((event for event in earlier if isinstance(event, ev.Asked)), None)


@per_language()
def flavours(rules: Rules) -> list[Mapping[str, Any]]:
    """The tables of sentences that apply, the most particular first."""
    options = {
        "pairs": rules.book_size == 2,
        "secret": rules.lucky_draw == "secret",
        "no_ocean": rules.deal == "all",
    }
    names = (*family_of(rules).phrases, *look_of(rules).phrases, *filter(options.get, options))
    return [*(phrases()[f"when_{name}"] for name in names), phrases()]


def phrase(rules: Rules, *path: str) -> str:
    """A page's phrase, in its form for these rules, with its blanks not yet filled in."""
    found: list[Any] = flavours(rules)
    for name in path:
        found = [table[name] for table in found if name in table]
    return str(found[0])


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    names: tuple[str, ...]
    wording: str = "ocean"
    known_as: tuple[str, ...] = ()  # the players' own names, if `names` has "You" for one of them

    @cached_property
    def faces(self) -> tuple[str, ...]:
        return faces_of(self.known_as or self.names)

    @cached_property
    def look(self) -> Look:
        return look_of(self.rules)

    @cached_property
    def family(self) -> Family:
        return family_of(self.rules)

    @worded
    def shown(self) -> tuple[str, ...]:
        return tuple(map(shown, self.names))

    @worded
    def flavours(self) -> list[Mapping[str, Any]]:
        return flavours(self.rules)

    @worded
    def words(self) -> dict[str, str]:
        words = dict(phrases()["wording"][self.wording])
        for flavour in reversed(self.flavours[:-1]):
            words |= flavour.get("words", {})
        return words

    def _table(self, section: str, name: str) -> dict[str, Any]:
        for flavour in self.flavours:
            table: dict[str, Any] = flavour.get(section, {})
            if name in table:
                return table
        return {}

    def say(
        self, key: str, player: int | None = None, other: int | None = None, **facts: object
    ) -> str:
        """The sentence at `key`, such as "event.ask", in the grammar that suits the names."""
        section, name = key.split(".")
        table = self._table(section, name)
        template: str = table[name]
        for role, seat, suffix in (("other", other, "_to_you"), ("player", player, "_you")):
            if seat is not None:
                facts[role] = self.shown[seat]
                if self.names[seat] == YOU:
                    template = table.get(name + suffix, template)
        return template.format_map(self.words | facts)

    def score(self, books: int) -> str:
        return npgettext("score", "{count} {book}", "{count} {books}", books, **self.words)

    def pile(self, dealing: bool = False) -> str:
        """The label on the cards in the middle."""
        return pgettext("the pile", "Deck") if dealing else capitalised(self.words["ocean"])

    def team(self, seat: int) -> str:
        return self.say(f"team.{seat % 2}")

    def sides(self) -> Sequence[str]:
        """Who keeps a score: the teams if there are any, or else the players."""
        return [*map(self.team, range(len(self.family.badges)))] or self.shown

    def rule(self, rule: Rule) -> tuple[str, str]:
        """A rule's title, and the rule in a sentence."""
        facts = {**self.words, "size": capitalised(number(self.rules.book_size))}
        key = "forfeited_claim" if self._forfeits(rule) else rule.value
        title, text = (line.format_map(facts) for line in self._table("rule", key)[key])
        return title, text

    def _forfeits(self, rule: Rule) -> bool:
        return rule is Rule.MUDDLED_CLAIM and self.rules.muddled_claim == "opponents"

    def latest(self, events: Sequence[ev.Event]) -> str:
        if not events:
            return self.say("event.deck", count=len(self.rules.deck))
        return self.event(events, len(events) - 1)

    def event(self, events: Sequence[ev.Event], index: int) -> str:
        event, pack = events[index], self.rules.pack
        key = f"event.{event.rule.value}"
        match event:
            case ev.Drew(player, card, Rule.GO_FISH):
                return self._fished(player, card, last_ask(events, index))
            case ev.Dealt(player, card) | ev.Drew(player, card):
                key = "event.dealt" if isinstance(event, ev.Dealt) else key
                return self.say(
                    f"{key}_seen" if card else key, player, card=card and self._the(card)
                )
            case ev.Asked(player, other, wanted) | ev.ToldToFish(player, other, wanted):
                return self.say(key, player, other, wanted=self.rules.asking.name(wanted))
            case ev.HandedOver(player, asker, cards):
                return self.say(key, player, asker, cards=self._count(cards))
            case ev.Showed(player, card):
                return self.say(key, player, card=self._the(card))
            case ev.Booked(player, book):
                return self.say(key, player, wanted=pack.book_name(book))
            case ev.Claimed(player, book, holders):
                where = self._where(pack.groups[book], holders)
                return self.say(key, player, set=pack.book_name(book), where=where)
            case ev.Settled(player, book, cards, holders, scorer, rule):
                key = "event.forfeited_claim" if self._forfeits(rule) else key
                team = "" if scorer is None else self.team(scorer)
                where = self._where(cards, holders)
                return self.say(key, player, set=pack.book_name(book), team=team, where=where)
            case ev.Passed(player, target):
                return self.say("event.passed", player, target)
            case ev.Ended():
                return self._ended(event, events)
            case ev.TookTurn(player) | ev.SatOut(player) | ev.FoundOceanEmpty(player):
                return self.say(key, player)
        raise NotImplementedError(event)

    def _fished(self, player: int, card: Card | None, ask: ev.Asked | None) -> str:
        if not card or not ask:
            key = "event.drew_seen" if card else "event.drew"
            return self.say(key, player, card=card and self._the(card))
        lucky = self.rules.asking.given((card,), ask.wanted)
        key = "event.drew_lucky" if lucky else "event.drew_miss"
        return self.say(key, player, card=self._the(card), a_wanted=self.family.one(ask.wanted))

    def _ended(self, end: ev.Ended, events: Sequence[ev.Event]) -> str:
        if len(events) == 1:  # An event on its own doesn't know the score.
            return self.say("event.winners", players=listed([self.shown[s] for s in end.winners]))
        scorers = [
            event.player if isinstance(event, ev.Booked) else event.scorer
            for event in events
            if isinstance(event, ev.Booked | ev.Settled)
        ]
        books = [[""] * scorers.count(seat) for seat in range(len(self.names))]
        key = end.rule.value + ("_tie" if end.rule is Rule.FIRST_EMPTY and end.winners[1:] else "")
        return self.result(f"event.{key}", end.winners, max(self.rules.scores(books)))

    def result(self, key: str, winners: Sequence[int], books: int) -> str:
        players, team = listed([self.shown[seat] for seat in winners]), self.team(winners[0])
        return self.say(key, winners[0], players=players, team=team, score=self.score(books))

    def bubbles(self, events: Sequence[ev.Event]) -> dict[int, str]:
        """Who is saying what. A question stays up while it is answered."""
        match events[-1] if events else None:
            case ev.Asked(player, target, wanted):
                question = authored(self.rules.question or self.say("bubble.word"), BLANK, wanted)
                name = self.rules.asking.name(wanted)
                return {
                    player: self.say("bubble.ask", player, target, wanted=name, question=question)
                }
            case ev.HandedOver(player, _, cards):
                answer = self.say("bubble.hand_over", cards=self._count(cards))
                return {**self.bubbles(events[:-1]), player: answer}
            case ev.ToldToFish(player, _, _, rule):
                return {**self.bubbles(events[:-1]), player: self.say(f"bubble.{rule.value}")}
            case ev.Showed(player, _, rule) | ev.SatOut(player, rule):
                return {player: self.say(f"bubble.{rule.value}")}
        return {}

    def why_illegal(self, error: IllegalMove, move: Move) -> str:
        if not isinstance(move, Ask) or error.rule.value not in phrases()["illegal"]:
            return str(error)
        wanted = self.rules.asking.name(move.wanted)
        return self.say(f"illegal.{error.rule.value}", None, move.target, wanted=wanted)

    def _the(self, card: Card) -> str:
        numeral = self.look.card(card).ten_frame
        return self.rules.pack.one(card.rank) if numeral else self.rules.pack.the(card)

    def _count(self, cards: Cards) -> str:
        return self.family.several(len(cards), self.rules.asking.called(cards[0]))

    def _where(self, cards: Cards, holders: Sequence[int]) -> str:
        """'You: 2♠ 3♠; Cy: 4♠'."""
        pairs = list(zip(holders, cards, strict=True))
        cards_of = {
            seat: " ".join(self.look.chip(it) for who, it in pairs if who == seat)
            for seat in holders
        }
        return joined("; ", (joined(": ", (self.shown[at], it)) for at, it in cards_of.items()))
