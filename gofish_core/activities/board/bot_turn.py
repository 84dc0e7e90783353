"""A bot's turn at a table, and what it may say about it."""

from functools import lru_cache
from numbers import Real
from random import Random

from ...bots.cast import Character
from ...bots.thought import Thinker, Thought
from ...deduction.percent import chance
from ...engine import Ask, Claim, Move, View
from ...render.narration import Narrator


def dice(luck: int, moves_made: int) -> Random:
    """The same for the same move, so that undo and reload don't change a bot's mind."""
    return Random(f"{luck} {moves_made}")


@lru_cache(maxsize=64)
def _rethought(think: Thinker, view: View, luck: int, moves_made: int) -> Thought:
    return think(view, dice(luck, moves_made))


def said(
    character: Character, seen: View, move: Move, luck: int, moves_made: int, narrator: Narrator
) -> str:
    """Why the bot on turn in `seen` made this move.

    Given the bot's own view it may say anything; given a spectator's, only what that shows.
    """
    if seen.seat is None:
        thought = character.aloud(seen, move)
    else:
        thought = character.think and _rethought(character.think, seen, luck, moves_made)
    # If the seat has changed hands since, this bot didn't make the move.
    if thought is None or thought.move != move:
        return ""
    facts: dict[str, object] = {**_named(move, narrator), **thought.facts}
    if isinstance(share := facts.get("share"), Real):
        facts["chance"] = chance(float(share), bool(facts.get("exact")))
    words = narrator.say(
        thought.reason, None, None if isinstance(move, Claim) else move.target, **facts
    )
    return narrator.say("thought.says", seen.turn, thought=words)


def _named(move: Move, narrator: Narrator) -> dict[str, str]:
    if isinstance(move, Claim):
        return {"claimed": narrator.rules.pack.book_name(move.book)}
    return narrator.family.facts(move.wanted) if isinstance(move, Ask) else {}
