"""The shape of a tree diagram. An ask forks twice: at its answer, and then at the draw."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING

from ...engine import Ask

if TYPE_CHECKING:  # Pages open without the analysis.
    from ...analysis import Branch, Node, Seen

ROWS, LEVELS = 4, 2  # what fits a phone, beside other things

Path = tuple[int, ...]  # which limb to take at each fork


@dataclass(frozen=True)
class Limb:
    """A branch of the diagram, and what grows from it."""

    node: "Node"  # where it leads, or just before the miss if it has `draws`
    wins: Fraction  # from its tip
    chance: Fraction | None = None  # at its own fork. The root and an ask have none.
    ask: Ask | None = None
    seen: tuple["Seen", ...] = ()  # what happens on it, and then whatever must follow
    draws: tuple["Branch", ...] = ()  # those that may follow the miss that it ends in
    is_draw: bool = False  # the limb before it has told of the miss
    limbs: tuple["Limb", ...] = ()  # those that are drawn

    @property
    def is_over(self) -> bool:
        return not self.draws and self.node.ending is not None

    @property
    def is_choice(self) -> bool:
        return not self.draws and self.node.kind == "choice"

    @property
    def rows(self) -> int:
        return sum(limb.rows for limb in self.limbs) or 1

    def at(self, path: Path) -> "Limb":
        return self.limbs[path[0]].at(path[1:]) if path else self

    def paths(self, start: Path = ()) -> Iterator[Path]:
        """To itself and to each limb that is drawn, from the top down."""
        yield start
        for index, limb in enumerate(self.limbs):
            yield from limb.paths((*start, index))

    def ends(self, start: Path = ()) -> list[Path]:
        return [path for path in self.at(start).paths(start) if not self.at(path).limbs]

    def chances(self, path: Path) -> list[Fraction]:
        along = (self.at(path[: depth + 1]).chance for depth in range(len(path)))
        return [chance for chance in along if chance is not None]

    def share(self, path: Path) -> Fraction:
        """The chance of taking this path and winning."""
        return prod(self.chances(path), start=self.at(path).wins)

    def openings(self) -> list[Path]:
        """The limbs that have more to show: the ends that play on, and the asks above them."""
        unfinished = [path for path in self.ends() if not self.at(path).is_over]
        asks = [path[:1] for path in unfinished if self.is_choice]
        return sorted({*unfinished, *asks})

    def sprouts(self) -> tuple["Limb", ...]:
        """The whole fork at its tip, whether or not it is drawn."""
        if self.draws:
            miss = sum(it.chance for it in self.draws)
            return tuple(
                replace(_limb(it), chance=it.chance / miss, is_draw=True) for it in self.draws
            )
        if self.is_choice:
            return tuple(Limb(it.node, it.wins, ask=it.ask) for it in self.node.branches)
        return tuple(_answer(self.node, it) for it in _by_answer(self.node))


def _by_answer(node: "Node") -> list[list["Branch"]]:
    answers: dict[object, list[Branch]] = {}
    for branch in node.branches:
        seen = branch.seen[0]
        answers.setdefault((seen.asked, seen.caught) if seen.asked else seen, []).append(branch)
    return list(answers.values())


def _answer(node: "Node", branches: Sequence["Branch"]) -> Limb:
    if len(branches) == 1:
        return _limb(branches[0])
    chance = sum((it.chance for it in branches), Fraction(0))
    wins = sum(it.share for it in branches) / chance
    miss = branches[0].seen[0]._replace(drew=(), lucky=False, book=None)
    return Limb(node, wins, chance, seen=(miss,), draws=tuple(branches))


def _limb(branch: "Branch") -> Limb:
    """A miss that is sure to come next is part of it, and not a fork with one branch."""
    limb = Limb(branch.node, branch.wins, branch.chance, seen=branch.seen)
    if branch.node.kind != "chance" or len(answers := _by_answer(branch.node)) > 1:
        return limb
    miss = _answer(branch.node, answers[0])
    return replace(limb, seen=limb.seen + miss.seen, draws=miss.draws)


def root_of(node: "Node", asks: Collection[Ask] = ()) -> Limb:
    """At a choice, `asks` leaves out the others."""
    root = Limb(node, node.wins, ask=node.ask)
    return replace(root, limbs=tuple(it for it in root.sprouts() if it.ask in asks))


def grown(root: Limb, rows: int = ROWS, levels: int = LEVELS) -> Limb:
    """With as many whole forks as fit, nearest and likeliest first. The first is always drawn.

    Asks fork all together or not at all, so that they can be compared. A later choice is an end.
    """
    root = replace(root, limbs=root.limbs or root.sprouts())
    for level in range(1, levels):
        tips = [it for it in root.ends() if len(it) == level]
        tips = [it for it in tips if not (root.at(it).is_over or root.at(it).is_choice)]
        tips.sort(key=lambda path: -prod(root.chances(path)))
        for together in [tips] if root.is_choice and level == 1 else [[it] for it in tips]:
            larger = root
            for path in together:
                larger = _forked(larger, path)
            if larger.rows <= rows:
                root = larger
    return root


def _forked(limb: Limb, path: Path) -> Limb:
    if not path:
        return replace(limb, limbs=limb.sprouts())
    limbs = list(limb.limbs)
    limbs[path[0]] = _forked(limbs[path[0]], path[1:])
    return replace(limb, limbs=tuple(limbs))
