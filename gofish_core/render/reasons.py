"""The reason behind one cell of the Knowledge grid, in words, and its cases to count by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from .. import deduction
from ..deduction.certain import checked_rank
from ..deduction.reasons import Holding, Kind, Reason, reason
from ..deduction.reasons_trail import Clue, Sign
from ..engine import View
from ..engine.cards import SUITS
from ..engine.decks import NUMBERS, Deck, Tens
from .narration import PHRASES, Narrator, listed
from .templating import render

MOST_DRAWS_LISTED = 6


class Explanation(NamedTuple):
    text: str
    moves: tuple[int, ...]  # counted from 1, as in the log


def explain(view: View, player: int, rank: str, narrator: Narrator) -> Explanation:
    """Why `player` has, can't have or might have `rank`, as far as `view` can tell."""
    return worded(reason(view, player, rank), narrator)


def worded(why: Reason, narrator: Narrator) -> Explanation:
    writer = _Writer(why, narrator)
    sentences = writer.has() if why.least else writer.might() if why.most else [writer.lacks()]
    return Explanation(" ".join(sentences), why.moves)


def cases_html(view: View, player: int, rank: str, narrator: Narrator) -> Markup:
    """Each hand that `player` could hold, and the share with `rank`. Empty if there are many."""
    rank, cases = checked_rank(rank, view.rules), deduction.cases(view, player)
    if not cases:
        return Markup()
    hits = [case.ways for case in cases if rank in case.ranks]
    ways = sum(case.ways for case in cases)
    share = narrator.say(
        "cases.share", hits=f"{sum(hits):,}", ways=f"{ways:,}", fraction=Fraction(sum(hits), ways)
    )
    return render(
        "cases",
        narrator=narrator,
        player=player,
        rank=rank,
        a_wanted=view.rules.pack.one(rank),
        cases=sorted(cases, key=lambda case: rank not in case.ranks),
        terms=" + ".join(f"{hit:,}" for hit in hits) if len(hits) > 1 else "",
        share=share,
    )


def _form(game: str, key: str) -> str:
    name = key.replace(".", "_")
    return f"reasons_{game}.{name}" if name in PHRASES[f"reasons_{game}"] else key


def _number(count: int) -> str:
    return NUMBERS[count]


