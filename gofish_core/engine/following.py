"""A game played with real cards, refereed from what was said. Nobody here knows the deck."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..locale.reader import YOU, shown
from . import events as ev
from .card_names import plural, table
from .cards import FACE_DOWN, SUITS, Card, Cards
from .deal import Deal, dealing_order
from .decks import of_rank
from .errors import ImpossibleGame, Refusal
from .moves import Ask, IllegalMove
from .referee import Referee, Table
from .rules import STANDARD, Rule, Rules
from .view import View


@dataclass(frozen=True)
class Drawn:
    """A draw whose rank was told: a lucky one, or one into the known hand."""

    player: int
    rank: str


@dataclass(frozen=True)
class Laid:
    player: int
    book: str


class Said(NamedTuple):
    """One move as the room heard it."""

    asker: int
    target: int
    wanted: str
    given: int | None = None  # 0 for "go fish", None until it is answered
    then: tuple[Drawn | Laid, ...] = ()

    @property
    def ask(self) -> Ask:
        return Ask(self.target, self.wanted)

    def and_then(self, news: Drawn | Laid) -> "Said":
        return self._replace(then=(*self.then, news))


@dataclass(frozen=True)
class Seating:
    """What is known before the first ask."""

    names: tuple[str, ...]
    rules: Rules = STANDARD
    first: int = 0
    known: int | None = None  # the seat whose hand is known
    hand: tuple[str, ...] = ()  # the ranks dealt to it

    def __post_init__(self) -> None:
        if others := sorted(self.rules.changes().keys() - {"ranks", "book_size", "hand_size"}):
            raise ImpossibleGame(
                "Only the standard game and Pairs can be followed, with any ranks and hand "
                "size. These rules also change: {options}.",
                options=", ".join(others).replace("_", " "),
            )
        self.rules.check_players(len(self.names))
        self.deal.check(self.rules)
        if self.known is None:
            return
        if self.known not in range(len(self.names)):
            raise ImpossibleGame(
                "There is no seat {seat} to have the known hand.", seat=repr(self.known)
            )
        if len(self.hand) != (size := self.deal.hand_sizes[0]):
            name = self.names[self.known]
            raise ImpossibleGame.as_is(_about(name, "dealt", size=size, listed=len(self.hand)))
        for rank in self.hand:
            if rank not in self.rules.ranks:
                raise ImpossibleGame("This deck has no {cards}.", cards=plural(rank))
            if self.hand.count(rank) > len(SUITS):
                raise ImpossibleGame(
                    "A deck has only {count} {cards}.", count=len(SUITS), cards=plural(rank)
                )

    @property
    def deal(self) -> Deal:
        players = len(self.names)
        return Deal(self.rules.deck, (self.rules.cards_each(players),) * players, self.first)


def _about(name: str, key: str, **facts: object) -> str:
    """A sentence of conflicts.toml, in the form that suits this player."""
    sentence = table("conflicts")["conflict"][f"{key}_you" if name == YOU else key]
    return str(sentence.format(player=shown(name), **facts))


class Conflict(Refusal):
    """Something said that can't be so. It goes against the earlier `moves`; 0 is the deal."""

    def __init__(self, message: str, /, moves: Iterable[int] = (), **facts: object) -> None:
        super().__init__(message, **facts)
        self.moves = tuple(sorted(set(moves)))


class Followed(NamedTuple):
    view: View  # up to the last move that the referee accepts
    ends: tuple[int, ...]  # how many events there were after the deal, and after each move
    conflict: Conflict | None  # about move number len(ends)


def follow_record(
    seating: Seating, opening: Sequence[Drawn | Laid], moves: Sequence[Said]
) -> Followed:
    """The view of the known hand, or of a spectator. `opening` is what followed the deal.

    This finds what goes against a card already seen. Deduction finds what only counting rules out.
    """
    listener, conflict = _Listener(seating), None
    ends: list[int] = []
    try:
        listener.hear_deal(opening)
        ends.append(len(listener.events))
        for said in moves:
            listener.hear(said)
            ends.append(len(listener.events))
    except Conflict as error:
        conflict = error
    events = [_unseen(event) for event in listener.events[: max(ends, default=0)]]
    start = View.before_the_deal(seating.rules, len(seating.names), seating.known)
    return Followed(start.after(events), tuple(ends), conflict)


def _unseen(event: ev.Event) -> ev.Event:
    if isinstance(event, ev.Dealt | ev.Drew) and event.card == FACE_DOWN:
        return replace(event, card=None)
    return event


