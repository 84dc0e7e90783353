"""A tree diagram with its arithmetic, drawn whole or one press at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from markupsafe import Markup

from ...deduction import percent
from ...engine import Card, View
from ...locale import either
from ...locale.direction import joined
from ..narration import Narrator
from ..templating import render
from .limbs import Limb, Path
from .teller import Label, Teller

MAX_BOTTOM = 99  # A diagram with a longer fraction is written in percentages.


class Ratio(NamedTuple):
    """A fraction that keeps its denominator, so that it adds to its neighbours at sight."""

    top: int
    bottom: int

    @classmethod
    def of(cls, value: Fraction, bottom: int = 0) -> "Ratio":
        bottom = bottom or value.denominator
        return cls(int(value * bottom), bottom)

    def __str__(self) -> str:
        return str(self.top) if self.bottom == 1 else f"{self.top}/{self.bottom}"


class Beat(NamedTuple):
    """What one press adds."""

    kind: str  # "branch", "product", "sum" or "best"
    path: Path


@dataclass(frozen=True)
class Diagram:
    view: View
    narrator: Narrator
    root: Limb  # from `grown`
    ways: int = 0  # for paper: the chance of each answer is a blank, out of this many
    exact: bool = False  # fractions however long, for a tree that is worked by hand

    @property
    def teller(self) -> Teller:
        return Teller(self.view, self.narrator)

    # The arithmetic

    @cached_property
    def sums(self) -> list[Path]:
        """The limbs whose paths are added up: each ask that forks, or else the root."""
        if not self.root.is_choice:
            return [()]
        return [(at,) for at, ask in enumerate(self.root.limbs) if ask.limbs]

    def chance(self, path: Path) -> Ratio | None:
        chance, fork = self.root.at(path).chance, self.root.at(path[:-1])
        if chance is None or not path:
            return None
        bottoms = [it.chance.denominator for it in fork.limbs if it.chance]
        return Ratio.of(chance, lcm(*bottoms, self.ways if self.is_blank(path) else 1))

    def is_blank(self, path: Path) -> bool:
        return bool(self.ways) and path[:-1] in self.sums

    def factors(self, path: Path) -> list[Ratio]:
        """The chances along a path, and then the chance of winning from its end."""
        along = (self.chance(path[: depth + 1]) for depth in range(len(path)))
        wins = self.root.at(path).wins
        return [*filter(None, along), *([] if wins == 1 else [Ratio.of(wins)])]

    def product(self, path: Path) -> Ratio:
        """Over its sum's common denominator. A key has lowest terms, which are easier to mark."""
        shares = map(self.root.share, self.root.ends(path[:1] if self.root.is_choice else ()))
        common = 0 if self.ways else lcm(*(it.denominator for it in shares))
        return Ratio.of(self.root.share(path), common)

    def winning(self, start: Path) -> list[Path]:
        return [path for path in self.root.ends(start) if self.root.at(path).wins]

    def working(self, start: Path) -> tuple[list[Ratio], list[Ratio]]:
        """The terms of a sum, and what it equals, in lowest terms last."""
        terms, total = list(map(self.product, self.winning(start))), self.root.at(start).wins
        common = lcm(*(it.bottom for it in terms))
        equals = list(dict.fromkeys([Ratio.of(total, common), Ratio.of(total)]))
        equals = equals[-1:] if self.is_rounded else equals
        return terms if len(terms) > 1 else [], equals

    @cached_property
    def is_rounded(self) -> bool:
        ratios = (it for end in self.root.ends() for it in (*self.factors(end), self.product(end)))
        return not self.exact and any(it.bottom > MAX_BOTTOM for it in ratios)

    def written(self, value: Ratio | Fraction) -> str:
        if not self.is_rounded:
            return str(value)
        return percent.chance(Fraction(*value) if isinstance(value, Ratio) else value)

    @property
    def equals(self) -> str:
        return "≈" if self.is_rounded else "="

    def _equation(self, terms: Sequence[Ratio], sign: str, results: Sequence[Ratio]) -> str:
        sides = [sign.join(map(self.written, terms)), *map(self.written, results)]
        return f" {self.equals} ".join(filter(None, dict.fromkeys(sides)))

    def is_best(self, path: Path) -> bool:
        if not self.root.is_choice or len(path) != 1:
            return False
        wins = [it.wins for it in self.root.limbs]
        return wins[path[0]] == self.root.wins > min(wins)

    # One press at a time

    @cached_property
    def beats(self) -> list[Beat]:
        """Each ask in turn: its branches fork by fork, its products, and their sum."""
        beats = []
        for start in [(at,) for at in range(len(self.root.limbs))] if self.root.is_choice else [()]:
            paths = sorted(self.root.at(start).paths(start), key=lambda path: path[:-1])
            beats += [Beat("branch", path) for path in paths if path]
            if start in self.sums:
                beats += [Beat("product", path) for path in self.winning(start)]
                beats.append(Beat("sum", start))
        return [*beats, Beat("best", ())] if self.root.is_choice else beats

    def said(self, beat: Beat) -> str:
        limb, say = self.root.at(beat.path), self.teller.say
        if beat.kind == "branch":
            return joined(" ", filter(None, self._telling(beat.path)))
        if beat.kind == "product":
            factors, product = self.factors(beat.path), self.product(beat.path)
            if len(factors) == 1:
                return say("say_only_branch", chance=self._equation(factors, "", [product]))
            return say("say_product", working=self._equation(factors, " × ", [product]))
        if beat.kind == "best":
            best = (it.ask.wanted for it in limb.limbs if it.ask and it.wins == limb.wins)
            return say("say_best", wanted=either(map(self.narrator.family.many, best)))
        terms, equals = self.working(beat.path)
        working = self._equation(terms, " + ", equals)
        return say("say_sum", working=working) if terms else say("say_total", chance=working)

    def _telling(self, path: Path) -> Iterator[str]:
        label, limb, say = self.label(path), self.root.at(path), self.teller.say
        if chance := self.chance(path):
            yield say("say_chance", chance=self.written(chance))
        yield from (label.text, label.sequel)
        if not limb.limbs and not limb.is_over:
            yield say("say_open", chance=self.written(limb.wins))

    # The drawing

    def label(self, path: Path) -> Label:
        return self.teller.label(self.root.at(path), self.root.at(path[:-1]).ask is not None)

    def html(
        self,
        shown: int | None = None,
        depth: int | None = None,
        *,
        lit: bool = False,
        blank: bool = False,
    ) -> Markup:
        """`shown` counts the beats so far, and the last may be `lit`. `blank` leaves no arithmetic.

        Given a `depth`, which counts the limbs opened on the way here, its own can be opened too.
        """
        root, node = self.root, self.root.node
        done = self.beats[:shown]
        if blank:
            done = [beat for beat in done if beat.kind == "branch"]
        now = done[-1] if lit else Beat("", ())
        paths = self.winning(now.path) if now.kind == "sum" else [now.path]
        return render(
            "tree/diagram",
            tree=self,
            say=self.teller.say,
            look=self.narrator.look,
            ratio_of=Ratio.of,
            percent=percent.chance,
            hand=[Card(rank, "") for rank in node.hand],
            heading=self._heading(),
            levels=max(map(len, root.ends())),
            factors=max(len(self.factors(path)) for path in root.ends()),
            done=set(done),
            now=now,
            lit={path[: depth + 1] for path in paths for depth in range(len(path))},
            openings=[] if depth is None else root.openings(),
            depth=depth or 0,
            blank=blank,
        )

    def _heading(self) -> str:
        """How the game came here, and what the fork is about."""
        root, say = self.root, self.teller.say
        label = self.teller.label(root) if root.ask or root.seen else None
        told = [label.text, label.sequel] if label else []
        if root.is_choice:
            told.append(say("chooses"))
        return joined(" ", filter(None, told))
