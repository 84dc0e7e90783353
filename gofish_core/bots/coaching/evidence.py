"""What on the table bears an idea out, as data for a page to word and point at."""

from typing import NamedTuple

from ...engine import Ask
from .clues import Clues
from .ideas import Idea


class Evidence(NamedTuple):
    """An idea, as it applies to one ask. If the idea `warns`, that is the ask to avoid.

    | Idea | `moves`, counted from 1 | `count` | `since` |
    |---|---|---|---|
    | sure, wait | `player` showed the rank | cards that they must hold | |
    | no | `player` last had none, if that is why | cards of the rank unseen | |
    | again | you showed the rank | cards that you have shown | |
    | biggest | | cards that you hold | |
    | untaken | `player` guessed instead | how many times | you showed the rank |
    | drawn, late | `player` drew since | their cards that might be the rank | they had none |

    `since` is 0 if there was no such move. If `again` has no moves, the rank is still a secret,
    and is the smallest group that you could show.
    """

    idea: Idea
    player: int
    rank: str
    moves: tuple[int, ...]
    count: int  # type: ignore[assignment]  # hides tuple.count
    since: int = 0


def evidence(idea: Idea, clues: Clues, ask: Ask) -> Evidence:
    player, rank = ask

    def found(moves: tuple[int, ...], count: int, since: int = 0) -> Evidence:
        return Evidence(idea, player, rank, moves, count, since)

    had_none = clues.had_none_on(ask)
    match idea.key:
        case "sure":
            return found(clues.shown_on(player, rank), clues.known(player, rank))
        case "wait":
            holder = next(it for it in range(clues.players) if clues.known(it, rank))
            shown = clues.shown_on(holder, rank)
            return Evidence(idea, holder, rank, shown, clues.known(holder, rank))
        case "no":
            is_why = had_none and not clues.draws_since(ask, had_none)
            return found((had_none,) if is_why else (), clues.unseen(rank))
        case "again":
            return found(clues.shown_on(clues.me, rank), clues.known(clues.me, rank))
        case "biggest":
            return found((), clues.held[rank])
        case "untaken":
            let_go = tuple(clues.let_go_on(ask))
            return found(let_go, len(let_go), clues.shown_on(clues.me, rank)[0])
    draws = tuple(clues.draws_since(ask, had_none)) if had_none else ()
    return found(draws, clues.might_be(ask), had_none)