class _Listener(Referee):
    """Every card starts face down, and gets a rank (never a suit) when what is said needs it to.

    The ordinary referee then plays the move.
    """

    def __init__(self, seating: Seating) -> None:
        deal, hand = seating.deal, iter(seating.hand)
        deck = [FACE_DOWN] * len(deal.deck)
        for place, seat in enumerate(dealing_order(deal.hand_sizes, deal.first)):
            if seat == seating.known:
                deck[place] = Card(next(hand), "")
        self.start = replace(deal, deck=tuple(deck))
        super().__init__(seating.rules, Table.before(self.start))
        self.names, self.known = seating.names, seating.known
        self.move = 0
        self.news: list[Drawn | Laid] = []  # of this move, and not yet accounted for
        # For each rank, the move on which each of its cards came to light.
        self.seen = {rank: [0] * seating.hand.count(rank) for rank in seating.rules.ranks}
        # The moves that show what a seat now holds of a rank.
        self.shown: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        if seating.known is not None:
            self.shown.update({(seating.known, rank): [0] for rank in seating.hand})

    def hear_deal(self, opening: Sequence[Drawn | Laid]) -> None:
        self.news = list(opening)
        self.deal(self.start)
        self._account_for_news()

    def hear(self, said: Said) -> None:
        self.move += 1
        asker, target, wanted, given = said.asker, said.target, said.wanted, said.given or 0
        if self.turn is None:
            raise Conflict("The game is already over.", [self.move - 1])
        if asker != self.turn:
            key = "not_yours" if self.names[asker] == YOU != self.names[self.turn] else "turn"
            why = _about(self.names[self.turn], key, other=shown(self.names[asker]))
            raise Conflict.as_is(why, [self.move - 1])
        if asker == target:
            raise Conflict.as_is(_about(self.names[asker], "another"))
        if given and not self.hands[target]:
            raise self._no_cards(target)
        if (held := len(self._matching(target, wanted))) > given:
            key = "gave_too_few" if given else "said_go_fish"
            why = _about(self.names[target], key, held=held, cards=plural(wanted), given=given)
            raise Conflict.as_is(why, self.shown[target, wanted])
        self._turn_up(asker, wanted, 1)
        self._turn_up(target, wanted, given)
        if given:
            self.shown[asker, wanted].append(self.move)
            del self.shown[target, wanted]
        self.news = list(said.then)
        try:
            self.play(said.ask)
        except IllegalMove as error:
            if error.rule is Rule.ASK_WHO_HAS_CARDS:
                raise self._no_cards(target) from error
            raise Conflict.as_is(str(error)) from error
        self._account_for_news()

    def _go_fish(self, target: int, asker: int, wanted: str) -> bool:
        own = [news for news in self.news if news.player == asker]
        match own[:1] if self.ocean else None:
            case [Laid(_, rank)]:
                # Books go down at once, so this draw is the card that completed it.
                self._turn_up(asker, rank, self.rules.book_size - 1)
                self._name_top_card(asker, rank)
            case [Drawn(_, rank)] if rank == wanted or asker == self.known:
                self._name_top_card(asker, rank)
                self.news.remove(own[0])
        return super()._go_fish(target, asker, wanted)

    def _lay_books(self, seat: int, rank: str, rule: Rule = Rule.BOOK) -> None:
        if rank == FACE_DOWN.rank:
            if rule is Rule.DEALT_BOOK:
                for news in list(self.news):
                    if isinstance(news, Laid) and news.player == seat and news in self.news:
                        self._lay_books(seat, news.book, rule)
            return
        book, before = Laid(seat, rank), len(self.books[seat])
        told = self.news.count(book)
        # Only a deal can bring two books of a rank at once.
        told = told if rule is Rule.DEALT_BOOK else min(told, 1)
        self._turn_up(seat, rank, told * self.rules.book_size)
        super()._lay_books(seat, rank, rule)
        for _ in range(told):
            self.news.remove(book)
        if len(self.books[seat]) > before and not self._matching(seat, rank):
            self.shown.pop((seat, rank), None)

    def _give_turn(self, seat: int, rule: Rule) -> None:
        if seat == self.known and self.ocean and not self.hands[seat]:
            match self.news[-1:]:
                case [Drawn(player, rank)] if player == seat:
                    self._name_top_card(seat, rank)
                    self.news.pop()
        super()._give_turn(seat, rule)

    def _account_for_news(self) -> None:
        """What the referee had no use for can't have happened, unless it was said twice."""
        for news in self.news:
            name = self.names[news.player]
            if isinstance(news, Laid):
                raise Conflict.as_is(_about(name, "no_book", cards=plural(news.book)))
            draws = [draw.card for draw in self._latest_draws() if draw.player == news.player]
            if not draws:
                raise Conflict.as_is(_about(name, "no_draw"))
            if Card(news.rank, "") not in draws:
                raise Conflict.as_is(
                    _about(name, "drew_another" if news.player == self.known else "secret")
                )

    def _latest_draws(self) -> list[ev.Drew]:
        draws = []
        for event in reversed(self.events):
            if isinstance(event, ev.Asked):
                break
            if isinstance(event, ev.Drew):
                draws.append(event)
        return draws

    def _matching(self, seat: int, rank: str) -> Cards:
        return of_rank(self.hands[seat], rank)

    def _turn_up(self, seat: int, rank: str, count: int) -> None:
        """Give face-down cards this rank, until the seat is seen to hold `count` of it."""
        for _ in range(count - len(self._matching(seat, rank))):
            card = self._another(seat, rank)
            if FACE_DOWN not in self.hands[seat]:
                raise Conflict.as_is(
                    _about(self.names[seat], "no_room", count=count, cards=plural(rank)),
                    self._earlier(m for held in self.seen for m in self.shown[seat, held]),
                )
            self._remove(seat, (FACE_DOWN,))
            self.hands[seat] = self.rules.sort((*self.hands[seat], card))

    def _name_top_card(self, seat: int, rank: str) -> None:
        self.ocean = (self._another(seat, rank), *self.ocean[1:])

    def _another(self, seat: int, rank: str) -> Card:
        if len(self.seen[rank]) == len(SUITS):
            raise Conflict(
                "That takes five {cards}, and a deck has four.",
                self._earlier(self.seen[rank]),
                cards=plural(rank),
            )
        self.seen[rank].append(self.move)
        self.shown[seat, rank].append(self.move)
        return Card(rank, "")

    def _no_cards(self, seat: int) -> Conflict:
        move = emptied = 0
        for event in self.events:
            move += isinstance(event, ev.Asked)
            if isinstance(event, ev.HandedOver | ev.Booked) and event.player == seat:
                emptied = move
        return Conflict.as_is(_about(self.names[seat], "no_cards"), [emptied])

    def _earlier(self, moves: Iterable[int]) -> list[int]:
        return [move for move in moves if move < self.move]
