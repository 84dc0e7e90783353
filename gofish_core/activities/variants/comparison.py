"""The columns of the comparison table. Every cell is read off a `Rules`."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine import Rules
from ...engine.rules import STANDARD
from ...render.narration import Narrator


class Cell(NamedTuple):
    heading: str
    text: str
    differs: bool  # from the standard game


def compare(rules: Rules) -> list[Cell]:
    return [
        Cell(heading, describe(rules), describe(rules) != describe(STANDARD))
        for heading, describe in COLUMNS.items()
    ]


def _say(rules: Rules, key: str, **facts: object) -> str:
    return Narrator(rules, ()).say(f"compare.{key}", None, None, **facts)


def _players(rules: Rules) -> str:
    counts = rules.dealable_counts or rules.player_counts
    span = f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else " or ".join(map(str, counts))
    return _say(rules, "players", span=span)


def _deal(rules: Rules) -> str:
    if rules.deal == "all":
        return f"all {len(rules.deck)}"
    sizes = dict.fromkeys(str(rules.cards_each(players)) for players in rules.player_counts)
    return f"{' or '.join(sizes)} each, of {len(rules.deck)}"


def _miss(rules: Rules) -> str:
    turn = "pass left" if rules.after_miss == "left" else "pass to the one asked"
    return turn if rules.deal == "all" else f"go fish, {turn}"


def _books(rules: Rules) -> str:
    return str(rules.total_books) if rules.scores_every_book else f"up to {rules.total_books}"


COLUMNS: dict[str, Callable[[Rules], str]] = {
    "Players": _players,
    "Cards dealt": _deal,
    "Ask for": lambda rules: _say(rules, "ask"),
    "After a miss": _miss,
    "A book is": lambda rules: _say(rules, "book", size=rules.book_size),
    "Books": _books,
}
