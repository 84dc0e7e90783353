"""The set-up of a followed game, kept as it was typed."""

import re
from typing import NamedTuple

from ...engine import ImpossibleGame, Rules, Unreadable
from ...engine.cards import RANKS
from ...engine.following import Seating
from ...engine.notation import plain, portable, read_card, read_rank, words
from ...engine.rules import MAX_PLAYERS
from ..names import check_free, typed_name
from ..players import PERSON, seated
from ..typed import TYPED
from .transcript import check_names

_BETWEEN_NAMES = re.compile(
    "|".join([r"[,;\uff0c\u3001\t]|\s&\s", *(it.between_names for it in TYPED.values())])
)


class SeatingForm(NamedTuple):
    names: str = "Ann, Bo, Cy"
    first: str = "0"
    ranks: str = ""
    hand_size: str = ""
    book_size: str = "4"
    known: str = ""
    hand: str = ""

    @property
    def listed_names(self) -> list[str]:
        """Commas part the names. Without any, spaces do."""
        names = [name.strip() for name in _BETWEEN_NAMES.split(self.names)]
        return [name for name in names if name] if len(names) > 1 else self.names.split()

    @property
    def seats(self) -> list[tuple[int, str]]:
        return list(enumerate(self.listed_names[:MAX_PLAYERS]))

    def to_data(self) -> dict[str, str]:
        """For a reader of any language."""
        cards = {"ranks": portable(self.ranks, read_rank), "hand": portable(self.hand, _rank_of)}
        return self._asdict() | cards

    def seating(self) -> Seating:
        """Raises a `Refusal` that says what to change."""
        size = plain(self.hand_size)
        if size and not re.fullmatch("[0-9]{1,2}", size):
            raise ImpossibleGame("The hand size must be a whole number, such as 5.")
        pairs = self.book_size == "2"
        rules = Rules(self.ranks.strip() or RANKS, 2 if pairs else 4, int(size) if size else None)
        rules.check_players(len(self.listed_names))
        typed = list(map(typed_name, self.listed_names))
        for seat, name in enumerate(typed):
            if not name:
                raise ImpossibleGame(
                    "The name of player {number} looks blank. Type it again.", number=seat + 1
                )
            check_free(name, typed[:seat])
        names = tuple(
            typed_name(player.name)
            for player in seated([(n, PERSON) for n in self.listed_names], ())
        )
        check_names(names, rules)
        seats = {str(seat): seat for seat in range(len(names))}
        known, hand = seats.get(self.known), tuple(map(_rank_of, words(self.hand)))
        if hand and known is None:
            raise ImpossibleGame("Choose whose hand is known, or clear its cards.")
        return Seating(names, rules, seats.get(self.first, 0), known, hand)


def _rank_of(card: str) -> str:
    try:
        return read_rank(card)
    except Unreadable:
        return read_card(card)[0]
