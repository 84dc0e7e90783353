"""A solved position as a tree: the way taken so far, and one fork with its arithmetic."""

from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from ...deduction import percent
from ...engine import Card, View
from ...locale import either
from ...locale.direction import joined
from ...render.narration import Narrator
from ...render.templating import render
from ..questions import words

if TYPE_CHECKING:
    from ...analysis import Branch, Node, Seen

Ratio = tuple[int, int]  # over a fork's common denominator, so that they add up at sight


class Limb(NamedTuple):
    text: str
    sequel: str  # what must follow
    card: Card | None
    chance: Ratio | None  # None for a choice
    wins: Fraction
    product: Ratio
    result: str  # "won", "tied" or "lost" at a leaf
    ending: str
    best: bool


def nodes_along(view: View, path: tuple[int, ...]) -> "list[Node]":
    """From the root, as far as the path leads to forks."""
    from ...analysis import tree

    nodes = [tree(view)]
    for index in path:
        branches = nodes[-1].branches
        if not 0 <= index < len(branches) or branches[index].node.ending:
            break
        nodes.append(branches[index].node)
    return nodes


def tree_html(view: View, path: tuple[int, ...], narrator: Narrator) -> Markup:
    *above, node = nodes_along(view, path)
    teller = Teller(view, narrator)
    limbs = [teller.limb(node, branch) for branch in node.branches]
    terms = [limb.product for limb in limbs]
    return render(
        "advice/tree",
        say=narrator.say,
        look=narrator.look,
        percent=percent.chance,
        trail=[teller.limb(it, it.branches[at]) for it, at in zip(above, path, strict=False)],
        node=node,
        seat=view.seat,
        other=view.opponents[0],
        hand=[Card(rank, "") for rank in node.hand],
        heading=teller.heading(node),
        limbs=limbs,
        terms=terms,
        total=(sum(top for top, _ in terms), terms[0][1]),
    )


class Teller(NamedTuple):
    """Puts a tree's nodes and branches into words."""

    view: View
    narrator: Narrator

    def heading(self, node: "Node") -> str:
        if node.ask:
            return words.about("tree.after_ask", node.ask, self.view, self.narrator)
        return self._say("choose" if node.kind == "choice" else "next", True)

    def limb(self, parent: "Node", branch: "Branch") -> Limb:
        wins, node, out_of = branch.wins, branch.node, parent.out_of
        cases = int(branch.chance * out_of)
        common = lcm(out_of, *(it.share.denominator for it in parent.branches))
        if branch.ask:
            text = words.about("advice.ask", branch.ask, self.view, self.narrator)
            sequel, rank = [], branch.ask.wanted
        else:
            first, *rest = branch.seen
            text = self._told(first, with_ask=parent.ask is None)
            sequel = [self._told(seen, with_ask=True) for seen in rest]
            caught = first.asked if first.caught else None
            rank = first.drew[0] if len(first.drew) == 1 else caught or ""
        result = "" if not node.ending else "won" if wins == 1 else "tied" if wins else "lost"
        return Limb(
            text,
            joined(" ", sequel),
            Card(rank, "") if rank else None,
            None if branch.ask else (cases, out_of),
            wins,
            (int(branch.share * common), common),
            result,
            self._ending(node, result) if result else "",
            branch.best and not all(it.best for it in parent.branches),
        )

    def _ending(self, leaf: "Node", result: str) -> str:
        if leaf.ending == "empty_ocean":
            return self._say("empty_ocean", leaf.yours)
        if leaf.ending == "forced":
            return self._say(f"forced_{result}", True)
        return self._say("final_books", True, mine=leaf.books[0], theirs=leaf.books[1])

    def _told(self, seen: "Seen", with_ask: bool) -> str:
        family, said = self.narrator.family, []
        if seen.asked and with_ask:
            said.append(self._say("asks", seen.yours, wanted=family.many(seen.asked)))
        if seen.asked and seen.caught:
            cards = family.counted(seen.caught, seen.asked)
            said.append(self._say("catches", seen.yours, cards=cards))
        elif seen.asked:
            said.append(self._say("misses", seen.yours))
        if seen.drew:
            cards = either(map(family.one, seen.drew))
            said.append(self._say("draws", seen.yours, cards=cards))
        elif seen.lucky and seen.asked:
            said.append(self._say("draws", seen.yours, cards=family.one(seen.asked)))
        elif not seen.asked:
            said.append(self._say("draws_unseen", seen.yours))
        if seen.lucky:
            said.append(self._say("lucky", seen.yours))
        if seen.book:
            said.append(self._say("books", seen.yours, wanted=family.many(seen.book)))
        return joined(" ", said)

    def _say(self, name: str, yours: bool, /, **facts: object) -> str:
        player = self.view.seat if yours else self.view.opponents[0]
        return self.narrator.say(f"tree.{name}", player, None, **facts)
