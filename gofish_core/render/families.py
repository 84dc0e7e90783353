"""How each way of asking is worded and laid out. Pages learn how games differ only from here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, cast

from ..engine import Card, Cards, Rules, View
from ..engine.asking import ForCard, ForCardInTeams, ForRank, ForTen
from ..engine.decks import Tens
from ..engine.rules import MAX_PLAYERS, MIN_PLAYERS


@dataclass(frozen=True)
class Family:
    """Asking for a rank. Every other family overrides what differs from this."""

    rules: Rules

    subject: ClassVar[str] = "rank"  # what an ask names, and so what grids and reasons are about
    phrases: ClassVar[tuple[str, ...]] = ()  # its tables in variants.toml; the first wins
    wishes_apart: ClassVar[bool] = False  # a tap on the hand is followed by a choice of wish
    badges: ClassVar[tuple[str, ...]] = ()  # one for each team, if there are teams
    usual_table: ClassVar[tuple[int, str]] = (2, "forgetful")  # the players, and the kind of bot
    table_sizes: ClassVar[Sequence[int]] = range(MIN_PLAYERS, MAX_PLAYERS + 1)  # under any rules
    house_rules: ClassVar[tuple[str, ...]] = (
        *("hand", "book_size", "ask_for", "after_miss"),
        *("lucky_draw", "empty_hand", "refill", "ends"),
    )

    # Naming what an ask names

    def one(self, wanted: str) -> str:
        """'a 7'."""
        return self.rules.pack.one(wanted)

    def many(self, wanted: str) -> str:
        """'7s'."""
        return self.rules.pack.many(wanted)

    def several(self, count: int, wanted: str) -> str:
        """'two 7s'."""
        return self.rules.pack.several(count, wanted)

    def counted(self, count: int, wanted: str) -> str:
        """The same, where the number matters even if it is one."""
        return self.several(count, wanted)

    def facts(self, wanted: str) -> dict[str, str]:
        """What this family's sentences may say about an ask."""
        return {"wanted": self.rules.asking.name(wanted), "a_wanted": self.one(wanted)}

    # The grid of who has what

    def shelves(self) -> dict[str, Cards]:
        """The books, if there are too many columns to show more than one book's at a time."""
        return {}

    def count(self, least: int, most: int) -> str:
        """How many a player certainly has, as in '2+'."""
        return f"{least}{'+' if most > least else ''}"

    # The table

    def hand_key(self, card: Card) -> str:
        """Cards with the same key lie together in a hand, and are tapped as one."""
        return card.rank

    def hand_name(self, key: str) -> str:
        return self.rules.pack.many(key)

    def wishes(self, view: View, holding: str) -> tuple[tuple[str, Card], ...]:
        """What to offer once the cards `holding` are tapped, each with a card to show for it."""
        return tuple((rank, Card(rank, "")) for rank in self.rules.ranks)

    def wrong_sum(self, holding: str, wanted: str) -> str:
        """Why a wish that was on offer doesn't go with the tapped cards. Empty if it does."""
        return ""

    def side(self, seat: int) -> int:
        """Seats on one side score together."""
        return seat


class TenFamily(Family):
    phrases = ("tens", "single")
    wishes_apart = True
    house_rules = tuple(it for it in Family.house_rules if it != "book_size")

    @property
    def _tens(self) -> Tens:
        return cast(Tens, self.rules.pack)

    def counted(self, count: int, wanted: str) -> str:
        return self._tens.counted(count, wanted)  # "a 6" would not say how many

    def facts(self, wanted: str) -> dict[str, str]:
        partner = self._tens.partner(wanted)
        ten = {"a_partner": self.one(partner), "sum": self._sum(partner, wanted)}
        return super().facts(wanted) | ten

    def wrong_sum(self, holding: str, wanted: str) -> str:
        return "" if wanted == self._tens.partner(holding) else self._sum(holding, wanted)

    def _sum(self, *ranks: str) -> str:
        mine, theirs = map(self._tens.number, ranks)
        return f"{mine} + {theirs} = {mine + theirs}"


class CardFamily(Family):
    subject = "card"
    phrases: ClassVar[tuple[str, ...]] = ("exact", "single")
    wishes_apart = True
    usual_table = (3, "memory")  # bots that forget would take all day

    def one(self, wanted: str) -> str:
        return self.rules.asking.name(wanted)

    many = one

    def several(self, count: int, wanted: str) -> str:
        return self.one(wanted)

    def shelves(self) -> dict[str, Cards]:
        return self.rules.pack.groups

    def count(self, least: int, most: int) -> str:
        return ""

    def wishes(self, view: View, holding: str) -> tuple[tuple[str, Card], ...]:
        legal = {ask.wanted for ask in view.legal_asks()}
        return tuple((repr(it), it) for it in self.shelves()[holding] if repr(it) in legal)


class TeamFamily(CardFamily):
    phrases = ("teams", *CardFamily.phrases)
    badges = ("★", "☾")
    table_sizes = (6, 8)
    house_rules = ("muddled_claim",)

    def hand_key(self, card: Card) -> str:
        return self.rules.pack.group_of[card]

    def hand_name(self, key: str) -> str:
        return self.rules.pack.book_name(key)

    def side(self, seat: int) -> int:
        return seat % 2


FAMILIES = {ForRank: Family, ForTen: TenFamily, ForCard: CardFamily, ForCardInTeams: TeamFamily}


def family_of(rules: Rules) -> Family:
    """Refuses a way of asking that isn't in the table."""
    return rules.entry_in(FAMILIES, "wording")(rules)
