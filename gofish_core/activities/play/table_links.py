"""Links to a table that is set but not dealt: each visit gets a fresh game."""

from collections.abc import Sequence

from ...engine import Game, Rules, saves
from ...render.families import family_of
from ...render.narration import NAMES
from .. import links
from ..first_game.games import QUICK_RULES
from ..players import PERSON

FORMAT = "gofish-table"
PAGE = "05_play.ipynb"


def usual_players(rules: Rules, count: int | None = None) -> list[tuple[str, str]]:
    """You and some bots."""
    usual, kind = family_of(rules).usual_table
    count = count or max(rules.player_counts[0], usual)
    return [(NAMES[0], PERSON), *((name, kind) for name in NAMES[1:count])]


def table_link(rules: Rules, players: int | Sequence[tuple[str, str]] | None = None) -> str:
    """`players` is how many there are, or the (name, kind) of each."""
    if players is None or isinstance(players, int):
        players = usual_players(rules, players)
    Game.deal(len(players), 0, rules)  # A link that can't be dealt is refused now, not later.
    table = saves.stamped(FORMAT, rules=rules.changes(), players=players)
    return f"{PAGE}#game={links.pack(table)}"


def quick_game_link() -> str:
    """For ages 5 to 7: six numbers, pairs, and a bot that forgets."""
    return table_link(QUICK_RULES)


def fresh_deal(players: int, rules: Rules) -> Game:
    """In a quick game the child should make the first pair, and not find it on the table."""
    game = Game.deal(players, rules=rules)
    while rules == QUICK_RULES and players == 2 and any(game.books):
        game = Game.deal(players, rules=rules)
    return game