@dataclass(frozen=True)
class _Writer:
    why: Reason
    narrator: Narrator

    @property
    def pack(self) -> Deck:
        return self.narrator.rules.pack

    def say(self, key: str, **facts: object) -> str:
        """A phrase about this cell's player and rank, in its form for these rules if it has one."""
        pack, rank = self.pack, self.why.rank
        names = {"wanted": pack.many(rank), "a_wanted": pack.one(rank)}
        if isinstance(pack, Tens):
            names["a_partner"] = pack.one(pack.partner(rank))
            key = _form("make_ten", key)
        if self.narrator.rules.deal == "all":
            key = _form("all_dealt", key)
        return self.narrator.say(key, self.why.player, None, **{**names, **facts})

    def _several(self, count: int, rank: str) -> str:
        if count == 1 and isinstance(self.pack, Tens):  # "a 6" would not say how many
            return f"{_number(1)} {self.pack.number(rank)}"
        return self.pack.several(count, rank)

    def _cards(self, count: int, rank: str) -> str:
        return self.pack.one(rank) if count == 1 else self.pack.several(count, rank)

    def has(self) -> list[str]:
        why = self.why
        cards = self._several(why.least, why.rank)
        if why.most > why.least:
            cards = (
                self.say("place.at_least", cards=cards)
                if why.least > 1
                else self.pack.one(why.rank)
            )
        sentences = [self._why_held(cards)]
        if why.missed:
            sentences.append(self.say("has.missed"))
        if why.limit:
            sentences.append(self._limit(why.limit))
        return sentences

    def _why_held(self, cards: str) -> str:
        why = self.why
        if why.kind is Kind.OWN_HAND:
            return self.say("has.own_hand", cards=cards)
        if why.kind is Kind.NOWHERE_ELSE:
            holders = [other for other in why.others if other.kind is not Kind.EMPTY_HAND]
            places = [self.say("place.no_ocean"), *self._books(why), *map(self._other, holders)]
            if len(holders) < len(why.others):
                places.append(self.say("place.no_cards"))
            them = "it" if why.least == 1 else "them"
            return self.say("has.nowhere_else", cards=cards, them=them, places=listed(places))
        if why.kind is Kind.ONLY_RANK_LEFT:
            return self._only_rank_left(cards)
        if why.kind is Kind.LEFT_OVER:
            return self._left_over(cards)
        if why.kind is Kind.WHOLE_COUNT:
            return self._whole_count(cards)
        (holding,) = why.held
        moves = self._moves(holding.moves) if holding.moves else ""
        if why.kind is Kind.SEEN:
            seen = _number(sum(gain.cards for gain in holding.gains if gain.sign is Sign.WAS_SEEN))
            key = "has.seen_and_more" if moves else "has.seen"
            return self.say(key, cards=cards, count=seen, moves=moves)
        if why.kind is Kind.ASKED:
            return self.say("has.asked", cards=cards, moves=moves)
        gains = (
            self.say(f"has.{gain.sign.value}", count=_number(gain.cards), move=gain.move)
            for gain in holding.gains
        )
        return self.say("has.gained", cards=cards, gains=listed(list(gains)))

    def _whole_count(self, cards: str) -> str:
        why = self.why
        short = "place.none" if why.least == 1 else "place.fewer"
        otherwise = self.say("place.another_number" if why.least == why.most else short)
        if not why.held:
            return self.say("has.whole_count", cards=cards, otherwise=otherwise)
        known = self._cited(_number(why.held[0].cards), why.moves)
        return self.say("has.whole_count_rest", cards=cards, count=known, otherwise=otherwise)

    def _only_rank_left(self, cards: str) -> str:
        why = self.why
        known = [holding for holding in why.held if holding.rank == why.rank]
        placed = [holding for holding in why.held if holding.rank != why.rank]
        moves = sorted({move for holding in placed for move in holding.moves})
        hidden = why.least - sum(holding.cards for holding in known)
        unknown = "has.unknown_card" if hidden == 1 else "has.unknown_cards"
        sentence = self.say(
            "has.only_rank_left",
            cards=cards,
            where=self._cited(self.say("has.all_placed" if placed else "has.all_booked"), moves),
            hidden=self.say(unknown, count=_number(hidden)),
            these=self.pack.one(why.rank) if hidden == 1 else self.pack.many(why.rank),
        )
        counts = (self._cited(_number(holding.cards), holding.moves) for holding in known)
        return " ".join([sentence, *(self.say("has.also", count=count) for count in counts)])

    def _left_over(self, cards: str) -> str:
        why = self.why
        ceilings = [self._ceiling(other) for other in why.others if other.kind is not Kind.BOOKED]
        size = self.say("place.one_card" if why.size == 1 else "place.cards", count=why.size)
        text = self.say("has.left_over", cards=cards, size=size, ceilings=listed(ceilings))
        return text if len(ceilings) == len(why.others) else f"{text} {self.say('has.rest_booked')}"

    def _ceiling(self, other: Reason) -> str:
        if other.most:
            text = self.say("place.at_most", cards=self._several(other.most, other.rank))
        else:
            text = self.say("place.no", cards=self.pack.many(other.rank))
        if other.kind is Kind.HAS_PARTNER:
            return self._cited(text, other.moves)
        places = [self._booked(other.books)] if other.books else []
        places += [self._holds(holding.player, holding.cards) for holding in other.held]
        if not places:
            return self._cited(text, other.moves)
        key = "place.since_cited" if other.moves else "place.since"
        moves = self._moves(other.moves) if other.moves else ""
        return self.say(key, text=text, places=listed(places), moves=moves)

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
            key = "might.unseen_one" if why.unseen == 1 else "might.unseen"
            cards = self._several(why.unseen, why.rank)
            unseen = self.say(key, cards=cards[0].upper() + cards[1:], places=listed(places))
        else:
            unseen = self.say("might.unseen_all", cards=self._several(len(SUITS), why.rank))
        return [unseen, self._suspects()]

    def _suspects(self) -> str:
        why = self.why
        it = "it" if why.unseen == 1 else "one"
        if not why.suspects or not why.suspects.drawn:
            return self.say("might.dealt", one=it)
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
        return self.say(f"might.{key}", left=left, drawn=drawn, one=it)

    def _left(self, none: Clue) -> str:
        return self.say(f"left.{none.sign.value}", move=none.move)

    def _places(self, why: Reason, but: int | None = None) -> list[str]:
        """Where the known copies of the rank are."""
        held = (holding for holding in why.held if holding.player != but)
        return self._books(why) + [
            self._cited(self._holds(holding.player, holding.cards), holding.moves)
            for holding in held
        ]

    def _books(self, why: Reason) -> list[str]:
        moves = sorted({book.move for book in why.books} - {0})
        return [self._cited(self._booked(why.books), moves)] if why.books else []

    def _booked(self, books: Sequence[Clue]) -> str:
        cards = sum(book.cards for book in books)
        key = "booked_apart" if len(books) > 1 else "booked_one" if cards == 1 else "booked"
        return self.say(f"place.{key}", count=_number(cards))

    def _other(self, other: Reason) -> str:
        holds = self._holds(other.player, other.least)
        if other.kind is Kind.HAND_ACCOUNTED and other.moves:
            return self.say("place.whole_hand", text=holds, moves=self._moves(other.moves))
        if other.kind is Kind.ONE_SHORT and other.moves:
            return self.say("place.one_short", text=holds, moves=self._moves(other.moves))
        return self._cited(holds, other.moves)

    def _holds(self, player: int, count: int) -> str:
        number = _number(count) if count else self.say("place.none")
        return self.narrator.say("place.holds", player, count=number)

    def _hand(self, held: Sequence[Holding]) -> str:
        return listed(
            [self._cited(self._cards(part.cards, part.rank), part.moves) for part in held]
        )

    def _cited(self, text: str, moves: Sequence[int]) -> str:
        return self.say("place.cited", text=text, moves=self._moves(moves)) if moves else text

    def _moves(self, moves: Sequence[int]) -> str:
        key = "place.move" if len(moves) == 1 else "place.moves"
        return self.say(key, moves=listed([*map(str, moves)]))

    def _when(self, move: int) -> str:
        return self.say("place.on" if move else "place.at_the_deal", move=move)
