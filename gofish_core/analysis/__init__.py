"""Which ask is best for the seat on turn, from its view alone. Start reading at `positions.py`.

A solved position starts from the hands with which `memory` could have made the asks that were
heard (`past.py`), and learns from its later asks in the same way. So a tree's figure for a position
is the one that you are given on reaching it. If no hand fits, the opponent isn't `memory`: the
position is solved from the hands that `infer` expects, and isn't `exact`. Play-outs always start
from those hands. Asks that an author set (`Game.as_scripted`) are no evidence.

- `begin(view)`: First figures. Each `narrowed()` does one more slice of work, until they are
  `final` and equal to `analyse`'s.
- `catches(view, ask)`: Only the chance of a catch
- `solved(view, against=bots.memory)`: Solved figures, or `None`. It can also play against
  `bots.random`.
- `trials(view, ask, seed=0)`: Your share of the win in one game after another, played as `wins`
  assumes
- `tree(view, ask=None)`: A solved position's tree, whose `branches` are worked out as you open them

A node's `kind` is `"choice"`, `"chance"` or `"leaf"`. Each branch leads to a `node`, and has your
`ask`, or a `chance` and what is `seen`. A tree stops where the result is sure with right play.

A branch's `wins` is the chance of winning from there, and its `share` is `chance` times `wins`.
Each item of `seen` has the number `caught` and the ranks that you `drew`.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from ..bots import Bot, memory, random
from ..deduction import Chance
from ..engine import Ask, Refusal, View
from ..engine.cards import FACE_DOWN
from . import playouts
from .best_play import solved_trials
from .branches import Branch, Ending, Kind, Node, Seen
from .families import family
from .result import Analysis, Method, legal
from .slices import slices_of
from .solver import Solver, solve

__all__ = [
    "Analysis",
    "Branch",
    "Ending",
    "Kind",
    "Method",
    "Node",
    "Seen",
    "analyse",
    "begin",
    "catches",
    "solved",
    "tree",
    "trials",
]


def analyse(view: View) -> Analysis:
    """Each ask's chance of a catch and of winning: solved where it can be, or else played out."""
    analysis = begin(view)
    while not analysis.final:
        analysis = analysis.narrowed()
    return analysis


def begin(view: View) -> Analysis:
    """First figures, soon. `narrowed()`, until they are `final`, leads to those of `analyse`."""
    if analysis := solved(view):
        return analysis
    if family(view.rules).is_modelled:
        return slices_of(view).analysis(0)
    return Analysis(view, Method.UNKNOWN, tuple(view.legal_asks()))


def solved(view: View, against: Bot = memory) -> Analysis | None:
    """Figures for your best play against `memory` or `random`, if they are within reach."""
    _check(view, against)
    return _solved(view, against)


@lru_cache(maxsize=256)
def _solved(view: View, against: Bot) -> Analysis | None:
    if not (solver := _solver(view, against)):
        return None
    wins = {branch.ask: branch.wins for branch in _root(solver).branches if branch.ask}
    best = tuple(ask for ask in wins if wins[ask] == max(wins.values()))
    margins, caught = dict.fromkeys(wins, 0), {ask: solver.catches(ask) for ask in wins}
    return Analysis(view, Method.SOLVED, best, wins, margins, _catches=caught, _fits=solver.fits)


def catches(view: View, ask: Ask) -> Chance:
    """The chance of a catch that `analyse` gives, without playing any game out."""
    return (solved(view) or Analysis(view, Method.UNKNOWN, ())).catches(ask)


def tree(view: View, ask: Ask | None = None, against: Bot = memory) -> Node:
    """What may follow an ask in a solved position or, with none given, your choice of asks."""
    _check(view, against)
    if not (solver := _solver(view, against)):
        raise Refusal.as_is("This position isn't solved, so it has no tree.")
    return _root(solver, None if ask is None else legal(view, ask))


def trials(view: View, ask: Ask, seed: int = 0) -> Iterator[Chance]:
    """Your share of the win in one game after another, played as `analyse` assumes."""
    _check(view)
    ask = legal(view, ask)
    if solver := _solver(view, memory):
        return solved_trials(solver, solver.duel.places[ask.wanted], Random(seed))
    if family(view.rules).is_modelled:
        return playouts.trials(view, ask, seed)
    raise Refusal.as_is(
        "The chance of winning isn't known under these rules, so there are no trials."
    )


def _check(view: View, against: Bot = memory) -> None:
    if not isinstance(view, View):
        raise Refusal.as_is("An analysis needs one seat's view, such as game.view(game.turn).")
    if view.over:
        raise Refusal.as_is("The game is over, so there is no ask to analyse.")
    if view.seat is None:
        raise Refusal.as_is("A spectator has no ask to analyse. Use the view of the seat on turn.")
    if view.turn is not None and view.seat != view.turn:
        raise Refusal.as_is(
            f"It is seat {view.turn}'s turn, so seat {view.seat} has no ask to analyse."
        )
    if not view.waiting:
        raise Refusal.as_is("Cards are still moving, so there is no ask to analyse yet.")
    if FACE_DOWN in view.hand:
        raise Refusal.as_is(
            "One of this seat's own cards isn't known, so its asks can't be analysed."
        )
    if not view.legal_asks():
        raise Refusal.as_is("This seat has no ask to analyse: it can only claim or pass.")
    if against not in (memory, random):
        raise Refusal.as_is("A position can be solved only against bots.memory or bots.random.")


def _solver(view: View, against: Bot) -> Solver | None:
    return solve(view, against is memory) if family(view.rules).is_modelled else None


def _root(solver: Solver, ask: Ask | None = None) -> Node:
    return Node(solver, solver.start, ask, True)
