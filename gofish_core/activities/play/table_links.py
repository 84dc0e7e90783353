"""Links to a table that is set but not dealt: each visit gets a fresh game."""

from collections.abc import Sequence

from ...engine import Game, Rules, saves
from ...render.families import family_of
from ...render.narration import NAMES
from .. import links
from ..players import PERSON

FORMAT = "gofish-table"
PAGE = "05_play.ipynb"
QUICK_RULES = Rules("2 3 4 5 6 7", book_size=2, hand_size=4)
DEALS_TO_TRY = 200  # some rules leave a book in every deal


def usual_players(rules: Rules, count: int | None = None) -> list[tuple[str, str]]:
    """You and some bots."""
    usual, kind = family_of(rules).usual_table
    count = count or max(rules.player_counts[0], usual)
    return [(NAMES[0], PERSON), *((name, kind) for name in NAMES[1:count])]


def table_link(
    rules: Rules, players: int | Sequence[tuple[str, str]] | None = None, young: bool = False
) -> str:
    """`players` is how many there are, or the (name, kind) of each."""
    if players is None or isinstance(players, int):
        players = usual_players(rules, players)
    Game.deal(len(players), 0, rules)  # A link that can't be dealt is refused now, not later.
    table = saves.stamped(FORMAT, rules=rules.changes(), players=players, young=young)
    if young:
        table["wording"] = "ocean"  # as in the first game
    return f"{PAGE}#game={links.pack(table)}"


def quick_game_link() -> str:
    """For ages 5 to 7: six numbers, pairs, and a bot that forgets."""
    return table_link(QUICK_RULES, young=True)


def fresh_deal(players: int, rules: Rules, young: bool) -> Game:
    """A small child should make the first pair, not find it on the table with the hand gone."""
    for _ in range(DEALS_TO_TRY if young else 1):
        game = Game.deal(players, rules=rules)
        if not any(game.books):
            break
    return game
