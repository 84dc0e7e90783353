"""The columns of the comparison table. Every cell is read off a `Rules`."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine import Rules
from ...engine.rules import STANDARD
from ...locale import N_, either, gettext
from ...render.narration import Narrator


class RuleCell(NamedTuple):
    heading: str
    text: str
    differs: bool  # from the standard game


def compare(rules: Rules) -> list[RuleCell]:
    return [
        RuleCell(gettext(heading), describe(rules), describe(rules) != describe(STANDARD))
        for heading, describe in COLUMNS.items()
    ]


def _say(rules: Rules, key: str, **facts: object) -> str:
    return Narrator(rules, ()).say(f"compare.{key}", None, None, **facts)


def _players(rules: Rules) -> str:
    counts = rules.dealable_counts or rules.player_counts
    span = (
        gettext("{fewest} to {most}", fewest=counts[0], most=counts[-1])
        if len(counts) > 2
        else either(counts)
    )
    return _say(rules, "players", span=span)


def _deal(rules: Rules) -> str:
    if rules.deal == "all":
        return gettext("all {cards}", cards=len(rules.deck))
    sizes = dict.fromkeys(rules.cards_each(players) for players in rules.player_counts)
    return gettext("{hand} each, of {cards}", hand=either(sizes), cards=len(rules.deck))


def _miss(rules: Rules) -> str:
    return _say(rules, rules.after_miss if rules.deal == "all" else f"fish_{rules.after_miss}")


def _books(rules: Rules) -> str:
    most = rules.total_books
    return str(most) if rules.scores_every_book else gettext("up to {most}", most=most)


COLUMNS: dict[str, Callable[[Rules], str]] = {
    N_("Players"): _players,
    N_("Cards dealt"): _deal,
    N_("Ask for"): lambda rules: _say(rules, "ask"),
    N_("After a miss"): _miss,
    N_("A book is"): lambda rules: _say(rules, "book", size=rules.book_size),
    N_("Books"): _books,
}
