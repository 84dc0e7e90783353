"""Best-ask puzzles for paper, each with a tree that is small enough to fill in by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ... import analysis
from ...deduction import Case, cases
from ...engine import Ask
from ...engine.card_names import plural
from ...locale import either, per_language
from ...render.narration import one
from ..puzzles.best_ask import BestAsk
from ..puzzles.finder import find_best_ask

# The levels on a sheet of each level. They are mixed, or one rule of thumb would answer them all.
MIXES = {1: (1, 1, 2, 3), 2: (1, 2, 3, 3), 3: (2, 3, 3, 3)}
MAX_ROWS = 8
MAX_MOVES = 2
MAX_HANDS = 5
MAX_WAYS = 20
MAX_DENOMINATOR = 60  # of any fraction in a tree, or of a sum of them
_RESULTS = {Fraction(1): "win", Fraction(0): "lose", Fraction(1, 2): "tie"}


class Twig(NamedTuple):
    """The end of a path through the tree."""

    draw: str  # what you draw, where that matters
    chance: Fraction  # of that draw, once you have been told to fish
    result: str
    wins: Fraction  # from here, which sums up the rest if the game goes on
    share: Fraction  # the fractions along the path, multiplied


class Answer(NamedTuple):
    words: str
    ways: int  # of those in which the other player's hand could be
    twigs: tuple[Twig, ...]


class Limb(NamedTuple):
    ask: Ask
    answers: tuple[Answer, ...]
    wins: Fraction


class PaperTree(NamedTuple):
    puzzle: BestAsk
    hands: Sequence[Case]
    limbs: tuple[Limb, ...]

    @property
    def ways(self) -> int:
        return sum(hand.ways for hand in self.hands)

    @property
    def twigs(self) -> list[Twig]:
        return [twig for limb in self.limbs for answer in limb.answers for twig in answer.twigs]

    @property
    def sums(self) -> list[tuple[Fraction, Fraction]]:
        """Two trees with the same sums are one puzzle, with the ranks renamed."""
        return sorted((twig.share, twig.wins) for twig in self.twigs)


def paper_tree(puzzle: BestAsk) -> PaperTree:
    hands = cases(puzzle.view, 1) or ()
    ways = sum(hand.ways for hand in hands)
    limbs = (
        Limb(ask, tuple(_answers(puzzle, ask, ways)), puzzle.wins[ask])
        for ask in puzzle.asks.values()
    )
    return PaperTree(puzzle, hands, tuple(limbs))


def _answers(puzzle: BestAsk, ask: Ask, ways: int) -> Iterator[Answer]:
    by_catch: dict[int, list[analysis.Branch]] = {}
    for branch in analysis.tree(puzzle.view, ask).branches:
        by_catch.setdefault(branch.seen[0].caught, []).append(branch)
    for caught, branches in by_catch.items():
        chance = sum((branch.chance for branch in branches), Fraction(0))
        key = "trees.catch" if caught else "trees.miss"
        words = puzzle.narrator.say(
            key, count=caught, a_card=one(ask.wanted), cards=plural(ask.wanted)
        )
        yield Answer(words, int(chance * ways), tuple(_twigs(puzzle, branches, chance)))


def _twigs(puzzle: BestAsk, branches: list[analysis.Branch], out_of: Fraction) -> Iterator[Twig]:
    """Draws that leave you the same chance share a twig."""
    say = puzzle.narrator.say
    alike: dict[tuple[Fraction, bool], list[analysis.Branch]] = {}
    for branch in branches:
        alike.setdefault((branch.wins, branch.node.kind is analysis.Kind.LEAF), []).append(branch)
    for (wins, ends), group in alike.items():
        drawn = [rank for branch in group for rank in branch.seen[0].drew]
        draw = say("trees.draw", ranks=either(drawn)) if drawn and len(alike) > 1 else ""
        chance = sum((branch.chance for branch in group), Fraction(0))
        result = say(f"trees.{_RESULTS[wins] if ends else 'play_on'}")
        yield Twig(draw, chance / out_of, result, wins, chance * wins)


def _is_for_hand(tree: PaperTree) -> bool:
    fractions = [*(twig.share for twig in tree.twigs), *(limb.wins for limb in tree.limbs)]
    return (
        1 < len(tree.hands) <= MAX_HANDS
        and tree.hands[0].counts is not None
        and tree.ways <= MAX_WAYS
        and len(tree.twigs) <= MAX_ROWS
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
