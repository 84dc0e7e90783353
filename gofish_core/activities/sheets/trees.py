"""Best-ask puzzles for paper, each with a tree that is small enough to fill in by hand."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ... import analysis
from ...deduction import Case, cases
from ...locale import per_language
from ...render.tree import Diagram, Limb, root_of
from ..puzzles.best_ask import BestAsk
from ..puzzles.finder import find_best_ask

# The levels on a sheet of each level. They are mixed, or one rule of thumb would answer them all.
MIXES = {1: (1, 1, 2, 3), 2: (1, 2, 3, 3), 3: (2, 3, 3, 3)}
MAX_ROWS = 8
MAX_MOVES = 2
MAX_HANDS = 5
MAX_WAYS = 20
MAX_DENOMINATOR = 60  # of any fraction in a tree, or of a sum of them


class PaperTree(NamedTuple):
    puzzle: BestAsk
    hands: Sequence[Case]
    root: Limb

    @property
    def ways(self) -> int:
        return sum(hand.ways for hand in self.hands)

    @property
    def diagram(self) -> Diagram:
        return Diagram(self.puzzle.view, self.puzzle.narrator, self.root, self.ways, exact=True)

    @property
    def sums(self) -> list[tuple[Fraction, Fraction]]:
        """Two trees with the same sums are one puzzle, with the ranks renamed."""
        return sorted((self.root.share(end), self.root.at(end).wins) for end in self.root.ends())


def paper_tree(puzzle: BestAsk) -> PaperTree:
    root = root_of(analysis.tree(puzzle.view), puzzle.asks.values())
    asks = (replace(ask, limbs=tuple(map(_with_draws, ask.sprouts()))) for ask in root.limbs)
    return PaperTree(puzzle, cases(puzzle.view, 1) or (), replace(root, limbs=tuple(asks)))


def _with_draws(answer: Limb) -> Limb:
    """Draws that leave you the same chance share a branch. If they all do, there is no fork."""
    if not answer.draws or len(answer.seen) > 1:  # A later ask's draws are left to the computer.
        return answer
    alike: dict[tuple[Fraction, bool], list[Limb]] = {}
    for draw in answer.sprouts():
        alike.setdefault((draw.wins, draw.is_over), []).append(draw)
    draws = tuple(map(_any_of, alike.values()))
    if len(draws) == 1:
        return replace(answer, node=draws[0].node, draws=())
    return replace(answer, limbs=draws)


def _any_of(draws: Sequence[Limb]) -> Limb:
    drew = tuple(rank for draw in draws for rank in draw.seen[0].drew)
    seen = draws[0].seen[0]._replace(drew=drew, lucky=False, book=None)
    chance = sum((draw.chance for draw in draws if draw.chance), Fraction(0))
    return replace(draws[0], chance=chance, seen=(seen,))


def _is_for_hand(tree: PaperTree) -> bool:
    fractions = [*(share for share, _ in tree.sums), *(ask.wins for ask in tree.root.limbs)]
    return (
        1 < len(tree.hands) <= MAX_HANDS
        and tree.hands[0].counts is not None
        and tree.ways <= MAX_WAYS
        and tree.root.rows <= MAX_ROWS
        and all(it.denominator <= MAX_DENOMINATOR for it in fractions)
    )


@per_language(8)
def sheet_trees(level: int, seed: int) -> tuple[PaperTree, ...]:
    trees: list[PaperTree] = []

    def accept(puzzle: BestAsk) -> bool:
        if len(puzzle.game.moves) > MAX_MOVES:
            return False
        tree = paper_tree(puzzle)
        return _is_for_hand(tree) and all(tree.sums != it.sums for it in trees)

    for place, each in enumerate(MIXES[level]):
        first = (seed * len(MIXES) + level - 1) * len(MIXES[level])  # which no other sheet uses
        # A tree is worked out, not picked from a list.
        trees.append(paper_tree(find_best_ask(each, first + place, accept, placed=False)))
    return tuple(trees)
